/**
 * Tells listeners what changes in one project. Other processes write its index and memory too, so it looks at their
 * counters on a timer: one for all of the project's listeners, and none without any.
 */
import { z } from "zod";
import { messageOf } from "../../model/errors.ts";
import type { Workspace } from "../../workspace/types.ts";

const LOOK_INTERVAL_MS = 150;
/** Where nothing watches the folder, scans take at most about a tenth of the time. */
const REST_PER_SCAN = 9;
const SHORTEST_REST_MS = 500;

const PHASES = ["waiting", "discovering", "parsing", "linking", "writing", "idle"] as const;

export const CHANGE = z.discriminatedUnion("event", [
  z.object({ event: z.literal("index"), data: z.object({ txId: z.int() }) }),
  z.object({ event: z.literal("progress"), data: z.object({ phase: z.enum(PHASES), done: z.int(), total: z.int() }) }),
  z.object({ event: z.literal("memory"), data: z.object({ revision: z.int() }) }),
  z.object({ event: z.literal("failure"), data: z.object({ error: z.string() }) }),
]);

type Change = z.infer<typeof CHANGE>;
type Listener = (change: Change) => void;

const feeds = new WeakMap<Workspace, Feed>();

/** The listener hears first how things stand, and then each change, until the result is called. */
export function listen(workspace: Workspace, listener: Listener): () => void {
  const feed = feeds.get(workspace) ?? new Feed(workspace);
  feeds.set(workspace, feed);
  feed.add(listener);
  return () => {
    if (feed.listeners.delete(listener) && feed.listeners.size === 0) feeds.delete(workspace);
  };
}

class Feed {
  readonly listeners = new Set<Listener>();
  private readonly workspace: Workspace;
  /** What was last said of each subject. */
  private readonly latest = new Map<string, { change: Change; mark: string }>();
  private readonly running = new Set<string>();
  private scanDueAt = 0;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
    const timer = setInterval(() => (this.listeners.size > 0 ? this.look() : clearInterval(timer)), LOOK_INTERVAL_MS);
    timer.unref();
  }

  add(listener: Listener): void {
    for (const { change } of this.latest.values()) listener(change);
    this.listeners.add(listener);
    if (this.listeners.size === 1) this.look();
  }

  private look(): void {
    const { workspace } = this;
    const { progress, watcherState } = workspace.health();
    void this.attempt("index", () => {
      const transaction = workspace.peek((graph) => graph.inventory.latestTransaction());
      // An index that is built anew may count from 1 again.
      if (transaction) this.tell("index", { event: "index", data: { txId: transaction.id } }, transaction.time);
    });
    const isOwnScan = this.running.has("scan") && progress?.phase === "discovering";
    if (!isOwnScan && (progress || this.latest.has("progress"))) {
      this.tell("progress", { event: "progress", data: progress ?? { phase: "idle", done: 0, total: 0 } });
    }
    void this.attempt("memory", async () =>
      this.tell("memory", { event: "memory", data: { revision: await workspace.memory().revision() } }),
    );
    if (watcherState === "scanning" && !progress && performance.now() >= this.scanDueAt)
      void this.attempt("scan", () => this.scan());
  }

  private async scan(): Promise<void> {
    const start = performance.now();
    try {
      await this.workspace.read(() => undefined);
    } finally {
      const end = performance.now();
      this.scanDueAt = end + Math.max(SHORTEST_REST_MS, (end - start) * REST_PER_SCAN);
    }
  }

  /** A job that is slow or fails holds up no other. */
  private async attempt(job: string, work: () => void | Promise<void>): Promise<void> {
    if (this.running.has(job)) return;
    this.running.add(job);
    try {
      await work();
      this.latest.delete(`${job} failure`);
    } catch (error) {
      this.tell(`${job} failure`, { event: "failure", data: { error: messageOf(error) } });
    } finally {
      this.running.delete(job);
    }
  }

  private tell(subject: string, change: Change, time?: number): void {
    const mark = JSON.stringify([change.data, time]);
    if (this.latest.get(subject)?.mark === mark) return;
    this.latest.set(subject, { change, mark });
    for (const listener of this.listeners) listener(change);
  }
}
