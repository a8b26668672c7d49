/** The team's server, and the turn to write one branch on it. */
import { setTimeout as delay } from "node:timers/promises";
import { LodegraphError } from "../../model/errors.ts";
import type { Bolt } from "../../store/team/bolt.ts";
import { Lease } from "../../store/team/lease.ts";
import type { ProjectName } from "../../store/team/projects.ts";
import type { TeamServers } from "../../workspace/team-servers.ts";
import type { BranchJob } from "./steps.ts";

export const PUBLISH_BUSY = "PUBLISH_BUSY";
const LEASE_MS = 15_000;
const WAIT_MS = 180_000;
const POLL_MS = 200;

export interface LeaseOptions {
  /** How long a silent publisher keeps others out. */
  readonly leaseMs?: number | undefined;
  /** How long to wait for another publisher. */
  readonly waitMs?: number | undefined;
  readonly onWait?: (() => void) | undefined;
  /** Calls the work off before its next write. */
  readonly signal?: AbortSignal | undefined;
}

export function boltOf(team: TeamServers | undefined): Promise<Bolt> {
  if (team) return team.bolt();
  throw new LodegraphError(
    "TEAM_NOT_CONFIGURED",
    "There is no graph server to publish to.",
    "Set LODEGRAPH_BOLT_URL or MEMGRAPH_HOST.",
  );
}

export async function takeLease(bolt: Bolt, project: ProjectName, options: LeaseOptions): Promise<Lease> {
  const lease = new Lease(bolt, project, options.leaseMs ?? LEASE_MS);
  const deadline = Date.now() + (options.waitMs ?? WAIT_MS);
  for (let isFirst = true; !(await lease.take()); isFirst = false) {
    if (Date.now() >= deadline) {
      const message = `Another publisher is writing ${project.name} (${project.branch}).`;
      throw new LodegraphError(PUBLISH_BUSY, message, "Try again when it has finished.");
    }
    if (isFirst) options.onWait?.();
    await delay(POLL_MS, undefined, { signal: options.signal });
  }
  return lease;
}

export function branchJob(bolt: Bolt, lease: Lease, { signal }: LeaseOptions): BranchJob {
  return {
    bolt,
    key: lease.key,
    async write(work, limits) {
      signal?.throwIfAborted();
      return lease.write(work, limits);
    },
  };
}
