/** Members of values. */
import type { Meaning } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import { ancestryOf, type Hit, hitsOf, reachesOutside } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { hasMeaning, valueOfDefs } from "./definitions.ts";
import { classOf, declaredType, unwrap } from "./evaluate.ts";
import { instantiate, substitute, substituteBindings } from "./generics.ts";
import { meantHits } from "./labels.ts";
import { builtin, moduleMember, wholeExportOf } from "./modules.ts";
import { applicableHits, extensionBindings, implementsTrait } from "./traits.ts";
import {
  type Bindings,
  bind,
  type Compound,
  callable,
  EXTERNAL,
  instanceOf,
  isKnown,
  isTyped,
  OPAQUE,
  type Overload,
  type Typed,
  typeOf,
  UNKNOWN,
  unionOf,
  type Value,
} from "./values.ts";

/** `declared` finds only what the type or its bases declare; `any` also says when a member must come from outside. */
type Reach = "declared" | "any";

const MAX_HOPS = 6;

/** Looks through what merely stands for another value: a type parameter, an alias, a module with a whole export. */
export function concrete(cx: Context, value: Value): Value {
  let current = value;
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    let next: Value | undefined;
    if (current.kind === "module") next = wholeExportOf(cx, current);
    else if (isTyped(current) && current.def.kind === "typeParameter") {
      const bound = declaredType(cx, current.def);
      next = current.kind === "type" ? classOf(bound) : bound;
    } else if (current.kind === "type" && current.def.kind === "typeAlias")
      next = classOf(instantiate(cx, current, []));
    if (!next) return current;
    current = next;
  }
  return UNKNOWN;
}

/** A tuple as the prelude type whose members it has. */
export function tupleAsInstance(cx: Context, tuple: Compound): Value {
  const { tupleType } = cx.rules;
  const type = tupleType === undefined ? undefined : builtin(cx, tupleType);
  return type ? instantiate(cx, type, [unionOf(tuple.parts)]) : EXTERNAL;
}

/** Undefined if the value is known, and has no such member. */
export function memberOf(
  cx: Context,
  value: Value,
  name: string,
  meaning: Meaning,
  reach: Reach = "any",
  hops = 0,
): Value | undefined {
  if (value.kind === "module") return moduleMember(cx, value, name, meaning);
  if (hops > MAX_HOPS) return undefined;
  const owner = concrete(cx, value);
  const inPart = (part: Value, partReach = reach): Value | undefined =>
    memberOf(cx, part, name, meaning, partReach, hops + 1);
  switch (owner.kind) {
    case "instance":
    case "type":
      return (
        declaredMember(cx, owner, hitsOn(cx, owner, name), meaning, isTyped(value) ? value : owner) ??
        undeclaredMember(cx, owner, name, meaning, reach, hops)
      );
    case "super": {
      const inherited = (
        cx.rules.classObjects ? hitsOn(cx, owner.self, name) : hitsOf(cx, owner.self.def, name)
      ).filter((hit) => hit.ancestor.distance > 0);
      return declaredMember(cx, owner.self, inherited, meaning, owner.self) ?? missingMember(cx, owner.self, reach);
    }
    case "function": {
      const type = typeOf((owner.overloads[0] as Overload).def);
      const own = declaredMember(cx, type, hitsOf(cx, type.def, name), meaning, type);
      const blanket = own || !cx.rules.traits ? undefined : rootMember(cx, instanceOf(type.def), name, meaning);
      return own ?? blanket ?? (reach === "any" ? OPAQUE : undefined);
    }
    case "tuple":
      return inPart(tupleAsInstance(cx, owner));
    case "union": {
      const found = owner.parts.flatMap((part) => inPart(part) ?? []);
      return found.length > 0 ? unionOf(found) : undefined;
    }
    case "intersection": {
      for (const part of owner.parts) {
        const found = inPart(part, "declared");
        if (found) return found;
      }
      return reach === "any" && owner.parts.some((part) => inPart(part)?.kind === "external") ? EXTERNAL : undefined;
    }
    case "module":
      return moduleMember(cx, owner, name, meaning);
    case "external":
      return reach === "declared" ? undefined : EXTERNAL;
    default:
      return reach === "declared" ? undefined : owner.kind === "nothing" ? UNKNOWN : owner;
  }
}

function hitsOn(cx: Context, owner: Typed, name: string): readonly Hit[] {
  const hits = hitsOf(cx, owner.def, name);
  if (cx.rules.classObjects) return hitsOnSide(hits, owner.kind === "type");
  return cx.rules.traits ? applicableHits(cx, owner, hits) : hits;
}

function hitsOnSide(hits: readonly Hit[], isStatic: boolean): Hit[] {
  return hits
    .map(({ ancestor, defs }) => ({ ancestor, defs: defs.filter((def) => def.has(Flag.Static) === isStatic) }))
    .filter(({ defs }) => defs.length > 0);
}

