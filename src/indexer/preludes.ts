/** A prelude is stored as a pseudo file for as long as a language that needs it has a real one. */
import { LANGUAGES, languageById } from "../languages/index.ts";
import type { Language } from "../model/language.ts";
import { PRELUDE_FOLDER } from "../model/paths.ts";
import type { FileWriter } from "../store/file-writer.ts";
import type { ParseJob } from "./parsing/protocol.ts";

function preludesOf(languages: readonly Language[]): ParseJob[] {
  return [...new Set(languages.flatMap(({ rules, prelude }) => [rules.prelude, prelude]))].flatMap((prelude) =>
    prelude ? { path: `${PRELUDE_FOLDER}/${prelude.fileName}`, language: prelude.language, size: 0 } : [],
  );
}

export function missingPreludes(languages: Iterable<string>, files: FileWriter): ParseJob[] {
  return preludesOf([...languages].map(languageById)).filter(({ path }) => !files.file(path)?.language);
}

/** `languages` are those that lost a file. */
export function removeUnusedPreludes(languages: Iterable<string>, files: FileWriter): void {
  for (const { path } of preludesOf([...languages].map(languageById))) {
    const stored = files.file(path);
    const users = LANGUAGES.filter((language) => preludesOf([language]).some((job) => job.path === path));
    if (stored && !users.some(({ id }) => files.hasFileOf(id))) files.remove(stored);
  }
}
