/** Indexes a copy only when its files have changed, and never before the first of them are there. */
import type { UpdateReport } from "../../indexer/report.ts";
import type { UpdateOptions } from "../types.ts";
import type { BarrierOptions, Updater, UpdaterState } from "../updater.ts";

export class CopyUpdater implements Updater {
  private readonly start: () => Updater;
  private started: Updater | undefined;
  private changes = 1;
  private indexed = 0;

  constructor(start: () => Updater) {
    this.start = start;
  }

  get isBehind(): boolean {
    return this.indexed < this.changes;
  }

  noteChange(): void {
    this.changes++;
  }

  update(options: UpdateOptions): Promise<UpdateReport> {
    this.started ??= this.start();
    return this.started.update(options);
  }

  async barrier(options: BarrierOptions): Promise<boolean> {
    if (options.hasIndex && !this.isBehind) return true;
    const { changes } = this;
    this.started ??= this.start();
    if (!(await this.started.barrier(options))) return false;
    this.indexed = Math.max(this.indexed, changes);
    return true;
  }

  state(): UpdaterState {
    const watcherDetail = "the published version is checked before each answer";
    return { watcherState: "scanning", watcherDetail, pendingChanges: 0, progress: this.started?.state().progress };
  }

  async close(): Promise<void> {
    await this.started?.close();
  }
}
