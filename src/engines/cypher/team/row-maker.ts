/** Makes the slices of one snapshot: a few here, and many on a thread, so that a server goes on answering. */
import { on } from "node:events";
import { setImmediate as pause } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { distPath } from "../../../model/dist.ts";
import type { GraphReader } from "../../../store/reader.ts";
import type { Workspace } from "../../../workspace/types.ts";
import { PublishedRows, type PublishedSlice, type RowsSetup, type SliceKind } from "./published-rows.ts";

const FILES_PER_ORDER = 20;
const ORDERS_AHEAD = 4;
const FILES_FOR_A_THREAD = 100;

export interface ThreadSetup {
  readonly home: string;
  readonly root: string;
  readonly setup: RowsSetup;
}

export interface RowsOrder {
  readonly kind: SliceKind;
  readonly paths: readonly string[];
}

interface Thread {
  readonly worker: Worker;
  readonly ended: Promise<unknown>;
  next(): Promise<string | undefined>;
}

/** Equal only for two readers of the same snapshot. */
export function markOf(graph: GraphReader): string {
  return JSON.stringify(graph.inventory.latestTransaction() ?? null);
}

export class RowMaker {
  private readonly graph: GraphReader;
  private readonly data: ThreadSetup;
  private readonly here: PublishedRows;
  private thread: Thread | undefined;
  private isSameSnapshot = false;

  constructor({ settings, project }: Workspace, graph: GraphReader, setup: RowsSetup) {
    this.graph = graph;
    this.data = { home: settings.home, root: project.root, setup };
    this.here = new PublishedRows(graph, setup);
  }

  async *slices(kind: SliceKind, paths: readonly string[]): AsyncGenerator<PublishedSlice> {
    const thread = paths.length >= FILES_FOR_A_THREAD ? await this.started() : undefined;
    if (!thread) {
      for (const path of paths) {
        yield await this.here.slice(kind, path);
        await pause();
      }
      return;
    }
    for (let [at, owed] = [0, 0]; at < paths.length || owed > 0; owed--) {
      for (; at < paths.length && owed < ORDERS_AHEAD; at += FILES_PER_ORDER, owed++) {
        thread.worker.postMessage({ kind, paths: paths.slice(at, at + FILES_PER_ORDER) } satisfies RowsOrder);
      }
      const reply = await thread.next();
      if (reply === undefined) throw new Error("The thread that reads the graph for publishing ended early");
      yield* JSON.parse(reply) as PublishedSlice[];
    }
  }

  async close(): Promise<void> {
    this.thread?.worker.postMessage(null);
    await this.thread?.ended;
  }

  /** Undefined if an edit came before the thread opened the index, since only this one then has the snapshot. */
  private async started(): Promise<Thread | undefined> {
    if (!this.thread) {
      const worker = new Worker(distPath("rows-thread.js"), { workerData: this.data, execArgv: [] });
      const ended = new Promise<undefined>((resolve) => worker.on("exit", () => resolve(undefined)));
      const replies = on(worker, "message");
      worker.on("exit", () => worker.emit("message", undefined));
      this.thread = { worker, ended, next: async () => (await replies.next()).value?.[0] };
      this.isSameSnapshot = (await this.thread.next()) === markOf(this.graph);
    }
    return this.isSameSnapshot ? this.thread : undefined;
  }
}
