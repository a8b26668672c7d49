import { packagesAround } from "../../languages/typescript/resolve/workspace-packages.ts";
import type { Foreign } from "../../linker/foreign.ts";
import type { Framework, LinkedFile, Origin, Site } from "../../linker/framework.ts";
import { ANY_FILE, endsOfPath, namesAlong, nearestTo } from "../readers.ts";
import { addBridges, namesOfStub, offeredAt } from "./bridges.ts";

/** A built addon, or the `index.js` that napi-rs generates. Then come the members that are read from it. */
const ADDON = /^(?:.*\.node|.*\/(?:Release|Debug)\/[\w-]+|\.[./]*\/index(?:\.[cm]?js)?)(?:\.([\w$.]+))?$/;
const LOADER = /^(?:bindings|node-gyp-build|pkg-prebuilds(?:\/bindings)?)$/;

/** The names that lead from an addon to the value. Undefined if it does not come from one. */
function namesInAddon(origin: Origin): string[] | undefined {
  const { previous, how, name, args } = origin;
  if (previous) {
    const before = namesInAddon(previous);
    return before && [...before, ...namesAlong({ ...origin, previous: undefined })];
  }
  if (how === "called" && LOADER.test(name)) return [];
  if (how === "called" && /^require$|\bcreateRequire$/.test(name)) {
    const [path] = args;
    const texts = endsOfPath(path);
    const isAddon = texts.some((text) => text.endsWith(".node")) || path?.origin()?.name.endsWith("node-pre-gyp.find");
    return isAddon ? [] : undefined;
  }
  const match = ADDON.exec(name);
  return match ? (match[1]?.split(".") ?? []) : undefined;
}

function link(site: Site, file: LinkedFile, names: readonly string[]): void {
  const packageOf = (path: string): string | undefined => packagesAround(path, file.project)[0]?.folder;
  const inPackage = (all: readonly Foreign[]): Foreign[] =>
    nearestTo(
      file.path,
      all.filter(({ path }) => packageOf(path) === packageOf(file.path)),
    );
  addBridges(site, file, "ffi_napi", offeredAt(file, "node", names, inPackage));
}

function read(file: LinkedFile): void {
  if (!file.foreign.hasOffers("node")) return;
  if (/\.d\.[cm]?ts$/.test(file.path)) {
    file.eachSite("declares", (site) => {
      if (site.holder.kind === "function") link(site, file, namesOfStub(site, /^constructor$/));
    });
    return;
  }
  file.eachSite("call", (site) => {
    const callee = site.callee.origin();
    const names = callee && namesInAddon(callee);
    // An addon may be one function, which has no name.
    if (names && (callee.how === "named" || (names.length === 0 && !callee.previous))) link(site, file, names);
  });
}

export const napi: Framework = {
  name: "N-API",
  description:
    "From calls on an addon (a `.node` file, `bindings`, `node-gyp-build`), or from a `.d.ts` file, to what the same package registers with Node-API, node-addon-api or `#[napi]`",
  families: ["typescript"],
  packages: [],
  files: { matching: ANY_FILE, read },
};
