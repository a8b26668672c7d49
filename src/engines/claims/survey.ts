/** The state of the open claims. It writes nothing. */
import type { Claim } from "../../model/memory.ts";
import type { Settings } from "../../workspace/settings.ts";
import { isLive } from "./lifetime.ts";
import { overlaps } from "./overlap.ts";
import { changeUnder } from "./versions.ts";

export interface Judged {
  readonly claim: Claim;
  readonly staleReason: "expired" | Awaited<ReturnType<typeof changeUnder>>;
}

/** Newest first. A live claim whose code has changed is in both lists. */
export async function judge(
  open: readonly Claim[],
  settings: Settings,
  now: number,
): Promise<Record<"active" | "stale", Judged[]>> {
  const all: Judged[] = [];
  for (const claim of open.toReversed()) {
    all.push({ claim, staleReason: isLive(claim, now) ? await changeUnder(claim, settings) : "expired" });
  }
  return { active: all.filter((it) => it.staleReason !== "expired"), stale: all.filter((it) => it.staleReason) };
}

/** Claiming allows none, but an import may bring some. */
export function clashesAmong(live: readonly Claim[]): [Claim, Claim][] {
  return live.flatMap((a, at) =>
    live
      .slice(at + 1)
      .filter((b) => a.agentId !== b.agentId && overlaps(a.target, b.target))
      .map((b): [Claim, Claim] => [a, b]),
  );
}

export interface AgentSummary {
  readonly agentId: string;
  /** The live ones. */
  readonly claimCount: number;
  readonly lastSeen: number;
}

/** The most recently seen first. */
export function agentsOf(open: readonly Claim[], live: ReadonlySet<Claim>): AgentSummary[] {
  const agents = new Map<string, AgentSummary>();
  for (const claim of open) {
    const { agentId, renewedAt } = claim;
    const { claimCount = 0, lastSeen = 0 } = agents.get(agentId) ?? {};
    agents.set(agentId, {
      agentId,
      claimCount: claimCount + Number(live.has(claim)),
      lastSeen: Math.max(lastSeen, renewedAt),
    });
  }
  return [...agents.values()].sort((a, b) => b.lastSeen - a.lastSeen);
}
