/** Strings, symbols, arrays and hashes. */
import { type Expr, tuple, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { elementOf } from "./assignments.ts";
import { visit, visitBareName } from "./expressions.ts";
import type { RubyFile } from "./ruby-file.ts";

/** Up to this length an array keeps each item, as a pair of results or a list of actions needs. */
const MAX_TUPLE_LENGTH = 8;

/** The text of a symbol, or of a string without interpolation. */
export function nameIn(node: SyntaxNode | undefined): string | undefined {
  switch (node?.type) {
    case "simple_symbol":
      return node.text.slice(1);
    case "hash_key_symbol":
      return node.text;
    case "string":
    case "delimited_symbol":
    case "bare_symbol":
    case "bare_string":
      return node.child("interpolation") ? undefined : node.children.map((part) => part.text).join("");
    default:
      return undefined;
  }
}

/** Only arguments keep their text: frameworks read it there, and elsewhere it would bloat the facts. */
export function visitText(file: RubyFile, node: SyntaxNode, keepsText: boolean): Expr {
  const type = node.type.endsWith("symbol") ? "Symbol" : "String";
  const text = keepsText ? nameIn(node) : undefined;
  if (text !== undefined) return file.facts.literal(type, text);
  for (const part of node.children) if (part.type !== "string_content") visit(file, part);
  return file.facts.builtinValue(type);
}

export function visitArray(file: RubyFile, { children }: SyntaxNode, keepsText: boolean): Expr {
  if (children.length === 0) return file.emptyArray;
  const isTuple = children.length <= MAX_TUPLE_LENGTH && !children.some(({ type }) => type === "splat_argument");
  const items = children.map((child) =>
    child.type === "splat_argument"
      ? elementOf(visit(file, child.children[0]))
      : visit(file, child, keepsText && isTuple),
  );
  return isTuple ? tuple(items) : file.facts.builtinValue("Array", [union(items)]);
}

/** The value of `key: value`, or of `key:` alone. */
export function visitPairValue(file: RubyFile, pair: SyntaxNode, keepsText: boolean): Expr {
  const [key, value] = [pair.field("key"), pair.field("value")];
  return value || !key ? visit(file, value, keepsText) : visitBareName(file, key);
}

export function visitHash(file: RubyFile, { children }: SyntaxNode): Expr {
  const [keys, values]: [Expr[], Expr[]] = [[], []];
  for (const child of children) {
    if (child.type === "pair") {
      keys.push(visit(file, child.field("key")));
      values.push(visitPairValue(file, child, false));
    } else visit(file, child);
  }
  return file.facts.builtinValue("Hash", keys.length > 0 ? [union(keys), union(values)] : []);
}
