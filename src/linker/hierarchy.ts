/** Which methods a type has, and which override which. */
import { type Def, Flag, NO_SLOT } from "../model/facts.ts";
import { ancestryOf, hitsOf, otherDeclarations, ownerOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import { substitute, substituteBindings } from "./generics.ts";
import { haveSameLabels } from "./labels.ts";
import { implementsTrait } from "./traits.ts";
import { type Bindings, optionsOf, type Value } from "./values.ts";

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
  if (cx.rules.argumentLabels) return fulfilledBy(cx, method);
  const part = method.container && cx.project.touch(method.container);
  if (!part || part.kind === "module" || method.has(Flag.Unlisted | Flag.Constructor | Flag.Private)) return [];
  const isForTrait = implementsTrait(part);
  if (cx.rules.traits && !isForTrait) return [];
  if (method.has(Flag.Static) && cx.rules.overloads === "best" && !isForTrait) return [];
  const subtype = isForTrait ? part : ownerOf(cx, method);
  const found = new Set<Def>();
  const otherParts = subtype?.has(Flag.Partial) ? otherDeclarations(cx, subtype) : [];
  const bases = [...(subtype?.bases ?? []), ...otherParts.flatMap((other) => other.bases)];
  for (const base of bases.flatMap((expr) => (expr.op === "keyword" ? [] : optionsOf(evaluate(cx, expr))))) {
    if (base.kind !== "instance" || (cx.rules.explicitVirtual && !hasVirtual(cx, base.def, method.name))) continue;
    const overridden = counterpartIn(cx, base.def, method, base.bindings);
    // Where interfaces are structural, a base is an embedded field, whose methods are hidden and not overridden.
    if (overridden && !(cx.rules.structuralInterfaces && overridden.container?.kind !== "interface"))
      found.add(overridden);
  }
  found.delete(method);
  return [...found];
}

/** Bases may come from any extension, statics and initialisers count, and a default fulfils its own protocol. */
function fulfilledBy(cx: Context, method: Def): Def[] {
  const owner = method.has(Flag.Unlisted | Flag.Private) ? undefined : ownerOf(cx, method);
  if (!owner?.isType) return [];
  const found = new Set<Def>();
  for (const { part, distance, bindings } of ancestryOf(cx, owner).ancestors) {
    const isDefault = part === owner && owner.kind === "interface" && method.container !== owner;
    if (!isDefault && (distance !== 1 || part.kind === "extension")) continue;
    const fulfilled = counterpartIn(cx, part, method, bindings);
    if (!fulfilled || fulfilled.has(Flag.Static) !== method.has(Flag.Static)) continue;
    // What only an extension declares is hidden, never overridden.
    const holder = fulfilled.container?.kind;
    if (holder === "interface" || (holder === "class" && !method.has(Flag.Constructor))) found.add(fulfilled);
  }
  return [...found];
}

function hasVirtual(cx: Context, type: Def, name: string): boolean {
  return hitsOf(cx, type, name).some(({ defs }) => defs.some((def) => def.has(Flag.Virtual)));
}

/** The type's method, its own or inherited, that has the name and the parameters of `method`. */
export function counterpartIn(cx: Context, type: Def, method: Def, typeArguments?: Bindings): Def | undefined {
  for (const { defs, ancestor } of hitsOf(cx, type, method.name)) {
    const bindings = substituteBindings(ancestor.bindings, typeArguments, typeArguments);
    const onSide = defs.filter((def) => !cx.rules.classObjects || def.has(Flag.Static) === method.has(Flag.Static));
    const methods = onSide.filter((def) => def.kind === "function" && def.slot !== NO_SLOT && !def.has(Flag.Private));
    const twin = cx.rules.traits ? undefined : methods.find((def) => def.parameterTypes === method.parameterTypes);
    const match =
      twin ??
      methods.find((def) => cx.rules.overloads !== "best" || cx.rules.traits || mayOverride(cx, method, def, bindings));
    if (match) return match;
  }
  return undefined;
}

/** Parameter types that are spelled differently still agree if they are the same type, or one is generic. */
function mayOverride(cx: Context, method: Def, base: Def, bindings: Bindings): boolean {
  if (method.parameters.length !== base.parameters.length) return false;
  if (cx.rules.argumentLabels && !haveSameLabels(method, base)) return false;
  return base.parameters.every((parameter, i) => {
    const wanted = substitute(evaluate(cx, parameter.type), bindings);
    const given = evaluate(cx, method.parameters[i]?.type ?? parameter.type);
    if (wanted.kind === "external" && given.kind === "external") return wanted.typeName === given.typeName;
    // A method's own type parameter is matched only by another.
    if (wanted.kind === "instance" && wanted.def.container === base) return isGeneric(given);
    if (wanted.kind !== "instance" || given.kind !== "instance")
      return wanted.kind === given.kind || isGeneric(wanted) || isGeneric(given);
    return wanted.def === given.def || isGeneric(wanted) || isGeneric(given);
  });
}

function isGeneric(value: Value): boolean {
  return value.kind === "instance" && value.def.kind === "typeParameter";
}
