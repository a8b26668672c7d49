import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { publish } from "../../src/engines/publish/publish.ts";
import { nearestToText } from "../../src/engines/vectors/nearest.ts";
import { vectorsOf } from "../../src/engines/vectors/project-vectors.ts";
import { cosineOfNodes, nearestToNode } from "../../src/engines/vectors/similar.ts";
import { hashText } from "../../src/model/hash.ts";
import { PassagePoints } from "../../src/store/team/passage-points.ts";
import { Qdrant } from "../../src/store/team/qdrant.ts";
import { readSettings } from "../../src/workspace/settings.ts";
import { SHOP, SHOP_PASSAGES } from "../embeddings/shop.ts";
import { connectMcp, runCli } from "../support/mcp.ts";
import { serve, withModel } from "../support/model.ts";
import { createProject } from "../support/project.ts";
import { BOLT_SERVERS, faultyLink } from "./support/servers.ts";

const QDRANT = inject("qdrantUrl");
const ON_QDRANT = { LODEGRAPH_QDRANT_URL: QDRANT };
const PASSWORD_CHECK = "src/disk.ts::checkPassword()";
const PATIENTLY = { timeout: 20_000, interval: 100 };
const clientOf = (url) => new Qdrant(readSettings({ LODEGRAPH_QDRANT_URL: url }).team.qdrant);

/** A model of its own, which counts words and records what it reads. */
async function wordModel() {
  const model = { read: [], width: 512, name: randomUUID() };
  const embeddingOf = (text) => {
    const counts = new Array(model.width).fill(0);
    for (const word of text.toLowerCase().split(" ")) counts[(hashText(word) >>> 0) % model.width]++;
    return counts;
  };
  const address = await serve(async (request, response) => {
    const { input } = await json(request);
    model.read.push(...input);
    response.end(JSON.stringify({ data: input.map((text, index) => ({ index, embedding: embeddingOf(text) })) }));
  });
  const settings = {
    LODEGRAPH_EMBEDDINGS: "on",
    LODEGRAPH_EMBEDDINGS_URL: address,
    LODEGRAPH_EMBEDDINGS_MODEL: model.name,
  };
  return Object.assign(model, { settings, key: `${model.name} at ${new URL(address).host}` });
}

async function shop(settings, { files = SHOP, name = "shop", branch = "main", serving = false } = {}) {
  const project = createProject(files);
  project.git("init", "-q", "-b", branch);
  const workspace = project.workspaces({ settings, serving }).open(project.root, { name });
  await workspace.update();
  const vectors = vectorsOf(workspace);
  const edit = async (more) => {
    project.write(more);
    await workspace.update();
    return vectors.fill();
  };
  const ids = async (query, limit, filter) =>
    (await nearestToText(workspace, query, limit, filter)).hits.map(({ id }) => id);
  return { project, workspace, vectors, edit, ids };
}

const pointsOf = (model, branch = "main") => new PassagePoints(clientOf(QDRANT), model.key, { name: "shop", branch });
const functions = (count, body) =>
  Array.from({ length: count }, (_, i) => `function step${i}() { ${body} }`).join("\n");

