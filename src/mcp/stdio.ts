import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { TOOL_SETS } from "../tools/registry.ts";
import type { Session } from "../tools/session.ts";
import { createMcpServer } from "./server.ts";

const PARENT_CHECK_MS = 1000;

/** Serves one client on standard input and output. Resolves when the client has left. */
export function serveOverStdio(
  session: Session,
  toolSet: keyof typeof TOOL_SETS,
  onError: (error: Error) => void,
): Promise<void> {
  return new Promise((resolve) => {
    const transport = new StdioServerTransport();
    serveStdio(() => createMcpServer(session, TOOL_SETS[toolSet]), { transport, onerror: onError });
    // The transport closes when the input ends, the output breaks or a message is too large.
    const closeServer = transport.onclose;
    transport.onclose = () => {
      closeServer?.();
      resolve();
    };
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => resolve());

    // The input of a killed client stays open if another of its children inherited the pipe.
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve(), PARENT_CHECK_MS).unref();
  });
}
