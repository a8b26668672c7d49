/** What the type that is expected of an expression says about it. */
import { type Expr, parameter } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import { parameterTypeFor, signaturesOf, withReceiver } from "./calls.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate } from "./evaluate.ts";
import { infer, mentionsParameter, substitute } from "./generics.ts";
import { acceptsCount, chooseOverload } from "./overloads.ts";
import { type Bindings, bind, callable, instanceOf, isKnown, type Value } from "./values.ts";

/** Binds the type parameters of `owner`, a function or a class, that are still open in a part of its signature. */
export function withTarget(cx: Context, value: Value, callee: Expr, owner: Def): Value {
  if (callee.op !== "returning" || owner.typeParameters.length === 0 || !mentionsParameter(value)) return value;
  let own: Bindings;
  for (const each of owner.typeParameters) own = bind(each, instanceOf(each), own);
  const result = owner.isType ? instanceOf(owner, own) : declaredType(cx, owner);
  let found: Bindings;
  for (let entry = infer(cx, result, evaluate(cx, callee.args[0] as Expr), undefined); entry; entry = entry.next) {
    if (entry.key.container === owner && isKnown(entry.value)) found = bind(entry.key, entry.value, found);
  }
  return substitute(value, found);
}

/** Through its class, an instance method takes its receiver as the first argument. */
export function referencedMethod(cx: Context, { of, args: [type] }: Expr): Value {
  const [method, target] = [of as Expr, type as Expr];
  const value = evaluate(cx, method);
  if (value.kind !== "function") return value;
  const [only] = value.overloads.length === 1 ? value.overloads : [];
  if (only && !mentionsParameter(declaredType(cx, only.def))) return value;
  const [signature] = signaturesOf(cx, evaluate(cx, target), "call");
  if (!signature) return value;
  const args = signature.def.parameters.map((_, i) => parameter(target, i));
  const isUnbound = method.of !== undefined && evaluate(cx, method.of).kind === "type";
  for (const takesReceiver of isUnbound && args.length > 0 ? [true, false] : [false]) {
    const given = takesReceiver ? args.slice(1) : args;
    const fitting = value.overloads.filter(
      ({ def }) => acceptsCount(def, given) && (!isUnbound || def.has(Flag.Static) !== takesReceiver),
    );
    const chosen = chooseOverload(cx, fitting, given);
    if (!chosen) continue;
    // In `map(Optional::get)`, what is passed says what the result is.
    let { bindings } = takesReceiver ? withReceiver(cx, chosen, evaluate(cx, args[0] as Expr)) : chosen;
    for (const [i, arg] of given.entries())
      bindings = infer(cx, parameterTypeFor(cx, chosen.def, given, i), evaluate(cx, arg), bindings);
    return callable([{ def: chosen.def, bindings }]);
  }
  return value;
}
