/** The made-up members through which the prelude's types answer Rust's operators. */
import { call, type Expr, Meaning, member, unwrap } from "../../model/expr.ts";

/** What a standard smart pointer or guard points at. */
export const POINTEE = "__pointee";

function resultOfMethod(receiver: Expr, name: string): Expr {
  return call(member(receiver, name, Meaning.Callable));
}

/** What a `for` loop takes from the value. */
export function elementOf(iterable: Expr): Expr {
  return resultOfMethod(iterable, "__item");
}

/** `value?` */
export function tried(value: Expr): Expr {
  return unwrap(value, "__try");
}

/** `value.await`, also through `Pin<Box<_>>`. */
export function awaited(value: Expr): Expr {
  return unwrap(unwrap(unwrap(value, POINTEE), POINTEE), "__await");
}
