/** The procedures that a query may call. */
import type { Token } from "./tokens.ts";

export const SCHEMA_PROCEDURES = ["db.labels", "db.relationshipTypes", "db.propertyKeys"];

/**
 * Each only reads the graph, keeps nothing, and takes a subgraph as its first argument:
 * https://memgraph.com/docs/advanced-algorithms/available-algorithms
 */
export const MAGE_PROCEDURES = [
  ...["pagerank", "betweenness_centrality", "degree_centrality", "katz_centrality", "community_detection"],
  ...["leiden_community_detection", "weakly_connected_components", "biconnected_components", "bridges", "cycles"],
].map((module) => `${module}.get`);

export function procedureAfter(tokens: readonly Token[], call: number): string {
  let name = tokens[call + 1]?.name ?? "";
  for (let i = call + 2; tokens[i]?.syntax === "."; i += 2) name += `.${tokens[i + 1]?.name ?? ""}`;
  return name;
}

export function isMageCall(tokens: readonly Token[], call: number): boolean {
  const isCall =
    tokens[call]?.syntax === "CALL" && tokens[call + 2]?.syntax === "." && tokens[call + 4]?.syntax === "(";
  return isCall && MAGE_PROCEDURES.includes(procedureAfter(tokens, call));
}

/** The bracket that opens the arguments of each. */
export function mageCalls(tokens: readonly Token[]): number[] {
  return tokens.flatMap((_, i) => (isMageCall(tokens, i) ? i + 4 : []));
}
