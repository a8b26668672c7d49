/** What a copy of the graph needs to follow an index: which files' rows have changed, and when. */
import type { SourceFile, Transaction } from "./inventory.ts";
import type { Statements } from "./statements.ts";

export interface FileRevision extends SourceFile {
  readonly hash: string;
  /** Differs whenever the nodes or edges that the file owns may differ. Holds only within one index file. */
  readonly revision: string;
}

type RevisionRow = [key: number, path: string, language: string, lines: number, hash: string, links: string];

const REVISIONS = `
  SELECT json_group_array(json_array(f.id, f.path, f.language, f.lines, f.hash,
    coalesce(r.count, 0) || ' ' || coalesce(d.digest, ''))) AS json
  FROM source_files f LEFT JOIN relinks r ON r.file = f.id LEFT JOIN derived d ON d.file = f.id`;

const LAST_CHANGES = `
  SELECT json_group_array(json_array(path, tx)) AS json FROM (
    SELECT path, max(tx) AS tx FROM journal WHERE path IN (SELECT value FROM json_each(?)) GROUP BY path
  )`;

export class Revisions {
  private readonly sql: Statements;

  constructor(sql: Statements) {
    this.sql = sql;
  }

  /** In no order. The same array is returned until the index changes. */
  files(): readonly FileRevision[] {
    return this.sql.remember("revisions", () =>
      this.sql.json<RevisionRow>(REVISIONS).map(([key, path, language, lines, hash, links]) => ({
        key,
        path,
        language,
        lines,
        hash,
        revision: hash + links,
      })),
    );
  }

  /** Those that the journal still holds, oldest first. */
  transactions(): Transaction[] {
    return this.sql.all(
      "SELECT id, time, mode, git_commit AS gitCommit, agent_id AS agentId FROM transactions ORDER BY id",
    );
  }

  /** The transaction that last changed each file, if the journal still holds it. */
  lastChanges(paths: readonly string[]): Map<string, number> {
    return new Map(this.sql.json<[string, number]>(LAST_CHANGES, JSON.stringify(paths)));
  }
}
