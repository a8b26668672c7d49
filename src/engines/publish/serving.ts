/** A server's own publishing, and what it last did. The work itself loads only in team mode. */
import type { Workspace, Workspaces } from "../../workspace/types.ts";

export interface PublishingStatus {
  /** `waiting` leaves the branch to another checkout, or to git. `failed` is tried again. */
  readonly state: "starting" | "publishing" | "published" | "waiting" | "failed";
  readonly reason?: string;
  /** Of the last success. */
  readonly branch?: string;
  readonly version?: number;
}

export const publishingStatus = new WeakMap<Workspace, PublishingStatus>();

/** Starts publishing a checkout, until it is closed. */
export function publishWhileOpen(workspace: Workspace, workspaces: Workspaces): void {
  const closing = new AbortController();
  publishingStatus.set(workspace, { state: "starting" });
  const following = import("./follow.ts").then(({ follow }) => follow(workspace, workspaces, closing.signal));
  workspace.onClose(() => {
    closing.abort();
    return following;
  });
}
