/**
 * Requests through the project's own helpers, such as `api("/hives")`. Facts do not say which parameter ends up in
 * a URL, so a helper is known by its parameter's name, and all that comes of it is a guess.
 */
import { type Framework, HOLE, type LinkedFile, type Site } from "../../linker/framework.ts";
import type { Fragment } from "../../model/fragments.ts";
import type { Derivation, Placed } from "../derived.ts";
import { METHODS, type Request } from "./fragments.ts";
import { methodsIn } from "./values.ts";

/** A function that sends a request to `base` and one of its parameters. */
interface Wrapper extends Fragment {
  readonly kind: "wrapper";
  readonly node: number;
  readonly position: number;
  readonly base: string;
  readonly method: string | undefined;
}

/** A call of a function of the project with a path. */
interface PathCall extends Fragment {
  readonly kind: "pathCall";
  readonly caller: number;
  readonly callee: number;
  readonly calleeFile: string;
  readonly position: number;
  readonly path: string;
  /** The method that the callee is named after. */
  readonly verb: string | undefined;
  /** The method that another argument gives. */
  readonly method: string | undefined;
}

const NAME_OF_PATH = /url|uri|path|endpoint|route/i;

/** `url` is that of a request which the site sends. */
export function noteWrapper(site: Site, file: LinkedFile, method: string | undefined, url: string): void {
  if (!url.endsWith(HOLE)) return;
  const { parameterNames, node } = site.holder;
  const position = parameterNames.findIndex((name) => NAME_OF_PATH.test(name) && !/base/i.test(name));
  if (position === -1) return;
  file.emit<Wrapper>({ kind: "wrapper", line: site.line, node, position, base: url.slice(0, -1) || HOLE, method });
}

function readPathCall(site: Site, file: LinkedFile, position: number): void {
  const callee = site.callee.definition();
  if (callee?.kind !== "function") return;
  const name = callee.name.replace(/^(?:api|http|do|_)/i, "").toUpperCase();
  const verb = METHODS.find((method) => method === name || (name === "DEL" && method === "DELETE"));
  const others = [site.keyword("method"), ...site.args.map((arg) => arg.member("method") ?? arg)];
  const [method] = others.flatMap((arg) => (arg && methodsIn(arg)) ?? []);
  const call = { line: site.line, caller: site.holder.node, callee: callee.node, calleeFile: callee.file, position };
  for (const path of site.args[position]?.texts() ?? [])
    file.emit<PathCall>({ kind: "pathCall", ...call, path, verb, method });
}

export const requestHelpers: Framework = {
  name: "Request helpers",
  description:
    "As a guess, calls with a path of a function that hands a parameter such as `path` to one of these clients",
  families: ["typescript", "python", "go"],
  packages: [],
  pathCalls: readPathCall,
};

export function requestsThroughWrappers(derivation: Derivation): Placed<Request>[] {
  const wrappers = derivation.fragments<Wrapper>("wrapper");
  const byNode = new Map(wrappers.map((wrapper) => [wrapper.node, wrapper]));
  const byFile = new Map(wrappers.map((wrapper) => [wrapper.file.path, wrapper]));
  return derivation.fragments<PathCall>("pathCall").flatMap((call) => {
    const { file, line, caller, verb } = call;
    const own = byNode.get(call.callee);
    // `get(path)` and `post(path)` often share a helper beside them.
    const wrapper = own?.position === call.position ? own : verb && byFile.get(call.calleeFile);
    if (!wrapper) return [];
    const method = verb ?? call.method ?? wrapper.method ?? "GET";
    return [{ kind: "request", file, line, caller, method, url: wrapper.base.replace(/\/$/, "") + call.path }];
  });
}
