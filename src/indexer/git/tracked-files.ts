/** Lists the paths in git's index file: https://git-scm.com/docs/index-format */
import path from "node:path";
import { readGitBytes } from "./repository.ts";

const HEADER_BYTES = 12;
const STAT_BYTES = 40;
const EXTENDED_FLAG = 0x4000;

/** A file that is missing or cut short gives the paths that can be read. */
export function trackedFiles(gitDir: string, hashBytes: number): string[] {
  const { paths, sharedIndex } = readIndex(path.join(gitDir, "index"), hashBytes);
  if (sharedIndex === undefined) return paths;
  return paths.concat(readIndex(path.join(gitDir, `sharedindex.${sharedIndex}`), hashBytes).paths);
}

function readIndex(file: string, hashBytes: number): { paths: string[]; sharedIndex?: string } {
  const bytes = readGitBytes(file);
  const paths: string[] = [];
  if (!bytes || bytes.length < HEADER_BYTES || bytes.toString("latin1", 0, 4) !== "DIRC") return { paths };
  const sharesPrefixes = bytes.readUInt32BE(4) >= 4;
  let previous: Buffer = Buffer.alloc(0);
  let at = HEADER_BYTES;
  for (let left = bytes.readUInt32BE(8); left > 0; left--) {
    const flagsAt = at + STAT_BYTES + hashBytes;
    if (flagsAt + 2 > bytes.length) return { paths };
    let nameAt = flagsAt + (bytes.readUInt16BE(flagsAt) & EXTENDED_FLAG ? 4 : 2);
    let dropped = -1;
    for (let more = sharesPrefixes; more; nameAt++) {
      const byte = bytes[nameAt] ?? 0;
      dropped = (dropped + 1) * 128 + (byte & 127);
      more = byte > 127;
    }
    const end = bytes.indexOf(0, nameAt);
    if (end === -1) return { paths };
    if (sharesPrefixes) {
      previous = Buffer.concat([previous.subarray(0, previous.length - dropped), bytes.subarray(nameAt, end)]);
      paths.push(previous.toString());
      at = end + 1;
    } else {
      paths.push(bytes.toString("utf8", nameAt, end));
      at += (end - at + 8) & ~7;
    }
  }
  for (; at + 8 + hashBytes < bytes.length; at += 8 + bytes.readUInt32BE(at + 4)) {
    if (bytes.toString("latin1", at, at + 4) === "link") {
      return { paths, sharedIndex: bytes.toString("hex", at + 8, at + 8 + hashBytes) };
    }
  }
  return { paths };
}
