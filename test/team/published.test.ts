import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { filesOf, listingOf, readListing, stageTexts } from "../../src/store/team/files.ts";
import { publishedProject, storeRecord } from "../../src/store/team/projects.ts";
import { startServer } from "../support/http.ts";
import { createProject } from "../support/project.ts";
import { createCheckout, createReader } from "./support/published.ts";
import { BOLT_SERVERS, faultyLink, openBolt } from "./support/servers.ts";

const cart = (value) => ({ "cart.ts": `export function total() {\n  return ${value};\n}\n` });
const slice = (reader, workspace) => reader.call("semantic_slice", { symbol: "total", workspace });
const codeOf = async (reader, workspace) => {
  const { data, summary } = await slice(reader, workspace);
  return data?.code ?? summary;
};
const rootOf = (reader, name) => reader.workspaces.find(name).project.root;
const copiesOn = ({ home }) => readdirSync(path.join(home, "cache")).filter((name) => name.startsWith("shop-"));

async function published(url, files = cart(1)) {
  const checkout = createCheckout(url, files);
  await checkout.publish();
  return checkout;
}

describe.each(BOLT_SERVERS)("%s", { timeout: 90_000 }, (_name, url) => {
  test("a server with no folder answers over MCP and REST, for each branch, and follows an edit", async () => {
    const checkout = await published(url);
    const { name } = checkout;
    const host = createProject();
    const server = await startServer(host, { args: ["--no-folder"], env: { LODEGRAPH_BOLT_URL: url } });
    const mcp = await server.connect();
    expect(await slice(mcp)).toMatchObject({ errorCode: "WORKSPACE_NOT_CHOSEN" });
    expect((await mcp.call("graph_health")).data).toMatchObject({ memgraphConnected: true });
    expect(await mcp.call("code_index", { repo_path: host.root })).toMatchObject({
      errorCode: "WORKSPACE_OUTSIDE_ROOTS",
    });
    expect(await mcp.call("graph_set_workspace", { projectId: `${name}x` })).toMatchObject({
      errorCode: "PROJECT_NOT_FOUND",
    });
    const chosen = await mcp.call("graph_set_workspace", { projectId: name });
    expect(chosen.data.projectContext.workspaceRoot).toBe(`published:${name}@main`);
    expect(await codeOf(mcp)).toContain("return 1");

    checkout.write(cart(2));
    await checkout.publish({ branch: "fix/two" });
    expect(await codeOf(await server.connect({ route: `/mcp?workspace=${name}@fix/two` }))).toContain("return 2");
    expect(await codeOf(mcp)).toContain("return 1");
    await checkout.publish();
    expect(await codeOf(mcp)).toContain("return 2");
    expect((await mcp.call("graph_health")).data.published).toMatchObject({ name, branch: "main", version: 2 });

    const { body: projects } = await server.request("/api/codegraph/projects");
    expect(projects.map((it) => it.name)).toEqual(expect.arrayContaining([name, `${name}@fix/two`]));
    const rest = await server.request(`/api/tools/semantic_slice?project=${name}`, { body: { symbol: "total" } });
    expect(rest.body.data.code).toContain("return 2");
    expect((await server.request(`/api/codegraph/languages?project=${name}@fix/two`)).body).toEqual(["typescript"]);

    for (const [tool, input] of Object.entries({
      test_run: { testFiles: ["cart.ts"] },
      diff_since: { since: "HEAD" },
      graph_rebuild: {},
      setup_copilot_instructions: {},
      init_project_setup: { workspaceRoot: name },
      code_index: { repo_path: `published:${name}@main` },
    })) {
      expect((await mcp.call(tool, input)).errorCode, tool).toBe("NEEDS_WORKING_TREE");
    }
  });

  test("a call keeps its version while a newer one arrives", async () => {
    const checkout = await published(url, { ...cart(1), "old/a.ts": "" });
    const reader = createReader(url);
    await slice(reader, checkout.name);
    const workspace = reader.workspaces.find(checkout.name);
    const text = () => workspace.read(() => workspace.readSource("cart.ts"));
    let finish = null;
    const long = reader.session.answer(async () => {
      const before = await text();
      await new Promise((resolve) => (finish = resolve));
      return [before, await text(), readFileSync(path.join(workspace.project.root, "cart.ts"), "utf8")];
    }, []);
    await expect.poll(() => finish, { timeout: 10_000 }).not.toBeNull();
    checkout.remove("old");
    checkout.write({ ...cart(2), old: "#!/usr/bin/env python\n" });
    await checkout.publish();
    const next = text();
    await Promise.race([next, delay(1000)]);
    finish();
    expect(await long).toEqual(Array(3).fill(cart(1)["cart.ts"]));
    expect(await next).toBe(cart(2)["cart.ts"]);
    expect(await workspace.read(() => workspace.readSource("old"))).toContain("python");
  });

  test("a damaged or deleted cache is mended, and lies in no repository", async () => {
    const { name } = await published(url);
    const reader = createReader(url, { serving: true });
    const { home, scratch, env } = reader.host;
    execFileSync("git", ["init", "-q", scratch], { env });
    expect(await codeOf(reader, name)).toContain("return 1");
    const root = rootOf(reader, name);
    expect(() => execFileSync("git", ["rev-parse", "--git-dir"], { cwd: root, env, stdio: "pipe" })).toThrow();
    expect(() => reader.workspaces.open(root)).toThrow("cache");

    for (const damage of [
      () => writeFileSync(path.join(root, "cart.ts"), cart(9)["cart.ts"]),
      () => rmSync(path.join(root, "cart.ts")),
      () => rmSync(path.join(home, "cache"), { recursive: true }),
      () => rmSync(home, { recursive: true }),
    ]) {
      damage();
      expect(await codeOf(reader, name)).toContain("return 1");
      await expect
        .poll(async () => (await slice(reader, name)).ok && readFileSync(path.join(root, "cart.ts"), "utf8"))
        .toContain("return 1");
    }
    await reader.workspaces.close();
    writeFileSync(path.join(root, "../../state"), "{");
    expect(await codeOf(createReader(url, { host: reader.host }), name)).toContain("return 1");
  });

  test("the cache drops what was used longest ago, but not what is in use", async () => {
    const [a, b, c] = [await published(url), await published(url), await published(url)];
    const roomy = createReader(url);
    const { host } = roomy;
    for (const { name } of [a, b, a]) await slice(roomy, name);
    const { bytes } = roomy.workspaces.published.cache.usage();
    await roomy.workspaces.close();
    const names = () => copiesOn(host).map((copy) => copy.slice(0, a.name.length));
    const { Cache } = await import("../../src/workspace/published/cache.ts");
    const trimmed = new Cache(host.home, "", Number.POSITIVE_INFINITY).usage().bytes;
    expect(bytes).toBeGreaterThan(0);
    await new Cache(host.home, "", trimmed - 1).trim(async () => {});
    expect(names()).toEqual([a.name]);

    const [holder, tight] = [
      createReader(url, { host }),
      createReader(url, { host, settings: { LODEGRAPH_CACHE_MB: "0" } }),
    ];
    await slice(holder, a.name);
    for (const { name } of [a, b, c]) expect(await codeOf(tight, name)).toContain("return 1");
    expect(names().sort()).toEqual([a.name, c.name].sort());
    expect(readdirSync(path.join(host.home, "indexes"))).toHaveLength(2);
  });

  test("no path from the server leaves the cache", async () => {
    const { name } = await published(url);
    const [bolt, reader] = [openBolt(url), createReader(url)];
    const record = await publishedProject(bolt, { name, branch: "main" });
    const [file] = filesOf(await readListing(bolt, record));
    const outside = path.join(reader.host.scratch, "out.ts");
    const paths = ["../../../../../out.ts", outside, ".git/config", "a/./b.ts", "x".repeat(300)];
    const listing = listingOf([file, ...paths.map((it) => ({ ...file, path: it }))]);
    const pages = Object.entries(listing).map(([key, page]) => [key, Buffer.from(JSON.stringify(page))]);
    await stageTexts({ key: record.key, write: (work) => bolt.write(work) }, pages);
    await bolt.write((run) =>
      storeRecord(run, { ...record, pages: Object.keys(listing), digest: "other", indexVersion: "0" }),
    );

    const { data, contractWarnings } = await reader.call("graph_health", { workspace: name, profile: "debug" });
    expect(contractWarnings.join()).toContain("Another release");
    expect(data.problems.map((it) => it.file).sort()).toEqual(paths.toSorted());
    expect(existsSync(outside)).toBe(false);
    expect(readdirSync(rootOf(reader, name))).toEqual(["cart.ts"]);
  });

  test("with the server away, the cache answers and says so, and all recovers", async () => {
    const [cached, other] = [await published(url), await published(url)];
    const link = await faultyLink(url);
    const settings = { LODEGRAPH_TEAM_TIMEOUT_MS: "2000" };
    const reader = createReader(link.url, { settings });
    const search = (from, workspace) => from.call("code_search_symbol", { query: "total", workspace });
    expect((await search(reader, cached.name)).stale).toBeUndefined();

    link.set("hung");
    expect((await search(reader, cached.name)).stale).toMatch(/did not answer within 2000 ms.*cached version 1/);
    link.set("down");
    expect((await search(reader, other.name)).errorCode).toBe("TEAM_SERVER_UNAVAILABLE");
    const health = await reader.call("graph_health", { workspace: cached.name });
    expect(health.data).toMatchObject({ status: "drift_detected", memgraphConnected: false });
    expect(JSON.stringify(health)).not.toContain(new URL(url).password || "no password");
    const noQdrant = createReader(url, { settings: { LODEGRAPH_QDRANT_URL: `http://${new URL(link.url).host}` } });
    expect((await noQdrant.call("graph_health")).data).toMatchObject({
      memgraphConnected: true,
      qdrantConnected: false,
    });
    const local = createCheckout(link.url, cart(3));
    expect(await codeOf(local)).toContain("return 3");

    await reader.workspaces.close();
    const restarted = createReader(link.url, { settings, host: reader.host });
    expect((await search(restarted, cached.name)).stale).toContain("cached version 1");
    link.set("up");
    cached.write(cart(2));
    await cached.publish();
    const fresh = await slice(restarted, cached.name);
    expect([fresh.stale, fresh.data.code]).toEqual([undefined, expect.stringContaining("return 2")]);
  });

  test("tests do not get the servers' credentials", async () => {
    const testRunner = { command: process.execPath, args: ["show.js"] };
    const project = createProject({
      ".lxdig/config.json": JSON.stringify({ testing: { testRunner } }),
      "show.js": 'require("fs").writeFileSync("seen", Object.keys(process.env).join());',
    });
    const env = { LODEGRAPH_BOLT_URL: url, MEMGRAPH_PASSWORD: "a", QDRANT_API_KEY: "b", OTHER: "c" };
    const mcp = await (await startServer(project, { env })).connect();
    await mcp.call("test_run", { testFiles: ["show.js"] });
    const seen = readFileSync(project.path("seen"), "utf8").split(",");
    expect(Object.keys(env).filter((name) => seen.includes(name))).toEqual(["OTHER"]);
  });
});
