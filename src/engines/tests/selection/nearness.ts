/** How likely each file is to run some symbols, judged by the chains of calls that lead to them. It only orders. */

import { type EdgeType, fileKeyOf } from "../../../model/graph.ts";
import type { GraphNode, GraphReader } from "../../../store/reader.ts";
import { fixtureUses } from "./fixtures.ts";

/** The chance that running a caller runs what it refers to. */
const CHANCE: Partial<Record<EdgeType, number>> = {
  CALLS: 0.8,
  ASYNC_CALLS: 0.8,
  HTTP_CALLS: 0.8,
  USAGE: 0.6,
  INHERITS: 0.5,
  USES_TYPE: 0.1,
};
const LEADING_IN = Object.keys(CHANCE) as EdgeType[];
/** These run from a symbol to what stands for it: the method that it overrides, its route, its class, its wearer. */
const LEADING_OUT: Partial<Record<EdgeType, number>> = {
  IMPLEMENTS: 0.4,
  HANDLES: 0.9,
  DECORATES: 0.6,
  MEMBER_OF: 0.1,
};
const FIXTURE_CHANCE = 0.95;
const OPEN_CALL_CHANCE = 0.3;
const MAX_DEPTH = 10;
const MAX_OPEN_NAMES = 3;
/** Chances are whole numbers of this, so that the order of a sum cannot show. */
const UNIT = 2 ** 20;

export interface Nearness {
  /** The chances of the file's symbols, summed. */
  readonly weight: number;
  readonly best: number;
  /** The fewest steps from a symbol of the file. */
  readonly steps: number;
}

/** Of a layer, the nodes whose edges fit in the budget, those with fewest first: a busy node says little anyway. */
function affordable(graph: GraphReader, layer: readonly number[], budget: number): { keys: number[]; cost: number } {
  if (layer.length > budget) return { keys: [], cost: 0 };
  const degrees = graph.inDegrees(layer);
  const sorted = [...degrees.values()].sort((a, b) => a - b);
  let cost = 0;
  const limit = sorted.find((degree) => {
    cost += degree;
    return cost > budget;
  });
  const keys = layer.filter((key) => limit === undefined || (degrees.get(key) as number) < limit);
  return { keys, cost: keys.reduce((sum, key) => sum + (degrees.get(key) as number), 0) };
}

/** By file key. Reads about `edgeBudget` edges at most. */
export function nearnessTo(
  graph: GraphReader,
  symbols: readonly GraphNode[],
  edgeBudget: number,
): Map<number, Nearness> {
  const chances = new Map(symbols.map(({ key }) => [key, UNIT]));
  const steps = new Map(symbols.map(({ key }) => [key, 0]));
  let budget = edgeBudget;
  let layer = [...chances.keys()];
  for (let depth = 1; depth <= MAX_DEPTH && layer.length > 0; depth++) {
    const next = new Map<number, number>();
    const offer = (key: number, chance: number): void => {
      if (key > 0 && chance > Math.max(chances.get(key) ?? 0, next.get(key) ?? 0)) next.set(key, chance);
    };
    const passed = (key: number, share = 0): number => Math.floor((chances.get(key) as number) * share);
    const { keys, cost } = affordable(graph, layer, budget);
    budget -= cost + keys.length;
    for (const edge of graph.edgesTo(keys, LEADING_IN)) offer(edge.source, passed(edge.target, CHANCE[edge.type]));
    for (const edge of graph.edgesFrom(keys, Object.keys(LEADING_OUT) as EdgeType[])) {
      offer(edge.target, passed(edge.source, LEADING_OUT[edge.type]));
    }
    for (const [fixture, taker] of fixtureUses(graph, keys)) offer(taker, passed(fixture, FIXTURE_CHANCE));
    for (const { name } of depth === 1 && symbols.length <= MAX_OPEN_NAMES ? symbols : []) {
      for (const { source } of graph.unresolvedNamed(name)) offer(source, Math.floor(UNIT * OPEN_CALL_CHANCE));
    }
    for (const [key, chance] of next) {
      chances.set(key, chance);
      if (!steps.has(key)) steps.set(key, depth);
    }
    layer = [...next.keys()];
  }
  const byFile = new Map<number, Nearness>();
  for (const [key, chance] of chances) {
    const old = byFile.get(fileKeyOf(key));
    byFile.set(fileKeyOf(key), {
      weight: (old?.weight ?? 0) + chance / UNIT,
      best: Math.max(old?.best ?? 0, chance / UNIT),
      steps: Math.min(old?.steps ?? MAX_DEPTH, steps.get(key) as number),
    });
  }
  return byFile;
}
