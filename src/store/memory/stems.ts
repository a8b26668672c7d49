/** Words as a memory file's text index stems them, so that a back end without one finds the same episodes. */
import { type Database, openDatabase, statementCache } from "../sqlite.ts";
import type { Sql } from "./memory-file.ts";

const TABLES = `CREATE VIRTUAL TABLE texts USING fts5 (terms, content = '', tokenize = 'porter unicode61 remove_diacritics 2');
  CREATE VIRTUAL TABLE stems USING fts5vocab (texts, instance)`;

let scratch: { readonly db: Database; readonly sql: Sql } | undefined;

/** Each text's stems in their order, with spaces between them. */
export function stemsOf(texts: readonly string[]): string[] {
  if (!scratch) {
    const db = openDatabase(":memory:");
    db.exec(TABLES);
    scratch = { db, sql: statementCache(db) };
  }
  const { db, sql } = scratch;
  db.exec("BEGIN");
  try {
    for (const [at, text] of texts.entries())
      sql("INSERT INTO texts (rowid, terms) VALUES (?, ?)").run(BigInt(at), text);
    const stemmed = texts.map(() => "");
    const rows = sql("SELECT doc, group_concat(term, ' ' ORDER BY offset) AS stems FROM stems GROUP BY doc").all();
    for (const { doc, stems } of rows) stemmed[doc] = stems;
    return stemmed;
  } finally {
    db.exec("ROLLBACK");
  }
}
