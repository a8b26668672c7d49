import { writeFileSync } from "node:fs";
import path from "node:path";
import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { episodesAbout } from "../../src/engines/memory/about.ts";
import { codeHash, formOf, namelessText, sketchOf } from "../../src/engines/memory/code-print.ts";
import { indexed, newEpisode } from "../../src/engines/memory/episodes.ts";
import { EpisodeVectorFile, episodeVectorsPath } from "../../src/store/memory/vector-file.ts";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { serve, withModel } from "../support/model.ts";
import { createProject } from "../support/project.ts";

const CHARGE = `export function charge(order, gateway) {
  const total = order.items.reduce((sum, item) => sum + item.price, 0);
  if (total <= 0) throw new Error("charge needs items");
  return gateway.charge(total, order.currency);
}
`;
const FILES = {
  "src/pay.ts": `${CHARGE}export function one() { return 1; }\nexport function uno() { return 1; }\n`,
  "src/shop.ts": `import { charge } from "./pay";\nexport class Shop {\n  buy(order) {\n    return charge(order, this);\n  }\n}\n`,
  "src/a.ts": "export function load() { return 1; }\n",
  "src/b.ts": "export function load() { return 1; }\n",
};

function agent(project, { root = project.root, serving = false, settings = {} } = {}) {
  const workspaces = project.workspaces({ serving, settings });
  const session = new Session({ workspaces, start: { root }, rebuildWaitMs: serving ? 1000 : undefined });
  const call = async (name, input) =>
    JSON.parse(JSON.stringify(await callTool(name, { profile: "debug", ...input }, { session })));
  const add = async (content, more = {}) => (await call("episode_add", { type: "OBSERVATION", content, ...more })).data;
  const recall = async (query, more = {}) => (await call("episode_recall", { query, ...more })).data;
  const contents = async (query, more = {}) => (await recall(query, more)).episodes.map(({ content }) => content);
  return { workspace: session.active, call, add, recall, contents };
}

test("the hash and the sketch are a stored format, and never change", () => {
  const node = { label: "CodeMethod", name: "total", line: 3, endLine: 6 };
  const lines = ["class A:", "  @cached", "  def total(self):  \r", "", "    return self.total()", "    # é", "x = 1"];
  expect(namelessText(node, lines)).toBe("@cached\ndef \0(self):\n  return self.\0()\n  # é");
  expect(codeHash(node, lines)).toMatchInlineSnapshot(`"07f1096a06e00f1f"`);
  expect(formOf("return a + b;")).toMatchInlineSnapshot(`"c09d357230"`);
  expect(sketchOf("return a + b;")).toMatchInlineSnapshot(`"3jodvahne5eydzbi4c8dj7lmc"`);
});

test("an episode that lacks what its type needs, or is past a limit, is refused", async () => {
  const { call, workspace } = agent(createProject(FILES));
  const codeOf = async (input) => (await call("episode_add", { type: "LEARNING", content: "x", ...input })).errorCode;
  for (const input of [
    { type: "DECISION", outcome: "success", metadata: { rationale: " " } },
    { type: "DECISION", metadata: { reason: "r" } },
    { type: "EDIT" },
    { type: "TEST_RESULT", outcome: "failure" },
    { type: "ERROR" },
  ]) {
    expect(await codeOf(input)).toBe("EPISODE_ADD_INVALID_METADATA");
  }
  const nested = (levels) => JSON.parse(`${'{"a":'.repeat(levels)}1${"}".repeat(levels)}`);
  for (const input of [
    { content: "x".repeat(20_001) },
    { metadata: nested(9) },
    { metadata: { a: "x".repeat(20_000) } },
  ]) {
    expect(await codeOf(input)).toBe("EPISODE_ADD_INVALID_INPUT");
  }
  expect(await workspace.memory().countEpisodes({})).toBe(0);
  expect(await codeOf({ metadata: nested(8) })).toBeUndefined();
  expect((await call("episode_recall", { query: "x", since: "lately" })).errorCode).toBe(
    "EPISODE_RECALL_INVALID_INPUT",
  );
});

test("an episode is stored with the names that could not be pinned", async () => {
  const { add, contents } = agent(createProject(FILES));
  const data = await add("`Shop.buy` and `load` give `null`", { entities: ["charge", "Later", "src"] });
  expect(data.pinned).toEqual(["src/pay.ts::charge()", "src", "src/shop.ts::Shop#buy()"]);
  expect(data.unpinned).toEqual([
    { entity: "Later", reason: "the index has no such code" },
    { entity: "load", reason: "2 symbols fit, such as src/a.ts::load(), src/b.ts::load()" },
  ]);
  expect(await contents("zebra", { entities: ["Later"] })).toHaveLength(1);
});