describe.each([
  ["embedded", {}],
  ["qdrant", ON_QDRANT],
])("vectors, %s", (_, backEnd) => {
  const open = async (options) => {
    const model = await wordModel();
    return { model, ...(await shop({ ...model.settings, ...backEnd }, options)) };
  };

  test("each text is embedded once, and before that a search says that there are none", async () => {
    const { workspace, vectors, model, ids } = await open();
    expect(await nearestToText(workspace, "password", 1)).toMatchObject({
      hits: [],
      note: expect.stringMatching(/^No vectors/),
    });
    expect([await vectors.fill(), await vectors.fill(), model.read.length]).toEqual([SHOP_PASSAGES, 0, SHOP_PASSAGES]);
    expect(await vectors.status()).toMatchObject({ generated: SHOP_PASSAGES, total: SHOP_PASSAGES, note: undefined });
    expect(await ids("check password", 1)).toEqual([PASSWORD_CHECK]);
    expect(await vectors.fill({ force: true })).toBe(SHOP_PASSAGES);
    expect(await ids("check password", 100)).toHaveLength(SHOP_PASSAGES);
  });

  test("labels and roles filter before the limit", async () => {
    const { vectors, ids } = await open({ files: { ...SHOP, "a.test.ts": "function probe() {}\n" } });
    await vectors.fill();
    expect(await ids("check password", 1, { labels: ["CodeFunction"], roles: ["test"] })).toEqual([
      "a.test.ts::probe()",
    ]);
    expect((await ids("check password", 3, { labels: ["CodeFile"], roles: ["source"] })).sort()).toEqual(
      Object.keys(SHOP).sort(),
    );
    expect(await ids("check password", 3, { labels: [] })).toEqual([]);
  });

  test("results follow edits, however much nearer the code that is gone was", async () => {
    const { edit, ids, workspace } = await open();
    const old = { "src/steps.ts": functions(30, "step(check, password, step, check, password);") };
    await edit(old);
    expect(await ids("step check password", 1)).toEqual([expect.stringContaining("src/steps.ts")]);
    await edit({ "src/steps.ts": "export const other = 1;\n" });
    const { hits, coverage } = await nearestToText(workspace, "step check password", 2);
    expect([hits.length, hits[0].id, coverage]).toEqual([2, PASSWORD_CHECK, 1]);
    expect(await edit(old), "undoing costs nothing").toBe(0);
  });

  test("copies of one text are all found", async () => {
    const copy = "export function launch() { rocket(); }\n";
    const { vectors, ids } = await open({ files: { ...SHOP, "a.ts": copy, "b.ts": copy } });
    await vectors.fill();
    expect(await ids("launch rocket", 2, { labels: ["CodeFunction"] })).toEqual(["a.ts::launch()", "b.ts::launch()"]);
  });

  test("symbols are compared by their stored vectors", async () => {
    const { workspace, vectors, model } = await open();
    await vectors.fill();
    const [left, right] = ["orderTotal", "auditedTotal"].map((name) => ({
      id: `src/order.ts::${name}()`,
      file: "src/order.ts",
      label: "CodeFunction",
    }));
    const { hits } = await nearestToNode(workspace, left);
    expect(hits.slice(0, 2).map(({ id }) => id)).toEqual([left.id, right.id]);
    expect((await cosineOfNodes(workspace, left, right)).value).toBeCloseTo(hits[1].similarity, 2);
    expect(model.read).toHaveLength(SHOP_PASSAGES);
  });

  test("vectors of another length are refused", async () => {
    const { workspace, vectors, model } = await open();
    await vectors.fill();
    model.width = 8;
    expect((await nearestToText(workspace, "password", 1)).note).toContain("8 numbers, and those stored have 512");
  });
});

test("with the real model, both back ends find the same passages", async () => {
  const settings = await withModel();
  const both = [await shop(settings), await shop({ ...settings, ...ON_QDRANT }, { name: randomUUID() })];
  for (const { vectors } of both) await vectors.fill();
  for (const query of ["verify a login", "erase a directory", "price of a cart"]) {
    const [here, there] = await Promise.all(both.map(({ ids }) => ids(query, 5)));
    expect(there[0]).toBe(here[0]);
    expect(there.filter((id) => here.includes(id)).length).toBeGreaterThanOrEqual(4);
  }
});

test("a teammate, another branch and another project embed only what is new, and find only their own code", async () => {
  const model = await wordModel();
  const settings = { ...model.settings, ...ON_QDRANT };
  const first = await shop(settings);
  await first.vectors.fill();
  const teammate = await shop(settings);
  expect(await teammate.vectors.fill()).toBe(0);
  expect(await teammate.ids("check password", 1)).toEqual([PASSWORD_CHECK]);
  expect(model.read.slice(SHOP_PASSAGES)).toEqual(["check password"]);

  const files = { ...SHOP, "new.ts": "export function launch() {}\n" };
  expect(await (await shop(settings, { branch: "next", files })).vectors.fill()).toBe(2);
  expect([await pointsOf(model).count(), await pointsOf(model, "next").count()]).toEqual([
    SHOP_PASSAGES,
    SHOP_PASSAGES + 2,
  ]);
  const fork = await shop(settings, { name: "fork", files });
  expect(await fork.vectors.fill()).toBe(0);
  expect(await fork.ids("launch", 1, { labels: ["CodeFunction"] })).toEqual(["new.ts::launch()"]);
  await teammate.edit({ "draft.ts": "export function launch() {}\n" });
  expect(await first.ids("launch", 100)).toHaveLength(SHOP_PASSAGES);
  expect(await fork.vectors.fill({ force: true })).toBe(SHOP_PASSAGES + 2);
});

