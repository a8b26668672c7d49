import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { pinnedCode } from "../../src/engines/memory/pinned-code.ts";
import { pinsFor } from "../../src/engines/memory/pins.ts";
import { claim, episode, feature, task, write } from "../memory/records.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { cypherOn, fillMemory, SHOP } from "./support.ts";

test("the memory's nodes and edges, fresh after each write and edit", async () => {
  const project = createProject(SHOP);
  const { rows } = cypherOn(project.open());
  expect(await rows("MATCH (n) WHERE n:EPISODE OR n:CLAIM RETURN n.id")).toEqual([]);
  const writer = project.open();
  await fillMemory(writer);

  const open = "MATCH (c:CLAIM) WHERE c.validTo IS NULL RETURN c.agentId, c.targetId";
  expect(await rows(open)).toEqual(["ann src/db.ts", "bob t1"]);
  expect(await rows("MATCH (c:CLAIM)-[:TARGETS]->(x) RETURN c.id, x.id, c.taskName, c.invalidationReason")).toEqual([
    "c1 src/db.ts Name of t1 null",
    "c2 t1 null null",
    "c3 src null expired",
  ]);
  expect(await rows("MATCH (:FEATURE)-[:IMPLEMENTS]->(f:FILE) RETURN f.id")).toEqual([
    "src/app.ts",
    "src/cart.ts",
    "src/db.ts",
  ]);
  expect(await rows("MATCH (a)-[:NEXT_EPISODE]->(b) RETURN a.id, b.id")).toEqual(["e1 l1"]);
  expect(await rows("MATCH (l:LEARNING)-[:APPLIES_TO]->(x) RETURN l.confidence, l.extractedAt, x.name")).toEqual([
    "0.7 3 checkout",
  ]);

  const moved = SHOP["src/app.ts"].replace("./cart", "../src/cart");
  project.remove("src/app.ts");
  project.write({ "lib/app.ts": moved });
  await write(writer, {
    forget: { episodes: ["l1"], tasks: ["t1"] },
    features: [feature("t1")],
    tasks: [task("t2", { blockedBy: ["t3"] })],
  });
  expect(await rows("MATCH (e:EPISODE)-[:INVOLVES]->(x) RETURN e.id, x.id")).toEqual(["e1 lib/app.ts::checkout()"]);
  expect(await rows("MATCH (t:TASK) RETURN t.id, t.blockedBy")).toEqual(["t2 t3"]);

  const expiresAt = Date.now() + 500;
  await write(writer, { claims: [claim("c1", "ann", "src/db.ts", { expiresAt })] });
  await rows(open);
  await delay(expiresAt - Date.now() + 5);
  expect(await rows(open)).toEqual(["bob t1"]);
});

test("a sensitive episode is there for the one query that asks", async () => {
  const project = createProject(SHOP);
  const workspace = project.open();
  const { pins } = await workspace.read(({ graph }) =>
    pinsFor(pinnedCode(workspace, graph), { entities: ["save"], content: "" }),
  );
  await write(workspace, { addEpisodes: [episode("e1"), episode("hidden", { sensitive: true, pins }), episode("e3")] });
  const { call } = await connectMcp(project);
  const ask = async (query, more = {}) =>
    (await call("graph_query", { query, language: "cypher", ...more })).data.results;
  for (const query of [
    "MATCH (e:EPISODE) RETURN e.id",
    "MATCH (e {id: 'hidden'}) RETURN e",
    "MATCH (:FUNCTION {name: 'save'})<--(e) RETURN e.id",
    "MATCH (e) WHERE e.sensitive RETURN e.content",
  ]) {
    expect(JSON.stringify(await ask(query, { includeSensitive: true })), query).toContain("hidden");
    expect(JSON.stringify(await ask(query)), query).not.toContain("hidden");
  }
  expect(await ask("MATCH (a)-[:NEXT_EPISODE]->(b) RETURN a.id AS a, b.id AS b")).toEqual([{ a: "e1", b: "e3" }]);
});

test("a damaged memory fails only the queries that name it", async () => {
  const workspace = createProject(SHOP).open();
  const { location } = workspace.memory();
  mkdirSync(path.dirname(location), { recursive: true });
  writeFileSync(location, "garbage".repeat(999));
  const { run } = cypherOn(workspace);
  await expect(run("MATCH (t:TASK) RETURN t")).rejects.toMatchObject({ code: "MEMORY_DAMAGED" });
  expect(await run("MATCH (f:FILE) RETURN count(f)")).toMatchObject({ rows: [[5]], warnings: [] });
  expect(await run("MATCH (:CLASS)-[:IMPLEMENTS]->(i) RETURN i.name")).toMatchObject({
    rows: [["Priced"]],
    warnings: [expect.stringContaining("lack nodes of the memory")],
  });
});
