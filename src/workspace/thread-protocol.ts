/** The messages between a server and the thread that indexes one of its projects. */
import type { UpdateReport } from "../indexer/report.ts";
import type { UpdaterSetup, UpdaterState } from "./updater.ts";

export interface ThreadData {
  readonly setup: UpdaterSetup;
  /** Shared memory, whose one cell is set to ask the thread to drop its work. */
  readonly closing: Int32Array;
}

export type ThreadWork =
  | { readonly kind: "update"; readonly force: boolean | undefined; readonly agentId: string | undefined }
  | { readonly kind: "barrier"; readonly damaged: string | undefined };

export type ThreadRequest = (ThreadWork & { readonly id: number }) | { readonly kind: "close" };

export type ThreadMessage =
  | { readonly kind: "state"; readonly state: UpdaterState }
  | { readonly kind: "notice"; readonly message: string }
  | { readonly kind: "done"; readonly id: number; readonly report: UpdateReport | undefined }
  | {
      readonly kind: "failed";
      readonly id: number;
      readonly code: string;
      readonly reason: string;
      readonly hint: string;
    };
