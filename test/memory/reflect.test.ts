import { expect, test } from "vitest";
import { indexed, newEpisode } from "../../src/engines/memory/episodes.ts";
import { reflect } from "../../src/engines/memory/reflect.ts";
import { flippingTests } from "../../src/engines/memory/reflect-churn.ts";
import { reversedDecisions } from "../../src/engines/memory/reflect-decisions.ts";
import { recurringErrors } from "../../src/engines/memory/reflect-errors.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const evidence = (list) => list.map((fields, i) => ({ id: `e${i}`, content: "", metadata: {}, code: [], ...fields }));
const error = (content, errorCode, stack) => ({ type: "ERROR", content, metadata: { errorCode, stack } });

test.each([
  [true, error("db is down", "ECONNREFUSED"), error("cannot reach cache", "econnrefused")],
  [true, error("Timeout after 30s in /a/b.py:12", "E1"), error("timeout after 4.5s in C:\\x\\c.py:9", "E2")],
  [
    true,
    error("one", "", "KeyError: user\n at load (a.js:1:2) 0x1f"),
    error("two", "", "KeyError: user\n at load (b/c.js:7:7) 0xa0"),
  ],
  [false, error("Request failed with 404", "HTTP_404"), error("Request failed with 500", "HTTP_500")],
  [false, error("disk is full", "ERROR"), error("name is taken", "ERROR")],
  [false, error("failed", "", "at /a/b.js:1"), error("failed", "", "at /c/d.js:2")],
  [false, error("one", "", "KeyError: user\n at load (a.js:1)"), error("two", "", "KeyError: cart\n at load (a.js:1)")],
  [false, error("compiler says TS2345", "A"), error("compiler says TS7006", "B")],
])("recurring: %s for %j and %j", (recurs, a, b) => {
  expect(recurringErrors(evidence([a, b]))).toHaveLength(Number(recurs));
});

const [GET, PUT] = [["cache.ts::get()"], ["cache.ts::put()"]];
test.each([
  [true, "Revert the Redis cache, it is too slow", GET],
  [true, "Revert that decision", GET],
  [true, "Switch back to the in-memory map", ["cache.ts"]],
  [true, "Use Memcached instead of Redis", GET],
  [true, "Replace Redis with SQLite for the session cache", []],
  [true, "Redis is dropped for the session cache", []],
  [true, "Do not use Redis", GET],
  [true, "Redis loses sessions under load", GET, "failure"],
  [false, "Keep Redis for the session cache", GET],
  [false, "Do not revert the Redis cache", GET],
  [false, "Remove cache logging", GET],
  [false, "Remove the unused import", GET],
  [false, "Revert the logging format", GET],
  [false, "Roll back on a write error", GET],
  [false, "Use Redis instead of files for the session cache", GET],
  [false, "Revert that decision", PUT],
  [false, "Stop using Redis for the mail queue", ["mail.ts"]],
  [false, "Compress large values", PUT, "failure"],
])("reversed: %s for %s", (reverses, content, code, outcome = "success") => {
  const first = { content: "Use Redis for the session cache", code: GET, outcome: "success" };
  expect(reversedDecisions(evidence([first, { content, code, outcome }]))).toHaveLength(Number(reverses));
});

test("a reversal cites the decision that it undoes, and never a later one", () => {
  const cited = (list) => reversedDecisions(evidence(list)).map((pattern) => pattern.evidence.map(({ id }) => id));
  const [redis, keys, undo] = ["Use Redis", "Hash the keys", "Drop Redis"].map((content) => ({ content, code: GET }));
  expect(cited([redis, keys, undo])).toEqual([["e0", "e2"]]);
  expect(cited([undo, keys, redis])).toEqual([]);
  expect(cited([redis, { content: "Nein", metadata: { reverses: "e0" } }])).toEqual([["e0", "e1"]]);
});

// P and F are one test's passes and failures, p and f those of its namesake in another file, and E is an edit.
test.each([
  ["PFP", 1],
  ["FEPEF", 1],
  ["PEFEPEF", 1],
  ["FFPP", 0],
  ["PEFEP", 0],
  ["FFF", 0],
  ["PfPfP", 0],
])("%s has %i flipping", (course, count) => {
  const history = [...course].map((step) => ({
    type: step === "E" ? "EDIT" : "TEST_RESULT",
    outcome: /p/i.test(step) ? "success" : "failure",
    metadata: { testName: "adds", testFile: /[pf]/.test(step) ? "b.test.ts" : "a.test.ts" },
  }));
  expect(flippingTests(evidence(history))).toHaveLength(count);
});

