import {
  type Framework,
  HOLE,
  type LinkedFile,
  type Operand,
  type Origin,
  type Site,
  type SiteReader,
} from "../linker/framework.ts";
import { folderOf, foldersAround, resolvePath } from "../model/paths.ts";
import { ANY, type Mount } from "./http/fragments.ts";
import { fromColons } from "./http/paths.ts";
import { addMount, addRoutes, passesRouters, type Router, type RouterKind, receivingRouter } from "./http/routers.ts";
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

function autoloadKey(folder: string): string {
  return `autoload:${folder}`;
}

/** A plugin that nothing registers may be in a folder that is autoloaded, whose subfolders are then its prefix. */
function noteFolders({ line }: Site, file: LinkedFile, { key, root }: Router): void {
  if (root.how === "called" || (root.how === "untyped" && !/fastify|app|server|instance|^f$/i.test(root.name))) return;
  for (const folder of foldersAround(file.path)) {
    const prefix = `/${folderOf(file.path).slice(folder.length)}`.replaceAll("/_", "/:");
    file.emit<Mount>({ kind: "mount", line, parent: autoloadKey(folder), child: key, prefix, isFallback: true });
  }
}

/** `path.join(__dirname, "routes")`, or a template of the same. */
function autoloadedFolder(dir: Operand | undefined, file: LinkedFile): string | undefined {
  const parts = (dir?.call()?.args ?? (dir ? [dir] : [])).flatMap((part) => part.texts().slice(0, 1));
  return parts.length > 0 ? resolvePath(folderOf(file.path), parts.join("/").replaceAll(HOLE, "")) : undefined;
}

const shorthand =
  (method: string): SiteReader =>
  (site, file) => {
    const router = site.args.length > 1 && receivingRouter(FASTIFY, site);
    if (!router) return;
    const last = site.args.at(-1);
    const handler = handlerOf(last?.member("handler") ?? last);
    addRoutes(site, file, router, { methods: [method], paths: pathsIn(site.args[0]), handler });
    if (handler !== undefined) noteFolders(site, file, router);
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
  noteFolders(site, file, router);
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
  const wrapper = plugin?.origin();
  const isAutoload = /^(?:@fastify\/|fastify-)autoload/.test(wrapper?.name ?? "");
  const folder = isAutoload ? autoloadedFolder(options?.member("dir"), file) : undefined;
  if (folder !== undefined) {
    const prefix = options?.member("prefix") ?? options?.member("options")?.member("prefix");
    addMount(site, file, parent, autoloadKey(folder), prefixIn(prefix));
  }
  // fastify-plugin makes a plugin share its parent's scope, and so ignore a prefix.
  const isShared = wrapper?.how === "called" && wrapper.name === "fastify-plugin";
  const child = instanceKeyOf(isShared ? wrapper.args[0] : plugin);
  if (child) noteFolders(site, file, parent);
  if (child) addMount(site, file, parent, child, isShared ? "" : prefixIn(options?.member("prefix")));
};

export const fastify: Framework = {
  name: "Fastify",
  description: "Shorthand routes and `route()`, with the prefixes of `register()` and of autoloaded folders",
  families: ["typescript"],
  packages: ["fastify"],
  calls: { ...byMethod(lowerCase, shorthand), all: shorthand(ANY), route, register },
  otherCalls: passesRouters(FASTIFY),
};
