/** Vectors, by model and by the hash of a passage's excerpt. They outlive their passages, as a cache. */
import { LABELS, type Label } from "../../model/graph.ts";
import { entryAt } from "../read/statements.ts";
import { ROLES, type Role } from "./schema.ts";
import type { PassageDb } from "./store.ts";

/** Made on first use, so that a project without embeddings pays for no index. */
const VECTOR_TABLES = `
  CREATE INDEX IF NOT EXISTS passages_by_hash ON passages (hash);
  CREATE TABLE IF NOT EXISTS vectors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model TEXT NOT NULL,
    hash TEXT NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (model, hash)
  )`;

/** Keys of settings and style rules are too many, and say too little. */
const WANTED = `(p.label <> ${LABELS.indexOf("CodeResource")} OR p.role = ${ROLES.indexOf("doc")})`;
const HAS_VECTOR = "EXISTS (SELECT 1 FROM vectors v WHERE v.model = ?1 AND v.hash = p.hash)";
const SPARE_VECTORS = 1000;

export function hasVectorTable({ sql }: PassageDb): boolean {
  return sql.one("SELECT 1 FROM sqlite_schema WHERE name = 'vectors'") !== undefined;
}

export function createVectorTable({ db }: PassageDb): void {
  db.exec(VECTOR_TABLES);
}

function count({ sql }: PassageDb, statement: string, ...parameters: string[]): number {
  return sql.one<{ count: number }>(statement, ...parameters)?.count ?? 0;
}

export function wantedCount(store: PassageDb): number {
  return count(store, `SELECT count(*) AS count FROM passages p WHERE ${WANTED}`);
}

export function embeddedCount(store: PassageDb, model: string): number {
  if (!hasVectorTable(store)) return 0;
  const statement = `SELECT count(*) AS count FROM passages p WHERE ${WANTED} AND ${HAS_VECTOR}`;
  return store.sql.remember(`embedded ${model}`, () => count(store, statement, model));
}

/** Keys only grow, so these tell what is new since an earlier look. */
export function lastKeys(store: PassageDb): { passage: number; vector: number; passageCount: number } {
  return store.sql.remember("last keys", () => ({
    passage: count(store, "SELECT max(id) AS count FROM passages"),
    vector: count(store, "SELECT max(id) AS count FROM vectors"),
    passageCount: count(store, "SELECT count(*) AS count FROM passages"),
  }));
}

export function passageKeys({ sql }: PassageDb): number[] {
  return sql.json("SELECT json_group_array(id) AS json FROM passages");
}

/** Keys above the first, up to the second. */
export type KeyRange = readonly [after: number, last: number];

/** `role` is a position in ROLES. */
export type Unembedded = [hash: string, path: string, slot: number, role: number];

export function unembedded({ sql }: PassageDb, model: string, passages: KeyRange): Unembedded[] {
  const statement = `SELECT json_group_array(json_array(p.hash, f.path, p.slot, p.role)) AS json
    FROM passages p CROSS JOIN files f ON f.id = p.file
    WHERE p.id > ?2 AND p.id <= ?3 AND ${WANTED} AND NOT ${HAS_VECTOR}`;
  return sql.json(statement, model, ...passages);
}

const EXCERPTS = `SELECT json_group_array(json_array(p.hash, e.text)) AS json FROM json_each(?2) wanted
  CROSS JOIN passages p ON p.id = (SELECT id FROM passages WHERE hash = wanted.value)
  CROSS JOIN excerpts e ON e.passage = p.id`;

/** The excerpts, by hash, of those hashes that still have a passage. */
export function excerptsOf({ sql }: PassageDb, hashes: readonly string[]): Map<string, string> {
  return new Map(sql.json<[string, string]>(EXCERPTS, null, JSON.stringify(hashes)));
}

/** The same, of those that have no vector in this store. */
export function excerptsToEmbed({ sql }: PassageDb, model: string, hashes: readonly string[]): Map<string, string> {
  const statement = `${EXCERPTS} WHERE NOT ${HAS_VECTOR}`;
  return new Map(sql.json<[string, string]>(statement, model, JSON.stringify(hashes)));
}

/** A passage that should have a vector, wherever vectors are kept. */
export interface WantedPassage {
  readonly key: number;
  readonly hash: string;
  readonly label: Label;
  readonly role: Role;
  readonly place: Unembedded;
}

