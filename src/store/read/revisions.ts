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

/** An update links each file that it writes, so these few rows tell which revisions it may have changed. */
const MARKS = `
  SELECT json_group_array(json_array(file, mark)) AS json FROM (
    SELECT file, group_concat(mark) AS mark
    FROM (SELECT file, count AS mark FROM relinks UNION ALL SELECT file, digest FROM derived) GROUP BY file
  )`;

const LAST_CHANGES = `
  SELECT json_group_array(json_array(path, tx)) AS json FROM (
    SELECT path, max(tx) AS tx FROM journal WHERE path IN (SELECT value FROM json_each(?)) GROUP BY path
  )`;

export class Revisions {
  private readonly sql: Statements;
  private last: { marks: Map<number, string>; files: readonly FileRevision[] } | undefined;

  constructor(sql: Statements) {
    this.sql = sql;
  }

  /** In no order. The same array is returned until the index changes. */
  files(): readonly FileRevision[] {
    return this.sql.remember("revisions", () => {
      const marks = new Map(this.sql.json<[number, string]>(MARKS));
      this.last = { marks, files: this.renewed(marks) ?? this.select(REVISIONS) };
      return this.last.files;
    });
  }

  /** The last list with the changed rows read again. Undefined if a file is gone, which leaves no mark. */
  private renewed(marks: ReadonlyMap<number, string>): FileRevision[] | undefined {
    const { last } = this;
    if (!last) return undefined;
    const changed = new Set(
      [...marks.keys(), ...last.marks.keys()].filter((it) => marks.get(it) !== last.marks.get(it)),
    );
    const fresh = this.select(
      `${REVISIONS} WHERE f.id IN (SELECT value FROM json_each(?))`,
      JSON.stringify([...changed]),
    );
    // As a whole read gives them.
    const files = [...last.files.filter(({ key }) => !changed.has(key)), ...fresh].sort((a, b) => a.key - b.key);
    const count = this.sql.one<{ count: number }>("SELECT count(*) AS count FROM source_files")?.count;
    return files.length === count ? files : undefined;
  }

  private select(sql: string, ...parameters: string[]): FileRevision[] {
    return this.sql.json<RevisionRow>(sql, ...parameters).map(([key, path, language, lines, hash, links]) => ({
      key,
      path,
      language,
      lines,
      hash,
      revision: hash + links,
    }));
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
