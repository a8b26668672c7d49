/** The routes that a change reaches. */
import { isTestFile } from "../../model/test-files.ts";
import { compareNodes, compareText, type GraphNode, type GraphReader } from "../../store/reader.ts";
import { nodeIn } from "../structure.ts";
import { isGuess, type Reached } from "../walk.ts";

export interface AffectedRoute {
  readonly route: GraphNode;
  /** How its handler depends on the change. Undefined if the handler, or the route itself, is what changes. */
  readonly handler: Reached | undefined;
  readonly changedHandler: GraphNode | undefined;
  readonly certain: boolean;
}

/** A route is named even where its handler is at the last level of the walk. */
export function routesOf(
  graph: GraphReader,
  changed: readonly GraphNode[],
  dependents: ReadonlyMap<number, Reached>,
): AffectedRoute[] {
  const starts = new Map(changed.map((node) => [node.key, node]));
  const handled = graph
    .remember("route edges", () => graph.derivedEdges(["route", "routeGuess"]))
    .filter(({ type, source }) => type === "HANDLES" && (starts.has(source) || dependents.has(source)));
  const nodes = graph.nodes(handled.map(({ target }) => target));
  const found: AffectedRoute[] = handled.map((edge) => {
    const handler = dependents.get(edge.source);
    const certain = !isGuess(edge) && (handler?.certain ?? true);
    return { route: nodeIn(nodes, edge.target), handler, changedHandler: starts.get(edge.source), certain };
  });
  for (const route of changed) {
    if (route.label === "CodeRoute")
      found.push({ route, handler: undefined, changedHandler: undefined, certain: true });
  }
  const handlerId = (it: AffectedRoute): string => (it.changedHandler ?? it.handler?.node)?.id ?? "";
  found.sort(
    (a, b) =>
      Number(isTestFile(a.route.file)) - Number(isTestFile(b.route.file)) ||
      Number(b.certain) - Number(a.certain) ||
      (a.handler?.depth ?? 0) - (b.handler?.depth ?? 0) ||
      compareNodes(a.route, b.route) ||
      compareText(handlerId(b), handlerId(a)),
  );
  const listed = new Set<number>();
  return found.filter(({ route }) => !listed.has(route.key) && listed.add(route.key));
}
