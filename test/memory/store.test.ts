import { existsSync, readdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../src/store/memory/format.ts";
import { MemoryFile } from "../../src/store/memory/memory-file.ts";
import { openSqliteMemory } from "../../src/store/memory/sqlite-memory.ts";
import { createProject } from "../support/project.ts";

function open(file = path.join(createProject().home, "memory.db")) {
  const memory = openSqliteMemory(file);
  onTestFinished(() => memory.close());
  const write = (changes) => memory.change([], () => ({ changes, result: undefined }));
  const ids = async (filter = {}) => (await memory.episodes(filter, 100)).map(({ episode }) => episode.id);
  return { file, memory, write, ids };
}

const indexed = (id, content, more = {}, keys = []) => ({
  episode: { id, content, type: "OBSERVATION", timestamp: 1, agentId: "a", sensitive: false, ...more },
  terms: content,
  keys,
});

/** A closed store, whose log has been moved into the file. */
async function closedStore() {
  const { file, memory, write } = open();
  await write({ addEpisodes: [indexed("e1", "kept")], forget: {} });
  await memory.close();
  return file;
}

test("reading makes no file", async () => {
  const { file, memory, ids } = open();
  expect([await ids(), await memory.board(["tasks"]), await memory.revision()]).toEqual([[], { tasks: [] }, 0]);
  expect(existsSync(file)).toBe(false);
});

test("episodes are filtered, searched and added once", async () => {
  const { memory, write, ids } = open();
  const addEpisodes = [
    indexed("e1", "retries failed", { timestamp: 5, taskId: "t" }, ["a.ts"]),
    indexed("e2", "a\0b retry", { timestamp: 3, type: "DECISION", agentId: "b" }),
    indexed("e3", "retry secret", { sensitive: true }, ["a.ts"]),
  ];
  expect((await write({ addEpisodes })).added).toEqual(["e1", "e2", "e3"]);
  expect((await write({ addEpisodes })).added).toEqual([]);
  expect(await memory.revision()).toBe(1);
  expect(await ids()).toEqual(["e1", "e2"]);
  expect(await ids({ keys: ["a.ts"], includeSensitive: true })).toEqual(["e1", "e3"]);
  expect([await ids({ types: ["DECISION"], agentId: "b" }), await ids({ taskId: "t", since: 5 })]).toEqual([
    ["e2"],
    ["e1"],
  ]);
  expect((await memory.episodes({ ids: ["e2"] }, 1))[0].episode.content).toBe("a\0b retry");
  const sequences = await Promise.all(['"', "NOT", "fail", "secret"].map((word) => memory.episodeSequences({}, word)));
  const found = await memory.episodes({ sequences: sequences.flat(), includeSensitive: true }, 5);
  expect(found.map(({ episode }) => episode.id)).toEqual(["e1"]);
});

test("a change that throws writes nothing", async () => {
  const { memory, write } = open();
  await expect(write({ tasks: [{ id: "t" }], features: [{ id: null }] })).rejects.toThrow("NOT NULL");
  expect(await memory.board(["tasks"])).toEqual({ tasks: [] });
});

test("what is forgotten leaves no trace on disk", async () => {
  const { file, write, ids } = open();
  await write({ addEpisodes: [indexed("e1", "zqxwvkj", {}, ["zqxwvkj"]), indexed("e2", "other")] });
  const holders = () =>
    readdirSync(path.dirname(file))
      .filter((name) => !name.endsWith("-shm"))
      .filter((name) => readFileSync(path.join(path.dirname(file), name)).includes("zqxwvkj"));
  expect(holders()).not.toEqual([]);
  await write({ forget: { episodes: ["e1"] } });
  expect([await ids(), holders()]).toEqual([["e2"], []]);
});

test.each([
  ["emptied", (file) => truncateSync(file)],
  ["cut short", (file) => truncateSync(file, 5000)],
  ["overwritten", (file) => writeFileSync(file, "not a database".repeat(100))],
])("a file that was %s is reported and kept, until the user moves it away", async (_, damage) => {
  const file = await closedStore();
  damage(file);
  const bytes = readFileSync(file);
  const { write, ids } = open(file);
  await expect(ids()).rejects.toMatchObject({ code: "MEMORY_DAMAGED" });
  await expect(write({ tasks: [{ id: "t" }] })).rejects.toThrow(file);
  expect(readFileSync(file).equals(bytes)).toBe(true);
  renameSync(file, `${file}.old`);
  await write({ addEpisodes: [indexed("e9", "new")] });
  expect(await ids()).toEqual(["e9"]);
});

test("a later format is reached by its steps, all or none, and is then refused here, untouched", async () => {
  const file = await closedStore();
  const running = open(file);
  const step = (db) => db.exec("ALTER TABLE episodes ADD COLUMN mood TEXT DEFAULT 'calm'");
  const moods = (sql) => sql("SELECT id, mood FROM episodes").all();

  const failing = new MemoryFile(file, [...MIGRATIONS, step, (db) => db.exec("NONSENSE")]);
  await expect(failing.read(moods)).rejects.toThrow("syntax error");
  expect(await running.ids()).toEqual(["e1"]);

  const later = new MemoryFile(file, [...MIGRATIONS, step]);
  expect(await later.read(moods)).toEqual([{ id: "e1", mood: "calm" }]);
  later.close();
  const bytes = readFileSync(file);
  for (const { write } of [running, open(file)]) {
    await expect(write({ tasks: [{ id: "t" }] })).rejects.toMatchObject({ code: "MEMORY_TOO_NEW" });
  }
  expect(readFileSync(file).equals(bytes)).toBe(true);
});
