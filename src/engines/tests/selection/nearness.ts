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

/** The edges of busy nodes are only counted by file, which costs a tenth as much. */
const SKIMMED_PER_EDGE = 10;

/** Of some nodes, those whose edges fit in the budget, those with fewest first: a busy node says little anyway. */
function affordable(degrees: ReadonlyMap<number, number>, budget: number): { keys: number[]; cost: number } {
  let cost = 0;
  const limit = [...degrees.values()]
    .sort((a, b) => a - b)
    .find((degree) => {
      cost += degree;
      return cost > budget;
    });
  const keys = [...degrees].flatMap(([key, degree]) => (limit === undefined || degree < limit ? key : []));
  return { keys, cost: keys.reduce((sum, key) => sum + (degrees.get(key) as number), 0) };
}

export interface NearFiles {
  /** By file key. */
  readonly files: ReadonlyMap<number, Nearness>;
  /** False if some references were not followed, so that more files may lead to the symbols. */
  readonly complete: boolean;
}

/** Reads about `edgeBudget` edges at most. */
export function nearnessTo(graph: GraphReader, symbols: readonly GraphNode[], edgeBudget: number): NearFiles {
  const files = new Map<number, Nearness>();
  const credit = (fileKey: number, chance: number, distance: number): void => {
    const old = files.get(fileKey);
    files.set(fileKey, {
      weight: (old?.weight ?? 0) + chance / UNIT,
      best: Math.max(old?.best ?? 0, chance / UNIT),
      steps: Math.min(old?.steps ?? MAX_DEPTH, distance),
    });
  };
  let complete = true;
  let skimBudget = edgeBudget * SKIMMED_PER_EDGE;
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
    const degrees = graph.inDegrees(layer.length > budget ? [] : layer);
    const { keys, cost } = affordable(degrees, budget);
    budget -= cost + keys.length;
    complete &&= keys.length === layer.length;
    for (const key of keys) degrees.delete(key);
    // The users of the one symbol that was asked about count however many they are.
    const busy = affordable(degrees, depth === 1 && degrees.size === 1 ? Number.POSITIVE_INFINITY : skimBudget);
    skimBudget -= busy.cost;
    for (const key of busy.keys) {
      for (const fileKey of graph.filesUsing(key, LEADING_IN)) credit(fileKey, passed(key, CHANCE.USAGE), depth);
    }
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
  for (const [key, chance] of chances) credit(fileKeyOf(key), chance, steps.get(key) as number);
  return { files, complete: complete && layer.length === 0 };
}
