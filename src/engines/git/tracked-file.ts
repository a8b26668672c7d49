/** A working file, and where git's history knows it. */
import { decodeText } from "../../indexer/source-text.ts";
import { LodegraphError } from "../../model/errors.ts";
import { readBytesInside } from "../../workspace/source-files.ts";
import type { Workspace } from "../../workspace/types.ts";
import { changedFiles } from "./changed-files.ts";
import { type Checkout, openCheckout } from "./checkout.ts";

export const SHALLOW_NOTE =
  "The clone is shallow, so all older work counts for its first commit: run `git fetch --unshallow`.";

/** Why git has nothing to say. That is an answer, and no failure. */
export interface Untold {
  readonly status: "no-git" | "no-repository" | "untracked";
  readonly note: string;
}

export interface TrackedFile {
  readonly status: "ok" | "shallow";
  readonly note: string | undefined;
  readonly checkout: Checkout;
  /** In the last commit. It differs from the working path after a rename that is not committed. */
  readonly path: string;
}

export async function trackedFile(workspace: Workspace, file: string): Promise<TrackedFile | Untold> {
  let checkout: Checkout;
  try {
    checkout = await openCheckout(workspace.project.root);
  } catch (error) {
    if (!(error instanceof LodegraphError) || error.code === "GIT_FAILED") throw error;
    return { status: error.code === "GIT_NOT_FOUND" ? "no-git" : "no-repository", note: error.message };
  }
  const path = await committedPath(checkout, file, workspace.settings.maxFileBytes);
  if (path === undefined) return { status: "untracked", note: `${file} is untracked, or has not been committed yet.` };
  return checkout.isShallow
    ? { status: "shallow", note: SHALLOW_NOTE, checkout, path }
    : { status: "ok", note: undefined, checkout, path };
}

async function committedPath(checkout: Checkout, file: string, maxBytes: number): Promise<string | undefined> {
  if ((await checkout.answer(["cat-file", "-t", `HEAD:${checkout.toGit(file)}`])) === "blob") return file;
  const head = await checkout.commitOf("HEAD");
  if (!head || !(await checkout.tracksProject())) return undefined;
  const changed = await changedFiles(checkout, head, maxBytes);
  return changed.find(({ status, path }) => status === "renamed" && path === file)?.oldPath;
}

export function workingBytes({ project, settings }: Workspace, file: string): Buffer {
  return readBytesInside(project.root, file, settings.maxFileBytes);
}

/** git ends a line at each byte 10, so the index's line numbers may not hold for UTF-16, nor for CR line ends. */
export function withGitLines(bytes: Buffer, file: string): Buffer {
  if (bytes.toString("latin1").split("\n").length === decodeText(bytes).split("\n").length) return bytes;
  const reason = `git counts the lines of ${file} differently, because of its encoding or line ends.`;
  throw new LodegraphError("GIT_LINES_DIFFER", reason, "Ask about the whole file.");
}
