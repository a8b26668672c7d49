import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { asOf } from "../../src/engines/history/as-of.ts";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { closeDatabase, openDatabase } from "../../src/store/sqlite.ts";
import { connectMcp } from "../support/mcp.ts";
import { createProject, exportOf } from "../support/project.ts";

const aliasTo = (file) => JSON.stringify({ compilerOptions: { baseUrl: ".", paths: { lib: [file] } } });
const FILES = {
  "tsconfig.json": aliasTo("old.ts"),
  "main.ts": 'import { run } from "lib";\nexport function main() { run(); }\n',
  "old.ts": 'export function run() { return "zebra crossing"; }\n',
  "empty.py": "",
  "guide.md": "# Use\n\nSlowly.\n",
};

function execute(project, sql) {
  const db = openDatabase(new IndexFolder(project.home, project.root).current());
  db.exec(sql);
  closeDatabase(db);
}

test("each past state exports what it did then, and only two stay on the disk", async () => {
  const project = createProject(FILES);
  const workspace = project.open();
  const steps = [
    () => {},
    () => project.write({ "new.ts": "export function run() {}\n", "tsconfig.json": aliasTo("new.ts") }),
    () => ["old.ts", "empty.py"].map(project.remove),
    () => project.write({ "new.ts": "export function other() {}\n", "a/b.go": "package a\nfunc F() { F() }\n" }),
  ];
  const exports = [];
  for (const [at, step] of steps.entries()) {
    step();
    await workspace.update({ force: at === 2 });
    exports.push(await exportOf(workspace));
  }
  for (const [at, rows] of exports.entries()) expect(await asOf(workspace, { tx: at + 1 }, exportOf)).toEqual(rows);
  const states = () => readdirSync(path.join(workspace.indexFolder, "past")).filter((name) => !name.includes("."));
  expect(states()).toHaveLength(2);
  await workspace.close();
  expect(states()).toEqual([]);
});

test("graph_query answers from the past, in Cypher and in words", async () => {
  const project = createProject(FILES);
  const { call } = await connectMcp(project);
  const { txId, txTimestamp } = (await call("graph_rebuild")).data;
  project.write({ "old.ts": "export function walk() {}\n", "guide.md": "# Use\n\nQuickly.\n" });
  const ask = async (query, more) => (await call("graph_query", { query, asOf: txTimestamp, ...more })).data;
  const calls = "MATCH (a:FUNCTION)-[:CALLS]->(b) RETURN a.name AS a, b.name AS b";
  const language = "cypher";
  expect(await ask(calls, { language })).toMatchObject({ asOf: { txId }, results: [{ a: "main", b: "run" }] });
  expect((await ask(calls, { language, asOf: Date.now() })).results).toEqual([]);
  expect((await ask("MATCH (s:SECTION) RETURN s.content AS c", { language })).results).toEqual([{ c: "Slowly." }]);
  expect((await ask("who calls run")).results[0].name).toBe("main");
  const found = await ask("zebra crossing", { mode: "hybrid" });
  expect(found.results[1].results[0].name).toBe("run");
  expect(found.notes).toEqual([expect.stringContaining("Past states have no vectors")]);
  expect((await call("graph_query", { query: "run", asOf: txTimestamp - 1 })).errorCode).toBe("AS_OF_OUT_OF_RANGE");
  expect((await call("graph_query", { query: "run", asOf: "noon" })).errorCode).toBe("GRAPH_QUERY_INVALID_INPUT");
});

test("history ends where the old files outgrow their bound", async () => {
  const project = createProject(FILES);
  const workspace = project.open();
  for (const text of ["a = 1", "a = 2", "a = 3"]) {
    project.write({ "a.py": text });
    await workspace.update();
  }
  execute(project, `UPDATE undoable SET bytes = ${64 * 1024 ** 2} WHERE tx = 2`);
  project.write({ "a.py": "a = 4" });
  await expect(asOf(workspace, { tx: 1 }, exportOf)).rejects.toThrow(/History runs from tx-2 .* to tx-4/);
  expect(await asOf(workspace, { tx: 2 }, async (past) => past.readSource("a.py"))).toBe("a = 2");
});

test("history starts anew after an index that kept no files", async () => {
  const project = createProject(FILES);
  const workspace = project.open();
  await workspace.update();
  execute(project, "DROP TABLE kept; DROP TABLE replaced; DROP TABLE undoable; DROP TABLE anchors");
  project.remove("old.ts");
  expect((await workspace.update({ force: true })).txId).toBe(2);
  await expect(asOf(workspace, { tx: 1 }, exportOf)).rejects.toThrow(/History runs from tx-2/);
});

test("the text of settings is not kept", async () => {
  const secret = randomBytes(8).toString("hex");
  const project = createProject({ "app.yml": `password: ${secret}\n`, "a.py": "visible_marker = 'kept text'\n" });
  await project.open().update();
  const index = readFileSync(new IndexFolder(project.home, project.root).current(), "latin1");
  expect(index).toContain("visible_marker = 'kept text'");
  expect(index).not.toContain(secret);
});
