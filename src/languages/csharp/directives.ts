/** Preprocessing directives. They may stand between any two tokens, so the parser never sees them. */
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { SyntaxTree } from "../syntax/syntax-node.ts";
import type { Parse } from "../syntax/tree-sitter.ts";

const DIRECTIVE =
  /^[ \t]*#[ \t]*(if|elif|else|endif|region|endregion|pragma|nullable|define|undef|line|warning|error)\b(.*)/;
const ANY_DIRECTIVE = new RegExp(DIRECTIVE.source, "m");

/** Reads every branch of `#if`, since each is code of some build. Where they do not parse in a row, only the first. */
export function parseAllBranches(parse: Parse, text: string, facts: FactsBuilder): SyntaxTree {
  if (!ANY_DIRECTIVE.test(text)) return parse(text);
  const whole = parse(text, paintOver(text, false).masked);
  if (whole.errorLine === undefined) return whole;
  const { masked, skippedLine } = paintOver(text, true);
  const partial = skippedLine === undefined ? undefined : parse(text, masked);
  if (!partial || partial.errorLine !== undefined) return whole;
  facts.report("the branches of an #if do not parse in a row; only first branches were read", skippedLine as number);
  return partial;
}

function paintOver(text: string, firstOnly: boolean): { masked: string; skippedLine: number | undefined } {
  const open: { isTaken: boolean; isDead: boolean }[] = [];
  let skippedLine: number | undefined;
  const lines = text.split("\n").map((line, i) => {
    const [, word, condition = ""] = DIRECTIVE.exec(line) ?? [];
    if (word === "if") open.push({ isTaken: false, isDead: false });
    else if (word === "endif") open.pop();
    const branch = open.at(-1);
    if (branch && (word === "if" || word === "elif" || word === "else")) {
      const isSkipped = firstOnly && branch.isTaken;
      if (isSkipped) skippedLine ??= i + 1;
      branch.isDead = isSkipped || /^\s*false\s*(?:\/\/|$)/.test(condition) || open.at(-2)?.isDead === true;
      branch.isTaken ||= !branch.isDead;
    }
    return word || branch?.isDead ? " ".repeat(line.length) : line;
  });
  return { masked: lines.join("\n"), skippedLine };
}
