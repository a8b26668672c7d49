/** A small JSON file of the cache. It starts with its own hash, so a damaged one reads as absent. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { contentHash } from "../../indexer/source-text.ts";

export function writeChecked(file: string, value: unknown): void {
  const text = JSON.stringify(value);
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(file, `${contentHash(Buffer.from(text))}\n${text}`);
}

export function readChecked<T>(file: string): T | undefined {
  try {
    const [hash, text = ""] = readFileSync(file, "utf8").split("\n");
    return hash === contentHash(Buffer.from(text)) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
