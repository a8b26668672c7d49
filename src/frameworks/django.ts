import type { Definition, Framework, LinkedFile, Operand, Site, SiteReader } from "../linker/framework.ts";
import { isFrom, lineageOf } from "./http/controllers.ts";
import { type AllowedMethods, ANY, type Mount, type Route } from "./http/fragments.ts";
import { fromAngles, fromPattern } from "./http/paths.ts";
import { handlerOf, methodsIn, prefixIn } from "./http/values.ts";
import { type Action, actionsOf, methodNamed, viewClassOf } from "./http/views.ts";

const FRAMEWORK = "Django";

/** The methods that the generic views of Django and of its REST framework answer, by words in their names. */
const GENERIC_VIEWS: readonly [RegExp, readonly string[]][] = [
  [/\.(?:Template|List|Detail|Redirect|\w*Archive\w*)View$/, ["GET"]],
  [/\.(?:Form|Create|Update|Delete|Login|Password\w+)View$/, ["GET", "POST"]],
  [/(?:List|Retrieve)\w*APIView$/, ["GET"]],
  [/CreateAPIView$/, ["POST"]],
  [/Update\w*APIView$/, ["PUT", "PATCH"]],
  [/DestroyAPIView$/, ["DELETE"]],
];

/** Each action of a view set, with the bases that supply it. */
const VIEW_SET_ACTIONS: readonly [name: string, method: string, isDetail: boolean, bases: RegExp][] = [
  ["list", "GET", false, /ModelViewSet$|ListModelMixin$/],
  ["create", "POST", false, /\.ModelViewSet$|CreateModelMixin$/],
  ["retrieve", "GET", true, /ModelViewSet$|RetrieveModelMixin$/],
  ["update", "PUT", true, /\.ModelViewSet$|UpdateModelMixin$/],
  ["partial_update", "PATCH", true, /\.ModelViewSet$|UpdateModelMixin$/],
  ["destroy", "DELETE", true, /\.ModelViewSet$|DestroyModelMixin$/],
];

/** The REST framework's generic views pass each request on to one of these. */
const DELEGATES: Readonly<Record<string, readonly string[]>> = {
  GET: ["list", "retrieve"],
  POST: ["create"],
  PUT: ["update"],
  PATCH: ["partial_update", "update"],
  DELETE: ["destroy"],
};

function outsideBasesOf(type: Definition): string[] {
  const bases = lineageOf(type).flatMap(({ bases }) => bases.filter((base) => !base.definition()));
  return bases.flatMap((base) => base.origin()?.name ?? []);
}

function actionsOfView(view: Operand | undefined): Action[] {
  const type = viewClassOf(view);
  if (!type) {
    const name = view?.origin()?.name.replace(/\.as_view$/, "") ?? "";
    const methods = GENERIC_VIEWS.flatMap(([pattern, listed]) => (pattern.test(name) ? listed : []));
    return (methods.length > 0 ? methods : [ANY]).map((method) => ({ method, handler: handlerOf(view) }));
  }
  const actions = actionsOf(type);
  for (const base of outsideBasesOf(type)) {
    for (const method of GENERIC_VIEWS.flatMap(([pattern, listed]) => (pattern.test(base) ? listed : []))) {
      if (actions.some((action) => action.method === method)) continue;
      const delegates = base.endsWith("APIView") ? (DELEGATES[method] ?? []) : [];
      actions.push({ method, handler: delegates.flatMap((name) => methodNamed(type, name) ?? [])[0] ?? type.node });
    }
  }
  return actions.length > 0 ? actions : [{ method: ANY, handler: type.node }];
}

function moduleKey(path: string): string {
  return `urlpatterns:${path}`;
}

/** Each pattern or router is served where its file is included, unless it is included by itself. */
function mountInFile({ line }: Site, file: LinkedFile, child: string): void {
  file.emit<Mount>({ kind: "mount", line, parent: moduleKey(file.path), child, prefix: "", isFallback: true });
}

/** A list of patterns, in a pair with a name. */
const MAX_NESTING = 2;

/** What `include()` takes: a module or its name, patterns, a router's `urls`, or one of these with an app's name. */
function includedKeys(included: Operand, file: LinkedFile, depth = 0): string[] {
  const [name] = included.texts();
  const path = (name ? file.moduleNamed(name) : included).modulePath();
  if (path || name) return path ? [moduleKey(path)] : [];
  const origin = included.origin();
  if (origin?.how === "called") return [origin.key];
  if (origin?.name === "urls" && origin.previous) return [origin.previous.key];
  const items = included.items();
  if (items[0] === included || depth >= MAX_NESTING) return [];
  const patterns = items.at(-1)?.texts().length ? items.slice(0, 1) : items;
  return patterns.flatMap((item) => includedKeys(item, file, depth + 1));
}

