import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { crowd, writeProjects } from "../../bench/support/crowd.mjs";
import { REVISIONS } from "../../bench/support/http.mjs";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";

const SESSIONLESS = REVISIONS["2026-07-28"];
const ACCEPT = { accept: "application/json, text/event-stream" };
const PING = { jsonrpc: "2.0", id: 2, method: "ping" };
const INITIALIZE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } },
};

const shop = (name) => createProject({ "a.ts": `export function total() {\n  return "${name}";\n}\n` });
const shopOf = async (call, more) =>
  /return \\"(\w+)/.exec(JSON.stringify(await call("semantic_slice", { symbol: "total", ...more })))?.[1];
const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const info = async (server) => (await server.request("/info")).body;

/** A session that, unlike the official client's, keeps no stream open. */
async function bareSession(server) {
  const { status, headers } = await server.request("/mcp", { body: INITIALIZE, headers: ACCEPT });
  const own = { ...ACCEPT, "mcp-session-id": headers.get("mcp-session-id") };
  return { status, send: (body, method) => server.request("/mcp", { body, method, headers: own }) };
}

test("each revision is served at both addresses, under the server's name", async () => {
  const server = await startServer(shop("first"), { env: { LXDIG_SERVER_NAME: "atlas" } });
  for (const [revision, clientOptions] of Object.entries(REVISIONS)) {
    for (const route of ["/", "/mcp"]) {
      const { client, transport, call } = await server.connect({ route, clientOptions });
      expect(client.getNegotiatedProtocolVersion()).toBe(revision);
      expect(client.getServerVersion().name).toBe("atlas");
      expect(transport.sessionId === undefined).toBe(revision === "2026-07-28");
      expect(await shopOf(call)).toBe("first");
    }
  }
  expect((await server.request("/health")).body).toEqual({ status: "ok", transport: "http" });
  expect(await info(server)).toMatchObject({
    name: "atlas",
    transport: "http",
    tools: expect.arrayContaining(["test_run"]),
  });
  expect((await server.request("/.well-known/agent.json")).body).toMatchObject({
    name: "atlas",
    mcpEndpoint: "/mcp",
    transport: "StreamableHTTP",
    capabilities: expect.arrayContaining(["graph"]),
  });

  const progress = [];
  const { call } = await server.connect();
  await call("graph_rebuild", { mode: "full" }, { onprogress: (step) => progress.push(step) });
  expect(progress).not.toEqual([]);
});

test("each session has its own workspace and agent", async () => {
  const [first, second] = [shop("first"), shop("second")];
  const server = await startServer(first);
  const [one, other, third] = [await server.connect(), await server.connect(), await server.connect()];
  const switched = await other.call("graph_set_workspace", { workspaceRoot: second.root });
  expect(switched.contractWarnings).toBeUndefined();
  expect([await shopOf(one.call), await shopOf(other.call)]).toEqual(["first", "second"]);
  expect([await shopOf(one.call, { workspace: second.root }), await shopOf(one.call)]).toEqual(["second", "first"]);

  const claim = { targetId: "a.ts", intent: "edit" };
  expect((await one.call("agent_claim", claim)).data.status).toBe("ok");
  expect((await third.call("agent_claim", claim)).data.status).toBe("CONFLICT");
  await third.call("graph_set_workspace", { workspace: second.root });
  expect(await shopOf(third.call)).toBe("second");
});

test("a client with no session names its workspace and agent, or is told that they will be forgotten", async () => {
  const [first, second] = [shop("first"), shop("second")];
  const server = await startServer(first);
  const { client, call } = await server.connect({ clientOptions: SESSIONLESS });
  expect((await client.listTools()).tools.filter((tool) => !tool.inputSchema.properties.workspace)).toEqual([]);
  for (const tool of ["graph_set_workspace", "graph_rebuild", "init_project_setup"]) {
    const { contractWarnings } = await call(tool, { workspaceRoot: second.root, projectId: "second" });
    expect(contractWarnings).toEqual([expect.stringMatching(/workspace will be forgotten/)]);
  }
  expect([await shopOf(call), await shopOf(call, { workspace: "second" })]).toEqual(["first", "second"]);
  const codeFor = async (workspace) => (await call("code_search_symbol", { query: "total", workspace })).error?.code;
  expect(await Promise.all(["secnod", second.path("gone"), 7].map(codeFor))).toEqual([
    "PROJECT_NOT_FOUND",
    "WORKSPACE_NOT_FOUND",
    "CODE_SEARCH_SYMBOL_INVALID_INPUT",
  ]);

  const claim = { targetId: "a.ts", intent: "edit" };
  expect((await call("agent_claim", claim)).contractWarnings).toEqual([expect.stringMatching(/agent .* forgotten/)]);
  const named = await server.connect({ route: "/mcp?workspace=second&agent=ada", clientOptions: SESSIONLESS });
  expect(await shopOf(named.call)).toBe("second");
  expect((await named.call("agent_claim", claim)).contractWarnings).toBeUndefined();
  expect((await named.call("coordination_overview")).data.activeClaims).toMatchObject([{ agentId: "ada" }]);
});

