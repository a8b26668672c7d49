/** Reads one C or C++ file: masks what the grammar cannot read, then takes directives from tokens and the rest from the tree. */
import { Flag } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { loadGrammar } from "../syntax/tree-sitter.ts";
import { CFile } from "./c-file.ts";
import { readDirectives, readMacroStatements } from "./directives.ts";
import { isForOtherPlatform } from "./preprocess/platform.ts";
import { preprocess } from "./preprocess/preprocess.ts";
import { visitChildren } from "./statements.ts";

/** Unexpanded macros cause small syntax errors in sound code, and little is lost to them. */
const MIN_REPORTED_LINES = 10;

export const extract: Extractor = async (text, facts) => {
  const { path } = facts.root.file;
  const source = preprocess(text, path);
  const parse = await loadGrammar(source.mask.isCpp ? "cpp" : "c");
  const tree = parse(source.mask.toString());
  const file = new CFile(facts, text, source);
  if (!file.isPrelude) facts.root.opens = "";
  if (isForOtherPlatform(path)) facts.root.flags |= Flag.Secondary;
  facts.doc = fileDoc(file);

  readDirectives(file);
  readMacroStatements(file);
  visitChildren(file, tree.root);

  const { unbalancedAt } = source.mask;
  if (unbalancedAt !== undefined)
    facts.report("a bracket has no partner; the rest was read", file.lineAt(unbalancedAt));
  else if (tree.errorLine !== undefined) reportLargeErrors(file, tree.root);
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

function reportLargeErrors(file: CFile, root: SyntaxNode): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const line = file.lineOf(node);
    const lines = file.lineAt(node.end - 1) - line + 1;
    if (lines < MIN_REPORTED_LINES) continue;
    if (node.type === "ERROR") file.facts.report(`syntax error; ${lines} lines were read in part`, line);
    else for (const child of node.children.toReversed()) pending.push(child);
  }
}
