import { readdirSync, utimesSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { provesUnchanged, stampOf } from "../../src/indexer/stamps.ts";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { openDatabase } from "../../src/store/sqlite.ts";
import { createProject, exportOf, functionNames, problemsOf } from "../support/project.ts";

const FILES = {
  "lib/disk.py": "def save():\n    pass\n",
  "main.py": "from lib.disk import save\n\ndef run():\n    save()\n",
  "other.py": "def other():\n    pass\n",
};

function query(project, sql, root = project.root) {
  const db = openDatabase(new IndexFolder(project.home, root).current());
  try {
    return db
      .prepare(sql)
      .all()
      .map((row) => Object.values(row).join(" "));
  } finally {
    db.close();
  }
}

async function callees(workspace) {
  return (await exportOf(workspace)).filter((row) => row.type === "CALLS").map((row) => row.to.id);
}

test("an update parses what changed, and links only what that touches", async () => {
  const project = createProject(FILES);
  const workspace = project.open();
  expect(await workspace.update()).toMatchObject({ mode: "full", txId: 1, filesChanged: 3, filesRelinked: 3 });
  utimesSync(project.path("main.py"), 1000, 1000);
  expect(await workspace.update()).toMatchObject({ txId: 1, filesChecked: 3, filesChanged: 0, filesRelinked: 0 });

  project.write({ "lib/disk.py": "\n\ndef save():\n    print()\n" });
  expect(await workspace.update()).toMatchObject({ mode: "incremental", txId: 2, filesChanged: 1, filesRelinked: 1 });
  expect(await callees(workspace)).toEqual(["lib/disk.py::save()"]);

  project.write({ "lib/disk.py": "def store():\n    pass\n" });
  expect(await workspace.update()).toMatchObject({ filesChanged: 1, filesRelinked: 2 });
  expect(await callees(workspace)).toEqual([]);
});

test("a change to module settings relinks, and a broken manifest is named", async () => {
  const paths = (folder) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });
  const project = createProject({
    "tsconfig.json": paths("src/a"),
    "src/a/f.ts": "export function f() {}",
    "src/b/f.ts": "export function f() {}",
    "src/main.ts": 'import { f } from "@/f"; f();',
  });
  const workspace = project.workspaces().open(project.root, { sourceDir: "src" });
  expect(await callees(workspace)).toEqual(["src/a/f.ts::f()"]);
  project.write({ "tsconfig.json": paths("src/b") });
  expect(await callees(workspace)).toEqual(["src/b/f.ts::f()"]);
  project.write({ "tsconfig.json": '{ "compilerOptions": {\n]' });
  expect(await problemsOf(workspace)).toEqual({ "tsconfig.json": expect.stringMatching(/^error: .*line 2/) });
});

test("deleting every file leaves no row behind, not even the prelude", async () => {
  const project = createProject({ ...FILES, "go.mod": "module m\n", "deep/er/a.go": "package a\nfunc A() {}\n" });
  project.write("web.js", 'require("express")().get("/a", () => fetch("/a"));');
  const workspace = project.open();
  await workspace.update();
  for (const name of readdirSync(project.root)) project.remove(name);
  await workspace.update();
  const tables = ["files", "facts", "published", "lookups", "manifests", "edges", "unresolved", "node_text"];
  tables.push("fragments", "derived");
  expect(tables.filter((table) => query(project, `SELECT 1 FROM ${table}`).length > 0)).toEqual([]);
  expect(query(project, "SELECT name FROM nodes")).toEqual(["."]);
});

test("search text follows edits", async () => {
  const project = createProject({ "a.py": 'def keepMe(): pass\ndef edit():\n    "before"\n' });
  const workspace = project.open();
  await workspace.update();
  project.write({ "a.py": '\ndef keepMe(): pass\ndef edit():\n    "after"\n' });
  await workspace.update();
  const search = (word) =>
    query(project, `SELECT name FROM nodes WHERE id IN (SELECT rowid FROM node_text('${word}'))`);
  expect(["keep", "before", "after"].map(search)).toEqual([["keepMe"], [], ["edit"]]);
});

test("the journal names real files only, and outlives a forced rebuild", async () => {
  const project = createProject({ "a.py": "", "b.py": "", "data.json": "[]" });
  const workspace = project.open();
  await workspace.update();
  project.remove("b.py");
  await workspace.update({ agentId: "ada" });
  project.write({ "c.py": "" });
  await workspace.update({ force: true });
  expect(query(project, "SELECT id, mode, agent_id FROM transactions")).toEqual([
    "1 full ",
    "2 incremental ada",
    "3 full ",
  ]);
  expect(query(project, "SELECT tx, path, hash IS NULL FROM journal")).toEqual([
    "1 a.py 0",
    "1 b.py 0",
    "1 data.json 0",
    "2 b.py 1",
    "3 c.py 0",
  ]);
});

test("a new worktree starts from its sibling's index", async () => {
  const project = createProject(FILES);
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "one");
  const workspaces = project.workspaces();
  await workspaces.open(project.root).update();
  project.git("worktree", "add", "../second");
  project.write({ "../second/other.py": "def changed():\n    pass\n" });

  const second = workspaces.open(path.join(project.scratch, "second"));
  expect(await second.update()).toMatchObject({ txId: 1, filesChecked: 3, filesChanged: 1, filesRelinked: 1 });
  const seeded = await exportOf(second);
  await second.update({ force: true });
  expect(seeded).toEqual(await exportOf(second));
  expect(await functionNames(workspaces.open(project.root))).toEqual(["other", "run", "save"]);
});

test.each([
  [1_000_000.5, 10, false],
  [1_000_000.5, 500, true],
  [1_000_000, 1500, false],
  [1_000_000, 5000, true],
])("a stamp with the time %d, taken %d ms later, can be trusted: %s", (time, later, trusted) => {
  const stats = { size: 1, mtimeMs: time, ctimeMs: time, ino: 1 };
  expect(provesUnchanged(stampOf(stats, time + later), stampOf(stats, time + later))).toBe(trusted);
});
