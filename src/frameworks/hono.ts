import type { Framework, Origin, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { fromColons } from "./http/paths.ts";
import { addMount, addRoutes, passesRouters, type RouterKind, receivingRouter, routerOf } from "./http/routers.ts";
import { byMethod, handlerOf, lowerCase, methodsIn, pathsIn, prefixIn } from "./http/values.ts";

const APP = /^(?:(?:hono(?:\/quick|\/tiny)?|(?:jsr:)?@hono\/hono)\.Hono|@hono\/zod-openapi\.OpenAPIHono)$/;
const VERB = /^(?:get|post|put|patch|delete|options|all)$/;
const CHAINED = /^(?:on|use|route|onError|notFound)$/;

const HONO: RouterKind = {
  framework: "Hono",
  isRouter: ({ name, previous }) => !previous && APP.test(name),
  follow({ how, name, args }) {
    if (how !== "called") return undefined;
    return name === "basePath" ? prefixIn(args[0]) : VERB.test(name) || CHAINED.test(name) ? "" : undefined;
  },
  spell: fromColons,
};

/** In a chain, a method with no path has that of the one before it. */
function chainedPaths(origin: Origin | undefined): readonly string[] {
  if (!origin || !VERB.test(origin.name)) return [];
  const paths = pathsIn(origin.args[0]);
  return paths.length > 0 ? paths : chainedPaths(origin.previous);
}

const route =
  (method: string): SiteReader =>
  (site, file) => {
    const router = receivingRouter(HONO, site);
    if (!router) return;
    const own = pathsIn(site.args[0]);
    const paths = own.length > 0 ? own : chainedPaths(site.receiver?.origin());
    addRoutes(site, file, router, { methods: [method], paths, handler: handlerOf(site.args.at(-1)) });
  };

const on: SiteReader = (site, file) => {
  const [methods, path] = site.args;
  const router = site.args.length > 2 && receivingRouter(HONO, site);
  if (!router || !methods) return;
  const handler = handlerOf(site.args.at(-1));
  addRoutes(site, file, router, { methods: methodsIn(methods) ?? [ANY], paths: pathsIn(path), handler });
};

const mount: SiteReader = (site, file) => {
  const parent = receivingRouter(HONO, site);
  const child = parent && routerOf(HONO, site.args[1]?.origin());
  if (parent && child) addMount(site, file, parent, child.key, prefixIn(site.args[0]));
};

export const hono: Framework = {
  name: "Hono",
  description: "Routes, chained ones and `on()` too, with the prefixes of `route()` and `basePath()`",
  families: ["typescript"],
  packages: ["hono"],
  calls: { ...byMethod(lowerCase, route), all: route(ANY), on, route: mount },
  otherCalls: passesRouters(HONO),
};
