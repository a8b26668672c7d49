import type { Framework, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { addRoutes, passesRouters, type RouterKind, receivingRouter } from "./http/routers.ts";
import { byMethod, handlerOf, methodsIn, prefixIn, textsIn } from "./http/values.ts";

const GIN: RouterKind = {
  framework: "Gin",
  isRouter: ({ name, previous }) =>
    !previous && /^github\.com\/gin-gonic\/gin\.(?:Default|New|Engine|RouterGroup|IRouter|IRoutes)$/.test(name),
  follow({ name, args }) {
    if (/^(?:RouterGroup\.)?Group$/.test(name)) return prefixIn(args[0]);
    return /^(?:Use|With|Any|Handle|[A-Z]+)$/.test(name) ? "" : undefined;
  },
  spell: (path) => path,
};

/** With no method, the first argument gives it. */
const route =
  (method?: string): SiteReader =>
  (site, file) => {
    const router = receivingRouter(GIN, site);
    const [first, second] = site.args;
    if (!router || !first) return;
    const methods = method ? [method] : (methodsIn(first) ?? [ANY]);
    const paths = textsIn(method ? first : second);
    addRoutes(site, file, router, { methods, paths, handler: handlerOf(site.args.at(-1)) });
  };

export const gin: Framework = {
  name: "Gin",
  description: "Routes with the prefixes of groups, also where a group is passed to a function",
  families: ["go"],
  packages: ["github.com/gin-gonic/gin"],
  calls: { ...byMethod((method) => method, route), Any: route(ANY), Handle: route(), Match: route() },
  otherCalls: passesRouters(GIN),
  telltaleCall: "Group",
};