const CART = "export function total(prices: number[]) {\n  return prices.reduce((sum, price) => sum + price, 0);\n}\n";

test("episodes that were stored before the index was ready still count as on their code", async () => {
  const workspace = createProject({ "src/cart.ts": CART }).open();
  const addEpisodes = ["total", "cart.ts", "src/cart.ts::total()"].map((entity) =>
    indexed(newEpisode({ type: "EDIT", content: "Rounding", agentId: "a", sessionId: "s", entities: [entity] })),
  );
  await workspace.memory().change([], () => ({ changes: { addEpisodes }, result: 0 }));
  const passBarrier = () => workspace.read(() => undefined);
  const { learnings } = await reflect(workspace, { limit: 20, session: { id: "s", agentId: "a" }, passBarrier });
  expect(learnings.map(({ episode }) => episode.pins.map(({ id }) => id))).toEqual([
    ["src/cart.ts", "src/cart.ts::total()"],
  ]);
});

test("learnings cite and pin, grow with evidence, and are never doubled", async () => {
  const project = createProject({ "src/cart.ts": CART, "src/tax.ts": "export function tax() {}" });
  const [one, two] = await Promise.all([connectMcp(project), connectMcp(project)]);
  const add = async (fields) => (await one.call("episode_add", fields)).data.episodeId;
  const edit = (entity, more) => add({ type: "EDIT", content: "Rounding", entities: [entity], ...more });
  const memory = project.open().memory();
  const learnings = async () =>
    (await memory.episodes({ types: ["LEARNING"] }, 99, "added")).map(({ episode }) => episode);
  expect((await one.call("reflect")).data).toMatchObject({ reflectionId: null, learningsCreated: 0, patterns: [] });

  const edits = [await edit("total"), await edit("src/cart.ts")];
  const errors = [await add({ ...error("Total is NaN", "E_NAN"), entities: ["total"] })];
  await edit("src/tax.ts");
  await edit("src/cart.ts", { sensitive: true, content: "secret" });
  await add({ ...error("secret", "E_NAN"), sensitive: true });
  for (let i = 0; i < 3; i++)
    await Promise.all([edit("src"), add({ type: "OBSERVATION", content: "Read", entities: ["tax"] })]);
  expect((await one.call("reflect")).summary).toBe("Found no pattern in 10 episodes.");

  edits.push(await edit("src/cart.ts::total()"));
  errors.push(await add({ ...error("Sum is not a number", "E_NAN"), taskId: "t" }));
  const both = await Promise.all([one.call("reflect"), two.call("reflect")]);
  expect(both[0].data.learningsCreated + both[1].data.learningsCreated).toBe(2);
  expect(both[0].data.patterns).toEqual([{ file: "src/cart.ts", count: 4 }]);
  const first = await learnings();
  expect(first).toMatchObject([
    { metadata: { pattern: "recurring-error", episodeIds: errors }, pins: [{ id: "src/cart.ts::total()" }] },
    {
      metadata: { pattern: "reworked-file", episodeIds: edits },
      pins: [{ id: "src/cart.ts" }, { id: "src/cart.ts::total()" }],
    },
  ]);
  const revision = await memory.revision();
  expect((await two.call("reflect")).data).toMatchObject({ learningsCreated: 0, learningsUpdated: 0 });
  expect(await memory.revision()).toBe(revision);
  expect((await two.call("reflect", { taskId: "t" })).data.learnings).toMatchObject([
    { id: first[0].id, state: "known" },
  ]);

  project.remove("src/cart.ts");
  project.write({ "src/basket.ts": CART });
  await edit("src/basket.ts");
  await add(error("NaN again", "E_NAN"));
  expect((await two.call("reflect")).data).toMatchObject({ learningsCreated: 0, learningsUpdated: 2 });
  expect(await learnings()).toMatchObject([
    { id: first[0].id, metadata: { count: 3, confidence: 0.71 } },
    { id: first[1].id, content: expect.stringContaining("src/basket.ts keeps being reworked: 4 edits") },
  ]);
  expect(JSON.stringify(await learnings())).not.toContain("secret");

  for (const content of ["Socket closed early", "Peer went away"]) await add(error(content, "E_SOCKET"));
  await one.call("reflect");
  expect(await learnings()).toHaveLength(3);
  await add(error("Socket closed early", "E_NAN"));
  await one.call("reflect");
  expect((await learnings()).map(({ metadata }) => metadata.count)).toEqual([6, 4]);
}, 60_000);
