import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import path from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../support/http.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const TOKEN = "a-token-for-this-test";
const FILES = { "a.ts": "export function total() {}\n" };
const JSON_TYPE = { "content-type": "application/json" };

/** Unlike `fetch`, this sends headers and paths as they are given. A list of texts is sent in chunks. */
async function raw({ url }, route, headers = {}, body = undefined) {
  const sent = request(url, { path: route, headers, method: body === undefined ? "GET" : "POST", agent: false });
  for (const chunk of Array.isArray(body) ? body : []) sent.write(chunk);
  const [response] = await once(sent.end(Array.isArray(body) ? undefined : body), "response");
  const isJson = response.headers["content-type"]?.includes("json");
  return { status: response.statusCode, body: isJson ? await json(response) : void response.resume() };
}

const refusal = (status) => ({ status, body: { error: expect.any(String) } });

test("no other web site reaches the server", async () => {
  const server = await startServer(createProject(FILES));
  const { host, port } = new URL(server.url);
  expect(host).toBe(`127.0.0.1:${port}`);
  const foreign = [
    { host: `site.example:${port}` },
    { host: "127.0.0.1.site.example" },
    { host: `localhost.site.example:${port}`, origin: `http://localhost.site.example:${port}` },
    { origin: "https://site.example" },
    { origin: `http://127.0.0.1:${Number(port) + 1}` },
    { origin: "null" },
    { "sec-fetch-site": "cross-site", "sec-fetch-dest": "script" },
    { "sec-fetch-site": "same-site", "sec-fetch-dest": "iframe" },
  ];
  for (const headers of foreign) {
    for (const route of ["/", "/info", "/api/codegraph/projects"]) {
      expect(await raw(server, route, headers), `${route} ${JSON.stringify(headers)}`).toMatchObject(refusal(403));
    }
    expect(await raw(server, "/mcp", { ...headers, ...JSON_TYPE }, "{}")).toMatchObject(refusal(403));
  }
  const link = { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" };
  expect((await raw(server, "/", link)).status).toBe(200);
  expect((await raw(server, "/api/codegraph/projects", link)).status).toBe(403);
  for (const name of [host, `localhost:${port}`, `[::1]:${port}`]) {
    const own = { host: name, origin: `http://${name}`, "sec-fetch-site": "same-origin" };
    expect((await raw(server, "/info", own)).status).toBe(200);
  }
  for (const type of ["text/plain", "application/x-www-form-urlencoded", "text/plain; application/json"]) {
    expect(await raw(server, "/api/tools/tools_list", { "content-type": type }, "{}")).toMatchObject(refusal(415));
  }
});

test("bad requests get JSON, and only the page's own files are served", async () => {
  const server = await startServer(createProject(FILES), { env: { LODEGRAPH_MAX_BODY_BYTES: "100" } });
  const long = JSON.stringify({ text: "x".repeat(100) });
  for (const body of [long, [long.slice(0, 60), long.slice(60)]]) {
    expect(await raw(server, "/mcp", JSON_TYPE, body)).toMatchObject(refusal(413));
  }
  expect((await raw(server, "/api/tools/tools_list", JSON_TYPE, ["{", "}"])).body.ok).toBe(true);
  expect(await raw(server, "/mcp", JSON_TYPE, "{")).toMatchObject({ status: 400, body: { error: { code: -32700 } } });
  for (const body of ["null", "[]", "7", "{}"]) {
    expect(await raw(server, "/mcp", JSON_TYPE, body)).toMatchObject({ status: 400, body: { jsonrpc: "2.0" } });
  }
  expect(await raw(server, "/info", { host: "not a host" })).toMatchObject(refusal(400));
  expect(await raw(server, "/%2e%2e/cli.js")).toMatchObject(refusal(400));
  for (const route of ["/nothing", "/../cli.js", "/..%2fcli.js", "/..%5ccli.js", "/%zz"]) {
    expect(await raw(server, route), route).toMatchObject(refusal(404));
  }

  const page = await server.request("/");
  expect(page.body).toContain("<!doctype html>");
  expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(page.headers.get("content-security-policy")).not.toContain("unsafe");
  expect((await raw(server, "/", { "if-none-match": page.headers.get("etag") })).status).toBe(304);
  for (const route of ["/", "/nothing", "/mcp", "/api/codegraph/projects"]) {
    const { headers } = await server.request(route);
    expect([headers.get("x-content-type-options"), headers.get("access-control-allow-origin")]).toEqual([
      "nosniff",
      null,
    ]);
  }
});

test("a token guards all but the page's files and /health, and reaches no log and no test", async () => {
  const project = createProject({
    "env.test.js": `const { test } = require("node:test");
    test("sees no token", () => {
      require("node:assert").doesNotMatch(JSON.stringify(process.env), /a-token-for|LODEGRAPH_TOKEN/);
    });`,
  });
  const file = path.join(project.scratch, "token");
  writeFileSync(file, `\uFEFF${TOKEN}\r\n`);
  for (const env of [{}, { LODEGRAPH_TOKEN: "", LODEGRAPH_TOKEN_FILE: file }]) {
    const server = await startServer(project, { token: TOKEN, env, args: ["--allow-host", "graph.example"] });
    for (const authorization of ["", `Bearer ${TOKEN}x`, `Bearer ${TOKEN.slice(1)}`, TOKEN]) {
      for (const route of ["/info", "/.well-known/agent.json", "/api/codegraph/projects", "/mcp", "/nothing"]) {
        expect(await raw(server, route, { authorization })).toMatchObject(refusal(401));
      }
      expect(await raw(server, "/", { authorization, ...JSON_TYPE }, "{}")).toMatchObject(refusal(401));
      expect(await raw(server, "/", { authorization, "mcp-session-id": "any" })).toMatchObject(refusal(401));
    }
    const statusAt = async (host) => (await raw(server, "/health", { host })).status;
    expect([await statusAt("graph.example"), await statusAt("site.example")]).toEqual([200, 403]);
    expect((await raw(server, "/")).status).toBe(200);
    const { call } = await server.connect();
    expect((await call("test_run", { testFiles: ["env.test.js"] })).data.counts).toMatchObject({
      passed: 1,
      failed: 0,
    });
    expect((await call("code_index", { repo_path: project.scratch })).error.code).toBe("WORKSPACE_OUTSIDE_ROOTS");
    expect(server.log()).not.toContain(TOKEN);
  }
});

test("an unsafe or impossible start is refused with its cause", async () => {
  const project = createProject({ ...FILES, "token.txt": TOKEN });
  const taken = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void taken.close());
  await once(taken, "listening");
  const port = String(taken.address().port);
  const cases = [
    [["serve", "--host", "0.0.0.0", "--port", port], {}, /needs a token/],
    [["serve", "--allow-host", "graph.example", "--port", port], {}, /needs a token/],
    [["serve", "--port", port], { LODEGRAPH_TOKEN: "short" }, /16 or more/],
    [["serve", "--port", port, "--token-file", "gone"], {}, /token file/],
    [["serve", "--port", port, "--token-file", "token.txt"], {}, /lies in a folder that is served/],
    [["serve", ".", "--port", "0", "--root", project.env.HOME], {}, /outside this server's roots/],
    [["serve", "--port", "70000"], {}, /--port is "70000"/],
    [["serve", "--port", port], {}, /Port \d+ of 127.0.0.1 is in use/],
    [["mcp"], { MCP_TRANSPORT: "http", MCP_PORT: port }, new RegExp(`Port ${port} `)],
    [["mcp"], { MCP_TRANSPORT: "pigeon" }, /stdio or http/],
  ];
  for (const [args, env, message] of cases) {
    const { code, stderr } = await runCli(project, args, { env });
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).toMatch(/^error: .*\nhint: .*\n$/);
  }
});
