import type { DatabaseSync } from "@photostructure/sqlite";

export type Database = InstanceType<typeof DatabaseSync>;
type Parameter = string | number | Uint8Array | null;

/** Runs constant SQL on one connection, preparing each statement on first use. */
export class Statements {
  private readonly db: Database;
  private readonly prepared = new Map<string, ReturnType<Database["prepare"]>>();
  private readonly remembered = new Map<string, unknown>();
  private rememberedVersion = "";

  constructor(db: Database) {
    this.db = db;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.statement(sql).all(...parameters) as Row[];
  }

  one<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.all<Row>(sql, ...parameters)[0];
  }

  /** For SQL that selects one JSON array as `json`, the quickest way to fetch many rows through the binding. */
  json<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return JSON.parse(this.one<{ json: string }>(sql, ...parameters)?.json ?? "[]") as Row[];
  }

  /** Keeps a result until any connection changes the database. */
  remember<T>(key: string, compute: () => T): T {
    const row = this.one("SELECT data_version, total_changes() AS own FROM pragma_data_version");
    const version = JSON.stringify(row);
    if (version !== this.rememberedVersion) this.remembered.clear();
    this.rememberedVersion = version;
    if (!this.remembered.has(key)) this.remembered.set(key, compute());
    return this.remembered.get(key) as T;
  }

  private statement(sql: string): ReturnType<Database["prepare"]> {
    let statement = this.prepared.get(sql);
    if (!statement) {
      statement = this.db.prepare(sql);
      this.prepared.set(sql, statement);
    }
    return statement;
  }
}

/** The entry of one of the model's lists that the index stored by position. */
export function entryAt<T>(list: readonly T[], position: number): T {
  const entry = list[position];
  if (entry === undefined) throw new Error(`The index holds an unknown code, ${position}`);
  return entry;
}
