/** The tables of the passage store, which is derived from an index and its source files. */

/** Part of the file's name. Raise it when the tables, or the way that text is cut or split, change. */
export const PASSAGES_VERSION = 2;

const TEXT_OPTIONS = "tokenize = 'porter unicode61 remove_diacritics 2'";

export const PASSAGE_TABLES = `
  CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  -- digest names the content and the indexer that the passages came from. role is a position in ROLES.
  CREATE TABLE IF NOT EXISTS files (
    id INTEGER PRIMARY KEY,
    path TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    role INTEGER NOT NULL
  );

  -- node is the public id, slot the node's slot in its file, and hash that of the passage's excerpt.
  CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL,
    slot INTEGER NOT NULL,
    label INTEGER NOT NULL,
    role INTEGER NOT NULL,
    node TEXT NOT NULL,
    hash TEXT NOT NULL
  );
  CREATE INDEX IF NOT EXISTS passages_by_file ON passages (file, node);
  CREATE TABLE IF NOT EXISTS excerpts (passage INTEGER PRIMARY KEY, text TEXT NOT NULL);

  -- None has contentless_delete, which leaves deleted rows in BM25's totals, so that scores drift with each edit.
  CREATE VIRTUAL TABLE IF NOT EXISTS passage_text USING fts5 (name, path, doc, body, ${TEXT_OPTIONS});
  -- Keeps no text: a row is its file's passages joined.
  CREATE VIRTUAL TABLE IF NOT EXISTS file_text USING fts5 (names, path, body, content = '', ${TEXT_OPTIONS});
  -- Apart from file_text, where the length of the body would drown a path.
  CREATE VIRTUAL TABLE IF NOT EXISTS path_text USING fts5 (name, folder, ${TEXT_OPTIONS});
`;

/** What a piece of the project is there for. */
export const ROLES = ["source", "test", "doc", "example", "setting"] as const;
export type Role = (typeof ROLES)[number];
