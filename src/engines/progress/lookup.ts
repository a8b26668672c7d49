/** From what a caller typed to a task or feature. */
import { LodegraphError } from "../../model/errors.ts";
import type { Feature, Task } from "../../model/memory.ts";
import { didYouMean, nearestSpellings } from "../spelling.ts";

const SUGGESTIONS = 3;

/** By id, or else by a name that only one has, in any case. */
export function findWork<Work extends Task | Feature>(all: readonly Work[], reference: string): Work | undefined {
  const exact = all.find(({ id }) => id === reference);
  if (exact) return exact;
  const named = all.filter(({ name }) => name.toLowerCase() === reference.toLowerCase());
  return named.length === 1 ? named[0] : undefined;
}

/** The ids of those whose id or name is spelled most like it. */
export function nearestIds(all: readonly (Task | Feature)[], reference: string): string[] {
  const near = nearestSpellings(reference, new Set(all.flatMap(({ id, name }) => [id, name])), SUGGESTIONS);
  const ids = near.flatMap((text) => all.filter(({ id, name }) => id === text || name === text).map(({ id }) => id));
  return [...new Set(ids)].slice(0, SUGGESTIONS);
}

export function requireWork<Work extends Task | Feature>(
  kind: "task" | "feature",
  all: readonly Work[],
  reference: string,
): Work {
  const found = findWork(all, reference);
  if (found) return found;
  throw new LodegraphError(
    `${kind.toUpperCase()}_NOT_FOUND`,
    `No ${kind} has the id ${JSON.stringify(reference)}, and no single one has that name.`,
    `${didYouMean(nearestIds(all, reference))}progress_query with type "${kind}" lists them, and ${kind}_create adds one.`,
  );
}
