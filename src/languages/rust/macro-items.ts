/** Macro calls in the place of an item. Many only wrap ordinary items, as `cfg_if!` and `thread_local!` do. */

import { EXTERNAL } from "../../model/expr.ts";
import { GENERATED_ITEMS } from "../../model/foreign.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Attributes } from "./attributes.ts";
import { holds } from "./cfg.ts";
import { isItem, readItems } from "./items.ts";
import { codeOf, contentOf, readFragment, visitMacroArguments } from "./macro-arguments.ts";
import { expand } from "./macro-expansion.ts";
import { ITEM_KEYWORD, isQuotingMacro, referToMacro } from "./macros.ts";
import { lastName } from "./paths.ts";
import { nameOf, type RustFile } from "./rust-file.ts";

/** Macros that call macros can multiply their text without end. */
const MAX_EXPANDED_LENGTH = 1_000_000;

export function readMacroItems(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const path = node.field("macro");
  const tokens = node.child("token_tree");
  if (!path || !tokens) return;
  const name = lastName(path);
  referToMacro(file, path);
  if (name === "include") file.facts.define("module", GENERATED_ITEMS);
  if (isQuotingMacro(name)) return;
  const isInactive = file.place.isInactive || attributes.isInactive;
  if (name === "cfg_if") readBranches(file, tokens, isInactive);
  else if (ITEM_KEYWORD.test(codeOf(tokens))) {
    // By a convention among async crates, `cfg_not_x!` holds what stands in for a missing feature.
    if (readAsItems(file, tokens, plainItems(name, contentOf(tokens)), isInactive || /^cfg_not_/.test(name))) return;
    if (readLabelledItems(file, tokens, isInactive)) return;
    declareTypesIn(file, tokens, attributes);
    visitMacroArguments(file, tokens);
  } else {
    readExpansion(file, name, tokens, isInactive);
    if (tokens.child("token_tree")) visitMacroArguments(file, tokens);
  }
}

/** The items lie on the lines of the macro's body, but for those that the call names. */
function readExpansion(file: RustFile, macro: string, tokens: SyntaxNode, isInactive: boolean): void {
  const definition = file.itemMacros.get(macro);
  const expansion = definition && expand(definition, tokens);
  if (!expansion) return;
  const outer = file.macroCall;
  file.macroCall = outer ?? { line: file.lineOf(tokens), args: expansion.args };
  // Without this, a macro that calls itself would stamp its items out again at each level.
  file.itemMacros.delete(macro);
  for (const text of expansion.texts) {
    file.expandedLength += text.length;
    if (file.expandedLength <= MAX_EXPANDED_LENGTH) readAsItems(file, expansion.body, text, isInactive);
    else file.facts.report("macros expand to over 1 MB; the rest were not expanded", file.macroCall.line);
  }
  file.itemMacros.set(macro, definition);
  file.macroCall = outer;
}

function readAsItems(file: RustFile, tokens: SyntaxNode, text: string, isInactive: boolean): boolean {
  const read = (root: SyntaxNode): boolean => {
    if (!root.children.some((node) => isItem(node) || node.type === "macro_invocation")) return false;
    const outer = file.place;
    file.place = { ...outer, isInactive };
    readItems(file, root.children);
    file.place = outer;
    return true;
  };
  // The last item may lack its semicolon.
  return readFragment(file, tokens, `${text}\n;`, read) === true;
}

/** `label: { items }` or `condition => { items }`. They are alternatives, and the first is taken for the active one. */
function readLabelledItems(file: RustFile, tokens: SyntaxNode, isInactive: boolean): boolean {
  const { text } = tokens.tree;
  let found = false;
  let from = tokens.start;
  for (const part of tokens.children) {
    const isGroup = text[part.start] === "{" && /(?::|=>)\s*$/.test(text.slice(from, part.start));
    from = part.end;
    if (isGroup && readAsItems(file, part, contentOf(part), isInactive || found)) found = true;
  }
  return found;
}

/** Rewrites the items of some common macros to what they stand for. */
function plainItems(macro: string, content: string): string {
  if (macro === "lazy_static") return content.replace(/\bstatic[ \t]+ref\b/g, "static");
  if (macro === "pin_project") return `#[pin_project] ${content}`;
  if (!macro.endsWith("thread_local")) return content;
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
      readAsItems(file, part, contentOf(part), !isActive);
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
