/** Reads a checkout's last whole index, and moves on to a newer one when a full build has replaced it. */
import type { IndexFolder } from "./index-folder.ts";
import { GraphReader } from "./reader.ts";
import { closeDatabase, type Database, isDamage, openDatabase } from "./sqlite.ts";

export type ReadOutcome<T> =
  | { readonly kind: "read"; readonly value: T }
  | { readonly kind: "missing" }
  | { readonly kind: "damaged"; readonly file: string };

interface OpenIndex {
  readonly file: string;
  readonly db: Database;
  readonly graph: GraphReader;
}

export class IndexConnection {
  private readonly folder: IndexFolder;
  private open: OpenIndex | undefined;

  constructor(folder: IndexFolder) {
    this.folder = folder;
  }

  /** Runs `answer` on one snapshot. */
  read<T>(answer: (graph: GraphReader) => T): ReadOutcome<T> {
    if (this.open?.db.isTransaction) return { kind: "read", value: answer(this.open.graph) };
    const file = this.folder.current();
    if (this.open?.file !== file) this.close();
    if (file === undefined) return { kind: "missing" };
    try {
      this.open ??= connect(file);
      const { db, graph } = this.open;
      db.exec("BEGIN");
      try {
        return { kind: "read", value: answer(graph) };
      } finally {
        if (db.isTransaction) db.exec("ROLLBACK");
      }
    } catch (error) {
      const wasReplaced = this.open === undefined && this.folder.current() !== file;
      if (wasReplaced) return this.read(answer);
      if (!isDamage(error)) throw error;
      this.close();
      return { kind: "damaged", file };
    }
  }

  /** As `read`, for an answer that waits. Every read until it ends is on the same snapshot. */
  async hold<T>(answer: (graph: GraphReader) => Promise<T>): Promise<ReadOutcome<T>> {
    const opened = this.read(() => this.open as OpenIndex);
    if (opened.kind !== "read") return opened;
    const { file, db, graph } = opened.value;
    db.exec("BEGIN");
    try {
      const value = await answer(graph).finally(() => db.isTransaction && db.exec("ROLLBACK"));
      return { kind: "read", value };
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.close();
      return { kind: "damaged", file };
    }
  }

  close(): void {
    if (this.open) closeDatabase(this.open.db);
    this.open = undefined;
  }
}

function connect(file: string): OpenIndex {
  const db = openDatabase(file);
  try {
    db.exec("PRAGMA cache_size = -16384; SELECT 1 FROM meta");
    return { file, db, graph: new GraphReader(db) };
  } catch (error) {
    closeDatabase(db);
    throw error;
  }
}
