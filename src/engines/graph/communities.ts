/** Communities for a server: found on a thread of their own on first use, and kept until the index changes. */
import { once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { Worker } from "node:worker_threads";
import type { IndexProgress } from "../../indexer/report.ts";
import { distPath } from "../../model/dist.ts";
import { LodegraphError } from "../../model/errors.ts";
import type { ReadOutcome } from "../../store/index-connection.ts";
import type { GraphNode, Transaction } from "../../store/reader.ts";
import { STORAGE_FAILED } from "../../store/sqlite.ts";
import type { Workspace } from "../../workspace/types.ts";
import type { Clustering, Community, CommunityRow } from "./clustering.ts";
import type { UnitKind } from "./projection.ts";

export interface ClusteringJob {
  readonly home: string;
  readonly root: string;
  readonly kind: UnitKind;
}

const clusterers = new WeakMap<Workspace, Clusterer>();

async function clusterOnThread({ settings, project }: Workspace, kind: UnitKind): Promise<Clustering> {
  const workerData: ClusteringJob = { home: settings.home, root: project.root, kind };
  const worker = new Worker(distPath("clustering-thread.js"), { workerData, execArgv: [] });
  const [[outcome]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  const read: ReadOutcome<Clustering> = outcome;
  if (read.kind === "read") return read.value;
  const message = `The index is ${read.kind}, so its communities cannot be found.`;
  throw new LodegraphError(STORAGE_FAILED, message, 'Call graph_rebuild with mode "full", then ask again.');
}

class Clusterer {
  private readonly workspace: Workspace;
  private readonly jobs = new Map<UnitKind, Promise<Clustering>>();
  /** What the jobs are no older than. A write that only renews a file's stamp is no transaction, and so keeps them. */
  private transaction: Transaction | undefined;
  /** Jobs take turns, so that calls between quick edits cannot pile threads up. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    // The thread holds the index open, and its folder may be removed once the project is closed.
    workspace.onClose(async () => void (await this.queue));
  }

  of(kind: UnitKind, transaction: Transaction | undefined): Promise<Clustering> {
    if (!isDeepStrictEqual(transaction, this.transaction)) this.jobs.clear();
    this.transaction = transaction;
    const known = this.jobs.get(kind);
    if (known) return known;
    const job = this.queue.then(() => clusterOnThread(this.workspace, kind));
    this.jobs.set(kind, job);
    this.queue = job.catch(() => this.jobs.delete(kind));
    return job;
  }
}

/** Passes the freshness barrier. The communities are those of one snapshot, no older than that. */
export async function communitiesOf(
  workspace: Workspace,
  kind: UnitKind,
  onProgress?: (progress: IndexProgress) => void,
): Promise<Clustering & { readonly staleReason: string | undefined }> {
  const clusterer = clusterers.get(workspace) ?? new Clusterer(workspace);
  clusterers.set(workspace, clusterer);
  const { job, staleReason } = await workspace.read(
    ({ graph, staleReason }) => ({ job: clusterer.of(kind, graph.inventory.latestTransaction()), staleReason }),
    onProgress,
  );
  return { ...(await job), staleReason };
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
