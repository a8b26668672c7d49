/** How well an argument suits a parameter, as a number up to 1. */
import type { Expr } from "../model/expr.ts";
import { type Def, EXTENSION_FUNCTIONS, Flag } from "../model/facts.ts";
import { isPrelude } from "../model/paths.ts";
import { ancestryOf, reachesOutside } from "./ancestry.ts";
import { parameterTypeFor, signaturesOf } from "./calls.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate } from "./evaluate.ts";
import { substitute, substituteBindings } from "./generics.ts";
import { concrete, tupleAsInstance } from "./members.ts";
import { parameterFor } from "./overloads.ts";
import { type Bindings, boundTo, type Callable, type Overload, type Typed, type Value } from "./values.ts";

/** Nothing is ruled out, since a conversion may exist that the index cannot see. */
export const Fit = { Exact: 1, Subtype: 0.9, Generic: 0.6, Unknown: 0.5, Possible: 0.3, Unlikely: 0.02 } as const;
const MAX_NESTING = 3;

export function fitOfArgument(
  cx: Context,
  arg: Expr,
  { def, bindings }: Overload,
  args: readonly Expr[],
  index: number,
): number {
  const declared = parameterFor(def, args, index)?.type;
  const given = arg.op === "keyword" ? (arg.of as Expr) : arg;
  if (declared?.op === "literal")
    return given.op === "literal" && declared.name === given.name ? Fit.Exact : Fit.Unlikely;
  if (arg.op === "unknown" || arg.op === "spread") return Fit.Unknown;
  const [value, wanted] = [evaluate(cx, given), substitute(parameterTypeFor(cx, def, args, index), bindings)];
  const isReceiver = index === 0 && def.space === EXTENSION_FUNCTIONS && !cx.rules.reifiedGenerics;
  return fitOfValue(cx, value, wanted, 0) * (isReceiver ? fitOfReceiver(cx, value, wanted) : 1);
}

/** Even where generics are erased, extensions may differ just in their receivers' type arguments. */
function fitOfReceiver(cx: Context, value: Value, wanted: Value): number {
  if (value.kind !== "instance" || wanted.kind !== "instance") return 1;
  const ancestor = ancestryOf(cx, value.def).ancestors.find(({ type }) => type === wanted.def);
  return ancestor
    ? fitOfTypeArguments(cx, substituteBindings(ancestor.bindings, value.bindings, value.bindings), wanted, 0)
    : 1;
}

function fitOfValue(cx: Context, given: Value, wanted: Value, depth: number): number {
  if (depth > MAX_NESTING) return Fit.Unknown;
  if (wanted.kind === "instance" && wanted.def.kind === "typeParameter") {
    const bound = concrete(cx, wanted);
    // A bound that is met is more specific than none.
    return bound.kind === "unknown"
      ? Fit.Generic
      : Math.min(Fit.Generic + 0.01, fitOfValue(cx, given, bound, depth + 1));
  }
  const value = given.kind === "tuple" && wanted.kind !== "tuple" ? tupleAsInstance(cx, given) : concrete(cx, given);
  if (value.kind === "unknown" || value.kind === "opaque" || value.kind === "nothing")
    return fitOfVague(cx, given, wanted);
  if (value.kind === "union" || value.kind === "intersection") {
    const fits = value.parts.map((part) => fitOfValue(cx, part, wanted, depth + 1));
    // The arms of a conditional must all fit.
    return value.kind === "union" && cx.rules.exactArity ? Math.min(...fits) : Math.max(Fit.Unlikely, ...fits);
  }
  switch (wanted.kind) {
    case "union":
    case "intersection":
      return Math.max(Fit.Unlikely, ...wanted.parts.map((part) => fitOfValue(cx, value, part, depth + 1)));
    case "function":
      return value.kind === "external"
        ? Fit.Possible
        : signaturesOf(cx, value, "call").length > 0
          ? Fit.Subtype
          : Fit.Unlikely;
    case "external":
      if (value.kind === "external") {
        if (!value.typeName || !wanted.typeName) return Fit.Generic;
        return value.typeName === wanted.typeName ? Fit.Exact : Fit.Possible - 0.01;
      }
      // A supertype from outside lies above all those in the project.
      if (value.kind === "instance" && extendsOutside(cx, value.def, wanted.typeName)) return Fit.Generic + 0.05;
      return value.kind !== "instance" || reachesOutside(cx, value.def) ? Fit.Possible : Fit.Possible / 2;
    case "instance":
      return fitToType(cx, value, wanted, depth);
    case "type":
    case "tuple":
      return value.kind === wanted.kind ? Fit.Subtype : value.kind === "external" ? Fit.Possible : Fit.Unlikely;
    case "nothing":
      return Fit.Unlikely;
    default:
      return Fit.Unknown;
  }
}

function extendsOutside(cx: Context, type: Def, typeName: string | undefined): boolean {
  const isIt = (base: Value): boolean => base.kind === "external" && base.typeName === typeName;
  return typeName !== undefined && ancestryOf(cx, type).otherBases.some(isIt);
}

