/** Macro calls in the place of an item. Many only wrap ordinary items, as `cfg_if!` and `thread_local!` do. */
import { EXTERNAL } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Attributes } from "./attributes.ts";
import { holds } from "./cfg.ts";
import { isItem, readItems } from "./items.ts";
import { contentOf, readFragment, visitEmbeddedExpressions, visitMacroArguments } from "./macro-arguments.ts";
import { isQuotingMacro, referToMacro } from "./macros.ts";
import { lastName } from "./paths.ts";
import { nameOf, type RustFile } from "./rust-file.ts";

const ITEM_KEYWORD = /\b(?:fn|struct|enum|union|trait|impl|mod|use|type|static|const|macro_rules)\b|!\s*\{/;

export function readMacroItems(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const path = node.field("macro");
  const tokens = node.child("token_tree");
  if (!path || !tokens) return;
  const name = lastName(path);
  referToMacro(file, path);
  if (isQuotingMacro(name)) return;
  const isInactive = file.place.isInactive || attributes.isInactive;
  if (name === "cfg_if") readBranches(file, tokens, isInactive);
  else if (!ITEM_KEYWORD.test(contentOf(tokens))) {
    if (tokens.child("token_tree")) visitMacroArguments(file, tokens);
  } else if (!readAsItems(file, tokens, name, isInactive || /^cfg_not_/.test(name))) {
    declareTypesIn(file, tokens, attributes);
    visitEmbeddedExpressions(file, tokens);
  }
}

function readAsItems(file: RustFile, tokens: SyntaxNode, macro: string, isInactive: boolean): boolean {
  const read = (root: SyntaxNode): boolean => {
    if (!root.children.some((node) => isItem(node) || node.type === "macro_invocation")) return false;
    const outer = file.place;
    file.place = { ...outer, isInactive };
    readItems(file, root.children);
    file.place = outer;
    return true;
  };
  // The last item may lack its semicolon.
  return readFragment(file, tokens, `${plainItems(macro, contentOf(tokens))}\n;`, read) === true;
}

/** Rewrites the statics of two common macros to what they stand for. */
function plainItems(macro: string, content: string): string {
  if (macro === "lazy_static") return content.replace(/\bstatic[ \t]+ref\b/g, "static");
  if (macro !== "thread_local") return content;
  return content.replace(/(\bstatic\s+\w+\s*:)([^=;]+)=/g, "$1 std::thread::LocalKey<$2> =");
}

/** `if #[cfg(a)] { … } else { … }`: the first branch whose condition holds is the active one. */
function readBranches(file: RustFile, tokens: SyntaxNode, isInactive: boolean): void {
  let isSettled = isInactive;
  let condition = "";
  for (const part of tokens.children) {
    if (part.type !== "token_tree") continue;
    if (part.tree.text[part.start] === "[") condition = contentOf(part);
    else {
      const isActive = !isSettled && holds(condition);
      readAsItems(file, part, "", !isActive);
      isSettled ||= isActive;
      condition = "";
    }
  }
}

/** In a syntax of its own, as with `bitflags!`, `struct Name` still declares a type that impl blocks extend. */
function declareTypesIn(file: RustFile, tokens: SyntaxNode, attributes: Attributes): void {
  let from = tokens.start;
  for (const token of tokens.children) {
    const before = tokens.tree.text.slice(from, token.start);
    from = token.end;
    const keyword = token.type === "identifier" ? /\b(pub\s+)?(struct|enum)\s+$/.exec(before) : null;
    if (!keyword) continue;
    const def = file.define(keyword[2] === "enum" ? "enum" : "class", nameOf(token), attributes);
    // The macro adds members that the index cannot list.
    def.bases = [EXTERNAL];
    file.markNode(def, token, attributes, keyword[0] + def.name, keyword[1] !== undefined);
  }
}
