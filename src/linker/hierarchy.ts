/** Which methods override which, and which types implement an interface without naming it. */
import { type Def, Flag, NO_SLOT } from "../model/facts.ts";
import { compositeInterfaceKey, methodKey } from "../model/lookup-keys.ts";
import { isPrelude } from "../model/paths.ts";
import { ancestryOf, hitsOf, isSameType, ownerOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate } from "./evaluate.ts";
import { optionsOf, type Value } from "./values.ts";

/** The methods that a type has, inherited ones too, each name once. */
export function methodSetOf(cx: Context, type: Def): ReadonlyMap<string, Def> {
  return cx.tracker.remember(cx.methodSets, type, new Map(), () => {
    const methods = new Map<string, Def>();
    for (const { part } of ancestryOf(cx, type).ancestors) {
      for (const def of cx.project.membersWhere(part, ({ kind }) => kind === "function")) {
        if (!methods.has(def.name)) methods.set(def.name, def);
      }
    }
    return methods;
  });
}

export function abstractMethodsOf(cx: Context, type: Def): Def[] {
  return [...methodSetOf(cx, type).values()].filter((def) => def.has(Flag.Declaration) && !def.has(Flag.Static));
}

/** The nearest method, along each base, that this one overrides. */
export function overriddenBy(cx: Context, method: Def): Def[] {
  const part = method.container && cx.project.touch(method.container);
  if (!part || part.kind === "module" || method.has(Flag.Unlisted | Flag.Constructor)) return [];
  const implementsTrait = part.kind === "extension" && part.bases.length > 0;
  if (method.has(Flag.Static) && cx.rules.overloads === "best" && !implementsTrait) return [];
  const subtype = implementsTrait ? part : ownerOf(cx, method);
  const found = new Set<Def>();
  for (const base of (subtype?.bases ?? []).flatMap((expr) => optionsOf(evaluate(cx, expr)))) {
    if (base.kind !== "instance" || (cx.rules.explicitVirtual && !hasVirtual(cx, base.def, method.name))) continue;
    const overridden = counterpartIn(cx, base.def, method);
    // Where interfaces are structural, a base is an embedded field, whose methods are hidden and not overridden.
    if (overridden && !(cx.rules.structuralInterfaces && overridden.container?.kind !== "interface"))
      found.add(overridden);
  }
  found.delete(method);
  return [...found];
}

function hasVirtual(cx: Context, type: Def, name: string): boolean {
  return hitsOf(cx, type, name).some(({ defs }) => defs.some((def) => def.has(Flag.Virtual)));
}

/** The type's method, its own or inherited, that has the name and the parameters of `method`. */
export function counterpartIn(cx: Context, type: Def, method: Def): Def | undefined {
  for (const { defs } of hitsOf(cx, type, method.name)) {
    const methods = defs.filter((def) => def.kind === "function" && def.slot !== NO_SLOT);
    const twin = methods.find((def) => def.parameterTypes === method.parameterTypes);
    const match = twin ?? methods.find((def) => cx.rules.overloads !== "best" || mayOverride(cx, method, def));
    if (match) return match;
  }
  return undefined;
}

/** Parameter types that are spelled differently still agree if they are the same type, or one is generic. */
function mayOverride(cx: Context, method: Def, base: Def): boolean {
  if (method.parameters.length !== base.parameters.length) return false;
  return base.parameters.every((parameter, i) => {
    const wanted = evaluate(cx, parameter.type);
    const given = evaluate(cx, method.parameters[i]?.type ?? parameter.type);
    if (wanted.kind !== "instance" || given.kind !== "instance")
      return wanted.kind === given.kind || isGeneric(wanted) || isGeneric(given);
    return wanted.def === given.def || isGeneric(wanted) || isGeneric(given);
  });
}

function isGeneric(value: Value): boolean {
  return value.kind === "instance" && value.def.kind === "typeParameter";
}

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
  return [...candidates].filter((candidate) => {
    for (const [name, required] of methodSetOf(cx, candidate)) {
      if (methods.get(name)?.parameterTypes !== required.parameterTypes) return false;
    }
    return [...methodSetOf(cx, candidate).values()].every(
      (required) =>
        isSelectable(cx, type, required.name) && !typesDiffer(cx, methods.get(required.name) as Def, required),
    );
  });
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

/** Signatures that are spelt alike can still name the types of different packages. */
function typesDiffer(cx: Context, a: Def, b: Def): boolean {
  const typesOf = (def: Def): Value[] => {
    const result = declaredType(cx, def);
    const results = result.kind === "tuple" ? result.parts : [result];
    return [...def.parameters.map(({ type }) => evaluate(cx, type)), ...results];
  };
  const declaredHere = (value: Value | undefined): Def | undefined =>
    value?.kind === "instance" && value.def.space !== undefined && !isPrelude(value.def.file.path)
      ? value.def
      : undefined;
  const others = typesOf(b);
  return typesOf(a).some((value, i) => {
    const [one, other] = [declaredHere(value), declaredHere(others[i])];
    return one && other ? !isSameType(one, other) : one !== other;
  });
}

function interfacesUnder(cx: Context, key: number): readonly Def[] {
  return cx.tracker.remember(cx.interfacesByKey, key, [], () => {
    const interfaces = cx.project
      .published(key)
      .map((def) => (def.kind === "interface" ? def : (def.container as Def)));
    return interfaces.filter((def) => {
      if (cx.project.touch(def).kind !== "interface" || def.slot === NO_SLOT || isPrelude(def.file.path)) return false;
      return methodSetOf(cx, def).size > 0;
    });
  });
}
