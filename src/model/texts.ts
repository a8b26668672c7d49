/** Texts that are put together from parts. They are kept in the facts only where they may be a path or a key. */
import { type Expr, makeExpr, UNKNOWN } from "./expr.ts";

/** What the parts of a `composed` expression are. */
export const Composition = {
  /** Texts, one after another. */
  Joined: 0,
  /** A pattern with `%s` or `{}` in it, then its arguments. */
  Formatted: 1,
  /** The items of a list that is too long for its type to keep them. */
  Listed: 2,
} as const;

const MAX_PARTS = 16;
/** A method may come before a path, as in `GET /items`. */
const PROSE = /[<>"]|(?<!^[A-Z]*)\s|\s\s/;
const PATH_OR_KEY = /\/|^[A-Z_][A-Z\d_]+ ?$/;
const NAME_OF_PATH = /ur[li]|path|prefix|endpoint|route|api|base/i;
const MAY_BE_TEXT = new Set(["literal", "composed", "name", "member", "definition", "union", "first", "call"]);

export function mayBePathOrKey(text: string): boolean {
  return PATH_OR_KEY.test(text) && !PROSE.test(text);
}

export function isText(value: Expr): boolean {
  return value.op === "literal" || (value.op === "composed" && value.index !== Composition.Listed);
}

function suggestsPathOrKey(part: Expr): boolean {
  if (part.op === "literal") return PATH_OR_KEY.test(part.name);
  return isText(part) || ((part.op === "name" || part.op === "member") && NAME_OF_PATH.test(part.name));
}

function isConstant(part: Expr): boolean {
  return (part.op === "name" || part.op === "member") && /^[A-Z_][A-Z\d_]+$/.test(part.name);
}

function composedText(value: Expr, parts: readonly Expr[], composition: number): Expr {
  if (parts.some((part) => part.op === "literal" && PROSE.test(part.name))) return value;
  const kept = parts.map((part) => (MAY_BE_TEXT.has(part.op) || part.op === "keyword" ? part : UNKNOWN));
  return makeExpr("composed", value, kept, "", composition);
}

/** A template or concatenation. It evaluates to `value`, which is also the result where the text is of no interest. */
export function joinedText(value: Expr, parts: readonly Expr[]): Expr {
  const isWanted = parts.length <= MAX_PARTS && (parts.some(suggestsPathOrKey) || parts.every(isConstant));
  return isWanted ? composedText(value, parts, Composition.Joined) : value;
}

/** Like `joinedText`, for `pattern % args` and its kin. */
export function formattedText(value: Expr, pattern: Expr, args: readonly Expr[]): Expr {
  const isWanted =
    args.length < MAX_PARTS && (isConstant(pattern) || suggestsPathOrKey(pattern) || args.some(suggestsPathOrKey));
  return isWanted ? composedText(value, [pattern, ...args], Composition.Formatted) : value;
}

export function listed(value: Expr, items: readonly Expr[]): Expr {
  return makeExpr("composed", value, items, "", Composition.Listed);
}

/** What a variable of a declared type keeps of its first value, as its `implied`: a text, or how an object was made. */
export function telltale(value: Expr | undefined): Expr | undefined {
  if (!value || isText(value)) return value;
  if (value.op === "union") return value.args.some(isText) ? value : undefined;
  const isMade = value.op === "call" || value.op === "new";
  return isMade && value.height <= 6 ? value : undefined;
}
