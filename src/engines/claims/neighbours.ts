/** Claims on the direct callers and callees of a target. */
import type { Claim, ClaimTarget } from "../../model/memory.ts";
import { isWithin } from "../../model/paths.ts";
import { compareText, type GraphNode, type GraphReader } from "../../store/reader.ts";
import type { Checkout } from "../../workspace/types.ts";
import { CALL_EDGES, linksOf } from "../links.ts";
import { filesOf, nodesOf } from "./code-targets.ts";
import { splitId } from "./overlap.ts";

/** The calls of more would hold the server up. */
export const MAX_SEARCHED_FILES = 500;

export interface Neighbour {
  readonly claim: Claim;
  /** The first call between the two. */
  readonly caller: string;
  readonly callee: string;
}

function testFor(graph: GraphReader, checkout: Checkout, target: ClaimTarget): (node: GraphNode) => boolean {
  const { path, symbol } = splitId(target.id);
  if (symbol === undefined) return (node) => isWithin(checkout.prefix + node.file, path);
  const keys = new Set(nodesOf(graph, checkout, target).map((node) => node.key));
  return (node) => keys.has(node.key);
}

/** Undefined if the target is too large to search. */
export function neighboursOf(
  graph: GraphReader,
  checkout: Checkout,
  target: ClaimTarget,
  others: readonly Claim[],
): Neighbour[] | undefined {
  if (filesOf(graph, checkout, splitId(target.id).path).length > MAX_SEARCHED_FILES) return undefined;
  const nodes = nodesOf(graph, checkout, target);
  const calls = [
    ...linksOf(graph, nodes, "outbound", CALL_EDGES).map(({ near, far }) => ({ far, caller: near.id, callee: far.id })),
    ...linksOf(graph, nodes, "inbound", CALL_EDGES).map(({ near, far }) => ({ far, caller: far.id, callee: near.id })),
  ].sort((a, b) => compareText(a.caller, b.caller) || compareText(a.callee, b.callee));
  return others.flatMap((claim) => {
    const isClaimed = testFor(graph, checkout, claim.target);
    const call = calls.find(({ far }) => isClaimed(far));
    return call ? { claim, caller: call.caller, callee: call.callee } : [];
  });
}
