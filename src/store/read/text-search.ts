/** Full-text search. Every word goes into FTS5 quoted, so that none is read as an operator. */
import { LABELS, type Label, SLOTS_PER_FILE } from "../../model/graph.ts";
import type { Statements } from "./statements.ts";

/** Shorter words match only whole, since a prefix of one or two letters matches nearly everything. */
const MIN_PREFIX_LENGTH = 3;

export interface TextQuery {
  /** Each term as its words, such as `merge` and `Map`. It matches them apart or joined. */
  readonly terms: readonly (readonly string[])[];
  readonly match: "all" | "any";
  readonly label: Label | undefined;
  readonly exported: boolean | undefined;
  readonly fileKeys: readonly number[] | undefined;
  readonly limit: number;
}

export interface TextMatches {
  /** BM25 by node key, for the best `limit` nodes, code before resources. Higher is better. */
  readonly scores: ReadonlyMap<number, number>;
  readonly total: number;
}

const MATCHES = `
  WITH matches AS MATERIALIZED (
    SELECT n.id, n.descriptor, n.label = ${LABELS.indexOf("CodeResource")} AS is_resource, -bm25(node_text, 10.0, 3.0, 1.0, 0.5) AS score
    FROM node_text CROSS JOIN nodes n ON n.id = node_text.rowid
    WHERE node_text MATCH ?1 AND (?2 IS NULL OR n.label = ?2) AND (?3 IS NULL OR n.exported = ?3)
      AND (?4 IS NULL OR n.id / ${SLOTS_PER_FILE} IN (SELECT value FROM json_each(?4)))
  )
  SELECT (SELECT count(*) FROM matches) AS total, json_group_array(json_array(id, score)) AS scores FROM (
    SELECT m.id, m.score FROM matches m CROSS JOIN files f ON f.id = m.id / ${SLOTS_PER_FILE}
    ORDER BY m.is_resource, m.score DESC, f.path, m.descriptor LIMIT ?5
  )`;

export function quoted(term: string): string {
  return `"${term.replaceAll('"', '""')}"`;
}

function phrase(word: string): string {
  return quoted(word) + (word.length < MIN_PREFIX_LENGTH ? "" : "*");
}

function termExpression(words: readonly string[]): string {
  const apart = words.map(phrase).join(" AND ");
  return words.length === 1 ? apart : `((${apart}) OR ${phrase(words.join(""))})`;
}

export function matchText(sql: Statements, query: TextQuery): TextMatches {
  if (query.terms.length === 0) return { scores: new Map(), total: 0 };
  const row = sql.one<{ total: number; scores: string }>(
    MATCHES,
    query.terms.map(termExpression).join(query.match === "all" ? " AND " : " OR "),
    query.label === undefined ? null : LABELS.indexOf(query.label),
    query.exported === undefined ? null : Number(query.exported),
    query.fileKeys === undefined ? null : JSON.stringify(query.fileKeys),
    query.limit,
  );
  return { scores: new Map(JSON.parse(row?.scores ?? "[]") as [number, number][]), total: row?.total ?? 0 };
}