test("a write does not wait for a slow index, and is pinned once that is ready", async () => {
  const { add, recall, workspace } = agent(createProject(FILES), { serving: true });
  const read = workspace.read.bind(workspace);
  let release = () => {};
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  workspace.read = (answer) => gate.then(() => read(answer));
  expect((await add("early", { entities: ["charge"] })).unpinned[0].reason).toMatch(/still being built/);
  expect(await workspace.memory().countEpisodes({})).toBe(1);
  release();
  await vi.waitFor(async () => expect((await recall("early")).episodes[0].code[0].state).toBe("current"), 20_000);
});

const renamed = CHARGE.replace("function charge", "function settle");
const edited = (code) => code.replace("total <= 0", "total < 1 || order.isVoid");
test.each([
  [
    "moved lines and CRLF",
    { "src/pay.ts": `// a\n\n${CHARGE}`.replaceAll("\n", "\r\n") },
    "src/pay.ts::charge()",
    "current",
  ],
  ["an edit", { "src/pay.ts": edited(CHARGE) }, "src/pay.ts::charge()", "changed"],
  ["a rename", { "src/pay.ts": renamed }, "src/pay.ts::settle()", "current"],
  ["a rename and an edit", { "src/pay.ts": edited(renamed) }, "src/pay.ts::settle()", "changed"],
  ["a move", { "src/pay.ts": "", "lib/c.ts": CHARGE }, "lib/c.ts::charge()", "current"],
  ["a move and an edit", { "src/pay.ts": "", "lib/c.ts": edited(CHARGE) }, "lib/c.ts::charge()", "changed"],
  ["a move and a rename", { "src/pay.ts": "", "lib/c.ts": renamed }, "lib/c.ts::settle()", "current"],
])("a pin follows %s, both ways", async (_, files, id, state) => {
  const project = createProject(FILES);
  const { add, recall, workspace } = agent(project);
  await add("Never retried", { entities: ["charge"] });
  project.write(files);
  const [row] = (await recall("retry")).episodes;
  expect(row.code).toMatchObject([{ id, state }]);
  expect(row.code[0].was).toBe(id === "src/pay.ts::charge()" ? undefined : "src/pay.ts::charge()");
  expect(row.possiblyOutdated).toBe(state === "changed" || undefined);
  const name = /::(\w+)/.exec(id)[1];
  expect((await recall(`what about ${name}`)).count).toBe(1);
  expect((await recall("zebra", { entities: [id] })).count).toBe(1);
  const nodes = workspace.peek((graph) => graph.nodesNamed(name));
  expect((await episodesAbout(workspace, nodes)).map(({ about }) => about)).toEqual([[id]]);
});

test("deleted code is gone, though a twin or a namesake remains, and a moved file is followed", async () => {
  const project = createProject(FILES);
  const { add, recall } = agent(project);
  await add("note", { entities: ["one", "src/a.ts::load()", "src/shop.ts"] });
  project.write({ "src/pay.ts": "export function uno() { return 1; }\n", "src/store.ts": FILES["src/shop.ts"] });
  for (const file of ["src/a.ts", "src/shop.ts"]) project.remove(file);
  expect((await recall("zebra", { entities: ["one"] })).episodes[0].code).toMatchObject([
    { id: "src/pay.ts::one()", state: "gone" },
    { id: "src/a.ts::load()", state: "gone" },
    { id: "src/store.ts", state: "current", was: "src/shop.ts" },
  ]);
  expect((await recall("zebra", { entities: ["src/store.ts"] })).count).toBe(1);
});

test("each worktree and subfolder follows a pin in its own code", async () => {
  const project = createProject(FILES);
  project.git("init", "-b", "trunk");
  project.git("add", ".");
  project.git("commit", "-m", "a");
  const other = path.join(project.scratch, "other");
  project.git("worktree", "add", "-b", "side", other);
  writeFileSync(path.join(other, "src/pay.ts"), edited(renamed));
  const [trunk, side] = [agent(project), agent(project, { root: path.join(other, "src") })];
  await trunk.add("note on `charge`");
  expect((await side.recall("note")).episodes).toMatchObject([
    { code: [{ id: "pay.ts::settle()", state: "changed" }], possiblyOutdated: true, branch: "trunk" },
  ]);
  expect((await trunk.recall("note")).episodes[0].code).toEqual([
    { id: "src/pay.ts::charge()", line: 1, state: "current" },
  ]);
});

