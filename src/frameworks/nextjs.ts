import type { Framework, LinkedFile, Operand } from "../linker/framework.ts";
import { childPath } from "../model/paths.ts";
import { isTestFile } from "../model/test-files.ts";
import { ANY, METHODS, type Route } from "./http/fragments.ts";
import { handlerOf } from "./http/values.ts";

const PLACE = /(?:^|\/)(?:app\/(?:.*\/)?(?:route|page)|pages\/.+)\.[cm]?[jt]sx?$/;
const SIGNS_OF_NEXT = ["next.config.js", "next.config.mjs", "next.config.ts", "next-env.d.ts"];

/** The project's own folders may be called `app` too, so a folder beside Next's settings comes first. */
function routerFolder(file: LinkedFile, parts: readonly string[]): { at: number; isSure: boolean } {
  const places = parts.flatMap((part, at) => (part === "app" || part === "pages" ? [at] : []));
  const sure = places.find((at) => {
    const project = parts.slice(0, parts[at - 1] === "src" ? at - 1 : at).join("/");
    return SIGNS_OF_NEXT.some((name) => file.project.hasFile(childPath(project, name)));
  });
  const likely = places.find((at) => parts[at - 1] === "src") ?? places[0];
  return { at: sure ?? likely ?? 0, isSure: sure !== undefined };
}

function pathOf(segments: readonly string[]): string {
  return segments
    .filter((segment) => !/^\(.*\)$|^@/.test(segment))
    .map((segment) => segment.replace(/^\[\[?\.\.\.([^\]]+)\]\]?$/, "*$1").replace(/\[([^\]]+)\]/g, ":$1"))
    .join("/");
}

function read(file: LinkedFile): void {
  const parts = file.path.replace(/\.\w+$/, "").split("/");
  const { at, isSure } = routerFolder(file, parts);
  const segments = parts.slice(at + 1);
  const last = segments.at(-1);
  const add = (method: string, exported: Operand | undefined, path: readonly string[]): void => {
    if (!exported) return;
    const own = exported.definition();
    const line = own?.line ?? 1;
    const handler = handlerOf(exported);
    file.emit<Route>({
      kind: "route",
      line,
      framework: "Next.js",
      router: "next",
      method,
      path: pathOf(path),
      handler,
    });
  };
  // A component in a folder of that name is a page only in a Next.js project.
  const hasPages = isSure || file.imports("next");
  if (parts[at] === "app") {
    const folders = segments.slice(0, -1);
    if (folders.some((folder) => /^_|^\(\.+\)/.test(folder))) return;
    if (last === "route") for (const method of METHODS) add(method, file.module.member(method), folders);
    else if (last === "page" && hasPages) add("GET", file.module.member("default"), folders);
  } else if (!last?.startsWith("_") && !last?.endsWith(".d") && !isTestFile(`${last}.ts`)) {
    const path = last === "index" ? segments.slice(0, -1) : segments;
    if (segments[0] === "api") add(ANY, file.module.member("default"), path);
    else if (hasPages) add("GET", file.module.member("default"), path);
  }
}

export const nextjs: Framework = {
  name: "Next.js",
  description: "Route handlers, API routes and pages of the app and pages routers; not `basePath` or rewrites",
  families: ["typescript"],
  packages: [],
  files: { matching: PLACE, read },
};
