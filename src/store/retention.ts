/** Keeps the versions of files that transactions replace, so that recent transactions can be undone. */
import { deflateRawSync } from "node:zlib";
import type { KeptVersion } from "./kept-file.ts";
import { closeDatabase, type Database, isSqliteError, openDatabase, statementCache } from "./sqlite.ts";

export const MAX_RETAINED_BYTES = 64 * 1024 ** 2;
/** What a row costs besides its path and contents. */
const ROW_BYTES = 64;

const KEPT_FILES = "SELECT path, language, hash FROM files JOIN kept ON file = id";
export const KEPT_VERSION = "SELECT language, hash, form, bytes FROM files JOIN kept ON file = id WHERE path = ?";

export class Retention {
  private readonly db: Database;
  private readonly sql: ReturnType<typeof statementCache>;
  /** What was kept for the transaction under way. Undefined if that one cannot be undone. */
  private pendingBytes: number | undefined;

  constructor(db: Database) {
    this.db = db;
    this.sql = statementCache(db);
  }

  get hasPending(): boolean {
    return Boolean(this.pendingBytes);
  }

  begin({ undoable }: { undoable: boolean }): void {
    this.pendingBytes = undoable ? 0 : undefined;
  }

  /** Call it before the file's rows change. `next` is undefined if the file leaves the graph. */
  beforeWrite(path: string, next: Pick<KeptVersion, "language" | "hash"> | undefined): void {
    if (this.pendingBytes === undefined) return;
    const old = this.sql(KEPT_VERSION).get(path) as KeptVersion | undefined;
    if (old?.hash !== next?.hash || old?.language !== next?.language) this.retain(path, old);
  }

  /** Closes transaction `id`, and drops what those up to `lastDropped` kept, and more if it is too much. */
  end(id: number, lastDropped: number): void {
    if (this.pendingBytes !== undefined) this.sql("INSERT INTO undoable VALUES (?, ?)").run(id, this.pendingBytes);
    let last = lastDropped;
    if (this.sql("SELECT total(bytes) AS bytes FROM undoable").get().bytes > MAX_RETAINED_BYTES) {
      const beyond = this.sql(`SELECT max(tx) AS tx
        FROM (SELECT tx, sum(bytes) OVER (ORDER BY tx DESC) AS since FROM undoable) WHERE since > ?`);
      last = Math.max(last, beyond.get(MAX_RETAINED_BYTES).tx);
    }
    for (const table of ["undoable", "replaced"]) this.sql(`DELETE FROM ${table} WHERE tx <= ?`).run(last);
  }

  /** Records that an agent has seen this transaction. */
  anchor(agentId: string, id: number): void {
    this.sql("INSERT OR REPLACE INTO anchors VALUES (?, ?)").run(agentId, id);
  }

  /** Takes over from the index that this one replaces. If that kept nothing, or is damaged, retention starts anew. */
  inherit(predecessor: string | undefined): void {
    this.clear();
    if (predecessor === undefined) return;
    let past: Database | undefined;
    try {
      past = openDatabase(predecessor);
      this.copyFrom(past);
    } catch (error) {
      if (!isSqliteError(error)) throw error;
      this.clear();
    } finally {
      if (past) closeDatabase(past);
    }
  }

  private copyFrom(past: Database): void {
    for (const table of ["undoable", "replaced", "anchors"]) {
      const rows = past.prepare(`SELECT * FROM ${table}`);
      rows.setReturnArrays(true);
      for (const row of rows.iterate()) this.sql(`INSERT INTO ${table} VALUES (${row.map(() => "?")})`).run(...row);
    }
    this.pendingBytes = 0;
    const current = new Map<string, KeptVersion>(
      this.sql(KEPT_FILES)
        .all()
        .map((row) => [row.path, row]),
    );
    const oldVersion = past.prepare(KEPT_VERSION);
    for (const { path, language, hash } of past.prepare(KEPT_FILES).all()) {
      const now = current.get(path);
      current.delete(path);
      if (now?.hash !== hash || now?.language !== language) this.retain(path, oldVersion.get(path));
    }
    for (const path of current.keys()) this.retain(path, undefined);
  }

  private clear(): void {
    this.pendingBytes = undefined;
    this.db.exec("DELETE FROM undoable; DELETE FROM replaced; DELETE FROM anchors");
  }

  private retain(path: string, old: KeptVersion | undefined): void {
    const bytes = old ? deflateRawSync(old.bytes, { level: 1 }) : null;
    this.sql("INSERT INTO replaced SELECT coalesce(max(id), 0) + 1, ?, ?, ?, ?, ? FROM transactions").run(
      ...[path, old?.language ?? null, old?.hash ?? null, old?.form ?? null, bytes],
    );
    this.pendingBytes = (this.pendingBytes ?? 0) + ROW_BYTES + path.length + (bytes?.length ?? 0);
  }
}
