/** Type parameters: binding them, inferring them from values, and substituting them. */
import { type Def, Flag } from "../model/facts.ts";
import { ancestryOf } from "./ancestry.ts";
import { signaturesOf } from "./calls.ts";
import type { Context } from "./context.ts";
import { classOf, declaredType, evaluate } from "./evaluate.ts";
import { concrete, tupleAsInstance } from "./members.ts";
import { wholeExportOf } from "./modules.ts";
import {
  type Bindings,
  bind,
  boundTo,
  callable,
  instanceOf,
  isKnown,
  isTyped,
  mapOptions,
  OPAQUE,
  type Overload,
  type Typed,
  typeOf,
  UNKNOWN,
  unionOf,
  type Value,
} from "./values.ts";

/** Types can nest without end, as in `Box<Box<…>>`; what lies deeper is left as it is. */
const MAX_NESTING = 5;

/** A value of the type. */
export function instantiate(cx: Context, type: Value, typeArguments: readonly (Value | undefined)[]): Value {
  switch (type.kind) {
    case "union":
      return mapOptions(type, (option) => instantiate(cx, option, typeArguments));
    case "module": {
      const whole = wholeExportOf(cx, type);
      return whole && whole.kind !== "module" ? instantiate(cx, whole, typeArguments) : type;
    }
    case "function": {
      // A function with prototype members, used as a type, is a constructor.
      const { def } = type.overloads[0] as Overload;
      return cx.project.membersWhere(def, (member) => !member.has(Flag.Static)).length > 0 ? instanceOf(def) : type;
    }
    case "type": {
      const bindings = bindParameters(cx, type.def, typeArguments, type.bindings);
      if (type.def.kind === "typeAlias") return substitute(declaredType(cx, type.def), bindings);
      return instanceOf(type.def, bindings, type.selfOf);
    }
    default:
      return type;
  }
}

function bindParameters(
  cx: Context,
  owner: Def,
  typeArguments: readonly (Value | undefined)[],
  outer: Bindings,
): Bindings {
  let bindings = outer;
  for (const [i, parameter] of owner.typeParameters.entries()) {
    const given = typeArguments[i];
    if (given) bindings = bind(parameter, given, bindings);
    else if (cx.project.touch(parameter).implied && !boundTo(bindings, parameter)) {
      bindings = withDefault(cx, parameter, bindings);
    }
  }
  return bindings;
}

function withDefault(cx: Context, parameter: Def, bindings: Bindings): Bindings {
  const value = parameter.implied ? substitute(evaluate(cx, parameter.implied), bindings) : UNKNOWN;
  return isKnown(value) ? bind(parameter, value, bindings) : bindings;
}

export function specialize(cx: Context, value: Value, typeArguments: readonly Value[]): Value {
  const withArguments = (def: Def, outer: Bindings): Bindings =>
    def.typeParameters.reduce((bindings, parameter, i) => {
      const given = typeArguments[i];
      return given && given !== UNKNOWN ? bind(parameter, given, bindings) : bindings;
    }, outer);
  if (value.kind === "type") return typeOf(value.def, withArguments(value.def, value.bindings), value.selfOf);
  if (value.kind !== "function") return value;
  const matching = value.overloads.filter(({ def }) => def.typeParameters.length === typeArguments.length);
  const candidates = cx.rules.reifiedGenerics && matching.length > 0 ? matching : value.overloads;
  const overloads = candidates.map(({ def, bindings }) => ({ def, bindings: withArguments(def, bindings) }));
  return callable(overloads, value.takesReceiver);
}

export function substitute(value: Value, bindings: Bindings, depth = 0): Value {
  if (!bindings || depth > MAX_NESTING) return value;
  switch (value.kind) {
    case "instance":
    case "type": {
      const key = value.selfOf ?? (value.def.kind === "typeParameter" ? value.def : undefined);
      const bound = key && boundTo(bindings, key);
      if (bound) return value.kind === "type" ? classOf(bound) : bound;
      const inner = substituteBindings(value.bindings, bindings, captured(value.def, bindings), depth);
      return inner === value.bindings
        ? value
        : { kind: value.kind, def: value.def, bindings: inner, selfOf: value.selfOf };
    }
    case "function":
      return callable(
        value.overloads.map(({ def, bindings: own }) => ({
          def,
          bindings: substituteBindings(own, bindings, captured(def, bindings), depth),
        })),
        value.takesReceiver,
      );
    case "union":
      return unionOf(value.parts.map((part) => substitute(part, bindings, depth + 1)));
    case "intersection":
    case "tuple":
      return { kind: value.kind, parts: value.parts.map((part) => substitute(part, bindings, depth + 1)) };
    default:
      return value;
  }
}

/** `own` with `outer` substituted into its values, followed by `rest`. */
export function substituteBindings(own: Bindings, outer: Bindings, rest: Bindings, depth = 0): Bindings {
  if (!own) return rest;
  if (!outer) return own;
  const value = substitute(own.value, outer, depth + 1);
  const next = substituteBindings(own.next, outer, without(rest, own.key), depth);
  return value === own.value && next === own.next ? own : bind(own.key, value, next);
}

function without(bindings: Bindings, key: Def): Bindings {
  if (!bindings || !boundTo(bindings, key)) return bindings;
  const next = without(bindings.next, key);
  return bindings.key === key ? next : bind(bindings.key, bindings.value, next);
}

