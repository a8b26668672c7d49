/** The files in version-1/ are released data. Never write them again: a later format gets a folder of its own. */
import { copyFileSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportMemory } from "../../src/engines/memory-data/export.ts";
import { importMemory } from "../../src/engines/memory-data/import.ts";
import { EPISODE_TYPES } from "../../src/model/memory.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const fixture = (name) => new URL(`version-1/${name}`, import.meta.url);
const LINES = readFileSync(fixture("export.jsonl"), "utf8").trim().split("\n");
const RECORDS = LINES.slice(1, -1).map((line) => JSON.parse(line));
/** The code that it was written about, in another file. */
const MOVED = {
  "src/basket.ts":
    "export class Cart {\n  total(prices: number[]) {\n    return prices.reduce((sum, price) => sum + price, 0);\n  }\n}\n",
};

async function recordsIn(memory) {
  const lines = [];
  await exportMemory(memory, { includeSensitive: true }, (more) => void lines.push(...more));
  return lines.slice(1, -1);
}

test("a version-1 store opens whole, is searched, follows its code, and takes writes", async () => {
  expect(new Set(RECORDS.map(({ kind, type }) => type ?? kind))).toEqual(
    new Set([...EPISODE_TYPES, "claim", "task", "feature"]),
  );
  const project = createProject(MOVED);
  const memory = project.open().memory();
  copyFileSync(fixture("memory.db"), memory.location);
  expect(await recordsIn(memory)).toMatchObject(RECORDS);

  const { call } = await connectMcp(project);
  const recalled = async (input) => (await call("episode_recall", input)).data.episodes.map(({ content }) => content);
  expect((await recalled({ query: "café prices" }))[0]).toBe("Prices in the café are in cents 🙂");
  expect(JSON.stringify(await recalled({ query: "supplier discount" }))).not.toContain("private");
  const query = "MATCH (:EPISODE {type: 'DECISION'})-[:INVOLVES]->(code:FUNCTION) RETURN DISTINCT code.id AS id";
  expect((await call("graph_query", { query, language: "cypher" })).data.results).toEqual([
    { id: "src/basket.ts::Cart#total()" },
  ]);
  await call("episode_add", { type: "OBSERVATION", content: "A later note" });
  expect((await recordsIn(memory)).at(-1).content).toBe("A later note");
});

test("a version-1 export imports whole", async () => {
  const memory = createProject().open().memory();
  expect(await importMemory(memory, LINES)).toMatchObject({ problemCount: 0, unchanged: 0 });
  // An import closes the open claim, once its lease has run out.
  expect(await recordsIn(memory)).toMatchObject(RECORDS);
});