test("recall ranks by nearness, text and age, and obeys filters, secrecy and forgetting", async () => {
  const { add, call, recall, contents, workspace } = agent(createProject(FILES));
  await add("own", { entities: ["charge"] });
  await add("caller", { entities: ["Shop.buy"] });
  await add("file", { entities: ["src/pay.ts"] });
  await add("far", { entities: ["src/a.ts"] });
  expect(await contents("zebra", { entities: ["charge"] })).toEqual(["own", "caller", "file"]);
  expect(await contents("zebra", { entities: ["Shop"] })).toEqual(["caller", "own"]);

  const decision = { type: "DECISION", outcome: "success", metadata: { rationale: "cache stampede" }, taskId: "t" };
  const { episodeId } = await add("Lock it", { ...decision, entities: ["charge"], agentId: "ann" });
  await add("secret cache stampede", { sensitive: true });
  const old = newEpisode({ type: "LEARNING", content: "cache stampede", agentId: "a", sessionId: "s", timestamp: 1 });
  await workspace.memory().change([], () => ({ changes: { addEpisodes: [indexed(old)] } }));
  expect(await contents("why the cache stampedes")).toEqual(["Lock it", "cache stampede"]);
  for (const filter of [{ types: ["decision"] }, { agentId: "ann" }, { taskId: "t" }, { since: "2001-01-01" }]) {
    expect(await contents("stampede", filter)).toEqual(["Lock it"]);
  }
  expect(await contents("secret")).toEqual([]);
  expect(await contents("secret", { includeSensitive: true })).toHaveLength(1);
  expect(await recall("kubernetes ingress certificate cache")).toMatchObject({ count: 0, mode: "lexical" });
  const { data } = await call("decision_query", { query: "zebra", affectedFiles: ["src/pay.ts"] });
  expect(data.decisions.map(({ id }) => id)).toEqual([episodeId]);
  await workspace.memory().change([], () => ({ changes: { forget: { episodes: [episodeId] } } }));
  expect(await contents("stampede")).toEqual(["cache stampede"]);
});

test("the model finds an episode that shares no word with the query, and nothing for an unrelated one", async () => {
  const { add, recall, contents } = agent(createProject(FILES), { serving: true, settings: await withModel() });
  const login = "Users get logged out because the session token expires too early";
  for (const content of [login, "The CSV export drops the header row", "We chose Postgres for its transactions"])
    await add(content);
  await vi.waitFor(async () => expect((await recall("anything")).mode).toBe("hybrid"), 50_000);
  expect(await contents("authentication timeout problem")).toEqual([login]);
  expect(await contents("banana bread recipe")).toEqual([]);
  expect(await contents("shader compilation on mobile GPUs")).toEqual([]);
}, 60_000);

test("no sensitive episode reaches an endpoint, and vectors go with a forgotten episode or a damaged file", async () => {
  const sent = [];
  const url = await serve(async (request, response) => {
    const { input } = await json(request);
    sent.push(...input);
    response.end(JSON.stringify({ data: input.map((text) => ({ embedding: [1, text.length % 7, -1] })) }));
  });
  const project = createProject(FILES);
  const settings = { LODEGRAPH_EMBEDDINGS: "on", LODEGRAPH_EMBEDDINGS_URL: url, LODEGRAPH_EMBEDDINGS_MODEL: "m" };
  const { add, recall, workspace } = agent(project, { serving: true, settings });
  await add("hunter2 is the password", { sensitive: true });
  const file = new EpisodeVectorFile(episodeVectorsPath(project.home, workspace.repositoryId()));
  writeFileSync(file.path, "not a database ".repeat(100));
  const { episodeId } = await add("plain note");
  await vi.waitFor(() => expect(sent).toContain("plain note"), 20_000);
  expect((await recall("password", { includeSensitive: true })).mode).toBe("hybrid");
  expect(sent.join()).not.toContain("hunter");
  expect((await file.highest()).id).toBe(episodeId);
  await workspace.memory().change([], () => ({ changes: { forget: { episodes: [episodeId] } } }));
  expect(await file.highest()).toBeUndefined();
  file.close();
});
