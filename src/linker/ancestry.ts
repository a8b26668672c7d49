/** Everything that gives a type members: its own declarations, its extensions and its bases, in lookup order. */
import { type Def, Flag } from "../model/facts.ts";
import { extensionKey } from "../model/lookup-keys.ts";
import { isPrelude } from "../model/paths.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate } from "./evaluate.ts";
import { infer, substitute, substituteBindings } from "./generics.ts";
import { concrete } from "./members.ts";
import { ownMembers, spaceMembers } from "./modules.ts";
import { byNearness } from "./nearness.ts";
import { type Bindings, bind, instanceOf, type Overload, type Value } from "./values.ts";

export interface Ancestor {
  /** The type whose members these are. */
  readonly type: Def;
  /** The declaration or extension that holds them. */
  readonly part: Def;
  /** The part's type parameters, in terms of those of the type that was asked about. */
  readonly bindings: Bindings;
  /** Steps of inheritance. */
  readonly distance: number;
}

export interface Ancestry {
  readonly ancestors: readonly Ancestor[];
  /** Bases that are no types of the project or prelude: external, unknown, a function type, a type parameter. */
  readonly otherBases: readonly Value[];
}

/** The members of one name in one part. */
export interface Hit {
  readonly ancestor: Ancestor;
  readonly defs: readonly Def[];
}

const MAX_ANCESTORS = 400;
const IN_CYCLE: Ancestry = { ancestors: [], otherBases: [] };

export function ancestryOf(cx: Context, type: Def): Ancestry {
  return cx.tracker.remember(cx.ancestries, type, IN_CYCLE, () => {
    const own = ownParts(cx, cx.project.touch(type));
    const inherited: Ancestor[] = [];
    const otherBases = new Set<Value>();
    const ahead: Ancestor[] = [];
    for (const { part, bindings } of own) {
      if (part.kind === "module") continue;
      for (const expr of part.bases) {
        const base = expr.op === "keyword" ? evaluate(cx, expr) : undefined;
        if (base?.kind === "instance") ahead.push(...ownParts(cx, cx.project.touch(base.def)));
      }
      for (const base of part.bases
        .filter(({ op }) => op !== "keyword")
        .flatMap((expr) => basesIn(cx, substitute(evaluate(cx, expr), bindings)))) {
        if (base.kind !== "instance" || base.def.kind === "typeParameter") {
          if (base.kind !== "nothing") otherBases.add(base);
          continue;
        }
        const above = ancestryOf(cx, base.def);
        for (const other of above.otherBases) otherBases.add(substitute(other, base.bindings));
        for (const ancestor of above.ancestors) {
          if (type.has(Flag.Underlying) && ancestor.distance === 0 && ancestor.part.kind === "extension") continue;
          const through = substituteBindings(ancestor.bindings, base.bindings, base.bindings);
          inherited.push({ ...ancestor, bindings: through, distance: ancestor.distance + 1 });
        }
      }
    }
    const others = inOrder(inherited, cx.rules.memberOrder).filter((ancestor) => ancestor.type !== type);
    return {
      ancestors: [...ahead, ...own, ...others].slice(0, MAX_ANCESTORS),
      otherBases: [...otherBases].slice(0, MAX_ANCESTORS),
    };
  });
}

function basesIn(cx: Context, base: Value): readonly Value[] {
  if (base.kind === "union" || base.kind === "intersection") return base.parts.flatMap((part) => basesIn(cx, part));
  return [base.kind === "module" ? concrete(cx, base) : base];
}

/** Keeping the last copy of a shared base puts it after all its subtypes, as C3 does. */
function inOrder(ancestors: Ancestor[], order: "breadth-first" | undefined): Ancestor[] {
  const seen = new Set<Def>();
  const isNew = ({ part }: Ancestor): boolean => !seen.has(part) && seen.add(part) !== undefined;
  if (order === "breadth-first") return ancestors.sort((a, b) => a.distance - b.distance).filter(isNew);
  return ancestors.reverse().filter(isNew).reverse();
}

