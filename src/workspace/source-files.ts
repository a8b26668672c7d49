/** Reads a project's files for answers. */
import path from "node:path";
import { contentHash, decodeText, readRegularFile, unreadableReason } from "../indexer/source-text.ts";
import { LodegraphError } from "../model/errors.ts";
import { realPathOf, relativeInside } from "./locations.ts";

/** Refuses a path that leaves the root. */
export function readBytesInside(root: string, file: string, maxBytes: number): Buffer {
  const absolute = path.resolve(root, file);
  const real = realPathOf(absolute) ?? absolute;
  if (relativeInside(root, real) === undefined) {
    throw new LodegraphError("PATH_OUTSIDE_WORKSPACE", `${file} lies outside ${root}.`, "Give a path inside it.");
  }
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
