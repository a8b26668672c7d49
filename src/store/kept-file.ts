/** What the index keeps of a file, so that it can be indexed again after the disk has lost that version. */
import { deserialize, serialize } from "node:v8";
import { inflateRawSync } from "node:zlib";
import type { FileRecord } from "./file-record.ts";
import { INDEX_VERSION } from "./index-version.ts";

export interface KeptFile {
  /** `text` is the file's bytes. A `record` stands in for a file of settings, whose text may hold secrets. */
  readonly form: "text" | "record";
  readonly bytes: Uint8Array;
}

export interface KeptVersion extends KeptFile {
  readonly language: string | null;
  readonly hash: string;
}

export interface KeptRecord {
  /** Only the same version can link the record. */
  readonly indexVersion: string;
  /** Tells whether the text changed in more than blank lines, line ends or encoding. */
  readonly textHash: string;
  readonly record: FileRecord;
}

export function keepRecord(record: FileRecord, textHash: string): KeptFile {
  return { form: "record", bytes: serialize({ indexVersion: INDEX_VERSION, textHash, record } satisfies KeptRecord) };
}

export function keptRecordOf({ bytes }: KeptFile): KeptRecord {
  return deserialize(bytes);
}

/** For a row of `replaced`. */
export function unpacked(row: KeptVersion): KeptVersion {
  return { ...row, bytes: inflateRawSync(row.bytes) };
}
