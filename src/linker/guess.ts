/** The last resort for a call on an unknown receiver: a search by the method's name. */
import type { Expr } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import { methodKey } from "../model/lookup-keys.ts";
import { isPrelude } from "../model/paths.ts";
import type { Context } from "./context.ts";
import { overriddenBy } from "./hierarchy.ts";
import { acceptsCount } from "./overloads.ts";

/** A name that more files than this define says nothing about the receiver. */
const MAX_FILES = 12;

/** The one method that the call can mean, if there is just one. Overrides count as the method that they override. */
export function guessMethod(cx: Context, name: string, args: readonly Expr[], caller: Def): Def | undefined {
  const [method, ...others] = candidatesNamed(cx, name);
  // A method that calls its own name on something else is passing the call on.
  return method && others.length === 0 && caller.name !== name && acceptsCount(method, args) ? method : undefined;
}

function candidatesNamed(cx: Context, name: string): readonly Def[] {
  return cx.tracker.remember(cx.guesses, name, [], () => {
    const keys = [methodKey(cx.rules.family, name, "class"), methodKey(cx.rules.family, name, "interface")];
    const files = keys.flatMap((key) => cx.project.publishers(key));
    if (files.length > MAX_FILES || files.some(({ path }) => isPrelude(path))) return [];
    const methods = keys.flatMap((key) => cx.project.published(key));
    const callables = methods.filter(
      (def) => def.name === name && !def.has(Flag.Constructor | Flag.Getter | Flag.Unlisted),
    );
    return callables.filter((def) => overriddenBy(cx, def).length === 0);
  });
}
