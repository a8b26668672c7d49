/** What the frameworks that register routes on router objects have in common. */
import type { LinkedFile, Origin, Site, SiteReader } from "../../linker/framework.ts";
import type { Mount, Route } from "./fragments.ts";

export interface RouterKind {
  readonly framework: string;
  /** Whether a chain is a router from this link on. */
  isRouter(origin: Origin): boolean;
  /** The prefix that a router is made with. */
  ownPrefix?(origin: Origin): string;
  /** The prefix that a later link adds, or undefined if it is no router any more. */
  follow?(origin: Origin): string | undefined;
  /** Respells a path's parameters. */
  spell(path: string): string;
}

export interface Router {
  readonly kind: RouterKind;
  readonly key: string;
  /** What this view of the router puts before each path, as a group does. */
  readonly prefix: string;
  /** The link that made it. */
  readonly root: Origin;
}

export function routerOf(kind: RouterKind, origin: Origin | undefined): Router | undefined {
  if (!origin || origin.how === "named") return undefined;
  if (kind.isRouter(origin)) return { kind, key: origin.key, prefix: kind.ownPrefix?.(origin) ?? "", root: origin };
  const outer = routerOf(kind, origin.previous);
  const added = outer && kind.follow?.(origin);
  return outer && added !== undefined ? { ...outer, prefix: below(outer.prefix, added) } : undefined;
}

function below(prefix: string, path: string): string {
  return prefix && path ? `${prefix}/${path}` : prefix + path;
}

/** The router whose method is called. */
export function receivingRouter(kind: RouterKind, site: Site): Router | undefined {
  const callee = site.callee.origin();
  return callee?.how === "named" && callee.name === site.name ? routerOf(kind, callee.previous) : undefined;
}

export interface Registration extends Pick<Route, "handler" | "unless"> {
  readonly methods: readonly string[];
  readonly paths: readonly string[];
}

const NAME_OF_ROUTER = /^(?:app|router|fastify|server)$/;

export function addRoutes(site: Site, file: LinkedFile, router: Router, added: Registration): void {
  const { kind, root, key, prefix } = router;
  const { handler, unless } = added;
  const isUntyped = root.how === "untyped";
  const paths = isUntyped ? added.paths.filter((path) => prefix !== "" || path.startsWith("/")) : added.paths;
  if (paths.length === 0 || (isUntyped && handler === undefined)) return;
  const unmounted = !isUntyped ? undefined : NAME_OF_ROUTER.test(root.name) ? "guess" : "drop";
  const framework = isUntyped ? undefined : kind.framework;
  const route = { kind: "route", line: site.line, framework, router: key, handler, unmounted, unless } as const;
  for (const path of paths) {
    for (const method of added.methods) file.emit<Route>({ ...route, method, path: kind.spell(below(prefix, path)) });
  }
  noteResult(site, file, router);
}

export function addMount(site: Site, file: LinkedFile, parent: Router, child: string, path: string): void {
  const prefix = parent.kind.spell(below(parent.prefix, path));
  file.emit<Mount>({ kind: "mount", line: site.line, parent: parent.key, child, prefix });
  noteResult(site, file, parent);
}

/** Callers of a function with a declared result see only that type, so a router that it fills may be that result. */
function noteResult({ holder, line }: Site, file: LinkedFile, { key, root }: Router): void {
  if (root.how !== "called" && root.how !== "instance") return;
  // A decorated handler is itself the holder.
  for (const around of [holder, holder.container]) {
    if (around?.kind !== "function") continue;
    file.emit<Mount>({ kind: "mount", line, parent: around.resultKey, child: key, prefix: "", isFallback: true });
  }
}

/** Reads `addUserRoutes(router)` as a mount of that function's parameter. */
export function passesRouters(kind: RouterKind): SiteReader {
  return (site, file) => {
    const callee = site.args.length > 0 ? site.callee.definition() : undefined;
    if (callee?.kind !== "function") return;
    for (const [position, arg] of site.args.entries()) {
      const router = routerOf(kind, arg.origin());
      if (!router || (router.root.how === "untyped" && !NAME_OF_ROUTER.test(router.root.name))) continue;
      const child = callee.parameterKey(position);
      if (child) addMount(site, file, router, child, "");
    }
  };
}
