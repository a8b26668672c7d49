import { cpSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { memoryHealth } from "../../src/engines/memory-data/health.ts";
import { openDatabase } from "../../src/store/sqlite.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { episode, episodeIds, write } from "./records.ts";

const KINDS = { git: 3, "git without a commit": 1, "a plain folder": 0 };
const setUp = (project, kind) => {
  const steps = [["init"], ["add", "."], ["commit", "-m", "first"]];
  for (const step of steps.slice(0, KINDS[kind])) project.git(...step);
};

async function remembering(kind) {
  const project = createProject({ "a.ts": "export const a = 1;\n", "lib/b.ts": "export const b = 2;\n" });
  setUp(project, kind);
  await write(project.open(), { addEpisodes: [episode("e1")] });
  const at = (name) => path.join(project.scratch, name);
  const open = (name) => project.workspaces().open(at(name));
  const copy = (name) => cpSync(project.root, at(name), { recursive: true });
  const move = (name) => {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    renameSync(project.root, at(name));
  };
  return { project, at, open, copy, move, ids: (name) => episodeIds(open(name)) };
}

describe.each(Object.keys(KINDS))("%s", (kind) => {
  test("keeps its memory through a move, with the registry deleted and every file changed", async () => {
    const { project, move, ids } = await remembering(kind);
    project.write({ "a.ts": "other", "lib/b.ts": "text" });
    move("far/away é");
    rmSync(path.join(project.home, "registry.db"));
    expect(await ids("far/away é")).toEqual(["e1"]);
  });

  test("a copy does not take it, even if it is opened first after a rename", async () => {
    const { copy, move, ids } = await remembering(kind);
    copy("one");
    copy("two");
    expect(await ids("one")).toEqual([]);
    move("renamed");
    expect([await ids("two"), await ids("one"), await ids("renamed")]).toEqual([[], [], ["e1"]]);
  });

  test("a move by copying finds it, says so, and gives it back to an original that turns up", async () => {
    const { copy, move, ids, open } = await remembering(kind);
    copy("copy");
    move("far/away");
    const copied = open("copy");
    expect(await episodeIds(copied)).toEqual(["e1"]);
    expect((await memoryHealth(copied)).notes).toEqual([expect.stringContaining("came from a folder at")]);
    expect([await ids("far/away"), await episodeIds(copied)]).toEqual([["e1"], []]);
  });

  test("a backup that is restored in its place finds it", async () => {
    const { project, at, copy, ids } = await remembering(kind);
    copy("backup");
    project.remove(".");
    renameSync(at("backup"), project.root);
    expect(await ids("project")).toEqual(["e1"]);
  });

  test("another project at its path starts empty, and is told of it", async () => {
    const { project, ids, open } = await remembering(kind);
    const id = open("project").repositoryId();
    project.remove(".");
    project.write({ "a.ts": "export const unrelated = 1;\n" });
    setUp(project, kind);
    expect(await ids("project")).toEqual([]);
    expect((await memoryHealth(open("project"))).notes).toEqual([expect.stringContaining(`memory adopt ${id}`)]);
  });

  test("a damaged registry or a damaged record beside the memory loses nothing", async () => {
    const { project, ids, open } = await remembering(kind);
    const id = open("project").repositoryId();
    writeFileSync(path.join(project.home, "registry.db"), "garbage".repeat(999));
    expect(await ids("project")).toEqual(["e1"]);
    writeFileSync(path.join(project.home, "memory", id, "repository.json"), "{");
    expect(await ids("project")).toEqual(["e1"]);
  });
});

test("of several lookalikes that are gone, the one with a memory is found", async () => {
  const { project, at, copy, ids } = await remembering("git");
  const unused = ["a", "b", "c", "d"];
  for (const name of [...unused, "moved"]) copy(name);
  for (const name of unused) await ids(name);
  for (const name of unused) rmSync(at(name), { recursive: true });
  project.remove(".");
  expect(await ids("moved")).toEqual(["e1"]);
});

test("a plain folder keeps its memory when it becomes a repository", async () => {
  const { project, ids } = await remembering("a plain folder");
  setUp(project, "git");
  expect([await ids("project"), await ids("project/lib")]).toEqual([["e1"], ["e1"]]);
});

test("worktrees share it through a move of either, and a second clone has its own", async () => {
  const { project, at, move, ids, open } = await remembering("git");
  project.git("worktree", "add", "../tree");
  project.git("clone", ".", "../clone");
  renameSync(at("tree"), at("wood"));
  expect([await ids("wood"), await ids("clone")]).toEqual([["e1"], []]);
  move("moved");
  expect((await memoryHealth(open("wood"))).notes).toEqual([expect.stringContaining("git worktree repair")]);
  mkdirSync(project.root);
  project.git("-C", at("moved"), "worktree", "repair", at("wood"));
  expect([await ids("wood"), await ids("moved"), await ids("project")]).toEqual([["e1"], ["e1"], []]);
});

test("a registry of the first format keeps its projects and ids", () => {
  const project = createProject();
  mkdirSync(project.home);
  const db = openDatabase(path.join(project.home, "registry.db"));
  db.exec(`CREATE TABLE projects (root TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, source_dir TEXT NOT NULL);
    CREATE TABLE repositories (id TEXT PRIMARY KEY, location TEXT NOT NULL UNIQUE, origin TEXT); PRAGMA user_version = 1`);
  db.prepare("INSERT INTO projects VALUES (?, 'shop', '')").run(project.root);
  db.prepare("INSERT INTO repositories VALUES ('old-id', ?, NULL)").run(project.root);
  db.close();
  const workspace = project.open();
  expect([workspace.project.name, workspace.repositoryId()]).toEqual(["shop", "old-id"]);
});

test("a memory can be adopted, and the one that it displaces is kept", async () => {
  const { project, at, ids, open } = await remembering("a plain folder");
  mkdirSync(at("other"));
  const other = open("other");
  await write(other, { addEpisodes: [episode("e2")] });
  const [id, displaced] = [open("project").repositoryId(), other.repositoryId()];
  expect((await runCli(project, ["memory", "adopt", id, "-C", at("other")])).stdout).toContain(`kept as ${displaced}`);
  expect([await episodeIds(other), await ids("project")]).toEqual([["e1"], []]);
  expect((await runCli(project, ["memory", "list"])).stdout).toContain(displaced);
  expect((await runCli(project, ["memory", "adopt", "../x"])).stderr).toContain("No memory has the id");
});
