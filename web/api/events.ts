/** Reads `/api/events` with fetch, since an EventSource cannot send the token. */
import type { IndexProgress } from "../../src/indexer/report.ts";
import { send } from "./request.ts";

/** Several missed heartbeats. A dead network closes no connection by itself. */
const SILENCE_MS = 45_000;

export type ServerEvent =
  | { readonly name: "index" | "heartbeat" }
  | { readonly name: "memory"; readonly data: { revision: unknown } }
  | { readonly name: "progress"; readonly data: IndexProgress | { phase: "idle" } }
  | { readonly name: "failure"; readonly data: { error: string } };

function parse(block: string): ServerEvent {
  const name = /^event: ?(.*)/m.exec(block)?.[1] ?? "heartbeat";
  const data = /^data: ?([^\n]*)/m.exec(block)?.[1];
  return { name, data: data && JSON.parse(data) } as ServerEvent;
}

/** Ends when the server ends the stream, and throws when it breaks or falls silent. */
export async function* serverEvents(project: string, stop: AbortSignal): AsyncGenerator<ServerEvent> {
  const own = new AbortController();
  const watch = () => setTimeout(() => own.abort(), SILENCE_MS);
  let watchdog = watch();
  try {
    const { body } = await send("/api/events", { query: { project }, signal: AbortSignal.any([stop, own.signal]) });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
      yield* blocks.map(parse);
    }
  } finally {
    clearTimeout(watchdog);
    own.abort();
  }
}
