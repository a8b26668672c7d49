/** Real folders for tests. Everything made here is closed and deleted when the test ends. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";
import { exportRows } from "../../src/engines/export.ts";
import { distPath } from "../../src/model/dist.ts";
import { createWorkspaces } from "../../src/workspace/workspaces.ts";

export const CLI = distPath("cli.js");

/** `files` maps paths to text or bytes. The user's own git and Lodegraph settings do not apply. */
export function createProject(files = {}) {
  const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), "lodegraph-")));
  const [root, home, user] = ["project", "data", "user"].map((name) => path.join(scratch, name));
  for (const folder of [root, user]) mkdirSync(folder);
  const env = {
    PATH: process.env.PATH,
    HOME: user,
    LODEGRAPH_HOME: home,
    LODEGRAPH_EMBEDDINGS: "off",
    GIT_CONFIG_NOSYSTEM: "1",
  };
  const started = [];
  onTestFinished(async () => {
    await Promise.all(started.map((workspaces) => workspaces.close()));
    rmSync(scratch, { recursive: true, force: true });
  });

  const project = {
    scratch,
    root,
    home,
    env,
    path: (file) => path.join(root, file),
    write(more) {
      for (const [file, contents] of Object.entries(more)) {
        mkdirSync(path.dirname(project.path(file)), { recursive: true });
        writeFileSync(project.path(file), contents);
      }
    },
    remove: (file) => rmSync(project.path(file), { recursive: true }),
    git: (...args) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd: root,
        env,
        encoding: "utf8",
        stdio: "pipe",
      }),
    workspaces({ serving = false, settings = {} } = {}) {
      started.push(createWorkspaces({ serving, env: { ...env, ...settings } }));
      return started.at(-1);
    },
    open: (options) => project.workspaces(options).open(root),
  };
  project.write(files);
  return project;
}

export function exportOf(workspace) {
  return workspace.read(({ graph }) => [...exportRows(graph)]);
}

export function indexedFiles(workspace) {
  return workspace.read(({ graph }) => graph.inventory.files().map((file) => file.path));
}

/** Sorted. */
export async function functionNames(workspace) {
  const rows = await exportOf(workspace);
  return rows.flatMap((row) => (row.label === "CodeFunction" ? row.name : [])).sort();
}

/** `kind: message` by path. */
export function problemsOf(workspace) {
  return workspace.read(({ graph }) =>
    Object.fromEntries(graph.inventory.problems().map(({ path, kind, message }) => [path, `${kind}: ${message}`])),
  );
}
