/** BM25 over whole files and over paths, with a weight for each term. */
import { entryAt } from "../read/statements.ts";
import { quoted } from "../read/text-search.ts";
import { ROLES, type Role } from "./schema.ts";
import type { PassageDb } from "./store.ts";

const COLUMN_WEIGHTS = { file_text: "2, 2, 0.5", path_text: "1, 0.3" };
/** A term that more files hold is passed over if it is also in half of all files: it costs most and tells least. */
const MANY_FILES = 1000;
/** Scores leave SQLite as integers, which it prints much faster. */
const PRECISION = 10_000;

export interface FileMatch {
  readonly path: string;
  readonly role: Role;
  readonly score: number;
}

type FileRow = [id: number, path: string, role: number];

/** `terms` has the weight of each. */
export function matchFiles(
  { sql }: PassageDb,
  table: keyof typeof COLUMN_WEIGHTS,
  terms: ReadonlyMap<string, number>,
): FileMatch[] {
  const files = sql.remember("files", () =>
    sql.json<FileRow>("SELECT json_group_array(json_array(id, path, role)) AS json FROM files"),
  );
  const matches = `FROM ${table} WHERE ${table} MATCH ?1`;
  const scoring = `
    WITH scored AS MATERIALIZED (SELECT rowid AS id, CAST(-bm25(${table}, ${COLUMN_WEIGHTS[table]}) * ?2 AS INTEGER) AS score ${matches})
    SELECT json_group_array(json_array(id, score)) AS json FROM scored`;
  const scores = new Map<number, number>();
  for (const [term, weight] of terms) {
    const count =
      weight > 0 ? (sql.one<{ count: number }>(`SELECT count(*) AS count ${matches}`, quoted(term))?.count ?? 0) : 0;
    if (count === 0 || count > Math.max(MANY_FILES, files.length / 2)) continue;
    // FTS5 takes log(odds) as a term's rarity, and 1e-6 where that is not positive, which blinds it in a small
    // project. Its factor is exchanged for log(1 + odds). https://sqlite.org/fts5.html#the_bm25_function
    const odds = (files.length - count + 0.5) / (count + 0.5);
    const factor = (PRECISION * weight * Math.log1p(odds)) / (odds > 1 ? Math.log(odds) : 1e-6);
    for (const [id, score] of sql.json<[number, number]>(scoring, quoted(term), factor)) {
      scores.set(id, (scores.get(id) ?? 0) + score / PRECISION);
    }
  }
  return files
    .filter((row) => scores.has(row[0]))
    .map((row) => ({ path: row[1], role: entryAt(ROLES, row[2]), score: scores.get(row[0]) ?? 0 }));
}
