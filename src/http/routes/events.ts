/** A project's changes as server-sent events. The request's session keeps the project open while the stream lasts. */
import { z } from "zod";
import { LodegraphError } from "../../model/errors.ts";
import { text } from "../../tools/tool.ts";
import { CHANGE, listen } from "./change-feed.ts";
import { defineRoute } from "./route.ts";

export const MAX_LISTENERS = 100;
/** Keeps proxies from closing a quiet stream, and finds clients that are gone. */
const HEARTBEAT_MS = 15_000;
/** A client that leaves this many events unread loses its stream. */
const MAX_UNREAD = 256;

let listeners = 0;

export const eventsRoute = defineRoute({
  method: "GET",
  path: "/api/events",
  summary: "How a project's index and memory stand, and then each change to them",
  query: z.object({ project: text().optional() }),
  response: CHANGE,
  streams: true,
  handle({ query }, { project, signal }) {
    if (listeners >= MAX_LISTENERS) {
      throw new LodegraphError("TOO_MANY_LISTENERS", `${MAX_LISTENERS} event streams are open.`, "Close some pages.");
    }
    const workspace = project(query.project);
    const releases: (() => void)[] = [];
    /** False if it had ended before. */
    const end = (): boolean => releases.splice(0).map((release) => release()).length > 0;
    return new ReadableStream<Uint8Array>({
      start(stream) {
        const close = (): void => {
          if (end()) stream.close();
        };
        const send = (message: string): void => {
          if ((stream.desiredSize ?? 0) < -MAX_UNREAD) close();
          else stream.enqueue(Buffer.from(`${message}\n\n`));
        };
        send(": connected");
        listeners++;
        const heartbeat = setInterval(send, HEARTBEAT_MS, ": alive").unref();
        releases.push(
          () => listeners--,
          () => clearInterval(heartbeat),
          listen(workspace, ({ event, data }) => send(`event: ${event}\ndata: ${JSON.stringify(data)}`)),
        );
        if (signal?.aborted) close();
        else signal?.addEventListener("abort", close);
      },
      cancel: () => void end(),
    });
  },
});
