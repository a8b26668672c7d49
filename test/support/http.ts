/** `lodegraph serve`, as a user runs it. `project` comes from `createProject`. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { CLI } from "./project.ts";

/** Serves on a free port until `stop`. For a server that several tests share; others use `startServer`. */
export async function spawnServer(project, { command = ["serve", "--port", "0"], args = [], env = {}, token } = {}) {
  const child = spawn(process.execPath, [CLI, ...command, ...args], {
    cwd: project.root,
    env: { ...project.env, ...(token && { LODEGRAPH_TOKEN: token }), ...env },
    stdio: ["ignore", "ignore", "pipe"],
  });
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
  const authorization = token ? { authorization: `Bearer ${token}` } : {};

  /** Gives `status`, `headers` and the parsed `body`. With a `body`, it is a POST unless `method` says otherwise. */
  async function request(route, { body, method = body === undefined ? "GET" : "POST", headers = {} } = {}) {
    const response = await fetch(url + route, {
      method,
      headers: { ...authorization, ...(body !== undefined && { "content-type": "application/json" }), ...headers },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  /** The official MCP client, until the test ends. `call` gives a tool's envelope. */
  async function connect({ route = "/mcp", clientOptions = {} } = {}) {
    const transport = new StreamableHTTPClientTransport(new URL(url + route), {
      requestInit: { headers: authorization },
    });
    const client = new Client({ name: "test", version: "1.0.0" }, clientOptions);
    onTestFinished(() => client.close());
    await client.connect(transport);
    const call = async (name, input = {}, options = undefined) =>
      JSON.parse((await client.callTool({ name, arguments: input }, options)).content[0].text);
    return { client, transport, call };
  }

  /** Gives the exit code. */
  async function stop() {
    child.kill();
    return (await exited)[0];
  }
  return { url, pid: child.pid, log: () => log, request, connect, stop };
}

/** The server ends with the test. */
export async function startServer(project, options) {
  const server = await spawnServer(project, options);
  onTestFinished(server.stop);
  return server;
}
