import type { Framework, LinkedFile, Origin, Site, SiteReader } from "../linker/framework.ts";
import { addActions, addController } from "./http/controllers.ts";
import { ANY } from "./http/fragments.ts";
import { fromBraces } from "./http/paths.ts";
import { addMount, addRoutes, passesRouters, type RouterKind, receivingRouter, routerOf } from "./http/routers.ts";
import { byMethod, capitalized, handlerOf, methodsIn, prefixIn, textsIn } from "./http/values.ts";

/** Usings may be global or implicit, so it is enough that the project does not define the attribute. */
function isOutside(site: Site): boolean {
  return site.callee.origin()?.how === "named";
}

function templateOf(site: Site): string | undefined {
  const given = site.args[0] ?? site.keyword("template");
  return given && fromBraces(prefixIn(given));
}

function controllerName(name: string): string {
  return name.replace(/(?:Controller)?(?:`\d+)?$/, "");
}

function addAction(site: Site, file: LinkedFile, method: string, template: string): void {
  const { name, container } = site.holder;
  addActions(site, file, {
    framework: "ASP.NET",
    methods: [method],
    paths: [template.replace(/^~/, "")],
    isAbsolute: /^~?\//.test(template),
    // With no template anywhere, the action is routed by convention.
    unmounted: template === "" ? "drop" : undefined,
    tokens: { controller: controllerName(container?.name ?? ""), action: name.replace(/Async$/, "") },
  });
}

const isVerb = ({ name }: Site): boolean => /^Http[A-Z][a-z]+Attribute$/.test(name);

/** A verb with no template of its own takes those of the method's `Route` attributes. */
const verb =
  (method: string): SiteReader =>
  (site, file) => {
    if (!isOutside(site)) return;
    const own = templateOf(site);
    const shared = site.holder.decorators.filter(({ name }) => name === "RouteAttribute").map(templateOf);
    for (const template of own === undefined && shared.length > 0 ? shared : [own])
      addAction(site, file, method, template ?? "");
  };

const route: SiteReader = (site, file) => {
  if (!isOutside(site)) return;
  const { holder } = site;
  const template = templateOf(site) ?? "";
  if (holder.kind === "class") {
    const inherited = (prefix: string): string => prefix.replaceAll("[controller]", controllerName(holder.name));
    addController(site, file, { prefixes: [template.replace(/^~/, "")], inherited });
  } else if (!holder.decorators.some((other) => isVerb(other) && templateOf(other) === undefined)) {
    addAction(site, file, ANY, template);
  }
};

function isGrouped(origin: Origin | undefined): boolean {
  return origin !== undefined && (origin.name === "MapGroup" || isGrouped(origin.previous));
}

const BUILDER = /(?:^|\.)(?:WebApplication|IEndpointRouteBuilder|RouteGroupBuilder|Build|Create|UseEndpoints)$/;

const ENDPOINTS: RouterKind = {
  framework: "ASP.NET",
  isRouter: (origin) => BUILDER.test(origin.name) && !isGrouped(origin),
  follow: ({ name, args }) => (name === "MapGroup" ? prefixIn(args[0]) : ""),
  spell: fromBraces,
};

const map =
  (method?: string): SiteReader =>
  (site, file) => {
    const router = site.args.length > 1 && receivingRouter(ENDPOINTS, site);
    if (!router) return;
    const methods = method ? [method] : (site.args[1] && methodsIn(site.args[1])) || [ANY];
    addRoutes(site, file, router, { methods, paths: textsIn(site.args[0]), handler: handlerOf(site.args.at(-1)) });
  };

/** A group is most often passed on as the receiver of an extension method. */
const passesGroup: SiteReader = (site, file) => {
  const router = routerOf(ENDPOINTS, site.receiver?.origin());
  const child = router && site.extension?.parameterKey(0);
  if (router && child) addMount(site, file, router, child, "");
  else passesRouters(ENDPOINTS)(site, file);
};

export const aspNet: Framework = {
  name: "ASP.NET",
  description:
    "Attribute routes with their tokens, and minimal APIs with groups; not conventional routes or Razor pages",
  families: ["dotnet"],
  packages: [],
  decorators: { ...byMethod((method) => `Http${capitalized(method)}Attribute`, verb), RouteAttribute: route },
  calls: { ...byMethod((method) => `Map${capitalized(method)}`, map), MapMethods: map() },
  otherCalls: passesGroup,
  telltaleCall: "MapGroup",
};
