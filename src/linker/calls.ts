/** What a call runs, what it returns, and what it expects of its arguments. */
import { calleeOf, type Expr, Meaning } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import { ancestryOf, constructorsOf, reachesOutside } from "./ancestry.ts";
import { chooseCandidate, isRead, readResult } from "./candidates.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate, outsideValue } from "./evaluate.ts";
import { lookUpExtension } from "./extension-functions.ts";
import { infer, instantiate, mentionsParameter, substitute, substituteBindings } from "./generics.ts";
import { abstractMethodsOf } from "./hierarchy.ts";
import { concrete, memberOf } from "./members.ts";
import { acceptsCount, chooseOverload, parameterFor } from "./overloads.ts";
import { lookUpByArguments } from "./scopes.ts";
import { withTarget } from "./target-types.ts";
import {
  type Bindings,
  bind,
  boundTo,
  type Callable,
  callable,
  EXTERNAL,
  instanceOf,
  isKnown,
  mapOptions,
  OPAQUE,
  type Overload,
  optionsOf,
  type Super,
  type Typed,
  typeOf,
  UNKNOWN,
  unionOf,
  type Value,
} from "./values.ts";

type Use = "call" | "new";

/** The functions that may run when a value is called or constructed. */
export function signaturesOf(cx: Context, value: Value, use: Use): readonly Overload[] {
  const callee = concrete(cx, value);
  switch (callee.kind) {
    case "function":
      return callee.overloads;
    case "type":
      return constructorsOf(cx, callee.def).map(({ def, bindings }) => ({
        def,
        bindings: substituteBindings(bindings, callee.bindings, callee.bindings),
      }));
    case "super":
      return signaturesOf(cx, firstBase(cx, callee), "new");
    case "instance":
      return signaturesOfInstance(cx, callee, use);
    case "union":
    case "intersection":
      for (const part of callee.parts) {
        // A bound that mentions its own parameter must not lead back here.
        const found = part.kind === "instance" && part.def.kind === "typeParameter" ? [] : signaturesOf(cx, part, use);
        if (found.length > 0) return found;
      }
      return [];
    default:
      return [];
  }
}

function signaturesOfInstance(cx: Context, callee: Typed, use: Use): readonly Overload[] {
  let name = use === "new" ? cx.rules.constructMember : cx.rules.callMember;
  if (cx.rules.functionalInterfaces && callee.def.kind === "interface") {
    const required = abstractMethodsOf(cx, callee.def);
    if (required.length === 1) name = (required[0] as Def).name;
  }
  const method = name === undefined ? undefined : memberOf(cx, callee, name, Meaning.Any, "declared");
  if (method?.kind === "function") return method.overloads;
  for (const base of ancestryOf(cx, callee.def).otherBases) {
    const actual = substitute(base, callee.bindings);
    if (actual.kind === "function") return actual.overloads;
  }
  return [];
}

/** The class whose constructor `super(...)` runs. */
export function firstBase(cx: Context, { self }: Super): Value {
  const base = ancestryOf(cx, self.def).ancestors.find(
    ({ distance, type }) => distance > 0 && type.kind !== "interface",
  );
  return base ? typeOf(base.type, base.bindings) : EXTERNAL;
}

/** The arguments that meet the callee's parameters. */
export function argumentsFor(callee: Value, args: readonly Expr[]): readonly Expr[] {
  if (callee.kind !== "function") return args;
  if (callee.receiver) return [callee.receiver, ...args];
  return callee.takesReceiver ? args.slice(1) : args;
}

export function callResult(cx: Context, call: Expr): Value {
  const calleeExpr = call.of as Expr;
  const chosen = chooseCandidate(cx, call)?.value;
  const value = chosen ?? lookUpByArguments(cx, call) ?? lookUpExtension(cx, call) ?? evaluate(cx, calleeExpr);
  if (isRead(call)) return readResult(cx, value);
  if (cx.rules.callsConvert && value.kind === "type") return instantiate(cx, value, []);
  return mapOptions(concrete(cx, value), (option) => {
    const callee = concrete(cx, option);
    switch (callee.kind) {
      case "type":
        return constructed(cx, callee, call.args);
      case "function":
        return call.op === "new"
          ? constructedByFunction(cx, callee, call.args)
          : resultOf(cx, callee, call.args, calleeExpr);
      case "external":
        if (call.op === "new") return outsideValue(cx, calleeExpr);
        // By the convention of most languages, a capital marks a class, whose instances are outside code too.
        return /^\p{Lu}/u.test(calleeExpr.op === "oneOf" ? calleeOf(call).name : calleeExpr.name) ? EXTERNAL : OPAQUE;
      case "opaque":
        return OPAQUE;
      default: {
        const overloads = signaturesOf(cx, callee, call.op as Use);
        if (overloads.length > 0) return resultOf(cx, callable(overloads), call.args);
        if (callee.kind !== "instance" || !reachesOutside(cx, callee.def)) return UNKNOWN;
        return call.op === "new" ? EXTERNAL : OPAQUE;
      }
    }
  });
}

function constructedByFunction(cx: Context, callee: Callable, args: readonly Expr[]): Value {
  const { def } = callee.overloads[0] as Overload;
  const isSignature = def.has(Flag.Declaration) || def.name === "";
  return isSignature ? resultOf(cx, callee, args) : instanceOf(def);
}

