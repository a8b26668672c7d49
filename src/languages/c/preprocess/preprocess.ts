/** Prepares a file for the grammar without expanding anything, since a file's facts depend on that file alone. */
import { extensionOf } from "../../../model/paths.ts";
import type { Comment } from "../../syntax/syntax-node.ts";
import { covers, type Span, settleConditionals } from "./conditionals.ts";
import { Mask } from "./mask.ts";
import { maskDeclarations } from "./mask-declarations.ts";
import { type Directive, type Scan, scan, Tokens } from "./tokens.ts";
import { isName, isWord } from "./words.ts";

export interface Preprocessed {
  readonly mask: Mask;
  /** Without those in code that is not read. */
  readonly directives: readonly Directive[];
  readonly comments: readonly Comment[];
  readonly secondary: readonly Span[];
}

/** For a file whose extension is one of C's. */
export function isCppFile(text: string, path: string): boolean {
  return extensionOf(path) === "h" ? looksLikeCpp(scan(text).code.texts) : path.endsWith(".C");
}

export function preprocess(text: string, isCpp: boolean): Preprocessed {
  const source = scan(text);
  const { dropped, secondary } = settleConditionals(text, source, isCpp);
  const mask = new Mask(text, tokensOutside(source, dropped), isCpp);
  for (const spans of [source.comments, source.directives, dropped]) {
    for (const { start, end } of spans) mask.blankText(start, end);
  }
  maskDeclarations(mask, 0, mask.texts.length);
  const directives = source.directives.filter(({ start }) => !covers(dropped, start));
  return { mask, directives, comments: source.comments, secondary };
}

/** Whether a header has anything that C does not. */
function looksLikeCpp(texts: readonly string[]): boolean {
  return texts.some((text, i) => {
    const next = texts[i + 1];
    switch (text) {
      case "::":
        // Not the colons of `asm("" :: "r"(x))`, nor those of `[[gnu::cold]]`.
        return isWord(next) && texts[i - 2] !== "[";
      case "class":
      case "using":
      case "virtual":
      case "constexpr":
        return isWord(next);
      case "namespace":
        return next === "{" || isName(next);
      case "template":
        return next === "<";
      case "public":
      case "private":
        return next === ":" && texts[i + 2] !== "0";
      case "&":
        return texts[i - 2] === "const" && isWord(texts[i - 1]);
      case "struct":
        return texts[i + 2] === ":" || (texts[i + 2] === "{" && hasMethodOrInitialiser(texts, i + 3));
      default:
        return false;
    }
  });
}

/** Looks through a struct's body, up to its first nested brace, for `) {`, `= value` or `name(…);`. */
function hasMethodOrInitialiser(texts: readonly string[], from: number): boolean {
  let depth = 0;
  for (let i = from; i < texts.length && texts[i] !== "}"; i++) {
    const text = texts[i];
    if (text === "{")
      return depth === 0 && (texts[i - 1] === "const" || (texts[i - 1] === ")" && texts[i - 2] !== ")"));
    if (depth === 0 && text === "=") return true;
    if (depth === 0 && text === "(" && isMethodName(texts, i - 1)) return true;
    depth += text === "(" || text === "[" ? 1 : text === ")" || text === "]" ? -1 : 0;
  }
  return false;
}

function isMethodName(texts: readonly string[], at: number): boolean {
  const [type, name = ""] = [texts[at - 1], texts[at]];
  const followsType = type === "*" || (isWord(type) && type !== "const" && type !== "struct");
  return followsType && isName(name) && /^[a-zA-Z].*[a-z]/.test(name) && texts[at + 2] !== "*" && texts[at + 3] !== "*";
}

function tokensOutside({ code }: Scan, dropped: readonly Span[]): Tokens {
  if (dropped.length === 0) return code;
  const kept = new Tokens();
  for (const [i, start] of code.starts.entries()) {
    if (!covers(dropped, start)) kept.add(code.texts[i] as string, start, code.ends[i] as number);
  }
  return kept;
}
