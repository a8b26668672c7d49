/** Plans an update from a list of files, for a copy of a published project. Its publisher has done the discovery. */
import { readFileSync } from "node:fs";
import { LANGUAGES } from "../languages/index.ts";
import type { FileWriter } from "../store/file-writer.ts";
import type { FoundFile } from "./discovery/discovery.ts";
import type { Plan } from "./plan.ts";

export interface ListedFile {
  readonly path: string;
  readonly language: string | null;
  readonly hash: string;
  readonly stamp: string;
  readonly size: number;
  /** The file that holds its record, if that stands in for its text. */
  readonly recordFile: string | undefined;
  /** Why it cannot be indexed here. */
  readonly fault: string | undefined;
}

export interface FileList {
  readonly commit: string | null;
  readonly files: readonly ListedFile[];
}

export function planFromList(list: FileList, files: FileWriter): Plan {
  const unseen = new Map(files.filesAt("").map((file) => [file.path, file]));
  const changed: Plan["changed"] = [];
  for (const { path, hash, size, recordFile, ...listed } of list.files) {
    const stored = unseen.get(path);
    unseen.delete(path);
    const language = LANGUAGES.find(({ id }) => id === listed.language);
    const isUnknown = listed.language !== null && !language;
    const message = listed.fault ?? (isUnknown ? "its language is unknown to this version of Lodegraph" : undefined);
    const stamp = message ?? listed.stamp;
    if (stored?.stamp === stamp && (message || stored.hash === hash)) continue;
    const found: FoundFile = { path, stamp, size, language };
    if (message) changed.push({ found: { ...found, problem: { kind: "error", message } }, stored });
    else if (recordFile) changed.push({ found, stored, kept: { form: "record", bytes: readFileSync(recordFile) } });
    else changed.push({ found, stored });
  }
  return { checked: list.files.length, changed, touched: [], removed: [...unseen.values()] };
}
