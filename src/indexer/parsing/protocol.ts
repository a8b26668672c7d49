/** The messages between the pool and a parser process. */

import type { Layout } from "../../model/layout.ts";
import type { FileRecord } from "../../store/file-record.ts";
import type { KeptFile } from "../../store/kept-file.ts";

export interface ParseJob {
  readonly path: string;
  /** Undefined for a file that can only be a manifest. */
  readonly language: string | undefined;
  readonly size: number;
  /** Asks for the layout of this text, in place of the facts of the file on disk. */
  readonly layoutText?: string;
  /** Another version of the file, to read in place of the one on disk. */
  readonly kept?: KeptFile | undefined;
}

export interface Batch {
  readonly root: string;
  readonly maxFileBytes: number;
  readonly jobs: readonly ParseJob[];
}

export type ParseResult =
  | { readonly kind: "parsed"; readonly record: FileRecord; readonly layout?: Layout | undefined }
  /** The cause may pass while the file stays the same. */
  | { readonly kind: "retry"; readonly record: FileRecord }
  | { readonly kind: "vanished" };

export type ParserRequest = { readonly kind: "load"; readonly language: string } | ({ readonly kind: "parse" } & Batch);

/** First the index version that the process was built for, then each batch's results in order. */
export type ParserReply = string | readonly ParseResult[];

/** Starts the line on standard error in which a parser says why it ends itself. */
export const VERDICT = "lodegraph-parser: ";
