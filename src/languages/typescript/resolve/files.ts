/** Finds the source file that a path means, with its extension missing or that of the compiled file. */
import type { ProjectView } from "../../../model/language.ts";
import { childPath } from "../../../model/paths.ts";

const TYPESCRIPT_FIRST = [".ts", ".tsx", ".js", ".jsx", ".d.ts", ".mts", ".mjs", ".cts", ".cjs", ".vue", ".svelte"];
/** A declaration file comes after the code that it describes, since edges should lead to code. */
const SOURCES_OF = new Map([
  [".js", [".ts", ".tsx", ".js", ".jsx", ".d.ts"]],
  [".jsx", [".tsx", ".jsx"]],
  [".mjs", [".mts", ".mjs", ".d.mts"]],
  [".cjs", [".cts", ".cjs", ".d.cts"]],
]);

function withExtension(stem: string, extensions: readonly string[], project: ProjectView): string | undefined {
  for (const extension of extensions) if (project.hasFile(stem + extension)) return stem + extension;
  return undefined;
}

export function fileAt(path: string, project: ProjectView): string | undefined {
  const extension = /\.[a-z]+$/.exec(path)?.[0] ?? "";
  const sources = SOURCES_OF.get(extension);
  const written = sources
    ? withExtension(path.slice(0, -extension.length), sources, project)
    : extension !== "" && project.hasFile(path) && path;
  return written || withExtension(path, TYPESCRIPT_FIRST, project);
}

export function indexIn(folder: string, project: ProjectView): string | undefined {
  return withExtension(childPath(folder, "index"), TYPESCRIPT_FIRST, project);
}

export function firstFound<T>(choices: Iterable<T>, find: (choice: T) => string | undefined): string | undefined {
  for (const choice of choices) {
    const found = find(choice);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The key that matches a specifier best, and what its `*` stands for: an exact key, else the longest prefix. */
export function matchPattern(keys: readonly string[], specifier: string): { key: string; star: string } | undefined {
  if (keys.includes(specifier)) return { key: specifier, star: "" };
  let best: { key: string; star: string } | undefined;
  for (const key of keys) {
    const [prefix = "", suffix] = key.split("*");
    if (suffix === undefined || specifier.length < prefix.length + suffix.length) continue;
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix)) continue;
    const bestPrefix = best ? best.key.indexOf("*") : -1;
    if (prefix.length < bestPrefix || (best && prefix.length === bestPrefix && key.length <= best.key.length)) continue;
    best = { key, star: specifier.slice(prefix.length, specifier.length - suffix.length) };
  }
  return best;
}
