/** The last resort for a call on an unknown receiver: a search by the method's name. */

import { calleeOf, type Expr } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import { methodKey } from "../model/lookup-keys.ts";
import { isPrelude } from "../model/paths.ts";
import { isTestFile } from "../model/test-files.ts";
import { ownerOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { overriddenBy } from "./hierarchy.ts";
import { acceptsCount } from "./overloads.ts";
import { behindStub } from "./stubs.ts";
import type { Value } from "./values.ts";

/** A name that more files than this define says nothing about the receiver. */
const MAX_FILES = 12;

/** The one method that the call can mean, if there is just one. Overrides count as the method that they override. */
export function guessMethod(cx: Context, callee: Expr, args: readonly Expr[], caller: Def): Def | undefined {
  const [method, ...others] = candidatesNamed(cx, callee.name);
  if (!method || others.length > 0 || !acceptsCount(method, args)) return undefined;
  return passesCallOn(method, callee, caller) || isOutOfReach(method, caller) ? undefined : method;
}

/** The one extension method that a call on an outside value can mean. `found` is what the receiver has by that name. */
export function guessExtension(cx: Context, found: Value, call: Expr, caller: Def): Def | undefined {
  if (!cx.rules.extendsOutside || (found.kind !== "external" && found.kind !== "opaque")) return undefined;
  const method = guessMethod(cx, calleeOf(call), call.args, caller);
  if (method?.container?.kind !== "extension") return undefined;
  // What outside code hands back is often of a standard type.
  const target = ownerOf(cx, method);
  return !target || (found.kind === "opaque" && isPrelude(target.file.path)) ? method : undefined;
}

/** A wrapper has the methods of what it wraps, so its own are no evidence of what a field holds. */
function passesCallOn(method: Def, callee: Expr, caller: Def): boolean {
  const isField = callee.of?.op === "member" && callee.of.of?.op === "self";
  return caller.name === method.name || (isField && method.container === caller.container);
}

function isOutOfReach(method: Def, caller: Def): boolean {
  return method.file !== caller.file && isTestFile(method.file.path) && !isTestFile(caller.file.path);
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
    return callables.filter((def) => overriddenBy(cx, def).length === 0 && behindStub(cx, def) === def);
  });
}
