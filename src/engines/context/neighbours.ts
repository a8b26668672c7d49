/** How the symbols of a pack are tied to the rest of the code, and to each other. */
import type { EdgeType } from "../../model/graph.ts";
import type { GraphNode, GraphReader } from "../../store/reader.ts";
import { CALL_EDGES, type Direction, STRUCTURAL_EDGES } from "../links.ts";
import { openCallsTo } from "../open-calls.ts";
import { isGuess, walk } from "../walk.ts";

export interface Neighbour {
  readonly id: string;
  readonly name: string;
  /** Found by name alone. */
  readonly guess: true | undefined;
}

export interface Calls {
  readonly incomingCallers: readonly Neighbour[];
  /** Each is left out where it would be 0. */
  readonly moreCallers: number | undefined;
  readonly possibleCallers: number | undefined;
  readonly outgoingCalls: readonly Neighbour[];
  readonly moreCalls: number | undefined;
}

export interface Dependency {
  readonly from: string;
  readonly to: string;
  readonly type: EdgeType;
  readonly guess: true | undefined;
}

/** The `most` callers and callees that have the highest `scores`, tests last, and how many others there are. */
export function callsOf(graph: GraphReader, node: GraphNode, scores: ReadonlyMap<number, number>, most: number): Calls {
  const around = (direction: Direction): [Neighbour[], number | undefined] => {
    const { reached } = walk(graph, [node], { direction, types: CALL_EDGES, depth: 1 });
    const shown = reached
      .toSorted((a, b) => Number(a.inTest) - Number(b.inTest) || (scores.get(b.key) ?? 0) - (scores.get(a.key) ?? 0))
      .slice(0, most)
      .map(({ node: { id, name }, guessed }) => ({ id, name, guess: guessed || undefined }));
    return [shown, reached.length - shown.length || undefined];
  };
  const [incomingCallers, moreCallers] = around("inbound");
  const [outgoingCalls, moreCalls] = around("outbound");
  const possibleCallers = openCallsTo(graph, [node]).length || undefined;
  return { incomingCallers, moreCallers, possibleCallers, outgoingCalls, moreCalls };
}

/** One edge for each pair of the nodes that has any, those between the earliest nodes first. */
export function dependenciesAmong(graph: GraphReader, nodes: readonly GraphNode[]): Dependency[] {
  const ranks = new Map(nodes.map(({ key }, rank) => [key, rank]));
  const types = [...CALL_EDGES, ...STRUCTURAL_EDGES];
  const pairs = new Map<string, Dependency>();
  const edges = graph
    .edgesFrom(ranks.keys(), types)
    .flatMap((edge) => {
      const [from, to] = [ranks.get(edge.source), ranks.get(edge.target)];
      return from === undefined || to === undefined || from === to ? [] : { ...edge, from, to, guess: isGuess(edge) };
    })
    .sort(
      (a, b) =>
        a.from + a.to - b.from - b.to ||
        a.from - b.from ||
        Number(a.guess) - Number(b.guess) ||
        types.indexOf(a.type) - types.indexOf(b.type),
    );
  const idAt = (rank: number): string => (nodes[rank] as GraphNode).id;
  for (const { from, to, type, guess } of edges) {
    const pair = `${from} ${to}`;
    if (!pairs.has(pair)) pairs.set(pair, { from: idAt(from), to: idAt(to), type, guess: guess || undefined });
  }
  return [...pairs.values()];
}
