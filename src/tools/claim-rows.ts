/** How answers show claims. */
import { isElsewhere } from "../engines/claims/host.ts";
import type { Claim } from "../model/memory.ts";

export interface Holder {
  readonly claimId: string;
  readonly agentId: string;
  readonly intent: string;
  readonly targetId: string;
  readonly since: number;
  readonly expiresAt: number;
}

export function holderOf({ id, agentId, intent, target, validFrom, expiresAt }: Claim): Holder {
  return { claimId: id, agentId, intent, targetId: target.id, since: validFrom, expiresAt };
}

export type StaleReason = "expired" | "code_changed" | "worktree_missing";

export interface ClaimRow extends Omit<Claim, "target" | "validTo" | "renewedAt" | "filesHash"> {
  /** Where it differs from `targetId`. */
  readonly target: string | undefined;
  /** What the target was found to be, whatever `claimType` says. */
  readonly targetKind: Claim["target"]["kind"];
  readonly validTo: null;
  readonly staleReason: StaleReason | undefined;
  /** Its worktree is on another host, so a change to its code would not show here. */
  readonly codeUnchecked: true | undefined;
}

/** For an open claim. */
export function claimRow(claim: Claim, staleReason: StaleReason | undefined): ClaimRow {
  const { target, renewedAt: _renewedAt, filesHash: _filesHash, ...shown } = claim;
  return {
    ...shown,
    target: target.id === claim.targetId ? undefined : target.id,
    targetKind: target.kind,
    validTo: null,
    staleReason,
    codeUnchecked: (target.kind === "code" && isElsewhere(claim)) || undefined,
  };
}
