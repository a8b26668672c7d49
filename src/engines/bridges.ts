/** The calls that cross from one language into another. */
import { type BridgeKind, isBridge, STRATEGIES } from "../model/graph.ts";
import { compareNodes, compareText, type GraphReader } from "../store/reader.ts";
import { nodeIn } from "./structure.ts";

export interface FfiBridge {
  /** Ids. */
  readonly source: string;
  readonly target: string;
  readonly kind: BridgeKind;
}

/** One for each pair of ends, by the source's file and line. */
export function ffiBridges(graph: GraphReader): FfiBridge[] {
  const edges = graph.derivedEdges(STRATEGIES.filter(isBridge));
  const ends = graph.nodes(new Set(edges.flatMap(({ source, target }) => [source, target])));
  const distinct = new Map(edges.map((edge) => [`${edge.source} ${edge.target} ${edge.strategy}`, edge]));
  return [...distinct.values()]
    .map(({ source, target, strategy }) => ({ from: nodeIn(ends, source), to: nodeIn(ends, target), strategy }))
    .sort((a, b) => compareNodes(a.from, b.from) || compareNodes(a.to, b.to) || compareText(a.strategy, b.strategy))
    .map(({ from, to, strategy }) => ({ source: from.id, target: to.id, kind: strategy as BridgeKind }));
}
