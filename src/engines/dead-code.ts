import { isTestFile } from "../model/test-files.ts";
import type { GraphNode, GraphReader } from "../store/reader.ts";
import { CALL_EDGES, linksOf } from "./links.ts";
import { openCallsTo } from "./open-calls.ts";
import { isCallable } from "./structure.ts";

/** Names that a runtime calls by itself. */
const ENTRY_POINT = /^(?:main|init|__\w+__)$/;

/** The unexported functions of a file that nothing is known to use, and that no open call may reach. */
export function unusedFunctionsIn(graph: GraphReader, path: string): GraphNode[] {
  const file = graph.inventory.file(path);
  if (!file || isTestFile(path)) return [];
  const candidates = graph
    .nodesIn(file)
    .filter((node) => isCallable(node) && !node.exported && !node.isConstructor && !ENTRY_POINT.test(node.name));
  const keys = candidates.map((node) => node.key);
  const needed = new Set(graph.edgesFrom(keys, ["IMPLEMENTS"]).map((edge) => edge.source));
  for (const { near, far } of linksOf(graph, candidates, "inbound", CALL_EDGES)) {
    if (near.key !== far.key) needed.add(near.key);
  }
  return candidates.filter(
    (node) =>
      !needed.has(node.key) &&
      // A decorator may register what it decorates.
      graph.details(node.key).decorators.length === 0 &&
      openCallsTo(graph, [node]).length === 0,
  );
}
