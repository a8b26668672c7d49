import type { Framework, Operand, Site, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { fromBraces } from "./http/paths.ts";
import { addRequests } from "./http/requests.ts";
import { addMount, addRoutes, passesRouters, type Router, type RouterKind, receivingRouter } from "./http/routers.ts";
import { handlerOf, methodsIn, prefixIn } from "./http/values.ts";
import { methodNamed } from "./http/views.ts";

const MUX: RouterKind = {
  framework: "net/http",
  isRouter: ({ name, previous }) => !previous && /^net\/http\.(?:New)?ServeMux$/.test(name),
  spell: fromBraces,
};

function muxOf(site: Site): Router | undefined {
  const root = site.callee.origin();
  const isDefault = root?.name === `net/http.${site.name}` || root?.name === `net/http.DefaultServeMux.${site.name}`;
  return root && isDefault ? { kind: MUX, key: "net/http", prefix: "", root } : receivingRouter(MUX, site);
}

interface Inner {
  readonly key: string;
  /** What `StripPrefix` takes off before the inner mux sees the path. */
  readonly prefix: string;
}

/** The mux inside middleware; or a function's declared `Handler`, which only the join can tell to be one. */
function innerMuxes(handler: Operand | undefined, prefix = "", depth = 0): Inner[] {
  const origin = handler?.origin();
  if (!handler || depth > 4) return [];
  if (origin && MUX.isRouter(origin)) return [{ key: origin.key, prefix }];
  if (origin?.name === "net/http.StripPrefix")
    return innerMuxes(origin.args[1], prefix + prefixIn(origin.args[0]), depth + 1);
  const wrapped = handler.call()?.args.flatMap((arg) => innerMuxes(arg, prefix, depth + 1)) ?? [];
  return wrapped.length === 0 && origin?.name === "net/http.Handler" ? [{ key: origin.key, prefix }] : wrapped;
}

function servingNode(handler: Operand | undefined): number | undefined {
  const type = handler?.definition();
  return (type?.kind === "class" ? methodNamed(type, "ServeHTTP") : undefined) ?? handlerOf(handler);
}

/** A pattern is `[METHOD ][HOST]/[PATH]`, and one that ends in a slash takes all paths below it. */
const handle: SiteReader = (site, file) => {
  const router = muxOf(site);
  if (!router) return;
  const [pattern, handler] = site.args;
  const [inner] = site.name === "Handle" ? innerMuxes(handler) : [];
  if (inner) addMount(site, file, router, inner.key, inner.prefix);
  for (const text of pattern?.texts() ?? []) {
    const [, method = ANY, path] = /^(?:([A-Z]+)\s+|\uFFFC\s+)?[^/\uFFFC]*([/\uFFFC].*)$/.exec(text) ?? [];
    if (path === undefined) continue;
    const paths = [path.replace(/(?<=.)\/$/, "/*").replace("{$}", "")];
    addRoutes(site, file, router, { methods: [method], paths, handler: servingNode(handler), unless: inner?.key });
  }
};

const send =
  (method: string): SiteReader =>
  (site, file) => {
    const callee = site.callee.origin();
    const name = callee?.previous ? `${callee.previous.name}.${callee.name}` : (callee?.name ?? "");
    if (/^net\/http\.(?:(?:Default)?Client\.)?\w+$/.test(name))
      addRequests(site, file, { methods: [method], url: site.args[0] });
  };

const newRequest =
  (methodAt: number): SiteReader =>
  (site, file) => {
    const [method, url] = site.args.slice(methodAt);
    if (method && /^net\/http(?:\/httptest)?\.\w+$/.test(site.callee.origin()?.name ?? ""))
      addRequests(site, file, { methods: methodsIn(method), url });
  };

export const netHttp: Framework = {
  name: "net/http",
  description:
    "Patterns with methods and wildcards, nested muxes and `StripPrefix`; requests of clients and `NewRequest`",
  families: ["go"],
  packages: ["net/http"],
  calls: {
    Handle: handle,
    HandleFunc: handle,
    Get: send("GET"),
    Head: send("HEAD"),
    Post: send("POST"),
    PostForm: send("POST"),
    NewRequest: newRequest(0),
    NewRequestWithContext: newRequest(1),
  },
  otherCalls: passesRouters(MUX),
};
