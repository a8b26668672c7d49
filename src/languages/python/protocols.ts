/** What Python's syntax does with a value, written as uses of its special methods. */
import { call, type Expr, member, unwrap } from "../../model/expr.ts";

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
