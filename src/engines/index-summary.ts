import type { GraphReader, Problem } from "../store/reader.ts";
import { counted } from "./wording.ts";

const ERROR_SAMPLE_SIZE = 5;

export interface IndexSummary {
  readonly nodeCount: number;
  readonly edgeCount: number;
  readonly fileCount: number;
  /** Files that are missing from the graph. */
  readonly errorCount: number;
  readonly errorSample: string[];
  /** Files that were read in part. */
  readonly warningCount: number;
  /** Files left out on purpose. */
  readonly skippedCount: number;
}

export function summarizeIndex(graph: GraphReader): IndexSummary {
  const { nodes, edges, files } = graph.inventory.totals();
  const problems = graph.inventory.problems();
  const ofKind = (kind: Problem["kind"]): Problem[] => problems.filter((problem) => problem.kind === kind);
  const filesWith = (kind: Problem["kind"]): number => new Set(ofKind(kind).map((problem) => problem.path)).size;
  return {
    nodeCount: nodes,
    edgeCount: edges,
    fileCount: files,
    errorCount: filesWith("error"),
    errorSample: ofKind("error").slice(0, ERROR_SAMPLE_SIZE).map(describeProblem),
    warningCount: filesWith("warning"),
    skippedCount: filesWith("skip"),
  };
}

export function describeProblem({ path, line, message }: Problem): string {
  return `${path}${line ? `:${line}` : ""}: ${message}`;
}

/** Such as `shop has 12 files, 80 nodes and 210 edges. 1 file failed, 2 files skipped.` */
export function describeIndex(project: string, summary: IndexSummary): string {
  const { fileCount, nodeCount, edgeCount, errorCount, warningCount, skippedCount } = summary;
  const size = `${counted(fileCount, "file")}, ${counted(nodeCount, "node")} and ${counted(edgeCount, "edge")}`;
  const gaps = Object.entries({ failed: errorCount, "read in part": warningCount, skipped: skippedCount })
    .filter(([, count]) => count > 0)
    .map(([what, count]) => `${counted(count, "file")} ${what}`);
  return `${project} has ${size}.${gaps.length > 0 ? ` ${gaps.join(", ")}.` : ""}`;
}
