/** Method lookup where interfaces are implemented in extensions, and one type may have a name from several. */
import type { Def } from "../model/facts.ts";
import { type Hit, hitsOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { declaredType, evaluate } from "./evaluate.ts";
import { infer, substituteBindings } from "./generics.ts";
import { type Bindings, boundTo, type Callable, callable, instanceOf, type Typed, type Value } from "./values.ts";

const MAX_NESTING = 3;

export function implementsTrait(part: Def): boolean {
  return part.kind === "extension" && part.bases.length > 0;
}

/** Leaves out the extensions for other type arguments: `impl Id<User>` says nothing of an `Id<Order>`. */
export function applicableHits(cx: Context, owner: Typed, hits: readonly Hit[]): readonly Hit[] {
  if (!owner.bindings) return hits;
  return hits.filter(
    ({ ancestor: { part, distance } }) =>
      distance > 0 || part.kind !== "extension" || !conflicts(declaredType(cx, part), owner, 0),
  );
}

function isClosed(value: Value): value is Typed {
  return (value.kind === "instance" || value.kind === "type") && value.def.isType && value.def.kind !== "interface";
}

function conflicts(pattern: Value, actual: Value, depth: number): boolean {
  if (depth > MAX_NESTING || !isClosed(pattern) || !isClosed(actual)) return false;
  if (pattern.def !== actual.def) return true;
  return pattern.def.typeParameters.some((parameter) => {
    const [wanted, given] = [boundTo(pattern.bindings, parameter), boundTo(actual.bindings, parameter)];
    return wanted !== undefined && given !== undefined && conflicts(wanted, given, depth + 1);
  });
}

/**
 * What the owner's type arguments say of an extension's parameters, however deep they lie: `impl<T> List<Vec<T>>`.
 * Those of which they say nothing, as in `List::of(item)`, stay open for the arguments to tell.
 */
export function extensionBindings(cx: Context, part: Def, owner: Typed): Bindings {
  if (!owner.bindings || part.typeParameters.length === 0) return owner.bindings;
  return infer(cx, declaredType(cx, part), instanceOf(owner.def, owner.bindings), owner.bindings);
}

/** `Trait::method(value)` runs the method of the value's own impl, where its type is known. */
export function dispatched(cx: Context, callee: Callable, receiver: Value): Callable {
  const method = callee.overloads[0]?.def;
  const trait = method?.container;
  if (!method || trait?.kind !== "interface" || !isClosed(receiver)) return callee;
  const isForTrait = (part: Def): boolean =>
    implementsTrait(part) && part.bases.some((base) => (evaluate(cx, base) as Partial<Typed>).def === trait);
  const overloads = applicableHits(cx, receiver, hitsOf(cx, receiver.def, method.name))
    .filter(({ ancestor }) => isForTrait(ancestor.part))
    .flatMap(({ ancestor, defs }) => {
      const bindings = substituteBindings(ancestor.bindings, receiver.bindings, receiver.bindings);
      return defs.filter((def) => def.kind === "function").map((def) => ({ def, bindings }));
    });
  return overloads.length > 0 ? callable(overloads, true) : callee;
}
