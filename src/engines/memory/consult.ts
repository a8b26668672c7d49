/** For calls that can do without the memory, and so must not wait for a team's server that is down. */
import { LodegraphError } from "../../model/errors.ts";
import type { MemoryStore } from "../../model/memory.ts";
import { within } from "../../model/within.ts";
import type { Settings } from "../../workspace/settings.ts";

/** The wait for a server that failed the last time. */
const PATIENCE_MS = 250;

const failures = new WeakMap<MemoryStore, unknown>();

/** Waits half the time limit, and after a failure hardly at all. The job goes on, and its success ends the failure. */
export async function consult<T>(memory: MemoryStore, settings: Settings, job: () => Promise<T>): Promise<T> {
  const server = settings.team.bolt;
  if (!server) return job();
  const waitMs = failures.has(memory) ? PATIENCE_MS : server.timeoutMs / 2;
  const running = job().then((value) => ({ value }));
  running.then(
    () => failures.delete(memory),
    (error) => failures.set(memory, error),
  );
  const done = await within(running, waitMs);
  if (done) return done.value;
  const reason = `The graph server at ${server.address} did not answer in time.`;
  const failure = failures.get(memory) ?? new LodegraphError("TEAM_SERVER_UNAVAILABLE", reason, "Check that it runs.");
  failures.set(memory, failure);
  throw failure;
}
