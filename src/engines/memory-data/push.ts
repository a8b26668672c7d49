/** Moves what a repository's local memory holds into the team's, and says when that is still to be done. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { PassThrough } from "node:stream";
import { LodegraphError, messageOf } from "../../model/errors.ts";
import type { MemoryStore } from "../../model/memory.ts";
import { memoryPath, openSqliteMemory } from "../../store/memory/sqlite-memory.ts";
import type { Workspace } from "../../workspace/types.ts";
import { hostOf } from "../claims/host.ts";
import { formerNameNotes } from "./former-name.ts";
import type { ImportReport } from "./import.ts";

export interface PushReport extends ImportReport {
  readonly from: string;
  readonly to: string;
  readonly sensitiveLeftOut: number;
}

/** Undefined if the repository has none. */
async function withLocal<T>(workspace: Workspace, job: (local: MemoryStore) => Promise<T>): Promise<T | undefined> {
  const id = workspace.localRepositoryId();
  const file = id && memoryPath(workspace.settings.home, id);
  if (!file || !existsSync(file)) return undefined;
  const local = openSqliteMemory(file);
  return job(local).finally(() => local.close());
}

async function* flattened(pages: AsyncIterable<string[]>): AsyncGenerator<string> {
  for await (const page of pages) yield* page;
}

const receiptFile = (local: MemoryStore): string => path.join(path.dirname(local.location), "pushed.txt");
const receiptOf = async (local: MemoryStore, team: MemoryStore): Promise<string> =>
  `Revision ${await local.revision()} was pushed to ${team.location}\n`;

export async function pushMemory(
  workspace: Workspace,
  options: { includeSensitive?: boolean | undefined },
): Promise<PushReport> {
  if (!workspace.team) {
    const hint = "Set LODEGRAPH_BOLT_URL or MEMGRAPH_HOST.";
    throw new LodegraphError("TEAM_NOT_SET", "No team's server is set, so there is nowhere to push the memory.", hint);
  }
  const [{ exportMemory }, { importMemory }] = await Promise.all([import("./export.ts"), import("./import.ts")]);
  const [team, host] = [workspace.memory(), hostOf(workspace)];
  const pushed = await withLocal(workspace, async (local) => {
    const receipt = await receiptOf(local, team);
    const pages = new PassThrough({ objectMode: true, highWaterMark: 1 });
    const exported = exportMemory(local, options, (page) => {
      const lines = page.map((line) => JSON.stringify(line.kind === "claim" ? { host, ...line } : line));
      return new Promise((resolve) => pages.write(lines, () => resolve()));
    });
    exported.then(
      () => pages.end(),
      (error) => pages.destroy(error),
    );
    const report = await importMemory(team, flattened(pages));
    if (report.problemCount === 0) writeFileSync(receiptFile(local), receipt);
    return { ...report, from: local.location, to: team.location, sensitiveLeftOut: await exported };
  });
  if (pushed) return pushed;
  const reason = `${workspace.project.name} has no local memory.`;
  throw new LodegraphError("MEMORY_NOT_FOUND", reason, "`lodegraph memory list` shows those on this machine.");
}

/** For a local memory that team mode hides, unless it was pushed as it now is, and for one under a former name. */
export async function hiddenMemoryNotes(workspace: Workspace): Promise<string[]> {
  const look = async (local: MemoryStore): Promise<string[]> => {
    const file = receiptFile(local);
    const isPushed = existsSync(file) && readFileSync(file, "utf8") === (await receiptOf(local, workspace.memory()));
    if (isPushed || (await local.revision()) === 0) return [];
    return [
      `Team mode does not read this repository's local memory, ${local.location}. \`lodegraph memory push\` moves it in.`,
    ];
  };
  if (!workspace.team) return [];
  try {
    return [...((await withLocal(workspace, look)) ?? []), ...(await formerNameNotes(workspace))];
  } catch (error) {
    return [`Whether this repository has an earlier memory could not be checked. ${messageOf(error)}`];
  }
}
