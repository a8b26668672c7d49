/** Reads one C or C++ file: masks what the grammar cannot read, then takes directives from tokens and the rest from the tree. */

import { Flag } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import { loadGrammar } from "../syntax/tree-sitter.ts";
import { CFile } from "./c-file.ts";
import { readDirectives, readMacroStatements } from "./directives.ts";
import { offerFunctions } from "./offers.ts";
import { isForOtherPlatform } from "./preprocess/platform.ts";
import { preprocess } from "./preprocess/preprocess.ts";
import { parseWithRecovery } from "./recovery.ts";
import { visitChildren } from "./statements.ts";

export const extract: Extractor = async (text, facts) => {
  const { path, language } = facts.root.file;
  const source = preprocess(text, language === "cpp");
  const parse = await loadGrammar(source.mask.isCpp ? "cpp" : "c");
  const { tree, unread } = parseWithRecovery(parse, source.mask);
  const file = new CFile(facts, text, source);
  if (!file.isPrelude) facts.root.opens = "";
  if (isForOtherPlatform(path)) facts.root.flags |= Flag.Secondary;
  facts.doc = fileDoc(file);

  const { starts } = source.mask.tokens;
  for (const leaf of unread) if (leaf.body !== undefined) file.unreadBodies.set(starts[leaf.body] as number, leaf);
  readDirectives(file);
  readMacroStatements(file);
  visitChildren(file, tree.root);
  offerFunctions(file);

  // Unexpanded macros cause small syntax errors in sound code, so only what costs a function is a problem.
  const { unbalancedAt } = source.mask;
  if (unbalancedAt !== undefined)
    facts.report("a bracket has no partner; the rest was read", file.lineAt(unbalancedAt));
  for (const offset of file.unreadBodies.keys()) {
    facts.report("syntax error; this function was read only in part", file.lineAt(offset));
  }
};

/** The first comment before any code or directive that is no licence. */
function fileDoc({ text, source }: CFile): string {
  const codeStart = Math.min(source.mask.tokens.starts[0] ?? text.length, source.directives[0]?.start ?? text.length);
  for (const { end } of source.comments) {
    if (end > codeStart) break;
    if (!text.startsWith("\n\n", end)) continue;
    const doc = docBefore(text, source.comments, end);
    if (!/copyright|licen[cs]e/i.test(doc)) return doc;
  }
  return "";
}
