/** What Python's syntax does with a value, written as uses of its special methods. */
import { call, classOf, type Expr, first, item, Meaning, member, unwrap } from "../../model/expr.ts";

export function callMethod(receiver: Expr, name: string, args?: readonly Expr[]): Expr {
  if (receiver.op === "unknown" || receiver.op === "external") return receiver;
  return call(member(receiver, name), args);
}

export function awaited(value: Expr): Expr {
  return unwrap(value, "__result__");
}

export function elementOf(iterable: Expr, isAsync = false): Expr {
  if (isAsync) return awaited(callMethod(callMethod(iterable, "__aiter__"), "__anext__"));
  return callMethod(callMethod(iterable, "__iter__"), "__next__");
}

/** What `with` binds. */
export function entered(manager: Expr, isAsync: boolean): Expr {
  return isAsync ? awaited(unwrap(manager, "__aenter__")) : unwrap(manager, "__enter__");
}

/** What reading a class's attribute through `receiver` gives: a descriptor's result, or else the value itself. */
export function described(value: Expr, receiver: Expr): Expr {
  const mayBeDescriptor = value.op === "call" || (value.op === "instance" && value.of?.op !== "builtin");
  return mayBeDescriptor ? first(callMethod(value, "__get__", [receiver, classOf(receiver)]), value) : value;
}

/** A named tuple lists each field a second time, under its position. */
export function itemAt(value: Expr, index: number, element: Expr): Expr {
  return item(value, index, first(member(value, String(index)), element));
}

/** The keys of a `TypedDict` are written as its fields. */
export function entryAt(value: Expr, key: Expr, element: Expr): Expr {
  return key.op === "literal" && element.op === "call"
    ? first(element, member(value, key.name, Meaning.Field))
    : element;
}
