/**
 * The entry point of the Cypher process. It reads the index by itself, so that no copying holds a server up.
 * Grafeo runs a query on a thread of its own and cannot cancel it, so timers here still run, and stopping means dying.
 */
import { once } from "node:events";
import { codeOf, LodegraphError, messageOf } from "../../model/errors.ts";
import { IndexConnection } from "../../store/index-connection.ts";
import { IndexFolder } from "../../store/index-folder.ts";
import type { GraphReader } from "../../store/reader.ts";
import { readKept } from "../../workspace/source-files.ts";
import { GrafeoCopy } from "./grafeo-copy.ts";
import type { MemoryGiven, MemoryRecords } from "./memory-feed.ts";
import type { Reply, Request, Setup } from "./protocol.ts";

const MEMORY_CHECK_MS = 20;

const { project, checkout, home, memoryBytes }: Setup = JSON.parse(process.argv[2] as string);
const connection = new IndexConnection(new IndexFolder(home, project.root));
let copy: GrafeoCopy | undefined;

const remembered = new Map<keyof MemoryRecords, MemoryGiven>();

async function memory<Part extends keyof MemoryRecords>(part: Part): Promise<MemoryRecords[Part]> {
  reply({ kind: "wants", part, revision: remembered.get(part)?.revision });
  const [given] = (await once(process, "message")) as [MemoryGiven];
  if (given.records) remembered.set(part, given);
  return remembered.get(part)?.records as MemoryRecords[Part];
}

/** Each index file has a reader of its own, and integers of its own. */
function copyOf(graph: GraphReader): GrafeoCopy {
  if (copy?.source.graph === graph) return copy;
  copy?.close();
  const readHashedSource = (file: string) => readKept(graph.history.current(file), file);
  const readSource = (file: string) => readHashedSource(file).text;
  copy = new GrafeoCopy({ graph, project, checkout, readSource, readHashedSource, memory });
  return copy;
}

/** An ordinary exit would wait for the running query. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

function reply(message: Reply): void {
  process.send?.(message);
}

async function answer(request: Request): Promise<Reply> {
  const outcome = await connection.hold((graph) => answerFrom(copyOf(graph), request));
  return outcome.kind === "read" ? outcome.value : { kind: "unreadable" };
}

async function answerFrom(copy: GrafeoCopy, { statement, needs, limit }: Request): Promise<Reply> {
  await copy.prepare(needs);
  reply({ kind: "running" });
  const ceiling = process.memoryUsage.rss() + memoryBytes;
  const watch = setInterval(() => {
    // The server may be too busy to end this process in time.
    if (process.memoryUsage.rss() > ceiling) process.send?.({ kind: "outOfMemory" } satisfies Reply, die);
  }, MEMORY_CHECK_MS);
  try {
    return await copy.run(statement, { projectId: project.name }, limit);
  } finally {
    clearInterval(watch);
  }
}

function failure(error: unknown): Reply {
  const advice = error instanceof LodegraphError ? { code: codeOf(error) as string, hint: error.hint } : {};
  return { kind: "failed", message: messageOf(error), ...advice };
}

process.on("message", (message: Request | MemoryGiven) => {
  if ("statement" in message) void answer(message).catch(failure).then(reply);
});
process.on("disconnect", die);
