import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "../../src/store/sqlite.ts";
import { readSettings } from "../../src/workspace/settings.ts";
import { createProject } from "../support/project.ts";

const failsWith = (code) => expect.objectContaining({ code });

test("names and source folders are remembered, and names stay unique", async () => {
  const project = createProject({ "src/a.py": "", "one/app/b.py": "", "two/app/c.py": "" });
  const first = project.workspaces();
  first.open(project.root, { name: "shop", sourceDir: project.path("src") });
  first.open(project.path("one/app"));
  await first.open(project.path("two/app")).update();

  const second = project.workspaces();
  expect(second.list().map(({ name, indexedAt }) => [name, typeof indexedAt])).toEqual([
    ["app-2", "number"],
    ["app", "undefined"],
    ["shop", "undefined"],
  ]);
  expect(second.open(project.root).project).toEqual({ name: "shop", root: project.root, sourceDir: "src" });
  expect(second.find("shop")).toBe(second.find(project.root));
  expect(second.find("nothing")).toBeUndefined();
  project.remove("one");
  expect(second.open(project.path("src"), { name: "app" }).project.name).toBe("app");
});

test("folders that cannot be a workspace are refused", () => {
  const project = createProject({ "a.py": "" });
  const workspaces = project.workspaces();
  for (const root of ["missing", "a.py"]) {
    expect(() => workspaces.open(project.path(root))).toThrow(failsWith("WORKSPACE_NOT_FOUND"));
  }
  for (const sourceDir of ["missing", ".."]) {
    expect(() => workspaces.open(project.root, { sourceDir })).toThrow(failsWith("SOURCE_DIR_NOT_FOUND"));
  }
  for (const root of [homedir(), path.parse(project.root).root]) {
    expect(() => workspaces.open(root)).toThrow(failsWith("WORKSPACE_TOO_BROAD"));
  }
  expect(workspaces.list()).toEqual([]);
  expect(workspaces.open(homedir(), { named: true }).project.sourceDir).toBe("");
});

test("source is read only inside the workspace", () => {
  const project = createProject({ "a.py": "inside", "../secret.py": "outside" });
  symlinkSync(project.scratch, project.path("up"), "junction");
  const workspace = project.open();
  expect(workspace.readSource(project.path("a.py"))).toBe("inside");
  for (const file of ["../secret.py", "../missing.py", "up/secret.py", path.join(project.scratch, "secret.py")]) {
    expect(() => workspace.readSource(file)).toThrow(failsWith("PATH_OUTSIDE_WORKSPACE"));
  }
  expect(() => workspace.readSource("missing.py")).toThrow(failsWith("FILE_NOT_READABLE"));
});

test("a repository's id is shared by its worktrees and follows a move, but not a copy", () => {
  const project = createProject({ "a.py": "" });
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "one");
  project.git("worktree", "add", "../tree");
  project.git("clone", ".", "../copy");
  project.git("-C", "../copy", "remote", "remove", "origin");
  const idOf = (folder) => project.workspaces().open(project.path(folder)).repositoryId();
  const id = idOf(".");
  expect(idOf("../tree")).toBe(id);
  expect(idOf("../copy")).not.toBe(id);
  renameSync(project.root, project.path("../moved"));
  expect(idOf("../moved")).toBe(id);
});

test("a damaged registry is kept aside, and a newer one is left untouched", () => {
  const project = createProject();
  const file = path.join(project.home, "registry.db");
  mkdirSync(project.home);
  writeFileSync(file, "garbage".repeat(999));
  expect(project.open().health().recentErrors).toEqual([expect.stringContaining("registry was damaged")]);
  const aside = readdirSync(project.home).find((name) => name.includes("damaged"));
  expect(readFileSync(path.join(project.home, aside), "utf8")).toBe("garbage".repeat(999));

  const db = openDatabase(file);
  db.exec("PRAGMA user_version = 99");
  db.close();
  const before = readFileSync(file);
  expect(() => project.open()).toThrow(failsWith("REGISTRY_TOO_NEW"));
  expect(readFileSync(file)).toEqual(before);
});

test("a data folder that cannot be made is named", () => {
  const project = createProject({ "../data": "a file" });
  expect(() => project.open()).toThrow(failsWith("STORAGE_FAILED"));
});

test("settings forgive spacing and case, and name a value that makes no sense", () => {
  const env = { LXDIG_ENABLE_WATCHER: " False\r", LXDIG_IGNORE_PATTERNS: "a, ,b/", LXDIG_WATCHER_DEBOUNCE_MS: "" };
  expect(readSettings(env)).toMatchObject({
    enableWatcher: false,
    ignorePatterns: ["a", "b/"],
    watcherDebounceMs: 500,
  });
  expect(readSettings({ LODEGRAPH_HOME: "~/data" }).home).toBe(path.join(homedir(), "data"));
  expect(() => readSettings({ LODEGRAPH_MAX_FILE_BYTES: "2MB" })).toThrow('LODEGRAPH_MAX_FILE_BYTES is "2MB"');
  expect(() => readSettings({ LXDIG_ENABLE_WATCHER: "maybe" })).toThrow(failsWith("INVALID_SETTING"));
});
