/** Paths, methods and handlers, as arguments give them. */
import { HOLE, type Operand, type SiteReader } from "../../linker/framework.ts";
import { METHODS } from "./fragments.ts";

/** Empty if none is given, and a hole if it is not known. */
export function prefixIn(operand: Operand | undefined): string {
  return operand ? (operand.texts()[0] ?? HOLE) : "";
}

/** Like `prefixIn`, for one value or a list. */
export function prefixesIn(operand: Operand | undefined): string[] {
  const prefixes = operand?.items().map(prefixIn) ?? [];
  return prefixes.length > 0 ? prefixes : [""];
}

/** The texts of one value, or of each in a list. */
export function textsIn(operand: Operand | undefined): string[] {
  return operand?.items().flatMap((item) => item.texts()) ?? [];
}

/** Only the texts that start as a path does. */
export function pathsIn(operand: Operand | undefined): string[] {
  return textsIn(operand).filter((path) => /^(?:$|[/*\uFFFC])/.test(path));
}

/** Methods given as text, or as constants such as `RequestMethod.GET` and `http.MethodGet`. Undefined if not known. */
export function methodsIn(operand: Operand): string[] | undefined {
  const names = operand.items().flatMap((item) => {
    const texts = item.texts();
    return texts.length > 0 ? texts : [(item.origin()?.name ?? item.name).replace(/^.*\.(?:Method)?/, "")];
  });
  const methods = names.map((name) => name.toUpperCase());
  const known = methods.filter((method) => (METHODS as readonly string[]).includes(method));
  return known.length > 0 ? known : undefined;
}

const MAX_WRAPPERS = 4;

/** The node that serves a route: the function itself, the one inside wrappers such as `guard(show)`, or its factory. */
export function handlerOf(operand: Operand | undefined, depth = 0): number | undefined {
  const call = depth < MAX_WRAPPERS ? operand?.call() : undefined;
  for (const arg of call?.args.toReversed() ?? []) {
    const mayServe = arg.definition() ? arg.definition()?.kind === "function" : arg.call()?.callee.origin();
    const wrapped = mayServe || arg.origin()?.how === "instance" ? handlerOf(arg, depth + 1) : undefined;
    if (wrapped !== undefined) return wrapped;
  }
  const made = call?.callee.definition();
  const own = operand?.definition();
  // What a factory declares as its result is only a function type.
  const found = own?.kind === "function" && (own.name || !made) ? own : made;
  return found?.kind === "function" ? found.node : undefined;
}

/** One reader for each method, under the name that `spell` gives it. */
export function byMethod(
  spell: (method: string) => string,
  read: (method: string) => SiteReader,
): Record<string, SiteReader> {
  return Object.fromEntries(METHODS.map((method) => [spell(method), read(method)]));
}

export const lowerCase = (method: string): string => method.toLowerCase();
export const capitalized = (method: string): string => method.charAt(0) + method.slice(1).toLowerCase();
