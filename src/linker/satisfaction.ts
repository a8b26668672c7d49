/** Which types implement an interface without naming it. */
import { type Def, NO_SLOT } from "../model/facts.ts";
import { compositeInterfaceKey, methodKey } from "../model/lookup-keys.ts";
import { isPrelude } from "../model/paths.ts";
import { hitsOf, isSameType } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate } from "./evaluate.ts";
import { infer, mentionsParameter, substitute } from "./generics.ts";
import { methodSetOf } from "./hierarchy.ts";
import { type Bindings, boundTo, UNKNOWN, type Value } from "./values.ts";

/** The interfaces whose every method the type has. Interfaces with no methods are left out: all types fit them. */
export function structuralInterfacesOf(cx: Context, type: Def): readonly Def[] {
  return cx.tracker.remember(cx.structuralInterfaces, type, [], () => findStructuralInterfaces(cx, type));
}

function findStructuralInterfaces(cx: Context, type: Def): Def[] {
  const methods = methodSetOf(cx, type);
  if (methods.size === 0) return [];
  const { family } = cx.rules;
  const keys = [...methods.keys()].map((name) => methodKey(family, name, "interface"));
  const candidates = new Set([...keys, compositeInterfaceKey(family)].flatMap((key) => interfacesUnder(cx, key)));
  return [...candidates].filter((candidate) => satisfies(cx, type, methods, candidate));
}

function satisfies(cx: Context, type: Def, methods: ReadonlyMap<string, Def>, candidate: Def): boolean {
  // Most candidates fail by a method of their own, which spares looking up what they embed.
  const declared = cx.project.membersWhere(candidate, ({ kind }) => kind === "function");
  if (declared.some(({ name }) => !methods.has(name))) return false;
  const requirements = methodSetOf(cx, candidate);
  if (requirements.size === 0) return false;
  for (const name of requirements.keys()) if (!methods.has(name)) return false;
  // One choice of the interface's type arguments must suit all its methods.
  let choice: Bindings;
  for (const [name, required] of requirements) {
    const method = methods.get(name) as Def;
    const isGeneric = dependsOnOwner(cx, method) || dependsOnOwner(cx, required);
    const mayAgree = isGeneric
      ? method.parameters.length === required.parameters.length
      : method.parameterTypes === required.parameterTypes;
    if (!mayAgree || !isSelectable(cx, type, name)) return false;
    const [own, theirs] = [type, candidate].map((owner) => hitsOf(cx, owner, name)[0]?.ancestor.bindings);
    if (isGeneric && candidate.typeParameters.length === 0 && (bindsOutside(own) || bindsOutside(theirs))) return false;
    const given = typesIn(cx, method, own);
    const wanted = typesIn(cx, required, theirs);
    if (given.length !== wanted.length) return false;
    for (const [i, pattern] of wanted.entries()) {
      const actual = given[i] as Value;
      if (isGeneric) choice = infer(cx, pattern, actual, choice);
      if (differ(substitute(pattern, choice), actual, isGeneric)) return false;
    }
  }
  return true;
}

/** A promoted method is lost behind a nearer field, or beside a namesake that is embedded just as deep. */
function isSelectable(cx: Context, type: Def, name: string): boolean {
  const [nearest, ...others] = hitsOf(cx, type, name);
  if (!nearest?.defs.some((def) => def.kind === "function")) return false;
  const { distance, type: owner } = nearest.ancestor;
  // Interfaces may embed the same method twice.
  const clashes = (other: Def): boolean =>
    other !== owner && (other.kind !== "interface" || owner.kind !== "interface");
  return !others.some(({ ancestor }) => ancestor.distance === distance && clashes(ancestor.type));
}

/** Whether the signature changes with the type arguments of its owner, so that its spelling settles nothing. */
function dependsOnOwner(cx: Context, method: Def): boolean {
  const owner = cx.project.touch(method.container as Def);
  return owner.typeParameters.length > 0 && typesIn(cx, method, undefined).some((type) => mentionsParameter(type));
}

/** All outside types look alike, so `Table[ext.A]` would pass for `Table[ext.B]`. */
function bindsOutside(bindings: Bindings): boolean {
  return bindings !== undefined && (bindings.value.kind === "external" || bindsOutside(bindings.next));
}

/** The parameters' types, then the results'. */
function typesIn(cx: Context, method: Def, bindings: Bindings): Value[] {
  const result = declaredType(cx, method);
  const results = result.kind === "tuple" ? result.parts : result.kind === "nothing" ? [] : [result];
  const parameters = method.parameters.map(({ type }) => evaluate(cx, type));
  return [...parameters, ...results].map((type) => substitute(type, bindings));
}

/**
 * Types that are spelt alike can still be those of different packages. Where the spelling was not compared, standard
 * types must match as well. Types from outside the project cannot be told apart.
 */
function differ(a: Value, b: Value, inFull: boolean): boolean {
  const namedType = (value: Value): Def | undefined =>
    value.kind === "instance" && value.def.name !== "" && (inFull || !isPrelude(value.def.file.path))
      ? value.def
      : undefined;
  const [one, other] = [namedType(a), namedType(b)];
  if (!one || !other) return one !== other || (inFull && (a.kind === "function") !== (b.kind === "function"));
  if (!isSameType(one, other)) return true;
  const argument = (value: Value, parameter: Def): Value =>
    (value.kind === "instance" && boundTo(value.bindings, parameter)) || UNKNOWN;
  return one.typeParameters.some((parameter) => differ(argument(a, parameter), argument(b, parameter), inFull));
}

function interfacesUnder(cx: Context, key: number): readonly Def[] {
  return cx.tracker.remember(cx.interfacesByKey, key, [], () => {
    const interfaces = cx.project
      .published(key)
      .map((def) => (def.kind === "interface" ? def : (def.container as Def)));
    return interfaces.filter(
      (def) => cx.project.touch(def).kind === "interface" && def.slot !== NO_SLOT && !isPrelude(def.file.path),
    );
  });
}
