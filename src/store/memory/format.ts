/** The tables of a memory file, as the steps that led to them. */
import type { Database } from "../sqlite.ts";

/** "LgMe". A file without it is not a memory, even if SQLite can read it. */
export const APPLICATION_ID = 0x4c674d65;

/** Step n turns format n into n + 1. A released step never changes: add another. */
export const MIGRATIONS: readonly ((db: Database) => void)[] = [
  (db) =>
    db.exec(`
      PRAGMA application_id = ${APPLICATION_ID};
      CREATE TABLE revision (count INTEGER NOT NULL);
      INSERT INTO revision VALUES (0);

      -- Each record is whole in its json. The other columns repeat what queries go by.
      CREATE TABLE episodes (
        sequence INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        type TEXT NOT NULL,
        agent TEXT NOT NULL,
        task TEXT,
        time INTEGER NOT NULL,
        sensitive INTEGER NOT NULL,
        json TEXT NOT NULL
      );
      -- These give the newest without sorting, and list what passes a filter without reading a record.
      CREATE INDEX episodes_by_time ON episodes (time, sequence, sensitive);
      CREATE INDEX episodes_by_type ON episodes (type, time, sequence, sensitive);
      CREATE INDEX episodes_by_agent ON episodes (agent, time, sequence, sensitive, type);
      CREATE INDEX episodes_by_task ON episodes (task, time, sequence, sensitive) WHERE task IS NOT NULL;
      CREATE TABLE episode_keys (key TEXT, sequence INTEGER, PRIMARY KEY (key, sequence)) WITHOUT ROWID;
      CREATE INDEX keys_by_episode ON episode_keys (sequence);
      CREATE VIRTUAL TABLE episode_text USING fts5 (terms, tokenize = 'porter unicode61 remove_diacritics 2');
      INSERT INTO episode_text (episode_text, rank) VALUES ('secure-delete', 1);

      CREATE TABLE claims (id TEXT NOT NULL UNIQUE, is_open INTEGER NOT NULL, json TEXT NOT NULL);
      CREATE INDEX open_claims ON claims (is_open) WHERE is_open = 1;
      CREATE TABLE tasks (id TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
      CREATE TABLE features (id TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
    `),
];
