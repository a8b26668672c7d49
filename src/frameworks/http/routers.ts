/** What the frameworks that register routes on router objects have in common. */
import {
  HOLE,
  type LinkedFile,
  type Operand,
  type Origin,
  type Site,
  type SiteReader,
} from "../../linker/framework.ts";
import { METHODS, type Mount, type Route } from "./fragments.ts";

export interface Router {
  readonly key: string;
  /** What this view of the router puts before each path, as a group does. */
  readonly prefix: string;
  /** The first link of its chain. */
  readonly root: Origin;
}

export interface RouterKind {
  readonly framework: string;
  /** Whether the first link of a chain is a router. */
  isRouter(origin: Origin): boolean;
  /** The prefix that a router is made with. */
  ownPrefix?(origin: Origin): string;
  /** The prefix that a later link adds, or undefined if it is no router any more. */
  follow?(origin: Origin): string | undefined;
  /** Respells a path's parameters. */
  spell(path: string): string;
}

export function routerOf(kind: RouterKind, origin: Origin | undefined): Router | undefined {
  if (!origin || origin.how === "named") return undefined;
  if (kind.isRouter(origin)) return { key: origin.key, prefix: kind.ownPrefix?.(origin) ?? "", root: origin };
  const outer = routerOf(kind, origin.previous);
  const added = outer && kind.follow?.(origin);
  return outer && added !== undefined ? { ...outer, prefix: `${outer.prefix}/${added}` } : undefined;
}

/** The router whose method is called. */
export function receivingRouter(kind: RouterKind, site: Site): Router | undefined {
  const callee = site.callee.origin();
  return callee?.how === "named" && callee.name === site.name ? routerOf(kind, callee.previous) : undefined;
}

/** Empty if none is given, and a hole if it is not known. */
export function prefixIn(operand: Operand | undefined): string {
  return operand ? (operand.texts()[0] ?? HOLE) : "";
}

/** The texts of one value, or of each in a list. */
export function textsIn(operand: Operand | undefined): string[] {
  return operand?.items().flatMap((item) => item.texts()) ?? [];
}

/** Methods given as text, or as constants such as `RequestMethod.GET` and `http.MethodGet`. Undefined if not known. */
export function methodsIn(operand: Operand): string[] | undefined {
  const names = operand.items().flatMap((item) => {
    const texts = item.texts();
    return texts.length > 0 ? texts : [item.origin()?.name.replace(/^.*\.(?:Method)?/, "") ?? ""];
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
    const isWrapped = arg.call() ? arg.call()?.args.length : arg.definition()?.kind === "function";
    const wrapped = isWrapped ? handlerOf(arg, depth + 1) : undefined;
    if (wrapped !== undefined) return wrapped;
  }
  const made = call?.callee.definition();
  const own = operand?.definition();
  // What a factory declares as its result is only a function type.
  const found = own?.kind === "function" && (own.name || !made) ? own : made;
  return found?.kind === "function" ? found.node : undefined;
}

export interface Registration {
  readonly methods: readonly string[];
  readonly paths: readonly string[];
  readonly handler: number | undefined;
}

const NAME_OF_ROUTER = /^(?:app|router|fastify|server)$/;

export function addRoutes(kind: RouterKind, site: Site, file: LinkedFile, router: Router, added: Registration): void {
  const { root, key, prefix } = router;
  const unmounted = root.how !== "untyped" ? undefined : NAME_OF_ROUTER.test(root.name) ? "guess" : "drop";
  const shared = { kind: "route", line: site.line, framework: kind.framework, router: key } as const;
  for (const path of added.paths) {
    for (const method of added.methods) {
      file.emit<Route>({ ...shared, method, path: kind.spell(`${prefix}/${path}`), handler: added.handler, unmounted });
    }
  }
  if (added.paths.length > 0) noteResult(site, file, router);
}

export function addMount(kind: RouterKind, site: Site, file: LinkedFile, parent: Router, child: string, path: string) {
  const prefix = kind.spell(`${parent.prefix}/${path}`);
  file.emit<Mount>({ kind: "mount", line: site.line, parent: parent.key, child, prefix });
  noteResult(site, file, parent);
}

/** Callers of a function with a declared result see only that type, so a router that it fills may be that result. */
function noteResult({ holder, line }: Site, file: LinkedFile, { key, root }: Router): void {
  if (root.how === "untyped" || root.how === "parameter") return;
  for (const { kind, resultKey } of [holder, holder.container ?? holder]) {
    if (kind !== "function") continue;
    file.emit<Mount>({ kind: "mount", line, parent: resultKey, child: key, prefix: "", isFallback: true });
    return;
  }
}

/** Reads `addUserRoutes(router)` as a mount of that function's parameter. */
export function passesRouters(kind: RouterKind): SiteReader {
  return (site, file) => {
    const callee = site.args.length > 0 ? site.callee.definition() : undefined;
    if (callee?.kind !== "function") return;
    for (const [position, arg] of site.args.entries()) {
      const router = routerOf(kind, arg.origin());
      const child = router && router.root.how !== "untyped" && callee.parameterKey(position);
      if (child) addMount(kind, site, file, router, child, "");
    }
  };
}

/** One reader for each method, under the name that `spell` gives it. */
export function byMethod(spell: (method: string) => string, read: (method: string) => SiteReader) {
  return Object.fromEntries(METHODS.map((method) => [spell(method), read(method)]));
}

export const lowerCase = (method: string): string => method.toLowerCase();
export const capitalized = (method: string): string => method.charAt(0) + method.slice(1).toLowerCase();
