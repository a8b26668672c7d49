/** The names with which a reference is written. */
import { calleeOf, type Expr } from "../model/expr.ts";

export function calledBy(target: Expr): Expr {
  return target.op === "call" || target.op === "new" ? calleeOf(target) : target;
}

/** The name that a call or decorator is written with. */
export function lastNameOf(target: Expr): string {
  const callee = calledBy(target);
  if (callee.op === "first") return (callee.args[0] as Expr).name;
  return callee.op === "name" || callee.op === "member" ? callee.name : "";
}

/** The name before the last one's dot. */
export function ownerNameOf(target: Expr): string {
  const callee = calledBy(target);
  const { of } = callee.op === "first" ? (callee.args[0] as Expr) : callee;
  return of ? lastNameOf(of) : "";
}