/** An argument that says little of itself may still rule a parameter in or out. */
function fitOfVague(cx: Context, given: Value, wanted: Value): number {
  const { admits, rootType } = cx.rules;
  if (!admits) return Fit.Unknown;
  if (given.kind === "opaque" && wanted.kind === "external") return Fit.Unknown + 0.05;
  if (wanted.kind !== "instance" || !isPrelude(wanted.def.file.path)) return Fit.Unknown;
  const isRoot = wanted.def.name === rootType;
  if (given.kind === "nothing")
    return admits("null", wanted.def.name) ? Fit.Unknown - (isRoot ? 0.05 : 0) : Fit.Unlikely;
  // Whatever it is, it fits the root; a type parameter with no bound fits nothing else.
  return isRoot ? Fit.Generic - 0.01 : given.kind === "instance" ? Fit.Possible : Fit.Unknown;
}

/** A lambda must have the method's count of parameters, and a result if the method has one. */
function fitOfFunction(cx: Context, value: Callable, wanted: Typed, depth: number): number {
  const [signature] = signaturesOf(cx, wanted, "call");
  if (!signature) return Fit.Unlikely;
  const { def } = value.overloads[0] as Overload;
  if (!cx.rules.exactArity) return Fit.Subtype;
  const count = signature.def.parameters.length;
  const takesCount = ({ def: each }: Overload): boolean =>
    each.parameters.length === count ||
    each.parameters.some(({ kind }) => kind === "rest") ||
    (each.name !== "" && !each.has(Flag.Static) && each.parameters.length === count - 1);
  if (!value.overloads.some(takesCount)) return Fit.Unlikely;
  if (!def.type) return Fit.Subtype;
  const givesNothing = declaredType(cx, def).kind === "nothing";
  if (givesNothing !== (signature.def.type?.op === "nothing")) return Fit.Subtype - 0.1;
  if (givesNothing || !cx.rules.reifiedGenerics) return Fit.Subtype;
  const result = substitute(declaredType(cx, signature.def), signature.bindings);
  return Fit.Subtype - (1 - fitOfValue(cx, declaredType(cx, def), result, depth + 1)) / 10;
}

/** A factor that says how well the type arguments of a value, seen as the wanted type, agree with the wanted ones. */
function fitOfTypeArguments(cx: Context, given: Bindings, wanted: Typed, depth: number): number {
  return wanted.def.typeParameters.reduce((factor, parameter) => {
    const [actual, pattern] = [boundTo(given, parameter), boundTo(wanted.bindings, parameter)];
    const fit = actual && pattern ? fitOfValue(cx, actual, pattern, depth + 1) : Fit.Unknown;
    // The argument may be contravariant, so a mismatch counts heavily but rules nothing out.
    return factor * (fit < Fit.Possible / 2 ? 0.5 : 0.9 + fit / 10);
  }, 1);
}

function fitOfArray(cx: Context, value: Typed, wanted: Typed, depth: number): number {
  const [given, element] = [value.bindings?.value, wanted.bindings?.value];
  const fit = given && element ? fitOfValue(cx, given, element, depth + 1) : Fit.Unknown;
  return fit < Fit.Possible / 2 ? fit : Fit.Subtype + fit / 10;
}

function fitToType(cx: Context, value: Value, wanted: Typed, depth: number): number {
  const { rules } = cx;
  const isStandard = isPrelude(wanted.def.file.path);
  if (value.kind === "instance" && value.def === wanted.def)
    return isStandard && wanted.def.name === rules.arrayType
      ? fitOfArray(cx, value, wanted, depth)
      : rules.reifiedGenerics
        ? fitOfTypeArguments(cx, value.bindings, wanted, depth)
        : Fit.Exact;
  if (isStandard && wanted.def.name === rules.rootType) return Fit.Possible + 0.05;
  if (value.kind === "external" && isStandard && rules.admits?.("external", wanted.def.name) === false)
    return Fit.Unlikely;
  if (value.kind === "external") return isStandard ? Fit.Possible : Fit.Unlikely * 2;
  if (value.kind === "function") return fitOfFunction(cx, value, wanted, depth);
  if (value.kind !== "instance") return Fit.Unlikely;

  const ancestor = ancestryOf(cx, value.def).ancestors.find(
    ({ type, part }) => type === wanted.def || part === wanted.def,
  );
  if (ancestor) {
    const given = substituteBindings(ancestor.bindings, value.bindings, value.bindings);
    return (
      Math.max(Fit.Generic, Fit.Subtype - ancestor.distance / 100) *
      (rules.reifiedGenerics ? fitOfTypeArguments(cx, given, wanted, depth) : 1)
    );
  }
  if (isPrelude(value.def.file.path)) {
    return Math.max(Fit.Unlikely, (isStandard && rules.conversion?.(value.def.name, wanted.def.name)) || 0);
  }
  // Where overloads are tried in order, types are structural: another shape may still fit an interface.
  const isShape = wanted.def.kind === "object" || wanted.def.kind === "interface";
  return rules.overloads === "first" && isShape && !isStandard ? Fit.Possible : Fit.Unlikely;
}
