import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { fileRecords } from "../../src/engines/dependencies/records.ts";
import { exportRows } from "../../src/engines/export.ts";
import { createWorkspaces } from "../../src/workspace/workspaces.ts";
import { filesOf } from "../support/graph.ts";
import { anyEdit, applyEdit } from "./random-edits.ts";

// For a longer hunt: EDIT_RUNS=200 EDIT_SEED=7 npx vitest run test/freshness --testTimeout=0
const numRuns = Number(process.env.EDIT_RUNS ?? 3);
const seed = Number(process.env.EDIT_SEED ?? 1);
const STEPS = 12;
/** Projects in languages that have few calls or none. Any edge between their files will do. */
const DECLARATIVE = new Set(["schemas.txt", "deployment.txt", "documents.txt"]);

const scratch = mkdtempSync(path.join(tmpdir(), "lodegraph-edits-"));
const [updated, cold] = ["updated", "cold"].map((name) =>
  createWorkspaces({ serving: false, home: path.join(scratch, name), env: {} }),
);
afterAll(async () => {
  await Promise.all([updated.close(), cold.close()]);
  rmSync(scratch, { recursive: true, force: true });
});

function write(root, before, after) {
  for (const file of Object.keys(before)) if (!(file in after)) rmSync(path.join(root, file));
  for (const [file, text] of Object.entries(after)) {
    if (before[file] === text) continue;
    mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
    writeFileSync(path.join(root, file), text);
  }
}

const COMMON_WORDS = ["main", "src", "lib", "new", "class", "def", "func", "void"].map((word) => [word]);

function dependenciesIn(graph) {
  const { byKey } = fileRecords(graph);
  const pathOf = (key) => byKey.get(key)?.path;
  const rows = [...byKey.values()].map(({ path, imports, uses, computed, inert }) => [
    path,
    imports.map(([line, manner, files]) => [line, manner, files.map(pathOf)]),
    uses.map(([key, use]) => [pathOf(key), use]),
    computed,
    inert,
  ]);
  return rows.map((row) => JSON.stringify(row)).sort();
}

const contentsOf = (workspace) =>
  workspace.read(({ graph }) => ({
    rows: [...exportRows(graph)].map((row) => JSON.stringify(row)),
    open: graph
      .allUnresolved()
      .map(({ source, name, line }) => `${graph.node(source).id} ${name} ${line}`)
      .sort(),
    dependencies: dependenciesIn(graph),
    problems: graph.inventory.problems(),
    scores: [...graph.matchText({ terms: COMMON_WORDS, match: "any", limit: 1000 }).scores]
      .map(([key, score]) => `${graph.node(key).id} ${score.toFixed(9)}`)
      .sort(),
  }));

const projects = path.join(import.meta.dirname, "projects");
test.each(readdirSync(projects))("after any edits to %s, the updated index equals a cold one", async (name) => {
  const original = filesOf(readFileSync(path.join(projects, name), "utf8"));
  const property = fc.asyncProperty(fc.array(anyEdit, { minLength: STEPS, maxLength: STEPS }), async (edits) => {
    const root = mkdtempSync(path.join(scratch, "project-"));
    write(root, {}, original);
    const { rows } = await contentsOf(updated.open(root));
    const counts = (type) => (DECLARATIVE.has(name) ? !type.startsWith("CONTAINS") : type === "CALLS");
    const linksFiles = (row) => row.kind === "edge" && counts(row.type) && row.from.file !== row.to.file;
    expect(rows.map((row) => JSON.parse(row)).filter(linksFiles).length).toBeGreaterThan(3);

    let files = original;
    for (const edit of edits) {
      const edited = applyEdit(files, edit, original);
      write(root, files, edited);
      files = edited;
      await cold.open(root).update({ force: true });
      expect(await contentsOf(updated.open(root))).toEqual(await contentsOf(cold.open(root)));
    }
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
});