test("sessions are limited, and a missing, unknown or ended one is refused", async () => {
  const server = await startServer(shop("first"), { env: { LODEGRAPH_MAX_SESSIONS: "2" } });
  const refused = { status: 400, body: { jsonrpc: "2.0", error: { code: -32000 } } };
  expect(await server.request("/mcp", { body: PING, headers: ACCEPT })).toMatchObject(refused);
  expect(await server.request("/", { body: PING, headers: { ...ACCEPT, "mcp-session-id": "no" } })).toMatchObject(
    refused,
  );
  // A refused initialize takes no place.
  expect((await server.request("/mcp", { body: INITIALIZE, headers: { accept: "text/html" } })).status).toBe(406);
  const [one, other, third] = [await bareSession(server), await bareSession(server), await bareSession(server)];
  expect([one.status, other.status, third.status]).toEqual([200, 200, 503]);
  expect((await one.send(undefined, "DELETE")).status).toBe(200);
  expect(await one.send(PING)).toMatchObject(refused);
  expect([(await other.send(PING)).status, (await bareSession(server)).status]).toEqual([200, 200]);
});

test("idle sessions and projects are released, and a project comes back fresh", async () => {
  const project = shop("first");
  const server = await startServer(project, {
    env: { LODEGRAPH_SESSION_IDLE_MS: "1500", LODEGRAPH_PROJECT_IDLE_MS: "100" },
  });
  const connected = await server.connect();
  expect(await shopOf(connected.call)).toBe("first");
  const left = await bareSession(server);
  await eventually(() => info(server)).toMatchObject({ sessions: 1, openProjects: 0 });
  expect((await left.send(PING)).status).toBe(400);
  project.write({ "a.ts": 'export function total() {\n  return "later";\n}\n' });
  expect(await shopOf(connected.call)).toBe("later");
});

const WAITS = `const fs = require("node:fs");
const { test } = require("node:test");
test("waits", async () => {
  fs.writeFileSync("started", String(process.pid));
  while (!fs.existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));
});`;

test("a project in use is not released, for idleness or for room", async () => {
  const [busy, other] = [createProject({ "wait.test.js": WAITS }), shop("other")];
  const env = { LODEGRAPH_MAX_PROJECTS: "1", LODEGRAPH_PROJECT_IDLE_MS: "1" };
  const { call } = await (await startServer(busy, { env })).connect();
  const running = call("test_run", { testFiles: ["wait.test.js"] });
  await eventually(() => existsSync(busy.path("started"))).toBe(true);
  for (const [tool, input] of [
    ["code_search_symbol", { query: "total", workspace: other.root }],
    ["ref_query", { repoPath: other.root }],
  ]) {
    expect((await call(tool, input)).error.code).toBe("TOO_MANY_PROJECTS");
  }
  writeFileSync(busy.path("go"), "");
  expect((await running).data.status).toBe("passed");
  await eventually(() => shopOf(call, { workspace: other.root })).toBe("other");
});

test("an event stream keeps its project open until its client leaves", async () => {
  const [watched, other] = [shop("watched"), shop("other")];
  const server = await startServer(watched, { env: { LODEGRAPH_MAX_PROJECTS: "1" } });
  const { call } = await server.connect();
  const stream = await fetch(`${server.url}/api/events`);
  expect(await shopOf(call)).toBe("watched");
  expect((await call("graph_health", { workspace: other.root })).error.code).toBe("TOO_MANY_PROJECTS");
  await stream.body.cancel();
  await eventually(() => shopOf(call, { workspace: other.root })).toBe("other");
});

test("at the limit, an idle project gives way, and its session goes on", async () => {
  const [first, second] = [shop("first"), shop("second")];
  const server = await startServer(first, { env: { LODEGRAPH_MAX_PROJECTS: "1" } });
  const [one, other] = [await server.connect(), await server.connect({ route: `/mcp?workspace=${second.root}` })];
  for (let round = 0; round < 2; round++) {
    expect([await shopOf(one.call), await shopOf(other.call)]).toEqual(["first", "second"]);
  }
  expect((await info(server)).openProjects).toBe(1);
});

test("a shutdown ends open streams and a running test, and exits with 0", async () => {
  const project = createProject({ "wait.test.js": WAITS });
  const server = await startServer(project);
  const { call } = await server.connect();
  call("test_run", { testFiles: ["wait.test.js"] }).catch(() => {});
  await eventually(
    () => existsSync(project.path("started")) && readFileSync(project.path("started"), "utf8"),
  ).toBeTruthy();
  const pid = Number(readFileSync(project.path("started"), "utf8"));
  expect(await server.stop()).toBe(0);
  const isAlive = () => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
  await eventually(isAlive).toBe(false);
});

test("a crowd on all revisions gets fresh answers from its own projects, during edits", async () => {
  const project = createProject();
  const projects = writeProjects(project.scratch, 3, 10);
  const server = await startServer(project, { args: [projects[0].root] });
  const result = await crowd(server.url, projects, {
    clients: 12,
    calls: 300,
    revisions: Object.keys(REVISIONS).concat("2026-07-28"),
  });
  expect(result).toMatchObject({ errors: [], wrong: [], stale: [] });
  expect(result.times).toHaveLength(300);
  expect(result.edits).toBeGreaterThan(0);
});
