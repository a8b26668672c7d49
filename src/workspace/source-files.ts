/** Reads a project's files for answers. */

import path from "node:path";
import { contentHash, decodeText, readRegularFile, unreadableReason } from "../indexer/source-text.ts";
import { LodegraphError } from "../model/errors.ts";
import type { KeptVersion } from "../store/kept-file.ts";
import { realPathOf, relativeInside } from "./locations.ts";

/** The path from the root, with links followed. Refuses one that leaves the root. */
export function realPathInside(root: string, file: string): string {
  const absolute = path.resolve(root, file);
  const relative = relativeInside(root, realPathOf(absolute) ?? absolute);
  if (relative !== undefined) return relative;
  throw new LodegraphError("PATH_OUTSIDE_WORKSPACE", `${file} lies outside ${root}.`, "Give a path inside it.");
}

/** Refuses a path that leaves the root. */
export function readBytesInside(root: string, file: string, maxBytes: number): Buffer {
  const real = path.join(root, realPathInside(root, file));
  try {
    return readRegularFile(real, maxBytes);
  } catch (error) {
    throw new LodegraphError("FILE_NOT_READABLE", `${file} ${unreadableReason(error)}.`, "Check the path.");
  }
}

export function readHashedInside(root: string, file: string, maxBytes: number): { text: string; hash: string } {
  const bytes = readBytesInside(root, file, maxBytes);
  return { text: decodeText(bytes), hash: contentHash(bytes) };
}

/** The text that an index was made from. That of settings is not kept, and reads as empty. */
export function readKept(kept: KeptVersion | undefined, file: string): { text: string; hash: string } {
  if (!kept) throw new LodegraphError("FILE_NOT_READABLE", `${file} is not in the index.`, "Check the path.");
  return { text: kept.form === "text" ? decodeText(Buffer.from(kept.bytes)) : "", hash: kept.hash };
}
