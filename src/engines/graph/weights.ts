/** How strongly an edge ties its ends together, for communities and PageRank alike. */
import { CONFIDENCE, type Edge, type EdgeType } from "../../model/graph.ts";

const TYPE_WEIGHTS: Partial<Record<EdgeType, number>> = {
  CALLS: 100,
  ASYNC_CALLS: 100,
  HTTP_CALLS: 100,
  HANDLES: 100,
  INHERITS: 100,
  IMPLEMENTS: 100,
  USAGE: 70,
  CONFIGURES: 50,
  DECORATES: 40,
  USES_TYPE: 40,
  DEFINES_METHOD: 40,
  DEFINES: 30,
  IMPORTS: 30,
};

/** Folders are left out, so that ties come from the code. MEMBER_OF would only repeat DEFINES_METHOD. */
export const WEIGHTED_EDGES = Object.keys(TYPE_WEIGHTS) as readonly EdgeType[];

/** A whole number, so that sums do not depend on the order of the index's rows. 0 for a type that ties nothing. */
export function weightOf({ type, strategy }: Edge): number {
  return Math.round((TYPE_WEIGHTS[type] ?? 0) * CONFIDENCE[strategy]);
}

/** The tie between two nodes, from the sum of their edges' weights: four calls tie twice as strongly as one. */
export function tieOf(weightSum: number): number {
  return Math.sqrt(weightSum);
}
