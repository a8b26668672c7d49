/** The files of an index as they are, and as they were after a recent transaction. */
import { type KeptVersion, unpacked } from "../kept-file.ts";
import { KEPT_VERSION } from "../retention.ts";
import type { Statements } from "./statements.ts";

export interface Replacement {
  readonly path: string;
  /** The transactions that changed the file, oldest first. */
  readonly transactions: readonly number[];
}

export interface HeldFile extends Pick<KeptVersion, "language" | "hash"> {
  readonly path: string;
  readonly form: KeptVersion["form"] | null;
}

export class History {
  private readonly sql: Statements;

  constructor(sql: Statements) {
    this.sql = sql;
  }

  /** The earliest transaction whose outcome can be restored. */
  oldest(): number {
    const sql = `SELECT max(min(id), coalesce((SELECT min(tx) - 1 FROM undoable), max(id))) AS tx FROM transactions`;
    return this.sql.one<{ tx: number | null }>(sql)?.tx ?? 0;
  }

  /** The transaction that an agent last asked for; failing that, the last that carries its name. */
  anchorOf(agentId: string): number | undefined {
    const sql = `SELECT coalesce((SELECT tx FROM anchors WHERE agent_id = ?1),
      (SELECT max(id) FROM transactions WHERE agent_id = ?1)) AS tx`;
    return this.sql.one<{ tx: number | null }>(sql, agentId)?.tx ?? undefined;
  }

  /** The files that later transactions changed, by path. */
  replacedAfter(tx: number): Replacement[] {
    const sql = `SELECT path, json_group_array(tx) AS list FROM replaced WHERE tx > ? GROUP BY path ORDER BY path`;
    return this.sql
      .all<{ path: string; list: string }>(sql, tx)
      .map(({ path, list }) => ({ path, transactions: (JSON.parse(list) as number[]).sort((a, b) => a - b) }));
  }

  /** The version that the first of those transactions met. Undefined if the graph had no such file. */
  before({ path, transactions }: Replacement): KeptVersion | undefined {
    const sql = "SELECT language, hash, form, bytes FROM replaced WHERE tx = ? AND path = ? AND hash IS NOT NULL";
    const row = this.sql.one<KeptVersion>(sql, transactions[0] ?? 0, path);
    return row && unpacked(row);
  }

  current(path: string): KeptVersion | undefined {
    return this.sql.one(KEPT_VERSION, path);
  }

  /** Every file that is kept or has a problem, without its bytes. `form` is null if it is not kept. */
  files(): HeldFile[] {
    return this.sql.json(`SELECT json_group_array(json_object('path', path, 'language', language, 'hash', hash,
      'form', form)) AS json FROM files LEFT JOIN kept ON file = id
      WHERE form IS NOT NULL OR path IN (SELECT path FROM problems)`);
  }

  /** For each of these files, the transactions in the journal that changed it, oldest first. */
  changesOf(paths: readonly string[]): Map<string, number[]> {
    const sql = `SELECT json_group_array(json_array(path, json(list))) AS json FROM (SELECT path,
      json_group_array(tx) AS list FROM journal WHERE path IN (SELECT value FROM json_each(?)) GROUP BY path)`;
    const rows = this.sql.json<[string, number[]]>(sql, JSON.stringify(paths));
    return new Map(rows.map(([path, list]) => [path, list.sort((a, b) => a - b)]));
  }
}
