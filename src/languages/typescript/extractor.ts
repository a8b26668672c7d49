/** The entry of the extractor: text to a syntax tree, and the tree to facts. */
import type { SourceFile } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { extensionOf } from "../../model/paths.ts";
import { readProgram } from "./extract/program.ts";
import type { Source } from "./extract/reader.ts";
import { type Dialect, parseWithOxc } from "./oxc.ts";

export type { Dialect };

export function dialectOf({ path, language }: SourceFile): Dialect {
  if (/\.d\.[cm]?ts$/i.test(path)) return "dts";
  if (language === "javascript") return "js";
  return extensionOf(path) === "tsx" ? "tsx" : "ts";
}

export function extractFile(text: string, facts: FactsBuilder): void | Promise<void> {
  return extractScript(text, facts, dialectOf(facts.root.file));
}

/** For a script inside another kind of file, blank out the text around it, so that its lines stay the same. */
export function extractScript(text: string, facts: FactsBuilder, dialect: Dialect): void | Promise<void> {
  const source = parseScript(text, facts, dialect);
  return source instanceof Promise
    ? source.then((recovered) => readProgram(recovered, facts))
    : readProgram(source, facts);
}

export function parseScript(text: string, facts: FactsBuilder, dialect: Dialect): Source | Promise<Source> {
  const parsed = parseWithOxc(text, dialect);
  if (parsed.errors.length === 0) return { text, body: parsed.program.body, comments: parsed.comments, dialect };
  return import("./recover/recover.ts").then(({ recover }) => recover(text, dialect, parsed, facts));
}
