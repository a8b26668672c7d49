import type { Framework, LinkedFile, Site, SiteReader } from "../linker/framework.ts";
import { ANY, type Mount } from "./http/fragments.ts";
import { fromAngles } from "./http/paths.ts";
import {
  addMount,
  addRoutes,
  passesRouters,
  type Router,
  type RouterKind,
  receivingRouter,
  routerOf,
} from "./http/routers.ts";
import { byMethod, handlerOf, lowerCase, methodsIn, prefixIn, textsIn } from "./http/values.ts";
import { actionsOf, methodNamed, viewClassOf } from "./http/views.ts";

/** A bare name comes from a wildcard import. */
const MAKERS = /^(?:(?:flask|quart)(?:\.app|\.blueprints)?\.)?(?:Flask|Quart|Blueprint)$/;

const FLASK: RouterKind = {
  framework: "Flask",
  isRouter: ({ how, name, previous }) => how === "untyped" || (!previous && MAKERS.test(name)),
  spell: fromAngles,
};

/** A blueprint's own prefix counts only where registering it gives none. */
function ownPrefix({ root }: Router): string {
  return prefixIn(root.keyword("url_prefix"));
}

function add(site: Site, file: LinkedFile, router: Router, methods: readonly string[], handler: number | undefined) {
  addRoutes(site, file, router, { methods, paths: textsIn(site.args[0] ?? site.keyword("rule")), handler });
  const prefix = fromAngles(ownPrefix(router));
  if (!prefix) return;
  file.emit<Mount>({ kind: "mount", line: site.line, parent: undefined, child: router.key, prefix, isFallback: true });
}

function methodsOf(site: Site): readonly string[] {
  const listed = site.keyword("methods");
  return listed ? (methodsIn(listed) ?? [ANY]) : ["GET"];
}

const route =
  (method?: string): SiteReader =>
  (site, file) => {
    const router = receivingRouter(FLASK, site);
    if (router) add(site, file, router, method ? [method] : methodsOf(site), site.holder.node);
  };

const addUrlRule: SiteReader = (site, file) => {
  const router = receivingRouter(FLASK, site);
  if (!router) return;
  const view = site.keyword("view_func") ?? site.args[2];
  const type = viewClassOf(view);
  const actions = type ? actionsOf(type) : [];
  const allowed = site.keyword("methods") && methodsOf(site);
  for (const { method, handler } of actions)
    if (!allowed || allowed.includes(method)) add(site, file, router, [method], handler);
  if (actions.length > 0) return;
  add(
    site,
    file,
    router,
    methodsOf(site),
    type ? (methodNamed(type, "dispatch_request") ?? type.node) : handlerOf(view),
  );
};

const registerBlueprint: SiteReader = (site, file) => {
  const parent = receivingRouter(FLASK, site);
  const child = parent && routerOf(FLASK, (site.args[0] ?? site.keyword("blueprint"))?.origin());
  if (!parent || !child || child.root.how === "untyped") return;
  const given = site.keyword("url_prefix");
  addMount(site, file, parent, child.key, given ? prefixIn(given) : ownPrefix(child));
};

export const flask: Framework = {
  name: "Flask",
  description: "Route decorators, `add_url_rule()` and `MethodView`, with the prefixes of nested blueprints",
  families: ["python"],
  packages: ["flask", "quart"],
  decorators: { ...byMethod(lowerCase, route), route: route() },
  calls: { add_url_rule: addUrlRule, register_blueprint: registerBlueprint },
  otherCalls: passesRouters(FLASK),
};