function declaredMember(
  cx: Context,
  owner: Typed,
  namesakes: readonly Hit[],
  meaning: Meaning,
  receiver: Typed,
): Value | undefined {
  const hits = cx.rules.argumentLabels ? meantHits(owner, namesakes, meaning) : namesakes;
  let vague: Value | undefined;
  for (const [i, hit] of hits.entries()) {
    const value = valueOfDefs(cx, hit.defs, meaning, bindingsAt(cx, hit, owner, receiver));
    if (!value) continue;
    if (value.kind === "function" && hit.defs.some((def) => def.kind === "function" && hasMeaning(def, meaning))) {
      return methodValue(cx, owner, value.overloads, hits.slice(i), receiver);
    }
    // A subclass often assigns a field whose type only its base declares.
    if (isKnown(value) && !hasDeclarationAbove(hits, i)) return value;
    if (!vague || isKnown(value)) vague = value;
  }
  return vague;
}

function hasDeclarationAbove(hits: readonly Hit[], at: number): boolean {
  const isAssignment = (def: Def): boolean => def.kind === "variable" && !def.has(Flag.Declared);
  if (at === hits.length - 1 || !(hits[at] as Hit).defs.every(isAssignment)) return false;
  return hits.some((hit, i) => i > at && hit.defs.some((def) => def.kind === "variable" && def.has(Flag.Declared)));
}

function bindingsAt(cx: Context, { ancestor }: Hit, owner: Typed, receiver: Typed): Bindings {
  const inherited = substituteBindings(ancestor.bindings, owner.bindings, owner.bindings);
  const self = receiver.kind === "instance" ? receiver : instanceOf(receiver.def, receiver.bindings, receiver.selfOf);
  const isOwnExtension = cx.rules.traits && ancestor.part.kind === "extension" && ancestor.distance === 0;
  return bind(ancestor.part, self, isOwnExtension ? extensionBindings(cx, ancestor.part, owner) : inherited);
}

/** Gathers the overloads that the first hit does not hide: those in other parts of its type, and maybe inherited ones. */
function methodValue(
  cx: Context,
  owner: Typed,
  nearest: readonly Overload[],
  hits: readonly Hit[],
  receiver: Typed,
): Value {
  const first = (nearest[0] as Overload).def;
  if (first.has(Flag.Getter)) return callable(nearest);
  const { rules } = cx;
  let overloads = nearest;
  for (const hit of hits.slice(1)) {
    if (hit.ancestor.type !== (hits[0] as Hit).ancestor.type && !rules.overloadsInherit) break;
    if (rules.traits && implementsTrait(hit.ancestor.part) && !implementsTrait((hits[0] as Hit).ancestor.part)) break;
    const bindings = bindingsAt(cx, hit, owner, receiver);
    const more = hit.defs.filter((def) => def.kind === "function").map((def) => ({ def, bindings }));
    overloads = [...overloads, ...more];
  }
  if (overloads.length > 1 && rules.overloads !== "best") {
    const onRightSide = overloads.filter(({ def }) => def.has(Flag.Static) === (owner.kind === "type"));
    if (onRightSide.length > 0) overloads = onRightSide;
  }
  const isStatic = (overloads[0] as Overload).def.has(Flag.Static);
  return callable(overloads, owner.kind === "type" && rules.explicitSelf === true && !isStatic);
}

function undeclaredMember(
  cx: Context,
  owner: Typed,
  name: string,
  meaning: Meaning,
  reach: Reach,
  hops: number,
): Value | undefined {
  for (const base of ancestryOf(cx, owner.def).otherBases) {
    const isMixin = cx.rules.classObjects && base.kind === "type";
    if (isMixin && owner.kind !== "type") continue;
    const actual = isMixin ? instanceOf(base.def) : substitute(base, owner.bindings);
    const found =
      (isTyped(actual) || actual.kind === "tuple" || actual.kind === "module") &&
      memberOf(cx, actual, name, meaning, "declared", hops + 1);
    if (found) return found;
  }
  const { forwardingMember } = cx.rules;
  if (forwardingMember !== undefined && name !== forwardingMember && owner.kind === "instance" && reach === "any") {
    const inner = unwrap(cx, owner, forwardingMember);
    const found = inner !== owner && memberOf(cx, inner, name, meaning, reach, hops + 1);
    if (found) return found;
  }
  return rootMember(cx, owner, name, meaning) ?? missingMember(cx, owner, reach);
}

/** What every object has. */
function rootMember(cx: Context, owner: Typed, name: string, meaning: Meaning): Value | undefined {
  const { rootType } = cx.rules;
  const root = rootType === undefined ? undefined : builtin(cx, rootType);
  return root?.kind === "type" ? declaredMember(cx, owner, hitsOf(cx, root.def, name), meaning, owner) : undefined;
}

function missingMember(cx: Context, owner: Typed, reach: Reach): Value | undefined {
  return reach === "any" && reachesOutside(cx, owner.def) ? EXTERNAL : undefined;
}
