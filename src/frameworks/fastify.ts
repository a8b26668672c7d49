import type { Framework, Operand, Origin, SiteReader } from "../linker/framework.ts";
import { ANY } from "./http/fragments.ts";
import { fromColons } from "./http/paths.ts";
import { addMount, addRoutes, passesRouters, type RouterKind, receivingRouter } from "./http/routers.ts";
import { byMethod, handlerOf, lowerCase, methodsIn, pathsIn, prefixIn } from "./http/values.ts";

const INSTANCE = /^fastify(?:\.(?:[Ff]astify|FastifyInstance))?$/;
const PLUGIN_TYPE = /^@?fastify[\w./-]*\.FastifyPlugin\w*$/;
const CHAINED = /^(?:get|post|put|patch|delete|head|options|all|route|register|addHook|decorate\w*|withTypeProvider)$/;

function isRouter({ how, name, previous }: Origin): boolean {
  if (how !== "parameter") return how === "untyped" || (!previous && INSTANCE.test(name));
  return previous ? name === "" && PLUGIN_TYPE.test(previous.name) : name === "fastify-plugin";
}

const FASTIFY: RouterKind = {
  framework: "Fastify",
  isRouter,
  follow({ how, name, args }) {
    if (how === "parameter") return name === "register" ? prefixIn(args[1]?.member("prefix")) : undefined;
    return how === "called" && CHAINED.test(name) ? "" : undefined;
  },
  spell: fromColons,
};

const shorthand =
  (method: string): SiteReader =>
  (site, file) => {
    const router = site.args.length > 1 && receivingRouter(FASTIFY, site);
    if (!router) return;
    const last = site.args.at(-1);
    const handler = handlerOf(last?.member("handler") ?? last);
    addRoutes(site, file, router, { methods: [method], paths: pathsIn(site.args[0]), handler });
  };

const route: SiteReader = (site, file) => {
  const router = receivingRouter(FASTIFY, site);
  const [options] = site.args;
  const method = router && options?.member("method");
  if (!router || !options || !method) return;
  addRoutes(site, file, router, {
    methods: methodsIn(method) ?? [ANY],
    paths: pathsIn(options.member("url") ?? options.member("path")),
    handler: handlerOf(options.member("handler")),
  });
};

/** A plugin may come as a module, or as the promise of one. */
function instanceKeyOf(plugin: Operand | undefined): string | undefined {
  const [given] = plugin?.items() ?? [];
  return (given?.definition() ?? given?.member("default")?.definition())?.parameterKey(0);
}

const register: SiteReader = (site, file) => {
  const parent = receivingRouter(FASTIFY, site);
  if (!parent) return;
  const [plugin, options] = site.args;
  // fastify-plugin makes a plugin share its parent's scope, and so ignore a prefix.
  const wrapper = plugin?.origin();
  const isShared = wrapper?.how === "called" && wrapper.name === "fastify-plugin";
  const child = instanceKeyOf(isShared ? wrapper.args[0] : plugin);
  if (child) addMount(site, file, parent, child, isShared ? "" : prefixIn(options?.member("prefix")));
};

export const fastify: Framework = {
  name: "Fastify",
  description: "Shorthand routes and `route()`, with the prefixes of `register()`; not the folders of autoload",
  families: ["typescript"],
  packages: ["fastify"],
  calls: { ...byMethod(lowerCase, shorthand), all: shorthand(ANY), route, register },
  otherCalls: passesRouters(FASTIFY),
};