const pattern =
  (spell: (path: string) => string): SiteReader =>
  (site, file) => {
    if (!isFrom(site, file, "django.urls") && !isFrom(site, file, "django.conf.urls")) return;
    const router = site.result.origin()?.key;
    if (!router) return;
    const { line } = site;
    const path = spell(prefixIn(site.args[0] ?? site.keyword("route")));
    const view = site.args[1] ?? site.keyword("view");
    const origin = view?.origin();
    mountInFile(site, file, router);
    if (origin?.how === "called" && /^(?:django\.(?:conf\.)?urls\.)?include$/.test(origin.name)) {
      for (const child of origin.args[0] ? includedKeys(origin.args[0], file) : [])
        file.emit<Mount>({ kind: "mount", line, parent: router, child, prefix: path });
      return;
    }
    // `admin.site.urls` is a whole tree of routes.
    const rest = view?.name === "urls" ? "/*" : "";
    for (const { method, handler } of actionsOfView(view))
      file.emit<Route>({ kind: "route", line, framework: FRAMEWORK, router, method, path: path + rest, handler });
  };

function detailPath(type: Definition): string {
  const [name = "pk"] = (type.value.member("lookup_url_kwarg") ?? type.value.member("lookup_field"))?.texts() ?? [];
  return `:${name}`;
}

const register: SiteReader = (site, file) => {
  const router = site.callee.origin()?.previous;
  if (!router || !/^rest_framework\.routers\.(?:Default|Simple)Router$/.test(router.name)) return;
  const type = (site.args[1] ?? site.keyword("viewset"))?.definition();
  if (!type) return;
  const { line } = site;
  const prefix = fromPattern(prefixIn(site.args[0] ?? site.keyword("prefix")));
  const bases = outsideBasesOf(type);
  mountInFile(site, file, router.key);
  for (const { key } of lineageOf(type))
    file.emit<Mount>({ kind: "mount", line, parent: router.key, child: key, prefix });
  for (const [name, method, isDetail, suppliers] of VIEW_SET_ACTIONS) {
    const handler = methodNamed(type, name) ?? (bases.some((base) => suppliers.test(base)) ? type.node : undefined);
    if (handler === undefined) continue;
    const path = isDetail ? `${prefix}/${detailPath(type)}` : prefix;
    file.emit<Route>({ kind: "route", line, framework: FRAMEWORK, router: router.key, method, path, handler });
  }
};

const extraAction: SiteReader = (site, file) => {
  const { holder, line } = site;
  if (!holder.container || !isFrom(site, file, "rest_framework.decorators")) return;
  const listed = site.keyword("methods") ?? site.args[0];
  const [name = holder.name] = site.keyword("url_path")?.texts() ?? [];
  // Facts do not keep `True` and `False`, but an action on one object takes that object's key.
  const detail = detailPath(holder.container);
  const isDetail = holder.parameterNames.some((parameter) => parameter === detail.slice(1) || parameter === "pk");
  const path = `${isDetail ? detail : ""}/${fromPattern(name)}`;
  const route = { kind: "route", line, framework: FRAMEWORK, router: holder.container.key, path } as const;
  for (const method of listed ? (methodsIn(listed) ?? [ANY]) : ["GET"])
    file.emit<Route>({ ...route, method, handler: holder.node, unmounted: "drop" });
};

const allows =
  (packageName: string, byDefault?: readonly string[]): SiteReader =>
  (site, file) => {
    if (!isFrom(site, file, packageName)) return;
    const methods = site.args[0] ? methodsIn(site.args[0]) : byDefault;
    if (methods) file.emit<AllowedMethods>({ kind: "methods", line: site.line, handler: site.holder.node, methods });
  };

const HTTP_DECORATORS = "django.views.decorators.http";

export const django: Framework = {
  name: "Django",
  description: "`path()`, `re_path()`, `include()`, class-based views, and the REST framework's views and routers",
  families: ["python"],
  packages: ["django.urls", "django.conf.urls"],
  calls: { path: pattern(fromAngles), re_path: pattern(fromPattern), url: pattern(fromPattern), register },
  decorators: {
    action: extraAction,
    api_view: allows("rest_framework.decorators", ["GET"]),
    require_http_methods: allows(HTTP_DECORATORS),
    require_GET: allows(HTTP_DECORATORS, ["GET"]),
    require_POST: allows(HTTP_DECORATORS, ["POST"]),
    require_safe: allows(HTTP_DECORATORS, ["GET", "HEAD"]),
  },
};
