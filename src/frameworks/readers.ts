/** Small parts that the readers of bridges and of settings share. */
import type { Foreign } from "../linker/foreign.ts";
import type { Operand, Origin, SiteReader } from "../linker/framework.ts";
import { sharedDepth } from "../model/paths.ts";
import { isTestFile } from "../model/test-files.ts";

export const ANY_FILE = /./;

/** All the names along an origin, without the calls between them. */
export function namesAlong(origin: Origin | undefined): string[] {
  return origin ? [...namesAlong(origin.previous), ...origin.name.split(".").filter(Boolean)] : [];
}

/** The texts with which a path may end: its own, or the last part of a call such as `join(folder, "a.so")`. */
export function endsOfPath(path: Operand | undefined): string[] {
  return [...(path?.texts() ?? []), ...(path?.call()?.args.at(-1)?.texts() ?? [])];
}

/** Those of the usual build, then those in the nearest folder, then those that are no tests. A tie keeps all. */
export function nearestTo(path: string, candidates: readonly Foreign[]): Foreign[] {
  const rank = (it: Foreign): number =>
    (it.isSecondary ? 0 : 1e6) + sharedDepth(path, it.path) * 2 + Number(!isTestFile(it.path));
  const best = candidates.reduce((most, it) => Math.max(most, rank(it)), 0);
  return candidates.filter((it) => rank(it) === best);
}

/** One reader for several names, which have spaces between them. */
export function eachNamed(names: string, read: SiteReader): Record<string, SiteReader> {
  return Object.fromEntries(names.split(" ").map((name) => [name, read]));
}
