import type { Framework, Origin, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { fromColons } from "./http/paths.ts";
import {
  addMount,
  addRoutes,
  byMethod,
  handlerOf,
  lowerCase,
  passesRouters,
  prefixIn,
  type RouterKind,
  receivingRouter,
  routerOf,
  textsIn,
} from "./http/routers.ts";

const MAKERS = /^(?:express|express\.Router|express-promise-router)$/;
const TYPES = /^express(?:-serve-static-core)?\.(?:Express|Application|I?Router)$/;
const CHAINED = /^(?:get|post|put|patch|delete|head|options|all|use|param|set|enable|disable|engine)$/;

/** A parameter with no type counts too, since `module.exports = (app) => …` is how many apps are split up. */
const EXPRESS: RouterKind = {
  framework: "Express",
  isRouter: ({ how, name, previous }) =>
    how === "untyped" || (!previous && (how === "called" ? MAKERS : TYPES).test(name)),
  follow({ how, name, args }) {
    if (how !== "called") return undefined;
    return name === "route" ? prefixIn(args[0]) : CHAINED.test(name) ? "" : undefined;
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
    if (args.length < (receiver?.call() ? 1 : 2)) return;
    const router = receivingRouter(EXPRESS, site);
    if (!router) return;
    const isOnRoute = hasPath(receiver?.origin());
    const paths = isOnRoute
      ? [""]
      : args.length > 1
        ? textsIn(args[0]).filter((path) => /^(?:$|[/*\uFFFC])/.test(path))
        : [];
    if (paths.length === 0) return;
    const handler = handlerOf(args.at(-1)?.items().at(-1));
    if (handler !== undefined || router.root.how !== "untyped")
      addRoutes(EXPRESS, site, file, router, { methods: [method], paths, handler });
  };

const use: SiteReader = (site, file) => {
  const parent = receivingRouter(EXPRESS, site);
  if (!parent) return;
  const [first] = site.args;
  const children = site.args
    .flatMap((arg) => arg.items())
    .flatMap((arg) => routerOf(EXPRESS, arg.origin()) ?? [])
    .filter(({ root }) => root.how !== "untyped");
  let paths = textsIn(first);
  if (paths.length === 0)
    paths = [site.args.length > 1 && /path|prefix|url|base/i.test(first?.name ?? "") ? prefixIn(first) : ""];
  for (const child of children) for (const path of paths) addMount(EXPRESS, site, file, parent, child.key, path);
};

export const express: Framework = {
  name: "Express",
  description: "Routes of apps and routers, `route()` chains, and prefixes from `use()` and from passing a router on",
  families: ["typescript"],
  packages: ["express"],
  calls: { ...byMethod(lowerCase, route), all: route(ANY), use },
  otherCalls: passesRouters(EXPRESS),
};
