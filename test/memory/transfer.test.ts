import { readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { exportMemory } from "../../src/engines/memory-data/export.ts";
import { forget } from "../../src/engines/memory-data/forget.ts";
import { importMemory } from "../../src/engines/memory-data/import.ts";
import { linesOf } from "../../src/engines/memory-data/lines.ts";
import { runCli } from "../support/mcp.ts";
import { createProject } from "../support/project.ts";
import { claim, episode, episodeIds, feature, task, write } from "./records.ts";

const SOME = {
  addEpisodes: [episode("e1", { content: "café 🙂\r\n\u2028", later: 1 }), episode("e2", { sensitive: true })],
  claims: [claim("c1", "ann", "src")],
  tasks: [task("t1"), task("t2", { blockedBy: ["t1"], featureId: "f1" })],
  features: [feature("f1")],
};

async function holding(changes = {}) {
  const project = createProject({ "a.ts": "export const a = 1;\n" });
  const workspace = project.open();
  await write(workspace, changes);
  return { project, workspace, memory: workspace.memory() };
}

async function exported({ memory }) {
  const lines = [];
  await exportMemory(
    memory,
    { includeSensitive: true },
    (more) => void lines.push(...more.map((it) => JSON.stringify(it))),
  );
  return lines;
}

test("an export goes whole into another memory, once, and sensitive episodes only when asked", async () => {
  const many = Array.from({ length: 1200 }, (_, i) => episode(`n${i}`));
  const [from, to] = [await holding({ ...SOME, addEpisodes: [...SOME.addEpisodes, ...many] }), await holding()];
  const plain = await runCli(from.project, ["memory", "export"]);
  expect(plain.stdout).not.toContain("about e2");
  expect(plain.stderr).toContain("Left out 1 sensitive episode.");
  to.project.write({ "all.jsonl": (await runCli(from.project, ["memory", "export", "--include-sensitive"])).stdout });
  expect(await runCli(to.project, ["memory", "import", "all.jsonl"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Imported 1,202 episodes, 1 claim, 2 tasks, 1 feature."),
  });
  expect(await exported(to)).toEqual(await exported(from));
  const revision = await to.memory.revision();
  expect(await importMemory(to.memory, await exported(from))).toMatchObject({ unchanged: 1206, problemCount: 0 });
  expect(await to.memory.revision()).toBe(revision);
});

test.each([
  ["a BOM and CRLF", (text) => Buffer.from(`\ufeff${text}`)],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16 without a BOM", (text) => Buffer.from(text, "utf16le").swap16()],
])("a file with %s imports the same", async (_, encode) => {
  const [lines, to] = [await exported(await holding(SOME)), await holding()];
  const bytes = encode(lines.join("\r\n"));
  const chunks = [bytes.subarray(0, 64), ...[...bytes.subarray(64)].map((byte) => Buffer.of(byte))];
  expect(await importMemory(to.memory, linesOf(chunks))).toMatchObject({ problemCount: 0 });
  expect(await exported(to)).toEqual(lines);
});

test("bad lines and a cut are named, and the rest is imported", async () => {
  const [lines, to] = [await exported(await holding(SOME)), await holding()];
  to.project.write({
    "cut.jsonl": lines.toSpliced(2, 0, "{oops", '{"kind":"task","id":"t9"}', "null").slice(0, -1).join("\n"),
  });
  const { code, stderr } = await runCli(to.project, ["memory", "import", "cut.jsonl"]);
  expect(stderr).toMatch(/line 3: it is not JSON.*\n.*line 4: name: .*\n.*line 5: .*\n.*line 10: .*cut short/);
  expect([code, await exported(to)]).toEqual([1, lines]);
  await expect(importMemory(to.memory, lines.slice(1))).rejects.toMatchObject({ code: "EXPORT_INVALID" });
  const deep = lines[5].replace('"metadata":{}', `"metadata":{"a":${"[".repeat(99_999)}${"]".repeat(99_999)}}`);
  expect((await importMemory(to.memory, lines.with(5, deep))).problems).toEqual([
    { line: 6, reason: "it is nested more than 64 deep" },
  ]);
  const newer = ['{"kind":"lodegraph-memory","format":2}'];
  await expect(importMemory(to.memory, newer)).rejects.toMatchObject({ code: "EXPORT_TOO_NEW" });
  expect((await runCli(to.project, ["memory", "import", "none"])).stderr).toContain("none does not exist");
});

test("an import keeps newer tasks, and makes no cycle and no second holder", async () => {
  const to = await holding({
    tasks: [task("a", { blockedBy: ["b"], updatedAt: 5 }), task("b")],
    claims: [claim("held", "ann", "src"), claim("done", "ann", "x", { validTo: 2, invalidationReason: "released" })],
  });
  const from = await holding({
    tasks: [
      task("a", { name: "old" }),
      task("c", { blockedBy: ["a"] }),
      task("b", { blockedBy: ["c", "d"], updatedAt: 2 }),
      task("d"),
    ],
    claims: [
      claim("rival", "bob", "src/a.ts"),
      claim("free", "bob", "lib"),
      claim("done", "ann", "x"),
      claim("late", "bob", "y", { expiresAt: 2 }),
    ],
  });
  const { notes } = await importMemory(to.memory, await exported(from));
  expect(notes).toEqual([expect.stringContaining("b lost its blocker c"), expect.stringContaining("ann holds src")]);
  const { tasks, claims } = await to.memory.board(["tasks", "claims"]);
  expect(tasks.map((it) => `${it.name}<${it.blockedBy}`)).toEqual([
    "Name of a<b",
    "Name of b<d",
    "Name of c<a",
    "Name of d<",
  ]);
  expect(claims.map(({ id }) => id)).toEqual(["held", "free"]);
  expect((await importMemory(to.memory, await exported(from))).unchanged).toBe(8);
});

test("forgetting takes what was drawn from an episode, and mends tasks and claims", async () => {
  const secret = "the password is zqxwvkj, sadly";
  const { project, workspace, memory } = await holding({
    ...SOME,
    addEpisodes: [
      episode("e1", { content: secret, sensitive: true }),
      episode("r1", { type: "REFLECTION", metadata: { learningIds: ["l1"] } }),
      episode("l1", { type: "LEARNING", content: "zqxwvkj again", metadata: { episodeIds: ["e0", "e1"] } }),
      episode("l2", { type: "LEARNING", content: `Never write "${secret}"` }),
    ],
    claims: [claim("c1", "ann", "src", { taskId: "t1" }), claim("c2", "bob", "lib")],
  });
  expect((await runCli(project, ["memory", "forget", "e1", "nope"])).stderr).toContain("Nothing was forgotten");
  expect(await episodeIds(workspace)).toHaveLength(4);
  expect(JSON.parse((await runCli(project, ["memory", "forget", "e1", "t1", "f1", "--json"])).stdout)).toEqual({
    ...{ episodes: ["e1"], derived: ["l1", "r1"], redacted: ["l2"], tasks: ["t1"], features: ["f1"] },
    ...{ tasksChanged: ["t2"], claimsClosed: ["c1"] },
  });
  expect((await memory.episodes({}, 9)).map((it) => it.episode.content)).toEqual(['Never write "[forgotten]"']);
  expect((await memory.board(["tasks"])).tasks).toEqual([task("t2", { updatedAt: expect.any(Number) })]);
  for (const ending of ["", "-wal"]) expect(readFileSync(memory.location + ending).includes("zqxwvkj")).toBe(false);

  await write(workspace, { features: [feature("t2")] });
  await expect(forget(memory, ["t2"], { configured: new Set() })).rejects.toMatchObject({
    code: "MEMORY_ID_AMBIGUOUS",
  });
  expect(await forget(memory, ["t2"], { kind: "feature", configured: new Set() })).toMatchObject({
    tasks: [],
    features: ["t2"],
  });
});

test("a forced rebuild and a deleted index lose nothing, and status tells a damaged memory", async () => {
  const held = await holding(SOME);
  const { project, memory } = held;
  const before = await exported(held);
  expect((await runCli(project, ["index", "--force"])).code).toBe(0);
  rmSync(path.join(project.home, "indexes"), { recursive: true });
  expect((await runCli(project, ["status"])).stdout).toContain(`1 episode, 2 tasks, 1 feature, in ${memory.location}`);
  expect((await runCli(project, ["memory", "export", "--include-sensitive"])).stdout).toBe(`${before.join("\n")}\n`);

  await memory.close();
  for (const ending of ["-wal", "-shm"]) rmSync(memory.location + ending, { force: true });
  writeFileSync(memory.location, "garbage".repeat(999));
  expect((await runCli(project, ["status"])).stdout).toMatch(/NOT USABLE.*\n.*cannot be read/);
  const { data } = JSON.parse((await runCli(project, ["call", "graph_health"])).stdout);
  expect(data.memory).toEqual({ location: memory.location, usable: false });
  expect(readFileSync(memory.location, "utf8")).toBe("garbage".repeat(999));
});
