/** The bounded record of what each update changed. */

import { BulkInsert } from "./bulk-insert.ts";
import type { Transaction } from "./reader.ts";
import { Retention } from "./retention.ts";
import { closeDatabase, type Database, isSqliteError, openDatabase, type SqlValue, statementCache } from "./sqlite.ts";

export const MAX_TRANSACTIONS = 1000;
const MAX_ROWS = 250_000;
/** Smaller transactions are bounded by their number alone, which needs no count of the rows. */
const LARGE_TRANSACTION = 100;

/** Files with a node and manifests that were kept: the journal speaks of no others. */
const JOURNALED_FILES = `
  SELECT path, hash FROM files
  WHERE hash <> '' AND (language IS NOT NULL OR path IN (SELECT path FROM manifests))`;

/** New hashes by path; null for a file that is gone. */
export type JournalChanges = Map<string, string | null>;

export class Journal {
  readonly retention: Retention;
  private readonly db: Database;
  private readonly sql: ReturnType<typeof statementCache>;

  constructor(db: Database) {
    this.db = db;
    this.sql = statementCache(db);
    this.retention = new Retention(db);
  }

  latest(): Transaction | undefined {
    return this.sql(
      "SELECT id, time, mode, git_commit AS gitCommit, agent_id AS agentId FROM transactions ORDER BY id DESC LIMIT 1",
    ).get() as Transaction | undefined;
  }

  append(details: Omit<Transaction, "id" | "time">, changes: JournalChanges): Transaction {
    const { mode, gitCommit, agentId } = details;
    const [id, time] = [(this.latest()?.id ?? 0) + 1, Date.now()];
    this.sql("INSERT INTO transactions VALUES (?, ?, ?, ?, ?)").run(id, time, mode, gitCommit, agentId);
    for (const [path, hash] of changes) this.sql("INSERT INTO journal VALUES (?, ?, ?)").run(id, path, hash);

    let lastDropped = id - MAX_TRANSACTIONS;
    if (changes.size > LARGE_TRANSACTION) {
      const beyond = this.sql(`SELECT tx FROM journal ORDER BY tx DESC LIMIT 1 OFFSET ${MAX_ROWS}`).get();
      lastDropped = Math.max(lastDropped, Math.min(beyond?.tx ?? 0, id - 1));
    }
    this.sql("DELETE FROM journal WHERE tx <= ?").run(lastDropped);
    this.sql("DELETE FROM transactions WHERE id <= ?").run(lastDropped);
    this.retention.end(id, lastDropped);
    return { ...details, id, time };
  }

  /** For an index that has been taken back to that transaction. */
  forgetAfter(id: number): void {
    this.sql("DELETE FROM transactions WHERE id > ?").run(id);
    for (const table of ["journal", "replaced", "undoable", "anchors"]) {
      this.sql(`DELETE FROM ${table} WHERE tx > ?`).run(id);
    }
  }

  /**
   * Continues the journal of the index that this one replaces, and returns how their files differ. The journal
   * starts anew if there is no such index, or if damage hides its journal.
   */
  inherit(predecessor: string | undefined): JournalChanges {
    const past = predecessor === undefined ? undefined : readPast(predecessor);
    this.db.exec("DELETE FROM transactions; DELETE FROM journal");
    this.copy("transactions", 5, past?.transactions ?? []);
    this.copy("journal", 3, past?.journal ?? []);
    this.retention.inherit(past && predecessor);

    const before = new Map(past?.files as [string, string][] | undefined);
    const changes: JournalChanges = new Map();
    for (const [path, hash] of rowsOf(this.db, JOURNALED_FILES) as [string, string][]) {
      if (before.get(path) !== hash) changes.set(path, hash);
      before.delete(path);
    }
    for (const path of before.keys()) changes.set(path, null);
    return changes;
  }

  private copy(table: string, columns: number, rows: readonly SqlValue[][]): void {
    const insert = new BulkInsert(this.db, table, columns);
    for (const row of rows) insert.add(...row);
    insert.flush();
  }
}

function rowsOf(db: Database, sql: string): SqlValue[][] {
  const statement = db.prepare(sql);
  statement.setReturnArrays(true);
  return statement.all() as SqlValue[][];
}

function readPast(file: string): Record<"transactions" | "journal" | "files", SqlValue[][]> | undefined {
  let db: Database | undefined;
  try {
    db = openDatabase(file);
    return {
      transactions: rowsOf(db, "SELECT id, time, mode, git_commit, agent_id FROM transactions"),
      journal: rowsOf(db, "SELECT tx, path, hash FROM journal"),
      files: rowsOf(db, JOURNALED_FILES),
    };
  } catch (error) {
    if (isSqliteError(error)) return undefined;
    throw error;
  } finally {
    if (db) closeDatabase(db);
  }
}
