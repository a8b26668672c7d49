/** Code that nothing uses. A finding invites a deletion, so every doubt counts as a use. The sieves are in `unused/`. */
import type { IndexProgress } from "../indexer/report.ts";
import { isTestFile } from "../model/test-files.ts";
import type { GraphNode, GraphReader } from "../store/reader.ts";
import type { Workspace } from "../workspace/types.ts";
import { isCallable } from "./structure.ts";
import { onThread } from "./thread/on-thread.ts";
import { candidatesIn } from "./unused/candidates.ts";
import type { UnusedReport } from "./unused/find.ts";

export type { Unused, UnusedReport } from "./unused/find.ts";

/** The unused functions, methods, types and files of a project. Passes the freshness barrier by itself. */
export function unusedIn(
  workspace: Workspace,
  onProgress?: (progress: IndexProgress) => void,
): Promise<UnusedReport & { readonly staleReason: string | undefined }> {
  // A template that the index does not hold may have come to name a symbol.
  return onThread(workspace, "unused", undefined, { onProgress, keep: false });
}

/** A quick look at one file, by the graph alone: its unexported functions that nothing is known to use. */
export function unusedFunctionsIn(graph: GraphReader, path: string): GraphNode[] {
  const file = graph.inventory.file(path);
  if (!file || isTestFile(path)) return [];
  return candidatesIn(graph, file).filter((node) => isCallable(node) && !node.exported);
}
