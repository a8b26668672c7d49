/** How answers speak of a published project. Its folder is a cache, which is no business of a client's. */
import { codeOf, LodegraphError } from "../../model/errors.ts";
import type { ProjectInfo, PublishedName } from "../types.ts";

export const ROOT_PREFIX = "published:";
export const NEEDS_WORKING_TREE = "NEEDS_WORKING_TREE";

export function fullNameOf({ name, branch }: PublishedName): string {
  return `${name}@${branch}`;
}

/** What stands where a checkout has its folder. It names the project too. */
export function shownRootOf({ root, published }: Pick<ProjectInfo, "root" | "published">): string {
  return published ? ROOT_PREFIX + fullNameOf(published) : root;
}

/** The folder of a checkout. `what` is the thing that needs one. */
export function requireWorkingTree({ root, published }: ProjectInfo, what: string): string {
  if (!published) return root;
  throw new LodegraphError(
    NEEDS_WORKING_TREE,
    `${what} needs a working tree, and ${fullNameOf(published)} is a published project with no checkout here.`,
    "Ask a Lodegraph that runs in a checkout of it.",
  );
}

/** Whether the server is down, slow or shut to us, which may pass. */
export function isOutage(error: unknown): error is LodegraphError {
  return error instanceof LodegraphError && ["TEAM_SERVER_UNAVAILABLE", "TEAM_ACCESS_DENIED"].includes(error.code);
}

/** An outage, or a version that is still on its way. */
export function isPassing(error: unknown): error is LodegraphError {
  return codeOf(error) === "INDEX_NOT_READY" || isOutage(error);
}

/** Puts `shown` wherever a text in the value has `root`. */
export function withRootShown<T>(value: T, root: string, shown: string): T {
  const [from, to] = [root, shown].map((text) => JSON.stringify(text).slice(1, -1)) as [string, string];
  const json = JSON.stringify(value);
  return json?.includes(from) ? JSON.parse(json.replaceAll(from, () => to)) : value;
}

export const CACHED_HISTORY =
  "A published project's history is that of this server's cache: the versions that it has been asked about.";
