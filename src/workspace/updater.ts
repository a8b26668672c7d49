/** What a workspace asks of whoever keeps its index up to date. */
import type { Scope } from "../indexer/discovery/discovery.ts";
import type { IndexProgress, UpdateReport } from "../indexer/report.ts";
import { LodegraphError, messageOf } from "../model/errors.ts";
import type { Environment, Settings } from "./settings.ts";
import type { ProjectInfo, UpdateOptions, WorkspaceHealth } from "./types.ts";

export interface BarrierOptions {
  /** An index file in which the reader met damage. */
  readonly damaged?: string | undefined;
  /** Whether there is a whole index to answer from if the wait is cut short. */
  readonly hasIndex: boolean;
  readonly onProgress?: ((progress: IndexProgress) => void) | undefined;
}

export type UpdaterState = Pick<WorkspaceHealth, "watcherState" | "watcherDetail" | "pendingChanges" | "progress">;

export interface Updater {
  update(options: UpdateOptions): Promise<UpdateReport>;
  /** Resolves to true once the index holds every write made before the call, or to false at a deadline. */
  barrier(options: BarrierOptions): Promise<boolean>;
  state(): UpdaterState;
  close(): Promise<void>;
}

/** Plain data, so that it can be sent to a thread. */
export interface UpdaterSetup {
  readonly project: ProjectInfo;
  readonly settings: Settings;
  readonly env: Environment;
}

export function asIndexFailure(error: unknown): LodegraphError {
  if (error instanceof LodegraphError) return error;
  const hint = "Run `lodegraph index --force`. If that fails too, please report it.";
  return new LodegraphError("INDEX_FAILED", `Indexing failed: ${messageOf(error)}`, hint);
}

export function scopeOf({ project, settings }: UpdaterSetup): Scope {
  return { sourceDir: project.sourceDir, ignorePatterns: settings.ignorePatterns, maxFileBytes: settings.maxFileBytes };
}