test("a server with no checkout embeds only its queries", async () => {
  const [model, name] = [await wordModel(), `shop-${randomUUID()}`];
  const settings = { ...model.settings, ...ON_QDRANT, LODEGRAPH_BOLT_URL: BOLT_SERVERS[0][1] };
  const publisher = await shop(settings, { name });
  await publish(publisher.workspace);
  await publisher.vectors.fill();
  const { call } = await connectMcp(createProject(), { env: { ...settings, LODEGRAPH_PUBLISH: "off" } });
  expect(await call("graph_set_workspace", { projectId: name })).toMatchObject({ ok: true });
  const search = async () => JSON.stringify(await call("semantic_search", { query: "check password" }));
  await expect.poll(search, PATIENTLY).toContain('"vector"');
  expect(await search()).toContain(PASSWORD_CHECK);
  expect(new Set(model.read.slice(SHOP_PASSAGES))).toEqual(new Set(["check password"]));
});

test("many points of code that is gone are removed, but only after a day", async () => {
  const model = await wordModel();
  model.width = 4;
  const { edit } = await shop({ ...model.settings, ...ON_QDRANT }, { files: {} });
  const points = pointsOf(model);
  const gone = { label: "CodeFunction", role: "source", vector: Int8Array.of(1, 2, 3, 4) };
  await points.save(Array.from({ length: 2100 }, (_, i) => ({ ...gone, hash: String(i) })));
  await edit({ "a.ts": "function a() {}\n" });
  expect(await points.count()).toBe(2102);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 25 * 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  await edit({ "b.ts": "function b() {}\n" });
  expect(await points.count()).toBe(4);
});

test("a server fills by itself once Qdrant is back, and again after Qdrant lost its points", async () => {
  const [model, link] = [await wordModel(), await faultyLink(QDRANT)];
  link.set("down");
  const { vectors } = await shop({ ...model.settings, LODEGRAPH_QDRANT_URL: link.url }, { serving: true });
  expect((await vectors.status()).problem).toMatch(/^Qdrant at .* cannot be reached/);
  link.set("up");
  const points = pointsOf(model);
  await expect.poll(() => points.count(), PATIENTLY).toBe(SHOP_PASSAGES);
  await expect.poll(() => vectors.status(), PATIENTLY).toMatchObject({ generated: SHOP_PASSAGES, problem: undefined });
  await points.clear();
  expect((await vectors.status()).generated).toBe(0);
  await expect.poll(() => points.count(), PATIENTLY).toBe(SHOP_PASSAGES);
});

test("while Qdrant is down or hung, search goes on and says so, and no answer holds the key", async () => {
  const [model, link] = [await wordModel(), await faultyLink(QDRANT)];
  const project = createProject(SHOP);
  const env = { ...model.settings, LODEGRAPH_QDRANT_URL: link.url, LODEGRAPH_TEAM_TIMEOUT_MS: "2500" };
  expect((await runCli(project, ["index", "--embed"], { env })).code).toBe(0);
  const { call } = await connectMcp(project, { env });
  const said = [];
  const search = async () => {
    said.push(JSON.stringify(await call("semantic_search", { query: "check password" })));
    return said.at(-1);
  };
  const health = async () => {
    const { data } = await call("graph_health");
    said.push(JSON.stringify(data));
    return data.qdrantConnected;
  };
  for (const fault of ["down", "hung"]) {
    await expect.poll(search, PATIENTLY).toContain('"vector"');
    await expect.poll(health, PATIENTLY).toBe(true);
    link.set(fault);
    const answer = await search();
    expect(answer).toContain(PASSWORD_CHECK);
    expect(answer).toContain(`Qdrant at ${new URL(link.url).origin}`);
    expect(answer).not.toContain('"vector"');
    expect(await health()).toBe(false);
    link.set("up");
  }
  await expect.poll(search, PATIENTLY).toContain('"vector"');
  const busy = await serve((_request, response) => response.writeHead(503).end());
  const failed = await runCli(project, ["index", "--embed"], { env: { ...env, LODEGRAPH_QDRANT_URL: busy } });
  expect([failed.code === 0, failed.stderr]).toEqual([false, expect.stringContaining("answered HTTP 503")]);
  expect(said.join() + failed.stderr).not.toContain(clientOf(QDRANT).server.apiKey ?? "api-key");
});

test("a wrong key and a foreign reply are named, and neither is quoted", async () => {
  const key = "key-for-this-test";
  for (const [status, reason] of [
    [401, "refused the key"],
    [307, "answered HTTP 307"],
    [500, "answered HTTP 500"],
    [200, "not Qdrant's"],
  ]) {
    const address = await serve((_, response) => response.writeHead(status, { location: "/other" }).end(`Bad: ${key}`));
    const problem = await clientOf(address.replace("//", `//:${key}@`)).probe();
    expect(problem).toContain(reason);
    expect(problem).not.toContain(key);
  }
  expect(await clientOf(QDRANT).probe()).toBeUndefined();
});
