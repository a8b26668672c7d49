/** What an import changes on the board. Pure, for use inside a write. */
import type { Board, Claim, Decided, Feature, Task } from "../../model/memory.ts";
import { closed, expired, isLive } from "../claims/lifetime.ts";
import { overlaps } from "../claims/overlap.ts";
import { cycleThrough } from "../progress/blockers.ts";

export interface Merged {
  readonly written: Record<keyof Board, number>;
  /** Where a record was not taken as it came. */
  readonly notes: readonly string[];
}

function newer<Work extends Task | Feature>(stored: readonly Work[], incoming: readonly Work[]): Work[] {
  const times = new Map(stored.map(({ id, updatedAt }) => [id, updatedAt]));
  const taken = new Map<string, Work>();
  for (const work of incoming) {
    if (work.updatedAt <= (times.get(work.id) ?? Number.NEGATIVE_INFINITY)) continue;
    times.set(work.id, work.updatedAt);
    taken.set(work.id, work);
  }
  return [...taken.values()];
}

/** The blockers that are stored come first. */
function withoutCycles(stored: readonly Task[], incoming: readonly Task[], notes: string[]): Task[] {
  const tasks = new Map(stored.map((task) => [task.id, task]));
  for (const task of incoming) {
    const blockedBy = tasks.get(task.id)?.blockedBy.filter((blocker) => task.blockedBy.includes(blocker)) ?? [];
    tasks.set(task.id, { ...task, blockedBy });
  }
  const blocking = new Set([...tasks.values()].flatMap(({ blockedBy }) => blockedBy));
  return incoming.map((task) => {
    const blockedBy = task.blockedBy.filter((blocker) => {
      blocking.add(blocker);
      // Tasks mostly come after their blockers, and then need no walk.
      const isCycle = blocking.has(task.id) && cycleThrough({ ...task, blockedBy: [blocker] }, tasks);
      if (isCycle) notes.push(`Task ${task.id} lost its blocker ${blocker}, which would have made a cycle.`);
      return !isCycle;
    });
    tasks.set(task.id, { ...task, blockedBy });
    return { ...task, blockedBy };
  });
}

/** A claim that is known can only be closed, and by a copy that is no older. */
function mergedClaims(
  board: Board,
  known: ReadonlySet<string>,
  incoming: readonly Claim[],
  notes: string[],
  now: number,
): Claim[] {
  const open = new Map(board.claims.map((claim) => [claim.id, claim]));
  const written = new Map<string, Claim>();
  const ended = incoming.filter((claim) => claim.validTo !== undefined);
  for (const claim of ended) {
    const stored = open.get(claim.id);
    if (stored ? claim.renewedAt < stored.renewedAt : known.has(claim.id)) continue;
    open.delete(claim.id);
    written.set(claim.id, claim);
  }
  for (const claim of incoming) {
    if (known.has(claim.id) || open.has(claim.id) || written.has(claim.id)) continue;
    if (!isLive(claim, now)) {
      written.set(claim.id, expired(claim));
      continue;
    }
    const isRival = (held: Claim): boolean => held.agentId !== claim.agentId || held.target.id === claim.target.id;
    const holder = [...open.values()].find((it) => isLive(it, now) && isRival(it) && overlaps(it.target, claim.target));
    const reason = holder && `${holder.agentId} holds ${holder.targetId}`;
    if (reason) notes.push(`The claim of ${claim.agentId} on ${claim.targetId} was imported closed: ${reason}.`);
    else open.set(claim.id, claim);
    written.set(claim.id, reason ? closed(claim, "released", now, `Closed on import: ${reason}.`) : claim);
  }
  return [...written.values()];
}

/** `knownClaims` has the ids of closed claims too, which the board lacks. */
export function merge(board: Board, knownClaims: ReadonlySet<string>, incoming: Board, now: number): Decided<Merged> {
  const notes: string[] = [];
  const features = newer(board.features, incoming.features);
  const tasks = withoutCycles(board.tasks, newer(board.tasks, incoming.tasks), notes);
  const claims = mergedClaims(board, knownClaims, incoming.claims, notes, now);
  const written = { claims: claims.length, tasks: tasks.length, features: features.length };
  return { changes: { features, tasks, claims }, result: { written, notes } };
}
