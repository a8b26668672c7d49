import { existsSync, renameSync, utimesSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { filesAtRevision } from "../../src/engines/git/changed-files.ts";
import { callTool } from "../../src/tools/call.ts";
import { Session } from "../../src/tools/session.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const FILE = "app/é x.ts";
const source = (a, b) => `export function a() {\n  return ${a};\n}\nexport function b() {\n  return ${b};\n}\n`;

function repository() {
  const project = createProject({
    [FILE]: source(1, 2),
    "top.txt": "top\n",
    "app/logo.png": Buffer.from([0, 1, 2, 3, 4, 5, 1]),
  });
  project.git("init", "-qb", "main");
  project.git("add", "-A");
  project.git("commit", "-qm", "First", "--date", "2020-01-02T12:00:00Z");
  project.write({ [FILE]: source(1, 3) });
  project.git("commit", "-qam", "Second", "--author", "Other <other@example.com>", "--date", "2021-03-04T12:00:00Z");
  return project;
}

function toolsIn(project, root) {
  const session = new Session({ workspaces: project.workspaces(), start: { root, named: true } });
  return (name, input) => callTool(name, input, { session });
}

test("changed files of a subfolder, in a linked worktree, with untracked and renamed ones", async () => {
  const project = repository();
  const linked = project.path("../linked");
  project.git("worktree", "add", "-q", linked);
  renameSync(path.join(linked, FILE), path.join(linked, "app/moved.ts"));
  project.write({ "../linked/app/new.py": "x = 1\n", "../linked/top.txt": "outside\n" });
  utimesSync(path.join(linked, "app/logo.png"), 1, 1);
  const workspace = project.workspaces().open(path.join(linked, "app"));
  expect((await filesAtRevision(workspace, "HEAD~1")).files).toEqual([
    { status: "renamed", path: "moved.ts", oldPath: "é x.ts", oldText: source(1, 2), newText: source(1, 3) },
    { status: "added", path: "new.py", oldPath: "new.py", newText: "x = 1\n" },
  ]);
  await expect(filesAtRevision(workspace, "--all")).rejects.toMatchObject({ code: "GIT_REVISION_NOT_FOUND" });
});

test("ownership and history follow a symbol through uncommitted edits and a rename", async () => {
  const project = repository();
  project.remove(FILE);
  project.write({ "app/moved.ts": `function c() {\n}\n\n${source(1, 3)}`.replaceAll("\n", "\r\n") });
  const call = toolsIn(project, project.path("app"));
  const other = { name: "Other", email: "other@example.com", lines: 1, date: "2021-03-04" };
  expect((await call("code_ownership", { file: "moved.ts" })).data).toMatchObject({
    owners: [{ lines: 5 }, other],
    uncommittedLines: 3,
  });
  expect((await call("code_ownership", { symbol: "a" })).data.owners).toMatchObject([{ name: "Test", lines: 3 }]);
  const messages = async (input) => (await call("code_history", input)).data.commits.map(({ message }) => message);
  expect(await messages({ symbol: "a" })).toEqual(["First"]);
  expect(await messages({ symbol: "b" })).toEqual(["Second", "First"]);
  expect((await call("code_history", { symbol: "c" })).data.status).toBe("uncommitted");
  expect((await call("code_history", { file: "moved.ts", limit: 1 })).data).toMatchObject({
    commits: [
      { hash: project.git("rev-parse", "HEAD").trim(), message: "Second", author: "Other", date: "2021-03-04" },
    ],
    hasMore: true,
  });
  expect((await call("code_history", { file: "../top.txt" })).errorCode).toBe("PATH_OUTSIDE_WORKSPACE");
});

test("no repository, no git, an untracked file and a shallow clone each get a plain answer", async () => {
  const project = repository();
  project.write({ "new.txt": "new\n", "../plain/a.txt": "a\n" });
  project.git("clone", "-q", "--depth=1", pathToFileURL(project.root).href, project.path("../shallow"));
  for (const tool of ["code_ownership", "code_history"]) {
    const status = async (folder, file) => (await toolsIn(project, project.path(folder))(tool, { file })).data.status;
    expect(await status("../plain", "a.txt")).toBe("no-repository");
    expect(await status(".", "new.txt")).toBe("untracked");
    expect(await status("../shallow", FILE)).toBe("shallow");
  }
  const { stdout } = await runCli(project, ["call", "code_history", '{"file":"top.txt"}'], {
    env: { PATH: project.scratch },
  });
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    summary: "git is not on the PATH.",
    data: { status: "no-git" },
  });
});

test("git runs no program that the repository's settings name", async () => {
  const project = repository();
  const mark = project.path("../ran").replaceAll("\\", "/");
  project.write({ ".gitattributes": "* filter=mark diff=mark\n", [FILE]: source(1, 4) });
  for (const key of ["filter.mark.clean", "diff.mark.textconv", "diff.external", "core.fsmonitor"]) {
    project.git("config", key, `touch '${mark}'; cat`);
  }
  project.git("config", "filter.mark.required", "true");
  project.git("config", "blame.ignoreRevsFile", "missing");
  const call = toolsIn(project, project.root);
  expect((await call("change_review", {})).data.counts.symbols).toBe(1);
  expect((await call("code_ownership", { symbol: "b" })).data.uncommittedLines).toBe(1);
  expect((await call("code_history", { symbol: "b" })).data.commits).toHaveLength(2);
  expect(existsSync(mark)).toBe(false);
  project.git("hash-object", FILE);
  expect(existsSync(mark)).toBe(true);
});
