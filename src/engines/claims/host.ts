/** Whose disk a claim's worktree is on. Two hosts may well have different code at one path. */
import { hostname } from "node:os";
import type { Claim } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/types.ts";

/** Only a team's claims name one. A published project's cache is nobody's worktree. */
export function hostOf({ team, published }: Workspace): string | undefined {
  return team && (published ? `${hostname()} (no checkout)` : hostname());
}

export function isElsewhere({ host }: Claim): boolean {
  return host !== undefined && host !== hostname();
}