/** The bindings that a lambda, function type, object or local class can mention, because it lies inside their owner. */
function captured(def: Def, bindings: Bindings): Bindings {
  if (!def.has(Flag.Unlisted) || def.kind === "typeParameter") return undefined;
  let kept: Bindings;
  for (let entry = bindings; entry; entry = entry.next) {
    const owner = entry.key.kind === "typeParameter" ? entry.key.container : entry.key;
    if (!boundTo(kept, entry.key) && (owner?.kind === "module" || isInside(def, owner)))
      kept = bind(entry.key, entry.value, kept);
  }
  return kept;
}

function isInside(def: Def, owner: Def | undefined): boolean {
  for (let outer = def.container; outer; outer = outer.container) if (outer === owner) return true;
  return false;
}

/** Whether inference could sharpen the value. */
export function mentionsParameter(value: Value, depth = 0): boolean {
  if (depth > MAX_NESTING) return false;
  if (value.kind === "function") return value.overloads.some(({ def }) => def.has(Flag.Unlisted));
  if ("parts" in value) return value.parts.some((part) => mentionsParameter(part, depth + 1));
  if (!isTyped(value)) return false;
  if (value.def.kind === "typeParameter" || value.def.kind === "object") return true;
  for (let entry = value.bindings; entry; entry = entry.next)
    if (mentionsParameter(entry.value, depth + 1)) return true;
  return false;
}

/** Adds what the type parameters in `pattern` must be for it to describe `actual`. Earlier bindings win. */
export function infer(cx: Context, pattern: Value, actual: Value, known: Bindings, depth = 0): Bindings {
  if (depth > MAX_NESTING || actual.kind === "unknown" || actual.kind === "nothing") return known;
  if (isTyped(pattern) && pattern.def.kind === "typeParameter") {
    if (boundTo(known, pattern.def)) return known;
    const value = pattern.kind === "type" ? instantiate(cx, actual, []) : actual;
    // The bound may tie further parameters, as in `F: Fn() -> T`.
    return infer(cx, declaredType(cx, pattern.def), value, bind(pattern.def, value, known), depth + 1);
  }
  if (!mentionsParameter(pattern)) return known;
  const inferAll = (patterns: readonly Value[], actualAt: (i: number) => Value | undefined): Bindings =>
    patterns.reduce((bindings, part, i) => infer(cx, part, actualAt(i) ?? UNKNOWN, bindings, depth + 1), known);

  if (pattern.kind === "union" || pattern.kind === "intersection") {
    // In `T | Promise<T>`, the bare parameter only takes what no other option explains.
    const isBare = (part: Value): boolean => isTyped(part) && part.def.kind === "typeParameter";
    const shaped = inferAll(
      pattern.parts.filter((part) => !isBare(part)),
      () => actual,
    );
    return shaped !== known ? shaped : inferAll(pattern.parts.filter(isBare), () => actual);
  }
  if (actual.kind === "union" || actual.kind === "intersection") {
    return actual.parts.reduce((bindings, part) => infer(cx, pattern, part, bindings, depth + 1), known);
  }
  if (actual.kind === "external" || actual.kind === "opaque") return inferFromOutside(pattern, known, depth);
  if (pattern.kind === "tuple")
    return actual.kind === "tuple" ? inferAll(pattern.parts, (i) => actual.parts[i]) : known;
  const value = actual.kind === "tuple" ? tupleAsInstance(cx, actual) : concrete(cx, actual);
  if (pattern.kind === "instance" && value.kind === "instance")
    return inferThroughBases(cx, pattern, value, known, depth);
  return inferFromResult(cx, pattern, value, known, depth);
}

/** The elements of an outside collection are as little known as it is, and must not be guessed at. */
function inferFromOutside(pattern: Value, known: Bindings, depth: number): Bindings {
  if (pattern.kind !== "instance" || depth > MAX_NESTING) return known;
  if (pattern.def.kind === "typeParameter")
    return boundTo(known, pattern.def) ? known : bind(pattern.def, OPAQUE, known);
  let bindings = known;
  for (let entry = pattern.bindings; entry; entry = entry.next)
    bindings = inferFromOutside(entry.value, bindings, depth + 1);
  return bindings;
}

function inferThroughBases(cx: Context, pattern: Typed, actual: Typed, known: Bindings, depth: number): Bindings {
  const ancestor =
    pattern.def === actual.def
      ? undefined
      : ancestryOf(cx, actual.def).ancestors.find(({ part }) => part === pattern.def);
  if (!ancestor && pattern.def !== actual.def) return inferFromResult(cx, pattern, actual, known, depth);
  const actualBindings = substituteBindings(ancestor?.bindings, actual.bindings, actual.bindings);
  let bindings = known;
  for (let entry = pattern.bindings; entry; entry = entry.next) {
    const argument = boundTo(actualBindings, entry.key);
    if (argument) bindings = infer(cx, entry.value, argument, bindings, depth + 1);
  }
  return bindings;
}

/** A callback binds the parameters in its expected result. */
function inferFromResult(cx: Context, pattern: Value, actual: Value, known: Bindings, depth: number): Bindings {
  const wanted = signaturesOf(cx, pattern, "call")[0] ?? signaturesOf(cx, pattern, "new")[0];
  if (!wanted) return known;
  const resultPattern = substitute(declaredType(cx, wanted.def), wanted.bindings);
  if (!mentionsParameter(resultPattern)) return known;
  if (actual.kind === "type") return infer(cx, resultPattern, instantiate(cx, actual, []), known, depth + 1);
  const [given] = signaturesOf(cx, actual, "call");
  return given
    ? infer(cx, resultPattern, substitute(declaredType(cx, given.def), given.bindings), known, depth + 1)
    : known;
}