function ownParts(cx: Context, type: Def): Ancestor[] {
  const parts: Ancestor[] = [{ type, part: type, bindings: undefined, distance: 0 }];
  for (const part of otherDeclarations(cx, type)) {
    let bindings: Bindings;
    for (const [i, parameter] of part.typeParameters.entries()) {
      const same = type.typeParameters[i];
      if (same) bindings = bind(parameter, instanceOf(cx.project.touch(same)), bindings);
    }
    parts.push({ type, part, bindings, distance: 0 });
  }
  if (!type.isType) return parts;

  let ownParameters: Bindings;
  for (const parameter of type.typeParameters) {
    ownParameters = bind(parameter, instanceOf(cx.project.touch(parameter)), ownParameters);
  }
  for (const part of extensionsNamed(cx, type)) {
    const target = declaredType(cx, part);
    if (target.kind !== "instance" || !isSameType(target.def, type)) continue;
    parts.push({ type, part, bindings: infer(cx, target, instanceOf(type, ownParameters), undefined), distance: 0 });
  }
  return parts;
}

/** A type that each platform declares for itself is still one type: they share a name in one space. */
export function isSameType(a: Def, b: Def): boolean {
  return a === b || (a.space !== undefined && a.space === b.space && a.name === b.name && a.file !== b.file);
}

/** Declarations that merge with this one, such as a namespace or a second interface of the same name. */
export function otherDeclarations(cx: Context, type: Def): readonly Def[] {
  if (type.has(Flag.Partial)) {
    const parts = spaceMembers(cx, type.space ?? "", type.name).filter((def) => def !== type && def.has(Flag.Partial));
    return byNearness(cx, parts, type);
  }
  if (!type.container || type.has(Flag.Unlisted)) return [];
  const isShared = type.kind === "interface" && type.space !== undefined && cx.rules.overloads === "first";
  const namesakes = isShared
    ? spaceMembers(cx, type.space as string, type.name)
    : cx.project.membersNamed(type.container, type.name);
  return namesakes.filter((def) => def !== type && (def.isType || def.kind === "module"));
}

/** Extensions that name a type or namespace like this one. Whether they mean it is for the caller to check. */
export function extensionsNamed(cx: Context, type: Def): readonly Def[] {
  const { rules } = cx;
  if (!rules.hasExtensions) return [];
  const spaces = type.space ? [type.space, ""] : [""];
  const found = spaces.flatMap((space) => cx.project.published(extensionKey(rules.family, space, type.name)));
  const extensions = byNearness(
    cx,
    found.filter((def) => def.kind === "extension"),
    type,
  );
  // A type's own methods come before those that it has from an interface.
  return [...extensions.filter((def) => def.bases.length === 0), ...extensions.filter((def) => def.bases.length > 0)];
}

/** Every part that has members of that name, nearest first. */
export function hitsOf(cx: Context, type: Def, name: string): readonly Hit[] {
  return cx.tracker.remember(cx.hits.at(type), name, [], () => {
    const hits: Hit[] = [];
    for (const ancestor of ancestryOf(cx, type).ancestors) {
      const defs = ownMembers(cx, ancestor.part, name);
      if (defs.length > 0) hits.push({ ancestor, defs });
    }
    return hits;
  });
}

/** The type's own constructors, else those of its nearest base that has any. */
export function constructorsOf(cx: Context, type: Def): readonly Overload[] {
  return cx.tracker.remember(cx.constructors, type, [], () => {
    const found: Overload[] = [];
    let owner: Def | undefined;
    for (const { type: declarer, part, bindings } of ancestryOf(cx, type).ancestors) {
      if (owner && declarer !== owner) break;
      for (const def of cx.project.membersWhere(part, (member) => member.has(Flag.Constructor))) {
        owner = declarer;
        found.push({ def, bindings });
      }
    }
    return found;
  });
}

/** Whether the type has members that the index cannot list, because it or a base comes from outside. */
export function reachesOutside(cx: Context, type: Def): boolean {
  const { ancestors, otherBases } = ancestryOf(cx, type);
  const { rootType } = cx.rules;
  const isStandard = (ancestor: Ancestor): boolean =>
    isPrelude(ancestor.type.file.path) && (ancestor.distance === 0 || ancestor.type.name !== rootType);
  return ancestors.some(isStandard) || otherBases.some((base) => base.kind === "external" || base.kind === "opaque");
}

/** The type that a member belongs to, also when it is declared in an extension. */
export function ownerOf(cx: Context, member: Def): Def | undefined {
  const container = member.container && cx.project.touch(member.container);
  if (container?.kind !== "extension") return container;
  const target = declaredType(cx, container);
  return target.kind === "instance" ? target.def : target.kind === "module" ? target.defs[0] : undefined;
}
