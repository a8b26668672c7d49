/** Reads a target as a place in the checkout, without the index. */
import { existsSync } from "node:fs";
import path from "node:path";
import { siblingFolders } from "../../indexer/git/repository.ts";
import { languageOf } from "../../languages/index.ts";
import { realPathOf, relativeInside } from "../../workspace/locations.ts";

export interface Place {
  /** From the top of the checkout. Undefined if it lies in no worktree of the repository. */
  readonly path: string | undefined;
  /** What follows the path: a descriptor, name or line. */
  readonly inside: string | undefined;
  /** `exact` if it exists, or can only be a path; `likely` if it is a path unless the index knows better. */
  readonly certainty: "exact" | "likely" | "none";
}

/** Follows links as far as the path exists. On a disk that ignores letter case, this settles that too. */
function realAsFarAsItExists(location: string): string {
  let known = location;
  while (!existsSync(known) && path.dirname(known) !== known) known = path.dirname(known);
  return path.join(realPathOf(known) ?? known, path.relative(known, location));
}

function fromItsTop(top: string, location: string): string | undefined {
  // One worktree may lie inside another.
  const tops = [top, ...siblingFolders(top)].sort((a, b) => b.length - a.length);
  return [realAsFarAsItExists(location), location]
    .flatMap((spelled) => tops.map((it) => relativeInside(it, spelled)))
    .find((relative) => relative !== undefined);
}

/** lxDIG's `project:file:src/a.ts` and `project:a.ts:load:12` lose their project. */
function withoutProject(text: string, root: string): string {
  const [, project = "", file] = /^([^:/\\]+):(?:file|folder):(.+)$/.exec(text) ?? [];
  if (file !== undefined && !languageOf(project)) return file;
  const [, first = "", second = "", rest] = /^([^:/\\]{2,}):([^:]+)(:.+)$/.exec(text) ?? [];
  const isFile = (name: string): boolean => languageOf(name) !== undefined || existsSync(path.join(root, name, "."));
  return rest !== undefined && !languageOf(first) && isFile(second) ? second + rest : text;
}

export function placeOf(text: string, root: string, top: string): Place {
  const [, head = "", inside] = /^((?:[a-z]:[\\/])?[^:]*)(?:::?(.*))?$/is.exec(withoutProject(text, root)) ?? [];
  const given = head.replaceAll("\\", "/");
  const location = path.resolve(root, given);
  const [first = ""] = given.split("/");
  const isPath = /^\.\.?(?:\/|$)|^\S+\/$/.test(given) || path.isAbsolute(given);
  // In `cart::total` and `cart:12`, a folder named cart is not meant.
  const isThere = existsSync(location) && (inside === undefined || !existsSync(`${location}${path.sep}`));
  const isInKnownFolder = given.includes("/") && first !== "" && existsSync(path.join(root, first));
  const isLikely = /^\S+\/\S+$/.test(given) || languageOf(given) !== undefined;
  const isForeignDrive = /^[a-z]:\//i.test(given) && !path.isAbsolute(given);
  return {
    path: isForeignDrive ? undefined : fromItsTop(top, location),
    inside: inside || undefined,
    certainty: given !== "" && (isPath || isThere || isInKnownFolder) ? "exact" : isLikely ? "likely" : "none",
  };
}
