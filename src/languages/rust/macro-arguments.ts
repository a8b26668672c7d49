/** The grammar gives a macro's arguments as bare tokens. Here they are parsed again, in a form that Rust's syntax fits. */
import type { Expr } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { operandsOf, visitValue } from "./expressions.ts";
import type { RustFile } from "./rust-file.ts";

/** Each level of nested macro calls parses the text inside it once more. */
const MAX_MACRO_DEPTH = 16;

const STRING_OR_COMMENT = /'"'|"(?:[^"\\]|\\.)*"|\/\/[^\n]*/gs;

/** The text of a token tree, with its strings and line comments blanked. */
export function codeOf(tokens: SyntaxNode): string {
  return tokens.text.replace(STRING_OR_COMMENT, (text) => " ".repeat(text.length));
}

/** The text between a token tree's brackets. */
export function contentOf(tokens: SyntaxNode): string {
  return tokens.tree.text.slice(tokens.start + 1, tokens.end - 1);
}

/**
 * Parses `text`, which has the lines of `tokens`, and hands its root to `read`. Gives undefined if it has a syntax
 * error, unless that is `tolerated`.
 */
export function readFragment<T>(
  file: RustFile,
  tokens: SyntaxNode,
  text: string,
  read: (root: SyntaxNode) => T,
  errors: "refused" | "tolerated" = "refused",
): T | undefined {
  const line = file.lineOf(tokens);
  if (file.macroDepth >= MAX_MACRO_DEPTH) {
    file.facts.report(`macro calls nest more than ${MAX_MACRO_DEPTH} deep; the inner ones were not read`, line);
    return undefined;
  }
  const tree = file.parseFragment(text, line);
  file.macroDepth++;
  const result = tree.errorLine === undefined || errors === "tolerated" ? read(tree.root) : undefined;
  file.macroDepth--;
  file.forget(tree);
  return result;
}

/** The expression of a fragment that is one statement. */
function expressionIn(root: SyntaxNode): SyntaxNode | undefined {
  return root.children[0]?.children[0];
}

/** Reads the calls in a macro's arguments, and gives their values if they are a list of expressions. */
export function visitMacroArguments(file: RustFile, tokens: SyntaxNode): readonly Expr[] {
  const content = contentOf(tokens);
  const readList = (root: SyntaxNode): Expr[] => operandsOf(expressionIn(root)).map((node) => visitValue(file, node));
  const readBlock = (root: SyntaxNode): Expr[] => [visitValue(file, expressionIn(root))];
  const mayBeBlock = tokens.tree.text[tokens.start] === "{" || content.includes(";");
  const values =
    readFragment(file, tokens, `[${content}];`, readList) ??
    (mayBeBlock ? readFragment(file, tokens, `{${content}};`, readBlock) : undefined);
  if (!values) visitEmbeddedExpressions(file, tokens);
  return values ?? [];
}

/** `matches!(value, Pattern if guard)`, and its kin that take a message after that. */
export function visitMatchArguments(file: RustFile, tokens: SyntaxNode): void {
  const { text } = tokens.tree;
  const [comma, nextComma = tokens.end - 1] = commasIn(tokens);
  const subject = text.slice(tokens.start + 1, comma);
  const arm = text.slice((comma ?? 0) + 1, nextComma);
  const source = `match (${subject}) {${arm} => [${text.slice(nextComma + 1, tokens.end - 1)}]}`;
  const read = (root: SyntaxNode): Expr => visitValue(file, expressionIn(root));
  if (comma === undefined || !readFragment(file, tokens, source, read)) visitMacroArguments(file, tokens);
}

/** Blanks the comments in the text between two tokens. */
function withoutComments(gap: string): string {
  return gap.replace(/\/\/.*/g, (comment) => " ".repeat(comment.length));
}

/** The offsets of the commas directly in a token tree. */
export function commasIn(tokens: SyntaxNode): number[] {
  const commas: number[] = [];
  let from = tokens.start;
  for (const { start, end } of [...tokens.children, { start: tokens.end, end: tokens.end }]) {
    const gap = withoutComments(tokens.tree.text.slice(from, start));
    if (gap.includes(",")) commas.push(from + gap.indexOf(","));
    from = end;
  }
  return commas;
}

/** For a syntax of the macro's own, as in `json!` or `select!`: reads whatever in it looks like an expression. */
function visitEmbeddedExpressions(file: RustFile, tokens: SyntaxNode): void {
  const { text } = tokens.tree;
  let source = "";
  let from = tokens.start;
  for (const { start, end } of callChainsIn(tokens)) {
    source += `${text.slice(from, start).replace(/[^\n]+/g, "")}${text.slice(start, end)};`;
    from = end;
  }
  if (source) readFragment(file, tokens, source, (root) => visitValue(file, root), "tolerated");
}

const WORDS = new Set(["identifier", "self", "super", "crate", "primitive_type"]);
/** What may stand between two words of a chain, and between a word and its arguments. */
const TO_WORD = /^(?:\s*(?:\?|\.await))*\s*(?:\.|::(?:<[^;]*>::)?)$/;
const TO_ARGUMENTS = /^(?:!|(?:::|\s*\.)default|::<[^;]*>)?$/;
/** After these, a word is being declared, or goes on from something that is not understood. */
const NO_START = /(?:\b(?:fn|struct)\s+|[.$#']|::)$/;

/** The spans of the form `a::b(…).c(…)`, in order. */
function callChainsIn(tokens: SyntaxNode, chains: { start: number; end: number }[] = []) {
  const { text } = tokens.tree;
  let start: number | undefined;
  let from = tokens.start + 1;
  for (const token of tokens.children) {
    const gap = withoutComments(text.slice(from, token.start));
    from = token.end;
    if (WORDS.has(token.type)) {
      if (start === undefined || !TO_WORD.test(gap)) start = NO_START.test(gap) ? undefined : token.start;
    } else if (start !== undefined && TO_ARGUMENTS.test(gap) && (gap === "!" || text[token.start] === "(")) {
      if (chains.at(-1)?.start === start) chains.pop();
      chains.push({ start, end: token.end });
    } else {
      start = undefined;
      if (token.type === "token_tree" || token.type === "token_repetition") callChainsIn(token, chains);
    }
  }
  return chains;
}
