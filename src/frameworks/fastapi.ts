import type { Framework, LinkedFile, Operand, Site, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { fromBraces } from "./http/paths.ts";
import { addMount, addRoutes, passesRouters, type RouterKind, receivingRouter, routerOf } from "./http/routers.ts";
import { byMethod, handlerOf, lowerCase, methodsIn, prefixIn, textsIn } from "./http/values.ts";

/** A bare name comes from a wildcard import. */
const MAKERS = /^(?:fastapi(?:\.routing|\.applications)?\.)?(?:FastAPI|APIRouter)$/;

const FASTAPI: RouterKind = {
  framework: "FastAPI",
  isRouter: ({ how, name, previous }) => how === "untyped" || (!previous && MAKERS.test(name)),
  ownPrefix: (origin) => prefixIn(origin.keyword("prefix")),
  spell: fromBraces,
};

function add(site: Site, file: LinkedFile, method: string | undefined, handler: () => number | undefined): void {
  const router = receivingRouter(FASTAPI, site);
  if (!router) return;
  const listed = site.keyword("methods");
  const methods = listed ? (methodsIn(listed) ?? [ANY]) : [method ?? "GET"];
  addRoutes(site, file, router, { methods, paths: textsIn(site.args[0] ?? site.keyword("path")), handler: handler() });
}

const decorator =
  (method?: string): SiteReader =>
  (site, file) =>
    add(site, file, method, () => site.holder.node);

function mount(site: Site, file: LinkedFile, child: Operand | undefined, prefix: string): void {
  const parent = receivingRouter(FASTAPI, site);
  const router = parent && routerOf(FASTAPI, child?.origin());
  if (parent && router && router.root.how !== "untyped") addMount(site, file, parent, router.key, prefix);
}

export const fastapi: Framework = {
  name: "FastAPI",
  description: "Path operations and `add_api_route()`, with the prefixes of routers, `include_router()` and `mount()`",
  families: ["python"],
  packages: ["fastapi"],
  decorators: { ...byMethod(lowerCase, decorator), api_route: decorator() },
  calls: {
    add_api_route: (site, file) =>
      add(site, file, undefined, () => handlerOf(site.args[1] ?? site.keyword("endpoint"))),
    include_router: (site, file) =>
      mount(site, file, site.args[0] ?? site.keyword("router"), prefixIn(site.keyword("prefix"))),
    mount: (site, file) =>
      mount(site, file, site.args[1] ?? site.keyword("app"), prefixIn(site.args[0] ?? site.keyword("path"))),
  },
  otherCalls: passesRouters(FASTAPI),
};
