/** The entry of the extractor: text to a syntax tree, and the tree to facts. */
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { extensionOf } from "../../model/paths.ts";
import { readProgram } from "./extract/program.ts";
import { type Dialect, parseWithOxc } from "./oxc.ts";

export type { Dialect };

function dialectOf(path: string): Dialect {
  if (/\.d\.[cm]?ts$/i.test(path)) return "dts";
  const extension = extensionOf(path);
  return extension === "tsx" ? "tsx" : extension.endsWith("ts") ? "ts" : "js";
}

export function extractFile(text: string, facts: FactsBuilder): void | Promise<void> {
  return extractScript(text, facts, dialectOf(facts.root.file.path));
}

/** For a script inside another kind of file, blank out the text around it, so that its lines stay the same. */
export function extractScript(text: string, facts: FactsBuilder, dialect: Dialect): void | Promise<void> {
  const parsed = parseWithOxc(text, dialect);
  if (parsed.errors.length === 0) {
    return readProgram({ text, body: parsed.program.body, comments: parsed.comments, dialect }, facts);
  }
  return import("./recover/recover.ts").then(async ({ recover }) =>
    readProgram(await recover(text, dialect, parsed, facts), facts),
  );
}
