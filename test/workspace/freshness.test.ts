import { cpSync, mkdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test, vi } from "vitest";
import { IndexFolder } from "../../src/store/index-folder.ts";
import { createProject, exportOf, functionNames, indexedFiles } from "../support/project.ts";

const def = (name) => `def ${name}(): pass\n`;

describe.each([
  ["a watching server", { serving: true }],
  ["a scanning server", { serving: true, settings: { LXDIG_ENABLE_WATCHER: "false" } }],
  ["a one-shot command", { serving: false }],
])("%s", (_, mode) => {
  test("sees each write in the very next answer, though size and modification time stay", async () => {
    const project = createProject({ "a.py": def("f000") });
    const workspace = project.open(mode);
    const { atime, mtime } = statSync(project.path("a.py"));
    for (let round = 100; round < 200; round++) {
      project.write({ "a.py": def(`f${round}`) });
      utimesSync(project.path("a.py"), atime, mtime);
      expect(await functionNames(workspace)).toEqual([`f${round}`]);
    }
  });

  test("follows folders that are moved in, renamed, replaced and deleted", async () => {
    const project = createProject({ "a.py": def("a") });
    const workspace = project.open(mode);
    const outside = path.join(project.scratch, "outside");
    mkdirSync(path.join(outside, "deep"), { recursive: true });
    writeFileSync(path.join(outside, "deep", "b.py"), def("b"));
    await workspace.update();

    cpSync(outside, project.path("copied"), { recursive: true });
    renameSync(outside, project.path("moved"));
    expect(await indexedFiles(workspace)).toEqual(["a.py", "copied/deep/b.py", "moved/deep/b.py"]);
    project.write({ "moved/deep/b.py": def("c"), "copied/deep/b.py": def("d") });
    expect(await functionNames(workspace)).toEqual(["a", "c", "d"]);

    renameSync(project.path("moved"), project.path("renamed"));
    project.remove("copied");
    project.write({ "copied/deep/b.py": def("e") });
    expect(await indexedFiles(workspace)).toEqual(["a.py", "copied/deep/b.py", "renamed/deep/b.py"]);
    project.write({ "renamed/deep/b.py": def("f"), "copied/deep/b.py": def("g") });
    expect(await functionNames(workspace)).toEqual(["a", "f", "g"]);

    project.remove("renamed");
    project.remove("a.py");
    project.write({ "a.py/inner.py": def("h") });
    const updated = await exportOf(workspace);
    await workspace.update({ force: true });
    expect(updated).toEqual(await exportOf(workspace));
    expect(await functionNames(workspace)).toEqual(["g", "h"]);
  });

  test("follows ignore rules, wherever they are kept, and branch switches", async () => {
    const project = createProject({ "a.py": def("a"), "gen/b.py": def("b"), "c.py": def("c") });
    const workspace = project.open(mode);
    expect(await functionNames(workspace)).toEqual(["a", "b", "c"]);
    project.write({ ".gitignore": "gen/\n" });
    expect(await functionNames(workspace)).toEqual(["a", "c"]);
    project.git("init", "-b", "main");
    expect(await functionNames(workspace)).toEqual(["a", "c"]);
    project.write({ ".git/info/exclude": "c.py\n" });
    expect(await functionNames(workspace)).toEqual(["a"]);
    project.git("add", "--force", "gen/b.py");
    expect(await functionNames(workspace)).toEqual(["a", "b"]);

    project.git("add", ".");
    project.git("commit", "-m", "one");
    project.git("switch", "-c", "other");
    project.write({ "a.py": def("z"), "gen/b.py": def("y") });
    project.git("commit", "-am", "two");
    expect(await functionNames(workspace)).toEqual(["y", "z"]);
    project.git("switch", "main");
    expect(await functionNames(workspace)).toEqual(["a", "b"]);

    project.git("commit", "--allow-empty", "-m", "three");
    project.git("pack-refs", "--all");
    const commit = await workspace.read(({ graph }) => graph.inventory.latestTransaction().gitCommit);
    expect(commit).toBe(project.git("rev-parse", "HEAD").trim());
  });

  test("survives the loss of its root and of its data folder", async () => {
    const project = createProject({ "a.py": def("a") });
    const workspace = project.open(mode);
    await workspace.update();
    rmSync(project.root, { recursive: true });
    project.write({ "b.py": def("b") });
    expect(await functionNames(workspace)).toEqual(["b"]);
    project.write({ "b.py": def("c") });
    expect(await functionNames(workspace)).toEqual(["c"]);
    rmSync(project.home, { recursive: true });
    expect(await functionNames(workspace)).toEqual(["c"]);
    rmSync(project.root, { recursive: true });
    await expect(functionNames(workspace)).rejects.toMatchObject({ code: "WORKSPACE_NOT_FOUND" });
  });
});

test("a server indexes and updates with nobody asking", async () => {
  const project = createProject({ "a.py": def("a") });
  const workspaces = project.workspaces({ serving: true, settings: { LXDIG_WATCHER_DEBOUNCE_MS: "10" } });
  const workspace = workspaces.open(project.root);
  const fileCount = () => workspaces.peek(workspace.project, (graph) => graph.inventory.totals().files);
  await vi.waitUntil(() => fileCount() === 1, 60_000);
  project.write({ "b.py": def("b") });
  await vi.waitUntil(() => fileCount() === 2, 60_000);
  expect(workspace.health()).toMatchObject({ pendingChanges: 0, recentErrors: [] });
});

test("a server sees its own files after another process indexed with other settings", async () => {
  const project = createProject({ "a.py": def("a"), "b.py": def("b") });
  const server = project.open({ serving: true });
  expect(await functionNames(server)).toEqual(["a", "b"]);
  expect(await functionNames(project.open({ settings: { LXDIG_IGNORE_PATTERNS: "b.py" } }))).toEqual(["a"]);
  expect(await functionNames(server)).toEqual(["a", "b"]);
});

test("past its deadline a server says how far it is, or answers from the last whole index", async () => {
  const project = createProject({ "a.py": def("a") });
  const folder = new IndexFolder(project.home, project.root);
  let release = await folder.lock(() => {});
  const workspace = project.open({ serving: true, settings: { LXDIG_SYNC_REBUILD_THRESHOLD_MS: "0" } });
  await vi.waitUntil(() => workspace.health().progress?.phase === "waiting", 60_000);
  await expect(functionNames(workspace)).rejects.toMatchObject({
    code: "INDEX_NOT_READY",
    message: expect.stringContaining("waiting for another process"),
  });
  release();
  await workspace.update();

  const ask = () => workspace.read(({ graph, staleReason }) => [graph.inventory.totals().files, staleReason]);
  release = await folder.lock(() => {});
  project.write({ "b.py": def("b") });
  expect(await ask()).toEqual([1, expect.stringContaining("last whole index")]);
  release();
  await workspace.update();
  expect(await ask()).toEqual([2, undefined]);
});

test("closing a server calls a waiting update off", async () => {
  const project = createProject({ "a.py": def("a") });
  const release = await new IndexFolder(project.home, project.root).lock(() => {});
  const workspaces = project.workspaces({ serving: true });
  const update = workspaces.open(project.root).update();
  await Promise.all([expect(update).rejects.toMatchObject({ code: "WORKSPACE_CLOSED" }), workspaces.close()]);
  release();
});
