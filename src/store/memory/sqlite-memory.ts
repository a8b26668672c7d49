/** The embedded back end of the memory port: one SQLite file for each repository. */
import path from "node:path";
import type { Board, Changes, MemoryStore } from "../../model/memory.ts";
import {
  addEpisode,
  countEpisodes,
  deleteEpisode,
  replaceEpisode,
  selectEpisodes,
  selectKeys,
  selectSequences,
} from "./episode-rows.ts";
import { MemoryFile, type Sql } from "./memory-file.ts";
import { forgetVectors, VECTORS_FILE } from "./vector-file.ts";

const BOARD_ROWS: Record<keyof Board, string> = {
  claims: "claims WHERE is_open = 1",
  tasks: "tasks",
  features: "features",
};

export function memoryPath(home: string, repositoryId: string): string {
  return path.join(home, "memory", repositoryId, "memory.db");
}

function records<Row>(sql: Sql, rows: string, ...values: string[]): Row[] {
  return sql(`SELECT json FROM ${rows} ORDER BY rowid`)
    .all(...values)
    .map(({ json }) => JSON.parse(json));
}

function boardOf<Part extends keyof Board>(sql: Sql | undefined, parts: readonly Part[]): Pick<Board, Part> {
  const entries = parts.map((part) => [part, sql ? records(sql, BOARD_ROWS[part]) : []]);
  return Object.fromEntries(entries);
}

/** Gives the ids of the episodes that were new. */
function apply(sql: Sql, changes: Changes): string[] {
  const rowsChanged = (): number => sql("SELECT total_changes() AS count").get().count;
  const before = rowsChanged();
  const added = (changes.addEpisodes ?? []).filter((indexed) => addEpisode(sql, indexed));
  for (const indexed of changes.replaceEpisodes ?? []) replaceEpisode(sql, indexed);
  for (const id of changes.forget?.episodes ?? []) deleteEpisode(sql, id);
  for (const claim of changes.claims ?? []) {
    const upsert =
      "INSERT INTO claims VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET is_open = excluded.is_open, json = excluded.json";
    sql(upsert).run(claim.id, Number(claim.validTo === undefined), JSON.stringify(claim));
  }
  for (const table of ["tasks", "features"] as const) {
    const upsert = `INSERT INTO ${table} VALUES (?, ?) ON CONFLICT DO UPDATE SET json = excluded.json`;
    for (const record of changes[table] ?? []) sql(upsert).run(record.id, JSON.stringify(record));
    for (const id of changes.forget?.[table] ?? []) sql(`DELETE FROM ${table} WHERE id = ?`).run(id);
  }
  if (rowsChanged() > before) sql("UPDATE revision SET count = count + 1").run();
  return added.map(({ episode }) => episode.id);
}

export function openSqliteMemory(location: string): MemoryStore {
  const file = new MemoryFile(location);
  return {
    location,
    now: () => Date.now(),
    revision: async () => (await file.read((sql) => sql("SELECT count FROM revision").get().count as number)) ?? 0,
    episodes: async (filter, limit, order = "newest") =>
      (await file.read((sql) => selectEpisodes(sql, filter, limit, order))) ?? [],
    countEpisodes: async (filter) => (await file.read((sql) => countEpisodes(sql, filter))) ?? 0,
    episodeSequences: async (filter, word) => (await file.read((sql) => selectSequences(sql, filter, word))) ?? [],
    episodeKeys: async (prefixes) => (await file.read((sql) => selectKeys(sql, prefixes))) ?? [],
    claims: async ({ id }) =>
      (await file.read((sql) =>
        id === undefined ? records(sql, "claims") : records(sql, "claims WHERE id = ?", id),
      )) ?? [],
    board: async (parts) => (await file.read((sql) => boardOf(sql, parts))) ?? boardOf(undefined, parts),
    async change(parts, decide) {
      const { forgot, ...written } = await file.write((sql) => {
        const { changes, result } = decide(boardOf(sql, parts));
        return { result, added: apply(sql, changes), forgot: changes.forget };
      });
      if (forgot?.episodes?.length)
        await forgetVectors(path.join(path.dirname(location), VECTORS_FILE), forgot.episodes);
      if (forgot) await file.scrub();
      return written;
    },
    close: async () => file.close(),
  };
}
