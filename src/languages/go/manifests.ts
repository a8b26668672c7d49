/** Reads go.mod and go.work, which share one syntax of directives and blocks. */
import type { ManifestKind } from "../../model/language.ts";
import { folderOf, resolvePath } from "../../model/paths.ts";

/** A module path, and the folder of the workspace that holds its code. */
export interface ModuleRoot {
  readonly path: string;
  readonly folder: string;
}

export interface GoMod {
  readonly module: string;
  readonly replaces: readonly ModuleRoot[];
}

export interface GoWork {
  readonly folders: readonly string[];
  readonly replaces: readonly ModuleRoot[];
}

interface Directive {
  readonly verb: string;
  readonly words: readonly string[];
  readonly line: number;
}

export const GO_MOD: ManifestKind = {
  id: "go.mod",
  matches: (fileName) => fileName === "go.mod",
  read(text, path): GoMod | undefined {
    const directives = readDirectives(text);
    const declaration = directives.find(({ verb }) => verb === "module");
    // An empty go.mod is the usual way to keep a folder out of a published module.
    if (!declaration) return undefined;
    const [module] = declaration.words;
    if (!module) throw new Error(`line ${declaration.line}: "module" needs a module path`);
    return { module, replaces: localReplacements(directives, folderOf(path)) };
  },
};

export const GO_WORK: ManifestKind = {
  id: "go.work",
  matches: (fileName) => fileName === "go.work",
  read(text, path): GoWork {
    const directives = readDirectives(text);
    const folders = directives
      .filter(({ verb }) => verb === "use")
      .flatMap(({ words }) => words.flatMap((word) => localFolder(folderOf(path), word) ?? []));
    return { folders, replaces: localReplacements(directives, folderOf(path)) };
  },
};

const WORD = /\/\/.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!\/\/|=>)[^\s()])+/g;

function readDirectives(text: string): Directive[] {
  const directives: Directive[] = [];
  let block: Directive | undefined;
  for (const [i, source] of text.split("\n").entries()) {
    const words = (source.match(WORD) ?? [])
      .filter((word) => !word.startsWith("//"))
      .map((word) => word.replace(/^["`]|["`]$/g, ""));
    const [verb, ...rest] = words;
    if (verb === undefined) continue;
    if (verb === ")") block = undefined;
    else if (block) directives.push({ verb: block.verb, words, line: i + 1 });
    else if (rest[0] !== "(") directives.push({ verb, words: rest, line: i + 1 });
    else if (rest.at(-1) !== ")") block = { verb, words: [], line: i + 1 };
  }
  if (block) throw new Error(`line ${block.line}: the "${block.verb}" block is never closed`);
  return directives;
}

function localReplacements(directives: readonly Directive[], from: string): ModuleRoot[] {
  return directives.flatMap(({ verb, words, line }) => {
    if (verb !== "replace") return [];
    const arrow = words.indexOf("=>");
    const target = words[arrow + 1];
    if (arrow < 1 || !target) throw new Error(`line ${line}: "replace" needs the form "module => replacement"`);
    const folder = target.startsWith(".") ? localFolder(from, target) : undefined;
    return folder === undefined ? [] : [{ path: words[0] as string, folder }];
  });
}

function localFolder(from: string, path: string): string | undefined {
  return path.startsWith("/") ? undefined : resolvePath(from, path.replaceAll("\\", "/"));
}