function constructed(cx: Context, type: Typed, args: readonly Expr[]): Value {
  const open = type.def.typeParameters.filter((parameter) => !boundTo(type.bindings, parameter));
  const chosen =
    open.length > 0 && args.length > 0 ? chooseOverload(cx, signaturesOf(cx, type, "new"), args) : undefined;
  let { bindings } = type;
  if (chosen) {
    let inferred: Bindings;
    for (const [i, arg] of args.entries()) {
      const pattern = substitute(parameterTypeFor(cx, chosen.def, args, i), chosen.bindings);
      if (mentionsParameter(pattern)) inferred = infer(cx, pattern, evaluate(cx, arg), inferred);
    }
    for (const parameter of open) {
      const value = boundTo(inferred, parameter);
      if (value) bindings = bind(parameter, value, bindings);
    }
  }
  return instantiate(cx, typeOf(type.def, bindings, type.selfOf), []);
}

export function resultOf(cx: Context, callee: Callable, allArgs: readonly Expr[], written?: Expr): Value {
  const args = argumentsFor(callee, allArgs);
  const chosen = chooseOverload(cx, callee.overloads, args);
  if (!chosen) return UNKNOWN;
  // With other labels, it is some function that the index does not have.
  if (chosen.def.has(Flag.Labelled) && !acceptsCount(chosen.def, args)) return OPAQUE;
  const result = declaredType(cx, chosen.def);
  const [receiver] = callee.takesReceiver && mentionsParameter(result) ? allArgs : [];
  const value = withInferred(cx, result, receiver ? withReceiver(cx, chosen, evaluate(cx, receiver)) : chosen, args);
  return written ? withTarget(cx, value, written, chosen.def) : value;
}

/** In `Type.method(value)`, the first argument says what the type's parameters are. */
export function withReceiver(cx: Context, { def, bindings }: Overload, receiver: Value): Overload {
  const method = memberOf(cx, receiver, def.name, Meaning.Callable, "declared");
  return (
    (method?.kind === "function" && method.overloads.find((overload) => overload.def === def)) || { def, bindings }
  );
}

/** Substitutes into `type`, a part of the callee's signature, all that its receiver and arguments tell. */
function withInferred(cx: Context, type: Value, { def, bindings }: Overload, args: readonly Expr[]): Value {
  let inferred = bindings;
  if (mentionsParameter(type)) {
    for (const [i, arg] of args.entries()) {
      if (arg.op === "unknown") continue;
      const pattern = parameterTypeFor(cx, def, args, i);
      if (mentionsParameter(pattern)) inferred = infer(cx, pattern, evaluate(cx, arg), inferred);
    }
  }
  return substitute(type, inferred);
}

export function parameterTypeFor(cx: Context, def: Def, args: readonly Expr[], index: number): Value {
  const parameter = parameterFor(def, args, index);
  return parameter ? evaluate(cx, parameter.type) : UNKNOWN;
}

export function expectedArgument(cx: Context, expr: Expr): Value {
  const called = chooseCandidate(cx, expr)?.value ?? lookUpExtension(cx, expr) ?? evaluate(cx, expr.of as Expr);
  return mapOptions(concrete(cx, called), (callee) => {
    if (callee.kind === "external" || callee.kind === "opaque") return OPAQUE;
    const args = argumentsFor(callee, expr.args);
    const index = expr.index - (expr.args.length - args.length);
    const byCall = signaturesOf(cx, callee, "call");
    const overloads = byCall.length > 0 ? byCall : signaturesOf(cx, callee, "new");
    // `.make()` belongs to whichever overload's parameter has such a member.
    if (cx.rules.argumentLabels && overloads.length > 1 && isUnread(args[index])) {
      const fitting = overloads.filter(({ def }) => acceptsCount(def, args));
      const types = fitting.map((each) => withInferred(cx, parameterTypeFor(cx, each.def, args, index), each, args));
      return types.length > 0 ? unionOf(types.map((type) => concrete(cx, type))) : OPAQUE;
    }
    // Only callbacks and object literals ask, so an overload that takes a function there is the likely one.
    const takesCallback = ({ def }: Overload): boolean =>
      signaturesOf(cx, parameterTypeFor(cx, def, args, index), "call").length > 0;
    const isCallback = !cx.rules.exactArity || args[index]?.op === "definition";
    const likely = overloads.length > 1 && isCallback ? overloads.filter(takesCallback) : overloads;
    const chosen = chooseOverload(cx, likely.length > 0 ? likely : overloads, args);
    if (!chosen || index < 0) return UNKNOWN;
    if (chosen.def.has(Flag.Labelled) && !acceptsCount(chosen.def, args)) return OPAQUE;
    const type = parameterTypeFor(cx, chosen.def, args, index);
    const isOwnParameter =
      type.kind === "instance" && type.def.kind === "typeParameter" && !boundTo(chosen.bindings, type.def);
    const value = withInferred(cx, isOwnParameter ? concrete(cx, type) : type, chosen, args);
    return withTarget(cx, value, expr.of as Expr, callee.kind === "type" ? callee.def : chosen.def);
  });
}

function isUnread(arg: Expr | undefined): boolean {
  return (arg?.op === "keyword" ? arg.of : arg)?.op === "unknown";
}

export function parameterType(cx: Context, value: Value, index: number): Value {
  const types = optionsOf(concrete(cx, value)).map((option) => {
    if (option.kind === "external" || option.kind === "opaque") return OPAQUE;
    for (const { def, bindings } of signaturesOf(cx, option, "call")) {
      const parameter = parameterFor(def, [], index);
      if (parameter) return substitute(evaluate(cx, parameter.type), bindings);
    }
    return UNKNOWN;
  });
  return unionOf(types);
}

export function guardedType(cx: Context, callee: Value): Value {
  for (const { def, bindings } of signaturesOf(cx, callee, "call")) {
    const proven = def.implied ? substitute(evaluate(cx, def.implied), bindings) : UNKNOWN;
    if (isKnown(concrete(cx, proven))) return proven;
  }
  return UNKNOWN;
}
