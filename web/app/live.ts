/** Keeps the page up to date: by the server's events, and by a sync every 30 seconds for whatever they miss. */
import { effect, signal, untracked } from "@preact/signals";
import type { IndexProgress } from "../../src/indexer/report.ts";
import { serverEvents } from "../api/events.ts";
import { ApiError, request } from "../api/index.ts";
import { token, tokenNeeded } from "../api/token.ts";
import { project, revision } from "../state/index.ts";
import { currentProject, projects, projectsError, refreshProjects } from "./projects.ts";

export const SYNC_SECONDS = 30;
const RETRY_MS = { first: 500, last: 4000 };

export const stream = signal<"connecting" | "open" | "broken">("connecting");
/** Set while an update runs. */
export const progress = signal<IndexProgress | undefined>(undefined);
/** Why the last update failed, until one succeeds. */
export const updateFailure = signal<string | undefined>(undefined);
/** The project whose re-index this page waits for. */
export const reindexing = signal<string | undefined>(undefined);

async function listen(name: string, stop: AbortSignal, memory: { seen?: unknown }): Promise<void> {
  for await (const event of serverEvents(name, stop)) {
    if (stop.aborted) return;
    stream.value = "open";
    if (event.name === "index" || projectsError.value) refreshProjects();
    if (event.name === "index") updateFailure.value = undefined;
    if (event.name === "failure") updateFailure.value = event.data.error;
    if (event.name === "progress") progress.value = event.data.phase === "idle" ? undefined : event.data;
    // A first build that ends without an index has failed, and a sync brings the reason.
    if (
      event.name === "progress" &&
      event.data.phase === "idle" &&
      !currentProject.value?.indexed_at &&
      !updateFailure.value
    ) {
      refreshProjects().then(() => (currentProject.value?.indexed_at ? undefined : sync(name, stop)));
    }
    if (event.name === "memory") {
      if ("seen" in memory && memory.seen !== event.data.revision) revision.value++;
      memory.seen = event.data.revision;
    }
  }
}

async function stayConnected(name: string, stop: AbortSignal): Promise<void> {
  const memory = {};
  let wait = RETRY_MS.first;
  while (!stop.aborted) {
    // A project that is not listed has no stream to ask for.
    const mayExist = !projects.value || currentProject.value;
    const error = mayExist && (await listen(name, stop, memory).catch((caught: Error) => caught));
    if (stop.aborted) return;
    if (error instanceof ApiError && error.isAboutFolder) updateFailure.value = error.message;
    wait = stream.value === "open" ? RETRY_MS.first : Math.min(2 * wait, RETRY_MS.last);
    stream.value = "broken";
    progress.value = undefined;
    await refreshProjects();
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** Asks for an update of the current project, and keeps the outcome. */
async function update(path: string, body: object, stop?: AbortSignal): Promise<void> {
  const name = project.value;
  const failure = await request(path, { body, signal: stop }).then(
    () => undefined,
    (error: ApiError) => error,
  );
  if (stop?.aborted || name !== project.value) return;
  // The status has other words for these two.
  if (failure?.code !== "UNREACHABLE" && failure?.code !== "INDEX_NOT_READY") updateFailure.value = failure?.message;
  await refreshProjects();
}

function sync(projectName: string, stop: AbortSignal): Promise<void> {
  return update("/api/codegraph/incremental-sync", { projectName }, stop);
}

export async function reindex(): Promise<void> {
  const current = currentProject.value;
  if (!current) return;
  reindexing.value = current.name;
  updateFailure.value = undefined;
  await update("/api/codegraph/index", { rootPath: current.root_path, force: current.indexed_at !== null });
  if (reindexing.value === current.name) reindexing.value = undefined;
}

function follow(name: string | undefined, stop: AbortSignal): void {
  stream.value = "connecting";
  progress.value = undefined;
  updateFailure.value = undefined;
  refreshProjects();
  if (name !== undefined) stayConnected(name, stop);
  let isSyncing = false;
  const timer = setInterval(async () => {
    if (isSyncing) return;
    isSyncing = true;
    if (currentProject.value) await sync(currentProject.value.name, stop);
    else await refreshProjects();
    // Only events tell of changes to the memory.
    if (stream.value === "broken" && !projectsError.value && !stop.aborted) revision.value++;
    isSyncing = false;
  }, SYNC_SECONDS * 1000);
  stop.addEventListener("abort", () => clearInterval(timer));
}

export function startLiveUpdates(): void {
  const isShown = signal(!document.hidden);
  document.addEventListener("visibilitychange", () => {
    isShown.value = !document.hidden;
    if (isShown.value) revision.value++;
  });
  if (document.hidden) refreshProjects();
  effect(() => {
    const [name] = [project.value, token.value];
    // A browser has six connections to a server for all its tabs, so a hidden tab gives its stream up.
    if (!isShown.value || tokenNeeded.value) return;
    const stop = new AbortController();
    untracked(() => follow(name, stop.signal));
    return () => stop.abort();
  });
}
