/** The door to the search in published projects, which loads nothing without a team. */
import type { ProjectInfo, Workspace, Workspaces } from "../../workspace/types.ts";
import type { SearchFilters, SearchHit } from "../symbol-search.ts";

export interface PublishedMatches {
  /** Best first. */
  readonly hits: readonly (SearchHit & { readonly project: string })[];
  /** How many projects were searched. */
  readonly searched: number;
  /** Whether a project of this machine was among them, and so need not be searched again. */
  covers(project: ProjectInfo): boolean;
}

export async function searchTeam(
  workspaces: Workspaces,
  own: Workspace | undefined,
  query: string,
  filters: SearchFilters,
  warn: (warning: string) => void,
): Promise<PublishedMatches | undefined> {
  if (!workspaces.team) return undefined;
  const { gaps, ...matches } = await (await import("./names.ts")).searchPublished(workspaces, own, query, filters);
  for (const gap of gaps) warn(gap);
  return matches;
}
