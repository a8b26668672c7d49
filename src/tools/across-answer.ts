/** The part of an impact answer that lies in other projects. */
import type { Crossing } from "../engines/across/impact.ts";
import type { Impact } from "../engines/impact/impact.ts";
import { counted, grouped } from "../engines/wording.ts";
import { isTestFile } from "../model/test-files.ts";
import type { GraphNode, GraphReader } from "../store/reader.ts";
import type { Workspace } from "../workspace/types.ts";
import { type RankedList, ranked } from "./budget.ts";
import type { ToolContext } from "./tool.ts";

function crossingRow([first, ...others]: readonly [Crossing, ...Crossing[]]) {
  const { project, file, line, kind, uses, path, certain } = first;
  const [possible, more] = [certain ? undefined : true, others.length || undefined];
  return { project, file, line, in: first.in, kind, uses, path, possible, more };
}

export interface Across {
  /** Empty, or a sentence with a space before it. */
  readonly sentence: string;
  readonly rows: RankedList<ReturnType<typeof crossingRow>> | undefined;
}

export type AcrossReader = (
  graph: GraphReader,
  changed: readonly GraphNode[],
  impact: Impact,
  limit?: number,
) => Across;

const ALONE: AcrossReader = () => ({ sentence: "", rows: undefined });

/** Fetches what other projects need of this one. With no other project, it loads nothing. */
export async function readAcross(workspace: Workspace, context: ToolContext): Promise<AcrossReader> {
  const { workspaces } = context.session;
  if (!workspaces.team && workspaces.list().every(({ root }) => root === workspace.project.root)) return ALONE;
  const [{ otherProjects, entriesUnder }, { wantedKeys, crossingsOf }] = await Promise.all([
    import("../engines/across/other-projects.ts"),
    import("../engines/across/impact.ts"),
  ]);
  const others = await otherProjects(workspaces, workspace);
  const { indexed, published, gaps } = others;
  const count = indexed.length + published.length;
  const keys = count > 0 ? await context.snapshot(workspace, ({ graph }) => wantedKeys(graph)) : [];
  const entries = await entriesUnder(workspaces, others, keys);
  for (const gap of gaps) context.warn(gap);
  if (keys.length === 0) return ALONE;

  const age = [indexed.length > 0 && "indexed", published.length > 0 && "published"].filter(Boolean).join(" or ");
  const caveat = `as last ${age}${gaps.length > 0 ? ", with some left out" : ""}`;
  return (graph, changed, impact, limit) => {
    const files = crossingsOf(graph, changed, impact, entries);
    if (files.length === 0) return { sentence: ` No use is known in other projects, ${caveat}.`, rows: undefined };
    const certain = files.filter(([first]) => first.certain).length;
    const doubt =
      certain < files.length ? ` (${grouped(certain)} certain, ${grouped(files.length - certain)} possible)` : "";
    const projects = new Set(files.map(([{ project }]) => project)).size;
    return {
      sentence: ` It reaches ${counted(files.length, "file")}${doubt} in ${counted(projects, "other project")}, ${caveat}.`,
      rows: ranked(files, crossingRow, { limit, lesserFrom: files.filter(([{ file }]) => !isTestFile(file)).length }),
    };
  };
}
