/** `lodegraph serve`, as a user runs it. `project` comes from `createProject`. */
import { onTestFinished } from "vitest";
import { connectOverHttp, spawnListening } from "../../bench/support/http.mjs";
import { CLI } from "./project.ts";

/** Serves on a free port until `stop`. For a server that several tests share; others use `startServer`. */
export async function spawnServer(project, { command = ["serve", "--port", "0"], args = [], env = {}, token } = {}) {
  const server = await spawnListening([process.execPath, CLI, ...command, ...args], {
    cwd: project.root,
    env: { ...project.env, ...(token && { LODEGRAPH_TOKEN: token }), ...env },
  });
  const { url } = server;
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
    const connection = await connectOverHttp(url + route, clientOptions, authorization);
    onTestFinished(() => connection.client.close());
    return connection;
  }
  return { ...server, request, connect };
}

/** The server ends with the test. */
export async function startServer(project, options) {
  const server = await spawnServer(project, options);
  onTestFinished(server.stop);
  return server;
}
