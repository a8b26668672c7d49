/** `lodegraph serve` and the official MCP client, for the benchmark and the tests. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

export const REVISIONS = {
  "2025-06-18": { supportedProtocolVersions: ["2025-06-18"] },
  "2025-11-25": {},
  "2026-07-28": { versionNegotiation: { mode: { pin: "2026-07-28" } } },
};

/** Resolves when the server has printed its address. `stop` gives its exit code. */
export async function spawnListening([command, ...args], options) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "ignore", "pipe"] });
  const exited = once(child, "close");
  let log = "";
  const url = await new Promise((resolve, reject) => {
    child.stderr.setEncoding("utf8").on("data", (text) => {
      log += text;
      const printed = /MCP +(http:\S+)\/mcp/.exec(log)?.[1];
      if (printed) resolve(printed);
    });
    exited.then(() => reject(new Error(`The server ended: ${log}`)));
  });
  async function stop() {
    child.kill();
    return (await exited)[0];
  }
  return { url, pid: child.pid, log: () => log, stop };
}

/** `call` gives a tool's envelope. */
export async function connectOverHttp(url, clientOptions, headers = {}) {
  const transport = new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } });
  const client = new Client({ name: "test", version: "1.0.0" }, clientOptions);
  await client.connect(transport);
  const call = async (name, input = {}, options = undefined) =>
    JSON.parse((await client.callTool({ name, arguments: input }, options)).content[0].text);
  return { client, transport, call };
}
