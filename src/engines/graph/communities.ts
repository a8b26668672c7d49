/** Communities for a server: found on a thread of their own on first use, and kept until the index changes. */
import type { IndexProgress } from "../../indexer/report.ts";
import type { GraphNode } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { onThread } from "../thread/on-thread.ts";
import type { Clustering, Community, CommunityRow } from "./clustering.ts";
import type { UnitKind } from "./projection.ts";

/** Passes the freshness barrier. The communities are those of one snapshot, no older than that. */
export function communitiesOf(
  workspace: Workspace,
  kind: UnitKind,
  onProgress?: (progress: IndexProgress) => void,
): Promise<Clustering & { readonly staleReason: string | undefined }> {
  return onThread(workspace, "communities", kind, { onProgress });
}

/**
 * Of the communities of files, those that hold a query's hits (best hit first), ranked by those hits. With no hit in
 * any of them, the list is empty. Without `hits`, it is all communities, largest first.
 */
export function communitiesFor({ communities }: Clustering, hits?: readonly Pick<GraphNode, "file">[]): CommunityRow[] {
  const rowOf = ({ id, label, summary, memberCount }: Community): CommunityRow => ({ id, label, summary, memberCount });
  if (!hits) return communities.map(rowOf);
  const byFile = new Map(communities.flatMap((it) => it.members.map((file) => [file, it] as const)));
  const scores = new Map<Community, number>();
  for (const [rank, { file }] of hits.entries()) {
    const community = byFile.get(file);
    if (community) scores.set(community, (scores.get(community) ?? 0) + 1 / (rank + 1));
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([community]) => rowOf(community));
}
