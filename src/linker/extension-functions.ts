/** Static functions that are called as if they were methods of their first parameter. */
import { calleeOf, type Expr, type Meaning } from "../model/expr.ts";
import { type Def, EXTENSION_FUNCTIONS } from "../model/facts.ts";
import type { Context } from "./context.ts";
import { hasMeaning } from "./definitions.ts";
import { evaluate } from "./evaluate.ts";
import { specialize } from "./generics.ts";
import { memberOf } from "./members.ts";
import { spaceMembers } from "./modules.ts";
import { acceptsCount, mayApply } from "./overloads.ts";
import { type Callable, callable, type Value } from "./values.ts";

/** The extension functions that `call` may run. Undefined if none fits, or if one of the receiver's own methods does. */
export function lookUpExtension(cx: Context, call: Expr): Callable | undefined {
  const { op, of: receiver, def: scope, name, index } = calleeOf(call);
  if (op !== "member" || !scope || !receiver) return undefined;
  const named = spaceMembers(cx, EXTENSION_FUNCTIONS, name).filter((def) => hasMeaning(def, index as Meaning));
  if (named.length === 0) return undefined;
  const owner = evaluate(cx, receiver);
  if (owner.kind === "type" || owner.kind === "module" || owner.kind === "super") return undefined;

  const typeArguments = call.of?.op === "specialize" ? call.of.args.map((type) => evaluate(cx, type)) : undefined;
  const specialized = (value: Value): Value => (typeArguments ? specialize(cx, value, typeArguments) : value);
  const inScope = namespacesAround(cx, scope).flatMap((space) => named.filter((def) => namespaceOf(cx, def) === space));
  const all = specialized(callable(inScope.map((def) => ({ def, bindings: undefined })))) as Callable;
  const args = [receiver, ...call.args];
  const reachable = all.overloads.filter((each) => acceptsCount(each.def, args) && mayApply(cx, each, args, 1));
  if (reachable.length === 0) return undefined;

  const own = memberOf(cx, owner, name, index as Meaning, "declared");
  if (own) {
    const methods = specialized(own);
    if (methods.kind !== "function") return undefined;
    const counted = methods.overloads.filter(
      ({ def }) => acceptsCount(def, call.args) && (!typeArguments || def.typeParameters.length > 0),
    );
    if (counted.some((each) => mayApply(cx, each, call.args))) return undefined;
    if (counted.length > 0 && !reachable.some((each) => mayApply(cx, each, args))) return undefined;
  }
  return { ...callable(reachable), receiver };
}

function namespaceOf(cx: Context, def: Def): string | undefined {
  const container = def.container && cx.project.touch(def.container);
  return container && (container.kind === "module" ? container.opens : namespaceOf(cx, container));
}

/** Those that enclose a scope, and those that they import by wildcard, nearest first. */
function namespacesAround(cx: Context, scope: Def): readonly string[] {
  return cx.tracker.remember(cx.namespaces, scope, [], () => {
    const spaces = new Set<string | undefined>();
    for (let outer: Def | undefined = scope; outer; outer = outer.container) {
      if (cx.project.touch(outer).kind !== "module") continue;
      spaces.add(outer.opens);
      const importers = new Set([outer]);
      for (const importer of importers) {
        for (const source of importer.bases.map((wildcard) => evaluate(cx, wildcard))) {
          if (source.kind === "type") spaces.add(namespaceOf(cx, source.def));
          if (source.kind !== "module") continue;
          spaces.add(source.space);
          for (const def of source.defs) importers.add(def);
        }
      }
    }
    return [...spaces].filter((space) => space !== undefined);
  });
}
