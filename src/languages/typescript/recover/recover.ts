/** Gets a tree for a file that oxc rejects: from a repaired text if possible, since that keeps all types, else an outline. */
import type { ParseResult } from "oxc-parser";
import type { FactsBuilder } from "../../../model/facts-builder.ts";
import { lineFinder } from "../../syntax/lines.ts";
import type { Source } from "../extract/reader.ts";
import { type Dialect, isWhole, parseWithOxc } from "../oxc.ts";
import { flowAsTypeScript } from "./flow.ts";
import { conflictAt, withoutBrokenLine, withoutConflicts } from "./repairs.ts";

const MAX_BLANKED_LINES = 3;

function errorOffset({ errors }: ParseResult): number {
  return errors[0]?.labels[0]?.start ?? 0;
}

function causeOf({ errors }: ParseResult): string {
  const message = errors[0]?.message ?? "";
  return message.startsWith("Flow ") ? "Flow types are only partly understood" : `syntax error (${message})`;
}

export async function recover(
  text: string,
  dialect: Dialect,
  failed: ParseResult,
  facts: FactsBuilder,
): Promise<Source> {
  const sourceOf = ({ program, comments }: ParseResult): Source => ({ text, body: program.body, comments, dialect });
  // Top-level `return` and `await` are errors only under a wrong guess at the kind of file.
  for (const sourceType of isWhole(failed, text) ? (["commonjs", "module"] as const) : []) {
    const parsed = parseWithOxc(text, dialect, sourceType);
    if (parsed.errors.length === 0) return sourceOf(parsed);
  }

  const conflict = conflictAt(text);
  const line = lineFinder(text)(conflict ?? errorOffset(failed));
  const cause = conflict === undefined ? causeOf(failed) : "unresolved merge conflict";
  const settle = (source: Source, outcome: string): Source => {
    facts.report(`${cause}; ${outcome}`, line);
    return source;
  };
  if (isWhole(failed, text)) return settle(sourceOf(failed), "the rest was read");

  let repaired = text;
  for (const keeps of conflict === undefined ? [] : (["both sides", "the first side"] as const)) {
    repaired = withoutConflicts(text, keeps === "both sides");
    const parsed = parseWithOxc(repaired, dialect);
    if (isWhole(parsed, repaired)) return settle(sourceOf(parsed), `read with ${keeps}`);
  }
  if (dialect === "js") {
    const { typed, parsed } = flowAsTypeScript(repaired);
    if (isWhole(parsed, typed)) return settle(sourceOf(parsed), "read as TypeScript");
    if (/@flow\b/.test(text)) repaired = typed;
  }

  let shortened: string | undefined = repaired;
  let parsed = repaired === text ? failed : parseWithOxc(repaired, dialect);
  for (let blanked = 0; blanked < MAX_BLANKED_LINES; blanked++) {
    shortened = withoutBrokenLine(shortened, errorOffset(parsed));
    if (shortened === undefined) break;
    parsed = parseWithOxc(shortened, dialect);
    if (isWhole(parsed, shortened)) return settle(sourceOf(parsed), "read without the broken lines");
  }
  const { outlineOf } = await import("./outline.ts");
  return settle({ ...(await outlineOf(repaired, dialect)), text, dialect }, "only an outline was read");
}
