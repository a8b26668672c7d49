/** The index as linking sees it: facts to read, and each file's links to write. One for each update. */
import type { SourceFile } from "../model/facts.ts";
import { EDGE_TYPES, nodeId, SLOTS_PER_FILE, STRATEGIES } from "../model/graph.ts";
import type { FileLinks, LinkSource } from "../model/link-source.ts";
import { BulkInsert } from "./bulk-insert.ts";
import { FragmentStore } from "./fragment-store.ts";
import { type Database, integersOf, type Statement } from "./sqlite.ts";

const EDGE_CODES = new Map(EDGE_TYPES.map((type, code) => [type, code]));
const STRATEGY_CODES = new Map(STRATEGIES.map((strategy, code) => [strategy, code]));
const LINK_FAILURE = "its references could not be linked: ";
const FILTER_MASK = 0xffff;

/** A file's first edge id is that of the edge from its folder. */
export const MAX_SITES_PER_FILE = SLOTS_PER_FILE - 1;

/** The part of it that only reads. */
export type LinkIndex = LinkSource & Pick<LinkStore, "fileById" | "dependentsOf">;

export class LinkStore implements LinkSource {
  edgesWritten = 0;
  readonly fragments: FragmentStore;
  private readonly sql: (sql: string) => Statement;
  private readonly edges: BulkInsert;
  private readonly unresolved: BulkInsert;
  private readonly filesById = new Map<number, SourceFile>();

  constructor(db: Database, sql: (sql: string) => Statement) {
    this.sql = sql;
    this.fragments = new FragmentStore(db, sql);
    this.edges = new BulkInsert(db, "edges", 6);
    this.unresolved = new BulkInsert(db, "unresolved", 4);
  }

  file(path: string): SourceFile | undefined {
    const row = this.sql("SELECT id FROM files WHERE path = ? AND language IS NOT NULL").get(path);
    return row && this.fileById(row.id);
  }

  /** Gives one object for each file. */
  fileById(id: number): SourceFile {
    let file = this.filesById.get(id);
    if (!file) {
      const { path, language } = this.sql("SELECT path, language FROM files WHERE id = ?").get(id);
      file = { path, language, id };
      this.filesById.set(id, file);
    }
    return file;
  }

  surface(file: SourceFile): Uint8Array {
    return this.sql("SELECT surface FROM facts WHERE file = ?").get(file.id).surface;
  }

  body(file: SourceFile): Uint8Array {
    return this.sql("SELECT body FROM facts WHERE file = ?").get(file.id).body;
  }

  publishers(key: number): SourceFile[] {
    const rows = this.sql("SELECT file FROM published WHERE key = ?").all(key);
    return rows.map((row) => this.fileById(row.file));
  }

  manifest(kindId: string, path: string): string | undefined {
    return this.sql("SELECT json FROM manifests WHERE kind = ? AND path = ?").get(kindId, path)?.json;
  }

  manifestPaths(kindId: string): string[] {
    const rows = this.sql("SELECT path FROM manifests WHERE kind = ?").all(kindId);
    return rows.map((row) => row.path);
  }

  /** Ids of the files that looked one of these keys up, and of those whose lookups are unknown. */
  dependentsOf(keys: ReadonlySet<number>): number[] {
    if (keys.size === 0) return [];
    // Most lookups are ruled out by a table, which is several times faster than the set.
    const filter = new Uint8Array(FILTER_MASK + 1);
    for (const key of keys) filter[key & FILTER_MASK] = 1;
    const meets = (lookups: Int32Array): boolean => {
      for (let i = 0; i < lookups.length; i++) {
        const key = lookups[i] as number;
        if (filter[key & FILTER_MASK] === 1 && keys.has(key)) return true;
      }
      return false;
    };
    const ids: number[] = [];
    for (const row of this.sql("SELECT file, keys FROM lookups").iterate()) {
      if (row.keys === null || meets(integersOf(row.keys))) ids.push(row.file);
    }
    return ids;
  }

  write(file: SourceFile, { edges, unresolved, dependencies, fragments, lookups }: FileLinks): void {
    this.reset(file, lookups, fragments);
    this.sql("INSERT INTO dependencies VALUES (?, ?)").run(file.id, JSON.stringify(dependencies));
    let id = nodeId(file.id, 0);
    for (const { type, source, target, line, strategy } of edges) {
      const typeCode = EDGE_CODES.get(type) as number;
      this.edges.add(++id, typeCode, source, target, line, STRATEGY_CODES.get(strategy) as number);
    }
    id = nodeId(file.id, 0);
    for (const { source, name, line } of unresolved) this.unresolved.add(++id, source, name, line);
    this.edgesWritten += edges.length;
  }

  writeFailure(file: SourceFile, reason: string): void {
    this.reset(file, null, []);
    this.sql("INSERT INTO problems VALUES (?, 'error', ?, NULL)").run(file.path, LINK_FAILURE + reason);
  }

  flush(): void {
    this.edges.flush();
    this.unresolved.flush();
  }

  private reset(file: SourceFile, lookups: Int32Array | null, fragments: FileLinks["fragments"]): void {
    const old = this.sql("SELECT keys IS NULL AS failed FROM lookups WHERE file = ?").get(file.id);
    this.sql("INSERT OR REPLACE INTO lookups VALUES (?, ?)").run(file.id, lookups);
    this.fragments.write(file.id, fragments, old !== undefined);
    if (!old) return;
    this.sql("DELETE FROM dependencies WHERE file = ?").run(file.id);
    for (const table of ["edges", "unresolved"]) {
      this.sql(`DELETE FROM ${table} WHERE id > ? AND id < ?`).run(nodeId(file.id, 0), nodeId(file.id + 1, 0));
    }
    if (old.failed) {
      this.sql("DELETE FROM problems WHERE path = ? AND instr(message, ?) = 1").run(file.path, LINK_FAILURE);
    }
  }
}
