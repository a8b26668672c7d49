/** When a claim holds, and how it ends. Pure, for use inside a write. */
import type { Claim } from "../../model/memory.ts";

export function isLive(claim: Claim, now: number): boolean {
  return claim.validTo === undefined && now < claim.expiresAt;
}

export function renewed(claim: Claim, now: number, leaseMs: number): Claim {
  return { ...claim, renewedAt: now, expiresAt: now + leaseMs };
}

export function expired(claim: Claim): Claim {
  return { ...claim, validTo: claim.expiresAt, invalidationReason: "expired" };
}

/** One that had run out already is closed as expired. */
export function closed(claim: Claim, reason: "released" | "task_completed", now: number, outcome?: string): Claim {
  return { ...(isLive(claim, now) ? { ...claim, validTo: now, invalidationReason: reason } : expired(claim)), outcome };
}

/** Of the open claims, those made for a task or on it, closed. */
export function closedByTask(open: readonly Claim[], taskId: string, now: number): Claim[] {
  const isOnTask = ({ target }: Claim): boolean => ["task", "name"].includes(target.kind) && target.id === taskId;
  return open
    .filter((claim) => claim.taskId === taskId || isOnTask(claim))
    .map((claim) => closed(claim, "task_completed", now));
}
