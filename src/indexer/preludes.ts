/** A family's prelude is stored as a pseudo file for as long as the family has a real one. */
import { LANGUAGES, rulesOf } from "../languages/index.ts";
import { PRELUDE_FOLDER } from "../model/paths.ts";
import type { FileWriter } from "../store/file-writer.ts";
import type { ParseJob } from "./parsing/protocol.ts";

function preludesOf(languages: Iterable<string>): ParseJob[] {
  return [...new Set([...languages].map(rulesOf))].flatMap(({ prelude }) =>
    prelude ? { path: `${PRELUDE_FOLDER}/${prelude.fileName}`, language: prelude.language, size: 0 } : [],
  );
}

export function missingPreludes(languages: Iterable<string>, files: FileWriter): ParseJob[] {
  return preludesOf(languages).filter(({ path }) => !files.file(path)?.language);
}

/** `languages` are those that lost a file. */
export function removeUnusedPreludes(languages: Iterable<string>, files: FileWriter): void {
  for (const { path, language } of preludesOf(languages)) {
    const stored = files.file(path);
    const family = LANGUAGES.filter(({ rules }) => rules === rulesOf(language as string));
    if (stored && !family.some(({ id }) => files.hasFileOf(id))) files.remove(stored);
  }
}
