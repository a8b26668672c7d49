/**
 * The entry point of the Cypher process. It reads the index by itself, so that no copying holds a server up.
 * Grafeo runs a query on a thread of its own and cannot cancel it, so timers here still run, and stopping means dying.
 */
import path from "node:path";
import { decodeText, readRegularFile } from "../../indexer/source-text.ts";
import { codeOf, LodegraphError, messageOf } from "../../model/errors.ts";
import { IndexConnection } from "../../store/index-connection.ts";
import { IndexFolder } from "../../store/index-folder.ts";
import { GrafeoCopy } from "./grafeo-copy.ts";
import { Projection } from "./projection.ts";
import type { Reply, Request, Setup } from "./protocol.ts";

const MEMORY_CHECK_MS = 20;

const { project, home, maxFileBytes, memoryBytes }: Setup = JSON.parse(process.argv[2] as string);
const connection = new IndexConnection(new IndexFolder(home, project.root));
const projection = new Projection(project, linesOf);
let copy: GrafeoCopy | undefined;

function linesOf(file: string): string[] | undefined {
  try {
    return decodeText(readRegularFile(path.join(project.root, file), maxFileBytes)).split("\n");
  } catch {
    // The file changed after the index did, so the next query replaces its rows.
    return undefined;
  }
}

/** An ordinary exit would wait for the running query. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

function reply(message: Reply): void {
  process.send?.(message);
}

async function answer({ statement, types, limit }: Request): Promise<Reply> {
  copy ??= new GrafeoCopy();
  const outcome = connection.read((graph) => projection.advance(graph));
  if (outcome.kind !== "read") return { kind: "unreadable" };
  await copy.apply(outcome.value);
  await copy.loadEdges(types);

  reply({ kind: "running" });
  const ceiling = process.memoryUsage.rss() + memoryBytes;
  const watch = setInterval(() => {
    // The server may be too busy to end this process in time.
    if (process.memoryUsage.rss() > ceiling) process.send?.({ kind: "outOfMemory" } satisfies Reply, die);
  }, MEMORY_CHECK_MS);
  try {
    return { kind: "rows", rows: await copy.run(statement, { projectId: project.name }, limit) };
  } catch (error) {
    return { kind: "rejected", message: messageOf(error) };
  } finally {
    clearInterval(watch);
  }
}

function failure(error: unknown): Reply {
  const advice = error instanceof LodegraphError ? { code: codeOf(error) as string, hint: error.hint } : {};
  return { kind: "failed", message: messageOf(error), ...advice };
}

process.on("message", (request: Request) => void answer(request).catch(failure).then(reply));
process.on("disconnect", die);
