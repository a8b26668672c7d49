/** A project as it was after an earlier transaction. It has a data folder of its own, so every engine can read it. */
import { once } from "node:events";
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import type { PastJob } from "../indexer/past-index.ts";
import { distPath } from "../model/dist.ts";
import { LodegraphError } from "../model/errors.ts";
import { explainStorageError, STORAGE_FAILED } from "../store/sqlite.ts";
import { tryWriteLock } from "../store/write-lock.ts";
import { unavailable } from "./embedding/embedder.ts";
import { EmbeddingService } from "./embedding/embedding-service.ts";
import { OpenWorkspace } from "./open-workspace.ts";
import { readKept } from "./source-files.ts";
import type { Workspace } from "./types.ts";
import type { Updater } from "./updater.ts";

const FROZEN: Updater = {
  update: () => Promise.reject(new LodegraphError(STORAGE_FAILED, "A past index cannot be read.", "Ask again.")),
  barrier: async () => true,
  state: () => ({ watcherState: "scanning", watcherDetail: "the past", pendingChanges: 0, progress: undefined }),
  close: async () => {},
};

class NoVectors extends EmbeddingService {
  override embedder(): Promise<never> {
    return Promise.reject(unavailable("Past states have no vectors.", "Words and the graph rank this search."));
  }
}

export class PastWorkspace extends OpenWorkspace {
  private readonly slot: Slot;

  private constructor(present: Workspace, slot: Slot) {
    const settings = { ...present.settings, home: slot.folder };
    super(present.project, {
      settings,
      // The server holds only the present.
      team: undefined,
      embedding: new NoVectors(settings.embeddings, { home: settings.home, background: false }),
      startUpdater: () => FROZEN,
      repositoryIdOf: () => present.repositoryId(),
      memoryOf: () => present.memory(),
    });
    this.slot = slot;
  }

  static async open(present: Workspace, tx: number): Promise<PastWorkspace> {
    const slot = takeSlot(path.join(present.indexFolder, "past"));
    try {
      const { home, parseTimeoutMs } = present.settings;
      const workerData: PastJob = { root: present.project.root, home, pastHome: slot.folder, tx, parseTimeoutMs };
      const worker = new Worker(distPath("past-thread.js"), { workerData, execArgv: [] });
      const [[failure]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
      if (failure) throw new LodegraphError(failure.code, failure.message, failure.hint);
      return new PastWorkspace(present, slot);
    } catch (error) {
      slot.free();
      throw error;
    }
  }

  override readSource(file: string): string {
    return this.readHashedSource(file).text;
  }

  override readHashedSource(file: string): { text: string; hash: string } {
    return readKept(
      this.peek((graph) => graph.history.current(file)),
      file,
    );
  }

  override async close(): Promise<void> {
    await super.close();
    this.slot.free();
  }
}

interface Slot {
  readonly folder: string;
  free(): void;
}

/** Each numbered folder has a lock, which tells one in use from one that a killed process left. */
function takeSlot(parent: string): Slot {
  const attempt = (name: string): Slot | undefined => {
    const folder = path.join(parent, name);
    const release = tryWriteLock(`${folder}.lock`);
    if (!release) return undefined;
    const free = (): void => {
      try {
        rmSync(folder, { recursive: true, force: true });
      } catch {
        // Windows keeps a file that is open. The next sweep tries again.
      }
      release();
    };
    return { folder, free };
  };
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    for (const name of readdirSync(parent)) if (/^\d+$/.test(name)) attempt(name)?.free();
    const left = new Set(readdirSync(parent));
    for (let number = 1; ; number++) {
      const slot = left.has(String(number)) ? undefined : attempt(String(number));
      if (slot) return slot;
    }
  } catch (error) {
    throw explainStorageError(error, parent);
  }
}
