import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { countTokens } from "../../src/engines/tokens.ts";
import { memoryPath } from "../../src/store/memory/sqlite-memory.ts";
import { runCli } from "../support/mcp.ts";
import { SHOP, toolsOn } from "./shop.ts";

const TASK = "fix Cart.total";
const contents = (rows) => rows?.map(({ content }) => content);

async function shop() {
  const { project, call } = toolsOn(SHOP);
  project.git("init", "-b", "main");
  project.git("add", ".");
  project.git("commit", "-m", "Start");
  // An episode waits only so long for a first index, and is then stored without pins.
  await call("graph_rebuild");
  const add = async (input) => expect((await call("episode_add", input)).ok).toBe(true);
  const decide = (content, entity, more = {}) =>
    add({ type: "DECISION", content, entities: [entity], outcome: "success", metadata: { reason: "why" }, ...more });
  const claim = (agentId, targetId) => call("agent_claim", { agentId, targetId, intent: `edit ${targetId}` });
  return { project, call, add, decide, claim };
}

test("decisions come from the code, from what it holds and from what holds it, and are never sensitive", async () => {
  const { project, call, decide } = await shop();
  await decide("on the method", "Cart.total");
  await decide("on the class", "Cart");
  await decide("on the folder", "src");
  await decide("on a neighbour", "Draft");
  await decide("on a namesake", "tools/report.py:total");
  await decide("a secret", "Cart.total", { sensitive: true });
  const method = await call("code_explain", { element: "Cart.total" });
  expect(contents(method.data.decisions)).toEqual(["on the method", "on the class", "on the folder"]);
  expect(method.data.decisions[0]).toMatchObject({ rationale: "why", about: "src/cart.ts::Cart#total()" });
  expect(method.summary).toMatch(/ 3 decisions on record\.$/);
  const { data } = await call("semantic_slice", { symbol: "Cart" });
  expect(contents(data.relevantDecisions)).toEqual(["on the class", "on the method", "on the folder"]);

  project.write({ "src/cart.ts": SHOP["src/cart.ts"].replace("return 0", "return 1") });
  const changed = await call("code_explain", { element: "Cart.total" });
  expect(changed.data.decisions.map((row) => row.possiblyOutdated)).toEqual([true, true, undefined]);
  expect(changed.summary).toContain("2 possibly outdated");
});

test("a review brings up what bears on changed and removed code, and not on the rest of the file", async () => {
  const { project, call, decide, claim } = await shop();
  await decide("keep it", "neverUsed");
  await decide("untouched", "DiskStore");
  await claim("ann", "neverUsed");
  await claim("bob", "MemoryStore");
  await claim("cy", "src/main.ts");
  project.write({
    "src/store.ts": SHOP["src/store.ts"].replace("function neverUsed(): void {}\n", ""),
    "src/main.ts": SHOP["src/main.ts"].replace('"late"', '"early"'),
  });
  const { data, summary } = await call("change_review");
  expect(data.decisions).toMatchObject([{ content: "keep it", possiblyOutdated: true }]);
  expect(data.claims.map(({ agentId }) => agentId)).toEqual(["ann", "cy"]);
  expect(summary).toContain("Claimed by ann and 1 other agent.");
});

test("a pack has other agents' claims, its task, and the lists that are asked for", async () => {
  const { project, call, add, decide, claim } = await shop();
  await call("task_create", { id: "done", name: "Done", status: "completed" });
  await call("task_create", { id: "open", name: "Open" });
  await call("task_create", { id: "sum", name: "Sum up", blockedBy: ["done", "open"] });
  await decide("decided", "Cart.total");
  await add({ type: "LEARNING", content: "learned", entities: ["Cart.total"] });
  await add({ type: "OBSERVATION", content: "of the task", taskId: "sum" });
  await add({ type: "OBSERVATION", content: "a secret", taskId: "sum", sensitive: true });
  await claim("ann", "src/cart.ts");
  await claim("bob", "sum");
  const pack = async (more) => (await call("context_pack", { task: TASK, profile: "balanced", ...more })).data;
  expect(await pack({ taskId: "sum" })).toMatchObject({
    decisions: [{ content: "decided" }],
    learnings: [{ content: "learned" }],
    episodes: [{ content: "of the task", type: "OBSERVATION" }],
    activeBlockers: [{ agentId: "ann", targetId: "src/cart.ts" }, { agentId: "bob" }],
    plan: { taskId: "sum", name: "Sum up", blockedBy: ["open"] },
  });
  expect(await pack({ agentId: "ann" })).toMatchObject({ activeBlockers: [], episodes: [], plan: null });
  for (const flag of ["Decisions", "Learnings", "Episodes"]) {
    const { decisions, learnings, episodes } = await pack({ taskId: "sum", [`include${flag}`]: false });
    const empty = Object.entries({ decisions, learnings, episodes }).filter(([, rows]) => rows.length === 0);
    expect(empty.map(([name]) => name)).toEqual([flag.toLowerCase()]);
  }
  expect((await call("context_pack", { task: TASK, taskId: "typo" })).contractWarnings[0]).toContain("plan is null");
  expect((await runCli(project, ["context", TASK])).stdout).toContain("ann has claimed src/cart.ts");
});

test("memory stays within the budget, leaves room for the code, and says what it left out", async () => {
  const { call, decide } = await shop();
  const before = await call("code_explain", { element: "Cart.total", profile: "debug" });
  for (let n = 0; n < 12; n++) await decide(`Number ${n}. ${"Totals are summed in cents. ".repeat(100)}`, "Cart.total");
  const { decisions, ...rest } = (await call("code_explain", { element: "Cart.total", profile: "debug" })).data;
  expect([decisions.length, rest]).toEqual([12, before.data]);
  for (const maxTokens of [500, 800, 2000]) {
    const pack = await call("context_pack", { task: TASK, maxTokens });
    expect(countTokens(JSON.stringify(pack.data))).toBeLessThanOrEqual(maxTokens);
    expect(pack.data.coreSymbols[0].symbolName).toBe("total");
    for (const answer of [pack, await call("code_explain", { element: "Cart.total", maxTokens })]) {
      expect(answer._tokenEstimate).toBeLessThanOrEqual(maxTokens);
      expect(answer.data.decisions[0].content).toMatch(/^Number 11\..*more characters\)$/);
      const { count } = answer.omitted.find((it) => it.path === "data.decisions");
      expect(count + answer.data.decisions.length).toBe(12);
    }
  }
});

test("a damaged memory is a warning, and is left as it is", async () => {
  const { project, call } = await shop();
  const file = memoryPath(project.home, project.open().repositoryId());
  const damage = "not a database ".repeat(500);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, damage);
  for (const [tool, input] of [
    ["context_pack", { task: TASK, taskId: "any" }],
    ["semantic_slice", { symbol: "Cart.total", context: "full" }],
    ["code_explain", { element: "Cart.total" }],
    ["change_review", {}],
  ]) {
    expect(await call(tool, input), tool).toMatchObject({
      ok: true,
      contractWarnings: [expect.stringContaining(file)],
    });
  }
  expect(readFileSync(file, "utf8")).toBe(damage);
});
