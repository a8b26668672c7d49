/** Taking, renewing and releasing claims. Each is one step among all processes. */
import { randomUUID } from "node:crypto";
import type { Claim, ClaimTarget, MemoryStore } from "../../model/memory.ts";
import { closed, expired, isLive, renewed } from "./lifetime.ts";
import { isSame, overlaps } from "./overlap.ts";

/** How long a claim that has run out stays on the board, unless its target is taken. */
const SHOWN_STALE_MS = 24 * 3_600_000;

export type Wanted = Omit<Claim, "id" | "validFrom" | "renewedAt" | "expiresAt">;

export interface Granted {
  readonly claim: Claim;
  /** The same claim before it was renewed. */
  readonly before: Claim | undefined;
  /** Claims on the target that had run out. */
  readonly lapsed: readonly Claim[];
  /** The live claims of other agents. */
  readonly others: readonly Claim[];
}

export function rivalsOf(open: readonly Claim[], agentId: string, target: ClaimTarget, now: number): Claim[] {
  return open.filter((claim) => claim.agentId !== agentId && isLive(claim, now) && overlaps(claim.target, target));
}

export async function take(
  memory: MemoryStore,
  wanted: Wanted,
  leaseMs: number,
): Promise<Granted | { rivals: Claim[] }> {
  const { agentId, target } = wanted;
  const { result } = await memory.change<"claims", Granted | { rivals: Claim[] }>(["claims"], ({ claims }) => {
    const now = memory.now();
    const rivals = rivalsOf(claims, agentId, target, now);
    if (rivals.length > 0) return { changes: {}, result: { rivals } };
    const live = claims.filter((claim) => isLive(claim, now));
    const lapsed = claims.filter((claim) => !isLive(claim, now) && overlaps(claim.target, target));
    const old = claims.filter((claim) => now > claim.expiresAt + SHOWN_STALE_MS);
    const before = live.find((claim) => claim.agentId === agentId && isSame(claim.target, target));
    const claim: Claim = {
      ...wanted,
      id: before?.id ?? `claim-${randomUUID()}`,
      taskId: wanted.taskId ?? before?.taskId,
      validFrom: before?.validFrom ?? now,
      renewedAt: now,
      expiresAt: now + leaseMs,
    };
    const others = live.filter((other) => other.agentId !== agentId);
    const changes = { claims: [...[...new Set([...lapsed, ...old])].map(expired), claim] };
    return { changes, result: { claim, before, lapsed, others } };
  });
  return result;
}

/** Undefined if there never was such a claim. */
export async function release(
  memory: MemoryStore,
  id: string,
  outcome: string | undefined,
): Promise<{ claim: Claim; released: boolean } | undefined> {
  const stored = async (): Promise<Claim | undefined> => (await memory.claims({ id }))[0];
  const known = await stored();
  if (!known || known.validTo !== undefined) return known && { claim: known, released: false };
  const { result } = await memory.change(["claims"], (board) => {
    const claims = board.claims.filter((it) => it.id === id).map((it) => closed(it, "released", memory.now(), outcome));
    return { changes: { claims }, result: claims[0] };
  });
  return { claim: result ?? (await stored()) ?? known, released: result?.invalidationReason === "released" };
}

/** Writes only if one of the agent's live claims is older than `ageMs`. Gives its open claims. */
export async function renew(memory: MemoryStore, agentId: string, leaseMs: number, ageMs: number): Promise<Claim[]> {
  const own = (claims: readonly Claim[]): Claim[] => claims.filter((claim) => claim.agentId === agentId);
  const held = own((await memory.board(["claims"])).claims);
  if (!held.some((claim) => isLive(claim, memory.now()) && memory.now() - claim.renewedAt >= ageMs)) return held;
  const { result } = await memory.change(["claims"], (board) => {
    const now = memory.now();
    const open = own(board.claims).map((claim) => (isLive(claim, now) ? renewed(claim, now, leaseMs) : claim));
    return { changes: { claims: open.filter((claim) => isLive(claim, now)) }, result: open };
  });
  return result;
}
