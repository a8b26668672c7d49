/** What the language's operators do to a value, in terms of the prelude's members. */
import { call, type Expr, first, item, Meaning, member, UNKNOWN, unwrap } from "../../../model/expr.ts";
import { AWAITED, INDEXED, YIELDED } from "../names.ts";

export function property(value: Expr, name: string): Expr {
  return member(value, name, Meaning.Value);
}

export function awaited(value: Expr): Expr {
  return value.op === "unknown" || value.op === "nothing" ? value : unwrap(value, AWAITED);
}

/** `value[key]`, for a key that is not known. */
export function indexed(value: Expr): Expr {
  return value.op === "unknown" ? UNKNOWN : (arrayElement(value) ?? member(value, INDEXED));
}

/** What `for (… of value)` gives. */
export function elementOf(value: Expr): Expr {
  if (value.op === "unknown") return UNKNOWN;
  return arrayElement(value) ?? member(call(member(value, "[Symbol.iterator]")), YIELDED);
}

export function asyncElementOf(value: Expr): Expr {
  if (value.op === "unknown") return UNKNOWN;
  return first(member(call(member(value, "[Symbol.asyncIterator]")), YIELDED), awaited(elementOf(value)));
}

export function itemAt(value: Expr, index: number): Expr {
  return value.op === "unknown" ? UNKNOWN : item(value, index, elementOf(value));
}

/** The element of what is written as an array. */
function arrayElement(value: Expr): Expr | undefined {
  return value.op === "instance" && value.of?.op === "builtin" && value.of.name === "Array" ? value.args[0] : undefined;
}

/** Whether it is a module, or is read straight from one. */
export function isImported(value: Expr): boolean {
  return value.op === "module" || (value.op === "member" && isImported(value.of as Expr));
}
