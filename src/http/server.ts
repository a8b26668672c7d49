/** Listens, releases what is idle, and shuts down. */
import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getRequestListener, RequestError } from "@hono/node-server";
import { codeOf, LodegraphError, messageOf } from "../model/errors.ts";
import { within } from "../model/within.ts";
import type { SessionOptions } from "../tools/session.ts";
import { createApp } from "./app.ts";
import { McpEndpoint } from "./mcp.ts";
import type { ServerSettings } from "./settings.ts";

const SWEEP_MS = { least: 50, most: 30_000 };
/** Longer than clients keep an idle connection, so that none sends on one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
/** How long calls under way may take to finish at shutdown. */
const DRAIN_MS = 3000;

export interface RunningServer {
  readonly url: string;
  close(): Promise<void>;
}

function listenError(error: unknown, { host, port }: ServerSettings): LodegraphError {
  const otherPort = "Choose another with --port or MCP_PORT; --port 0 takes any free one.";
  if (codeOf(error) === "EADDRINUSE") {
    return new LodegraphError("PORT_IN_USE", `Port ${port} of ${host} is in use.`, otherPort);
  }
  const hint = codeOf(error) === "EACCES" ? otherPort : "Give --host an address of this machine.";
  return new LodegraphError("LISTEN_FAILED", `Cannot listen on port ${port} of ${host}: ${messageOf(error)}.`, hint);
}

function urlOf({ address, port }: AddressInfo): string {
  const host = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : address;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export async function listen(
  settings: ServerSettings,
  base: SessionOptions,
  log: (line: string) => void,
): Promise<RunningServer> {
  const mcp = new McpEndpoint(settings, base);
  const answer = getRequestListener(createApp({ settings, base, mcp, log }).fetch, {
    errorHandler: (error) =>
      Response.json({ error: messageOf(error) }, { status: error instanceof RequestError ? 400 : 500 }),
  });
  const calls = new Set<Promise<unknown>>();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    // A GET may be a stream that never ends, and changes nothing that a shutdown should wait for.
    if (request.method !== "GET") {
      const call: Promise<unknown> = new Promise((resolve) => response.once("close", resolve)).then(() =>
        calls.delete(call),
      );
      calls.add(call);
    }
    void answer(request, response);
  });
  try {
    await once(server.listen(settings.port, settings.host), "listening");
  } catch (error) {
    throw listenError(error, settings);
  }
  server.on("error", (error) => log(error.message));

  const { sessionIdleMs, projectIdleMs } = settings;
  const sweep = (): void => {
    const released = [mcp.sessions.releaseIdle(sessionIdleMs), base.workspaces.releaseIdle(projectIdleMs)];
    Promise.all(released).catch((error) => log(messageOf(error)));
  };
  const timer = setInterval(
    sweep,
    Math.max(SWEEP_MS.least, Math.min(SWEEP_MS.most, sessionIdleMs / 2, projectIdleMs / 2)),
  );

  return {
    url: urlOf(server.address() as AddressInfo),
    async close() {
      clearInterval(timer);
      server.close();
      await within(Promise.all(calls), DRAIN_MS);
      await mcp.close();
      server.closeAllConnections();
    },
  };
}
