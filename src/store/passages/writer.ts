/** Replaces and removes the passages of whole files. */
import { LABELS, type Label } from "../../model/graph.ts";
import { INDEX_VERSION } from "../index-version.ts";
import { ROLES, type Role } from "./schema.ts";
import type { PassageDb } from "./store.ts";

/** `name`, `doc` and `body` are search terms with spaces between them. */
export interface Passage {
  readonly nodeId: string;
  readonly slot: number;
  readonly label: Label;
  readonly role: Role;
  /** Its start as readable text, to embed or to quote. */
  readonly excerpt: string;
  readonly hash: string;
  readonly name: string;
  readonly doc: string;
  readonly body: string;
}

export interface FilePassages {
  readonly path: string;
  /** Undefined if the text was not that which the index had read. */
  readonly hash: string | undefined;
  readonly role: Role;
  readonly nameTerms: string;
  readonly folderTerms: string;
  readonly passages: readonly Passage[];
}

type Terms = Pick<Passage, "name" | "doc" | "body"> & { readonly path: string };

/** A row of file_text. FTS5 needs the very same values to delete it. */
function joined(passages: readonly Terms[]): [names: string, path: string, body: string] {
  const bodies = passages.map(({ doc, body }) => `${doc} ${body}`);
  return [passages.map(({ name }) => name).join(" "), passages[0]?.path ?? "", bodies.join(" ")];
}

/** Another indexer may cut the same text into other symbols. */
function versioned(text: string): string {
  return `${INDEX_VERSION}:${text}`;
}

/** Whether the store is known to match this state of the index. */
export function follows({ sql }: PassageDb, state: string): boolean {
  return sql.one("SELECT 1 FROM meta WHERE key = 'follows' AND value = ?", versioned(state)) !== undefined;
}

export function markFollowing({ sql }: PassageDb, state: string): void {
  sql.all("INSERT OR REPLACE INTO meta VALUES ('follows', ?)", versioned(state));
}

/** The paths whose passages are missing, outdated or left over, given the index's hashes by path. */
export function pathsBehind({ sql }: PassageDb, hashes: ReadonlyMap<string, string>): string[] {
  const held = new Map(
    sql.json<[string, string]>("SELECT json_group_array(json_array(path, digest)) AS json FROM files"),
  );
  const gone = [...held.keys()].filter((path) => !hashes.has(path));
  return gone.concat([...hashes].flatMap(([path, hash]) => (held.get(path) === versioned(hash) ? [] : path)));
}

export function holdsFile({ sql }: PassageDb, path: string, hash: string): boolean {
  return sql.one("SELECT 1 FROM files WHERE path = ? AND digest = ?", path, versioned(hash)) !== undefined;
}

export function removeFile({ sql }: PassageDb, path: string): void {
  const file = sql.one<{ id: number }>("SELECT id FROM files WHERE path = ?", path)?.id;
  sql.all("DELETE FROM meta WHERE key = 'follows'");
  if (file === undefined) return;
  const terms = sql.all<Terms>(
    "SELECT t.name, t.path, t.doc, t.body FROM passages p CROSS JOIN passage_text t ON t.rowid = p.id WHERE p.file = ? ORDER BY p.id",
    file,
  );
  sql.all(
    "INSERT INTO file_text (file_text, rowid, names, path, body) VALUES ('delete', CAST(? AS INTEGER), ?, ?, ?)",
    file,
    ...joined(terms),
  );
  sql.all("DELETE FROM passage_text WHERE rowid IN (SELECT id FROM passages WHERE file = ?)", file);
  sql.all("DELETE FROM excerpts WHERE passage IN (SELECT id FROM passages WHERE file = ?)", file);
  sql.all("DELETE FROM passages WHERE file = ?", file);
  sql.all("DELETE FROM path_text WHERE rowid = ?", file);
  sql.all("DELETE FROM files WHERE id = ?", file);
}

export function replaceFile(store: PassageDb, file: FilePassages): void {
  const { sql } = store;
  const insert = (statement: string, ...values: (string | number)[]): number => {
    sql.all(statement, ...values);
    return sql.one<{ id: number }>("SELECT last_insert_rowid() AS id")?.id ?? 0;
  };
  removeFile(store, file.path);
  const digest = file.hash === undefined ? "" : versioned(file.hash);
  const fileId = insert("INSERT INTO files VALUES (NULL, ?, ?, ?)", file.path, digest, ROLES.indexOf(file.role));
  const path = `${file.folderTerms} ${file.nameTerms}`;
  for (const { nodeId, slot, label, role, excerpt, hash, name, doc, body } of file.passages) {
    const codes = [LABELS.indexOf(label), ROLES.indexOf(role)];
    const id = insert("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)", fileId, slot, ...codes, nodeId, hash);
    sql.all("INSERT INTO excerpts VALUES (?, ?)", id, excerpt);
    sql.all(
      "INSERT INTO passage_text (rowid, name, path, doc, body) VALUES (?, ?, ?, ?, ?)",
      id,
      name,
      path,
      doc,
      body,
    );
  }
  const terms = file.passages.map((passage) => ({ ...passage, path }));
  sql.all("INSERT INTO file_text (rowid, names, path, body) VALUES (?, ?, ?, ?)", fileId, ...joined(terms));
  sql.all("INSERT INTO path_text (rowid, name, folder) VALUES (?, ?, ?)", fileId, file.nameTerms, file.folderTerms);
}
