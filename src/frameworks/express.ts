import type { Framework, Origin, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { fromColons } from "./http/paths.ts";
import { addMount, addRoutes, passesRouters, type RouterKind, receivingRouter, routerOf } from "./http/routers.ts";
import { byMethod, handlerOf, lowerCase, pathsIn, prefixIn } from "./http/values.ts";

const MAKERS = /^(?:express|express\.Router|express-promise-router)$/;
const TYPES = /^express(?:-serve-static-core)?\.(?:Express|Application|I?Router)$/;
const CHAINED = /^(?:get|post|put|patch|delete|head|options|all|use|param|set|enable|disable|engine)$/;
const NAME_OF_PATH = /path|prefix|url|base/i;

/** A parameter with no type counts too, since `module.exports = (app) => …` is how many apps are split up. */
const EXPRESS: RouterKind = {
  framework: "Express",
  isRouter: ({ how, name, previous }) =>
    how === "untyped" || (!previous && (how === "called" ? MAKERS : TYPES).test(name)),
  follow({ how, name, args }) {
    if (how !== "called") return undefined;
    if (name !== "route") return CHAINED.test(name) ? "" : undefined;
    return pathsIn(args[0])[0];
  },
  spell: fromColons,
};

/** After `route(path)`, methods take handlers only. */
function hasPath(origin: Origin | undefined): boolean {
  return origin !== undefined && ((origin.how === "called" && origin.name === "route") || hasPath(origin.previous));
}

const route =
  (method: string): SiteReader =>
  (site, file) => {
    const { args, receiver } = site;
    const router = receivingRouter(EXPRESS, site);
    if (!router) return;
    const paths = hasPath(receiver?.origin()) ? [""] : args.length > 1 ? pathsIn(args[0]) : [];
    if (paths.length > 0)
      addRoutes(site, file, router, { methods: [method], paths, handler: handlerOf(args.at(-1)?.items().at(-1)) });
  };

const use: SiteReader = (site, file) => {
  const parent = receivingRouter(EXPRESS, site);
  if (!parent) return;
  const [first] = site.args;
  const children = site.args
    .flatMap((arg) => arg.items())
    .flatMap((arg) => routerOf(EXPRESS, arg.origin()) ?? [])
    .filter(({ root }) => root.how !== "untyped");
  // A first argument of unknown value may be a path or middleware.
  const isPath = site.args.length > 1 && NAME_OF_PATH.test(first?.name ?? "") && !first?.definition();
  const known = pathsIn(first);
  const paths = known.length > 0 ? known : [isPath ? prefixIn(first) : ""];
  for (const child of children) for (const path of paths) addMount(site, file, parent, child.key, path);
};

export const express: Framework = {
  name: "Express",
  description: "Routes of apps and routers, `route()` chains, and prefixes from `use()` and from passing a router on",
  families: ["typescript"],
  packages: ["express"],
  calls: { ...byMethod(lowerCase, route), all: route(ANY), use },
  otherCalls: passesRouters(EXPRESS),
};
