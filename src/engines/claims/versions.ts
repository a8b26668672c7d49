/** The hash of claimed code in a worktree. It comes from the disk, since only one's own worktree has an index at hand. */
import { existsSync } from "node:fs";
import path from "node:path";
import { Discovery } from "../../indexer/discovery/discovery.ts";
import { contentHash, decodeText, isBinary, textHash } from "../../indexer/source-text.ts";
import { provesUnchanged, stampOfFile } from "../../indexer/stamps.ts";
import type { Claim, ClaimTarget } from "../../model/memory.ts";
import { childPath } from "../../model/paths.ts";
import type { GraphNode } from "../../store/reader.ts";
import type { Settings } from "../../workspace/settings.ts";
import { readBytesInside } from "../../workspace/source-files.ts";
import { codeText } from "../memory/code-print.ts";
import { isElsewhere } from "./host.ts";
import { splitId } from "./overlap.ts";

const ABSENT = "absent";
const KEPT_HASHES = 200_000;

export type Version = Pick<Claim, "targetVersionSHA" | "filesHash">;

export type Lines = Pick<GraphNode, "id" | "label" | "name" | "line" | "endLine">;

const hashes = new Map<string, { stamp: string; hash: string }>();

/** Undefined for a file that is gone, too large or unreadable, or a link that leads outside. */
function bytesOf(worktree: string, file: string, { maxFileBytes }: Settings): Buffer | undefined {
  try {
    return readBytesInside(worktree, file, maxFileBytes);
  } catch {
    return undefined;
  }
}

/** A file that cannot be read is judged by its size and time. */
function fileHash(worktree: string, file: string, settings: Settings): string {
  const location = path.join(worktree, file);
  if (!existsSync(location)) return ABSENT;
  const [known, stamp] = [hashes.get(location), stampOfFile(location)];
  if (known && provesUnchanged(known.stamp, stamp)) return known.hash;
  const bytes = bytesOf(worktree, file, settings);
  const text = bytes ? decodeText(bytes) : stamp.split(":", 2).join(":");
  const hash = bytes && isBinary(text) ? contentHash(bytes) : textHash(text);
  if (hashes.size >= KEPT_HASHES) hashes.clear();
  hashes.set(location, { stamp, hash });
  return hash;
}

function filesHashOf(worktree: string, files: readonly string[], settings: Settings): string {
  return textHash(files.map((file) => `${file} ${fileHash(worktree, file, settings)}`).join("\n"));
}

function pathHash(worktree: string, place: string, settings: Settings): string {
  const location = path.join(worktree, place);
  if (!existsSync(`${location}${path.sep}`)) return fileHash(worktree, place, settings);
  const files: string[] = [];
  // Not the user's ignore patterns, which differ between the processes that must agree on this hash.
  const scope = { sourceDir: "", ignorePatterns: [], maxFileBytes: settings.maxFileBytes, everyFile: true };
  new Discovery(location, scope, process.env).scan("", (file) => {
    const found = childPath(place, file.path);
    if (!existsSync(`${path.join(worktree, found)}${path.sep}`)) files.push(found);
  });
  return filesHashOf(worktree, files.sort(), settings);
}

async function parsedLines(texts: ReadonlyMap<string, string>, settings: Settings): Promise<Lines[]> {
  const { outlinesOf } = await import("../history/outlines.ts");
  const files = [...texts].map(([path, content]) => ({ path, content }));
  return (await outlinesOf(settings, files)).flatMap((outline) => outline?.symbols ?? []);
}

export interface Known {
  /** From a fresh index. */
  readonly lines?: readonly Lines[] | undefined;
  readonly before?: Version | undefined;
}

/** Empty for what is not code. */
export async function versionOf(
  target: ClaimTarget,
  worktree: string,
  settings: Settings,
  { lines, before }: Known,
): Promise<Version> {
  if (target.kind !== "code") return { targetVersionSHA: "" };
  const { path: place, symbol } = splitId(target.id);
  if (symbol === undefined || target.byName) return { targetVersionSHA: pathHash(worktree, place, settings) };

  const ids = [target.id, ...(target.parts ?? [])];
  const files = [...new Set(ids.map((id) => splitId(id).path))];
  const filesHash = filesHashOf(worktree, files, settings);
  if (before?.filesHash === filesHash) return { targetVersionSHA: before.targetVersionSHA, filesHash };
  const texts = new Map(files.map((file) => [file, decodeText(bytesOf(worktree, file, settings) ?? Buffer.of())]));
  const placed = new Map((lines ?? (await parsedLines(texts, settings))).map((it) => [it.id, it]));
  const code = ids.map((id) => {
    const [at, text = ""] = [placed.get(id), texts.get(splitId(id).path)];
    return at ? codeText(at, text.split("\n")) : ABSENT;
  });
  return { targetVersionSHA: textHash(code.join("\n")), filesHash };
}

/** Judged in the claim's own worktree, so that another branch is no change. Only its own host can do that. */
export async function changeUnder(
  claim: Claim,
  settings: Settings,
): Promise<"code_changed" | "worktree_missing" | undefined> {
  if (claim.target.kind !== "code" || isElsewhere(claim)) return undefined;
  if (!existsSync(claim.worktree)) return "worktree_missing";
  const { targetVersionSHA } = await versionOf(claim.target, claim.worktree, settings, { before: claim });
  return targetVersionSHA === claim.targetVersionSHA ? undefined : "code_changed";
}
