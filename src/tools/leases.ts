/** Keeps alive the claims of the agents that act through one session. */
import { isLive } from "../engines/claims/lifetime.ts";
import { consult } from "../engines/memory/consult.ts";
import { messageOf } from "../model/errors.ts";
import type { Workspace } from "../workspace/types.ts";

/** A lease is renewed at most this often in its length, however many calls there are. */
const RENEWALS_PER_LEASE = 10;

interface Watched {
  readonly workspace: Workspace;
  readonly agentId: string;
  isNamed: boolean;
  /** Whether it has claimed through this session, so that a call which names no agent is its own. */
  claimedHere: boolean;
  /** Until then a call costs nothing. */
  dueAt: number;
  /** The ids of its claims that were live at the last look. */
  held: readonly string[];
}

export class Leases {
  private readonly watched: Watched[] = [];

  /** For an agent whose name outlasts the session, and who may hold claims from another. */
  watch(workspace: Workspace, agentId: string): void {
    this.entryOf(workspace, agentId).isNamed = true;
  }

  private entryOf(workspace: Workspace, agentId: string): Watched {
    // By root, since a project that was released comes back as another workspace.
    const { root } = workspace.project;
    const known = this.watched.find((it) => it.workspace.project.root === root && it.agentId === agentId);
    if (known) return known;
    const added = { workspace, agentId, isNamed: false, claimedHere: false, dueAt: 0, held: [] };
    this.watched.push(added);
    return added;
  }

  hold(workspace: Workspace, agentId: string, claimId: string): void {
    const watched = this.entryOf(workspace, agentId);
    watched.claimedHere = true;
    watched.held = [...new Set([...watched.held, claimId])];
    // The next look finds its older claims, and when all are due.
    watched.dueAt = 0;
  }

  /** Renews what is due for the agent that a call names, or else for the session's own. Gives warnings. */
  async renew(named: string | undefined, sessionAgent: string): Promise<string[]> {
    const acts = (it: Watched): boolean =>
      named === undefined ? it.claimedHere || it.agentId === sessionAgent : it.agentId === named;
    const warnings: string[] = [];
    for (const watched of this.watched.filter((it) => Date.now() >= it.dueAt && acts(it))) {
      try {
        warnings.push(...(await this.look(watched)));
      } catch (error) {
        if (watched.held.length > 0)
          warnings.push(`The claims of ${watched.agentId} were not renewed. ${messageOf(error)}`);
      }
    }
    return warnings;
  }

  private async look(watched: Watched): Promise<string[]> {
    const { workspace, agentId, held } = watched;
    const leaseMs = workspace.settings.claimLeaseMs;
    const interval = leaseMs / RENEWALS_PER_LEASE;
    watched.dueAt = Date.now() + interval;
    const { renew } = await import("../engines/claims/board.ts");
    const memory = workspace.memory();
    const open = await consult(memory, workspace.settings, () => renew(memory, agentId, leaseMs, interval));
    const live = open.filter((claim) => isLive(claim, memory.now()));
    // A claim that was granted meanwhile has asked for another look.
    if (watched.dueAt === 0) return [];
    watched.held = live.map((claim) => claim.id);
    const skew = Date.now() - memory.now();
    watched.dueAt = live.reduce((due, claim) => Math.min(due, claim.renewedAt + skew + interval), watched.dueAt);
    if (live.length === 0 && !watched.isNamed) watched.dueAt = Number.POSITIVE_INFINITY;
    const gone = await Promise.all(held.filter((id) => !watched.held.includes(id)).map((id) => memory.claims({ id })));
    return gone
      .flat()
      .filter((claim) => (claim.invalidationReason ?? "expired") === "expired")
      .map((claim) => `The claim of ${agentId} on ${claim.targetId} has expired. Claim it again before you go on.`);
  }
}
