/** Updates in a thread of its own, so that a server goes on answering. A thread that dies is replaced when needed. */
import { Worker } from "node:worker_threads";
import { closedError } from "../indexer/parsing/parser-pool.ts";
import type { IndexProgress, UpdateReport } from "../indexer/report.ts";
import { distPath } from "../model/dist.ts";
import { LodegraphError } from "../model/errors.ts";
import type { ThreadData, ThreadMessage, ThreadRequest, ThreadWork } from "./thread-protocol.ts";
import type { UpdateOptions } from "./types.ts";
import { asIndexFailure, type BarrierOptions, type Updater, type UpdaterSetup, type UpdaterState } from "./updater.ts";

/** However low the threshold is set, an ordinary edit is waited for. */
const SHORTEST_DEADLINE_MS = 2000;
/** For a question that comes when the running update is already past the deadline. */
const LATE_WAIT_MS = 50;

type OnProgress = ((progress: IndexProgress) => void) | undefined;

interface Pending {
  readonly resolve: (report: UpdateReport | undefined) => void;
  readonly reject: (error: unknown) => void;
  readonly onProgress: OnProgress;
}

export class ThreadUpdater implements Updater {
  private readonly data: ThreadData;
  private readonly onNotice: (message: string) => void;
  private readonly pending = new Map<number, Pending>();
  private worker: Worker | undefined;
  private lastId = 0;
  private latest: UpdaterState;
  /** When the running update began. */
  private busySince: number | undefined;

  constructor(setup: UpdaterSetup, onNotice: (message: string) => void) {
    this.data = { setup, closing: new Int32Array(new SharedArrayBuffer(4)) };
    this.onNotice = onNotice;
    const { enableWatcher } = setup.settings;
    this.latest = {
      watcherState: enableWatcher ? "watching" : "scanning",
      watcherDetail: enableWatcher ? undefined : "LXDIG_ENABLE_WATCHER is false",
      pendingChanges: 0,
      progress: { phase: "discovering", done: 0, total: 0 },
    };
    this.worker = this.start();
  }

  async update({ force, agentId, onProgress }: UpdateOptions): Promise<UpdateReport> {
    return (await this.ask(++this.lastId, { kind: "update", force, agentId }, onProgress)) as UpdateReport;
  }

  async barrier({ damaged, hasIndex, onProgress }: BarrierOptions): Promise<boolean> {
    const deadline = Math.max(this.data.setup.settings.syncRebuildThresholdMs, SHORTEST_DEADLINE_MS);
    const spent = hasIndex && this.busySince !== undefined ? performance.now() - this.busySince : 0;
    const id = ++this.lastId;
    let timer: NodeJS.Timeout | undefined;
    try {
      return await Promise.race([
        this.ask(id, { kind: "barrier", damaged }, onProgress).then(() => true),
        new Promise<boolean>((resolve) => {
          timer = setTimeout(resolve, Math.max(deadline - spent, LATE_WAIT_MS), false);
        }),
      ]);
    } finally {
      clearTimeout(timer);
      this.take(id);
    }
  }

  state(): UpdaterState {
    return this.latest;
  }

  async close(): Promise<void> {
    const { worker } = this;
    Atomics.store(this.data.closing, 0, 1);
    if (!worker) return;
    worker.ref();
    worker.postMessage({ kind: "close" } satisfies ThreadRequest);
    await new Promise((resolve) => worker.once("exit", resolve));
  }

  private get isClosing(): boolean {
    return Atomics.load(this.data.closing, 0) === 1;
  }

  private start(): Worker {
    const worker = new Worker(distPath("indexer-thread.js"), { workerData: this.data, execArgv: [] });
    let failure: LodegraphError | undefined;
    worker.on("message", (message: ThreadMessage) => this.receive(message));
    worker.on("error", (error) => {
      failure = asIndexFailure(error);
      this.onNotice(failure.message);
    });
    worker.on("exit", () => {
      this.worker = undefined;
      this.setState({ ...this.latest, progress: undefined });
      for (const id of [...this.pending.keys()]) this.take(id)?.reject(failure ?? closedError());
    });
    worker.unref();
    return worker;
  }

  private ask(id: number, work: ThreadWork, onProgress: OnProgress): Promise<UpdateReport | undefined> {
    return new Promise((resolve, reject) => {
      if (this.isClosing) throw closedError();
      this.worker ??= this.start();
      this.worker.ref();
      this.pending.set(id, { resolve, reject, onProgress });
      this.worker.postMessage({ ...work, id } satisfies ThreadRequest);
    });
  }

  /** The thread keeps the process alive only while someone waits for it. */
  private take(id: number): Pending | undefined {
    const request = this.pending.get(id);
    this.pending.delete(id);
    if (this.pending.size === 0 && !this.isClosing) this.worker?.unref();
    return request;
  }

  private receive(message: ThreadMessage): void {
    if (message.kind === "state") this.setState(message.state);
    else if (message.kind === "notice") this.onNotice(message.message);
    else if (message.kind === "done") this.take(message.id)?.resolve(message.report);
    else this.take(message.id)?.reject(new LodegraphError(message.code, message.reason, message.hint));
  }

  private setState(state: UpdaterState): void {
    const { progress } = state;
    this.latest = state;
    this.busySince = progress && (this.busySince ?? performance.now());
    if (progress) for (const { onProgress } of this.pending.values()) onProgress?.(progress);
  }
}
