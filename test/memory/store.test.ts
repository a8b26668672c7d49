import { existsSync, readdirSync, readFileSync, renameSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { MIGRATIONS } from "../../src/store/memory/format.ts";
import { MemoryFile } from "../../src/store/memory/memory-file.ts";
import { openSqliteMemory } from "../../src/store/memory/sqlite-memory.ts";
import { VECTORS_FILE } from "../../src/store/memory/vector-file.ts";
import { createProject } from "../support/project.ts";
import { indexed, memoryContract, using } from "./contract.ts";

function open(file = path.join(createProject().home, "memory.db")) {
  const memory = openSqliteMemory(file);
  onTestFinished(() => memory.close());
  return { file, ...using(memory) };
}

memoryContract(() => {
  const file = path.join(createProject().home, "memory.db");
  async function upgrade() {
    const later = new MemoryFile(file, [...MIGRATIONS, () => {}]);
    onTestFinished(() => later.close());
    return () => later.read((sql) => sql("SELECT * FROM tasks, revision").all());
  }
  return { open: () => open(file).memory, vectorsFile: path.join(path.dirname(file), VECTORS_FILE), upgrade };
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