function wantedWhere({ sql }: PassageDb, condition: string, ...parameters: (string | number)[]): WantedPassage[] {
  const statement = `SELECT json_group_array(json_array(p.id, p.label, p.hash, f.path, p.slot, p.role)) AS json
    FROM passages p CROSS JOIN files f ON f.id = p.file WHERE ${condition} AND ${WANTED}`;
  return sql.json<[number, number, ...Unembedded]>(statement, ...parameters).map(([key, label, ...place]) => ({
    key,
    hash: place[0],
    label: entryAt(LABELS, label),
    role: entryAt(ROLES, place[3]),
    place,
  }));
}

export function wantedPassages(store: PassageDb, passages: KeyRange): WantedPassage[] {
  return wantedWhere(store, "p.id > ? AND p.id <= ?", ...passages);
}

export function wantedWithHashes(store: PassageDb, hashes: readonly string[]): WantedPassage[] {
  return wantedWhere(store, "p.hash IN (SELECT value FROM json_each(?))", JSON.stringify(hashes));
}

export function saveVector({ sql }: PassageDb, model: string, hash: string, vector: Int8Array): void {
  const bytes = new Uint8Array(vector.buffer, vector.byteOffset, vector.length);
  sql.all("INSERT OR IGNORE INTO vectors VALUES (NULL, ?, ?, ?)", model, hash, bytes);
}

const signed = (bytes: Uint8Array): Int8Array => new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);

export function vectorOf({ sql }: PassageDb, model: string, hash: string): Int8Array | undefined {
  const row = sql.one<{ vector: Uint8Array }>("SELECT vector FROM vectors WHERE model = ? AND hash = ?", model, hash);
  return row && signed(row.vector);
}

/** How many numbers the model's stored vectors have. */
export function storedWidth({ sql }: PassageDb, model: string): number | undefined {
  return sql.one<{ width: number }>("SELECT length(vector) AS width FROM vectors WHERE model = ? LIMIT 1", model)
    ?.width;
}

export function removeVectors({ sql }: PassageDb, model: string): void {
  sql.all("DELETE FROM vectors WHERE model = ?", model);
  sql.all("INSERT INTO meta VALUES ('vector removals', 1) ON CONFLICT DO UPDATE SET value = value + 1");
}

/** When this changes, a copy of the vectors in memory is outdated. */
export function removalCount(store: PassageDb): number {
  return count(store, "SELECT value + 0 AS count FROM meta WHERE key = 'vector removals'");
}

export function hashOfNode({ sql }: PassageDb, node: { id: string; file: string }): string | undefined {
  const statement = "SELECT p.hash FROM files f CROSS JOIN passages p ON p.file = f.id WHERE f.path = ? AND p.node = ?";
  return sql.one<{ hash: string }>(statement, node.file, node.id)?.hash;
}

/** `label` and `role` are positions in LABELS and ROLES. */
export interface PassageVector {
  readonly key: number;
  readonly label: number;
  readonly role: number;
  readonly vector: Int8Array;
}

const SIDES = {
  passages: "passages p CROSS JOIN vectors v",
  vectors: "vectors v NOT INDEXED CROSS JOIN passages p",
};

/** The pairs within both ranges. `lead` names the table whose range is the narrow one. */
export function passageVectors(
  { sql }: PassageDb,
  model: string,
  { lead, passages, vectors }: { lead: keyof typeof SIDES; passages: KeyRange; vectors: KeyRange },
): PassageVector[] {
  const statement = `SELECT p.id AS key, p.label, p.role, v.vector FROM ${SIDES[lead]}
    WHERE v.model = ? AND v.hash = p.hash AND p.id > ? AND p.id <= ? AND v.id > ? AND v.id <= ? AND ${WANTED}`;
  return sql
    .all<Omit<PassageVector, "vector"> & { vector: Uint8Array }>(statement, model, ...passages, ...vectors)
    .map(({ key, label, role, vector }) => ({ key, label, role, vector: signed(vector) }));
}

/** Vectors of code that is gone serve a switch back to its branch, until they outnumber the rest. */
export function pruneVectors(store: PassageDb, model: string): void {
  const held = count(store, "SELECT count(*) AS count FROM vectors WHERE model = ?", model);
  if (held <= 2 * count(store, "SELECT count(*) AS count FROM passages") + SPARE_VECTORS) return;
  store.sql.all("DELETE FROM vectors WHERE hash NOT IN (SELECT hash FROM passages)");
}
