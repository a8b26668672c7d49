import type { Database, SqlValue, Statement } from "./sqlite.ts";

const ROWS_PER_STATEMENT = 64;

/** Gathers a table's rows and inserts many with each statement. They are in the table only after `flush`. */
export class BulkInsert {
  private readonly db: Database;
  private readonly table: string;
  private readonly columns: number;
  private readonly statements = new Map<number, Statement>();
  private values: SqlValue[] = [];

  constructor(db: Database, table: string, columns: number) {
    this.db = db;
    this.table = table;
    this.columns = columns;
  }

  /** Takes one row. */
  add(...row: SqlValue[]): void {
    if (this.values.push(...row) < ROWS_PER_STATEMENT * this.columns) return;
    this.statement(ROWS_PER_STATEMENT).run(...this.values);
    this.values = [];
  }

  flush(): void {
    const { values, columns } = this;
    this.values = [];
    for (let at = 0; at < values.length; at += columns) this.statement(1).run(...values.slice(at, at + columns));
  }

  private statement(rows: number): Statement {
    let statement = this.statements.get(rows);
    if (!statement) {
      const row = `(${Array(this.columns).fill("?").join()})`;
      // The default, ABORT, takes a savepoint for each statement, and each savepoint makes FTS5 write a segment.
      statement = this.db.prepare(`INSERT OR FAIL INTO ${this.table} VALUES ${Array(rows).fill(row).join()}`);
      this.statements.set(rows, statement);
    }
    return statement;
  }
}
