import { expect, test } from "vitest";
import { connectMcp, runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";

const FILES = {
  "a.py": "def keep():\n    return 1\n\ndef edit():\n    return 1\n\ndef drop():\n    pass\n",
  "gone.py": "class Gone:\n    pass\n",
  "app.yml": "port: 1\n",
  "notes.bin": "one",
};
const EDITS = {
  "a.py": "\n\ndef keep():\n    return 1\n\ndef edit():\n    return 2\n\ndef fresh():\n    pass\n",
  "app.yml": "port: 2\n",
  "notes.bin": "two",
};
const CHANGES = {
  added: ["a.py::fresh()"],
  removed: ["a.py::drop()", "gone.py", "gone.py::Gone#"],
  modified: ["a.py", "a.py::edit()", "app.yml"],
};
const NONE = { added: [], removed: [], modified: [] };

function idsOf({ data, summary }) {
  if (!data) throw new Error(summary);
  return Object.fromEntries(Object.keys(NONE).map((list) => [list, data[list].map((row) => row.scip_id)]));
}

function commit(project) {
  project.git("init");
  project.git("add", ".");
  project.git("commit", "-m", "One");
  return project.git("rev-parse", "HEAD").trim();
}

test("every kind of anchor gives the same changes, before and after a forced rebuild", async () => {
  const project = createProject(FILES);
  const sha = commit(project);
  const { call } = await connectMcp(project);
  const { txId, txTimestamp } = (await call("graph_rebuild", { agentId: "ada" })).data;
  project.write(EDITS);
  project.remove("gone.py");
  const anchors = [
    [txId, "txId"],
    [txTimestamp, "timestamp"],
    [new Date(txTimestamp).toISOString(), "timestamp"],
    [sha.slice(0, 9), "gitCommit"],
    ["ada", "agentId"],
  ];
  for (const mode of ["incremental", "full"]) {
    await call("graph_rebuild", { mode });
    for (const [since, resolvedMode] of anchors) {
      const answer = await call("diff_since", { since });
      expect(idsOf(answer)).toEqual(CHANGES);
      expect(answer.data.since).toMatchObject({ input: String(since), resolvedMode });
    }
  }
  const { data } = await call("diff_since", { since: txId, types: ["CLASS"] });
  expect(data.counts).toEqual({ added: 0, removed: 1, modified: 0 });
  expect(data.removed[0]).toMatchObject({ type: "CLASS", path: "gone.py", symbolName: "Gone" });
  expect(data.removed[0].validTo).toBeGreaterThan(data.removed[0].validFrom);

  project.write(FILES);
  expect(idsOf(await call("diff_since", { since: txId }))).toEqual(NONE);
  for (const since of ["tx-99", "nobody", "2001-01-01", "2026-02-30", 0, "--all"]) {
    expect((await call("diff_since", { since })).errorCode, String(since)).toBe("DIFF_SINCE_ANCHOR_NOT_FOUND");
  }
});

test("an agent's anchor is its own last rebuild, even if the watcher took the edit first", async () => {
  const project = createProject(FILES);
  const { call } = await connectMcp(project, { env: { LXDIG_AGENT_ID: "host" } });
  await call("graph_rebuild");
  project.write({ "b.py": "def one(): pass\n" });
  await call("code_explain", { element: "one" });
  expect((await call("graph_rebuild", { agentId: "ada" })).data.filesChanged).toBe(0);
  project.write({ "c.py": "" });
  expect(idsOf(await call("diff_since", { since: "ada" })).added).toEqual(["c.py"]);
  expect(idsOf(await call("diff_since", { since: "host" })).added).toEqual(["b.py", "b.py::one()", "c.py"]);
});

test("line ends are no change, and a file that cannot be read is no removal", async () => {
  const project = createProject(FILES);
  commit(project);
  const { call } = await connectMcp(project, { env: { LODEGRAPH_MAX_FILE_BYTES: "2000" } });
  await call("graph_rebuild");
  project.write({
    "a.py": FILES["a.py"].replaceAll("\n", "\r\n"),
    "app.yml": "port: 1\r\n",
    "gone.py": "#\n".repeat(2000),
  });
  for (const since of ["tx-1", "HEAD"]) {
    const answer = await call("diff_since", { since });
    expect(idsOf(answer)).toEqual(NONE);
    expect(answer.data.notes).toEqual([expect.stringMatching(/^gone.py was not compared: .*larger/)]);
  }
});

test("`changes` compares with a commit that was never indexed", async () => {
  const project = createProject(FILES);
  commit(project);
  project.write(EDITS);
  project.git("mv", "gone.py", "moved.py");
  project.git("commit", "-am", "Two");
  const { stdout } = await runCli(project, ["changes", "HEAD~1"]);
  expect(stdout).toContain("3 added, 3 removed, 3 modified since HEAD~1.");
  expect(stdout).toMatch(/Modified:\n.*\n +function +a.py:6 +edit\(\)/);
});
