/** String and array literals. */
import { type Expr, Meaning, member, tuple, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import type { PhpFile } from "./php-file.ts";
import { iteratedValue } from "./types.ts";

/** A longer array is data, whose first values stand for all. */
const MAX_KEPT_VALUES = 6;

/** The text of a string that has no variables or escapes. */
export function plainTextOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== "string" && node?.type !== "encapsed_string") return undefined;
  return node.children.every(({ type }) => type === "string_content")
    ? node.children.map(({ text }) => text).join("")
    : undefined;
}

export function literalKeyOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "integer" ? node.text : plainTextOf(node);
}

export function visitArrayLiteral(file: PhpFile, node: SyntaxNode): Expr {
  const values: Expr[] = [];
  let isList = true;
  for (const { children } of node.children) {
    const last = children.at(-1);
    const isSpread = last?.type === "variadic_unpacking";
    if (children.length > 1) visitExpression(file, children[0]);
    if (children.length > 1 || isSpread) isList = false;
    const value = isSpread ? iteratedValue(visitExpression(file, last.children[0])) : visitExpression(file, last);
    if (values.length < MAX_KEPT_VALUES) values.push(value);
  }
  if (values.length === 0) return file.array;
  if (!isList || node.children.length > MAX_KEPT_VALUES) return file.arrayOf(union(values));
  // `[$object, 'method']` and `[Name::class, 'method']` are callables.
  const [owner = UNKNOWN, method] = values;
  if (values.length === 2 && method?.op === "literal" && owner.op !== "literal" && owner.op !== "external") {
    file.facts.refer("use", member(owner, method.name, Meaning.Callable), node.line);
  }
  return tuple(values);
}
