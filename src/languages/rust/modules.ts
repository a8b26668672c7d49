/** The module tree on disk: where `mod x;` finds its file, and what a file's place says of its parent and crate. */
import type { ModuleTarget, ProjectView } from "../../model/language.ts";
import { childPath, fileNameOf, folderOf, foldersAround, resolvePath } from "../../model/paths.ts";
import { librariesSeenBy, packageAround } from "./crates.ts";

/** The module whose members are the crates that a file can name. */
export const EXTERN_CRATES = "extern";
/** For a file that no `mod` item is known to declare. */
export const CRATE_BY_PLACE = "crate";
export const PARENT_BY_PLACE = "super";
const FILES = "files:";

/** Stands for the first of these files that exists. */
export function filesSpecifier(paths: readonly string[]): string {
  return FILES + paths.join("\n");
}

export interface ModuleDeclaration {
  readonly name: string;
  /** The folders that the inline modules around it stand for. */
  readonly inlineFolders: readonly string[];
  readonly pathAttribute: string | undefined;
}

/**
 * The files that `mod x;` may mean. Children lie beside a crate root, a `mod.rs` or a file loaded through `#[path]`,
 * and else in a folder named after their parent. A file cannot always tell which it is, hence the `unlikely` ones.
 */
export function moduleFiles(from: string, { name, inlineFolders, pathAttribute }: ModuleDeclaration) {
  const inFolder = (folder: string): string[] => {
    const relatives = pathAttribute === undefined ? [`${name}.rs`, `${name}/mod.rs`] : [pathAttribute];
    return relatives.flatMap((relative) => resolvePath(folder, [...inlineFolders, relative].join("/")) ?? []);
  };
  const beside = inFolder(folderOf(from));
  if (pathAttribute !== undefined && inlineFolders.length === 0) return { likely: beside, unlikely: [] };
  const below = inFolder(from.slice(0, -".rs".length));
  const ownsFolder = fileNameOf(from) === "mod.rs" || looksLikeRoot(from);
  return ownsFolder ? { likely: beside, unlikely: below } : { likely: below, unlikely: beside };
}

/** The places where Cargo looks for targets. */
function looksLikeRoot(path: string): boolean {
  if (/(?:^|\/)(?:lib|main|src\/bin\/[^/]+)\.rs$/.test(path)) return true;
  return /(?:^|\/)(?:build|(?:tests|examples|benches)\/[^/]+)\.rs$/.test(path) && !/(?:^|\/)src\//.test(path);
}

export function resolveModule(specifier: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  if (specifier === EXTERN_CRATES) {
    const own = packageAround(fromPath, project);
    return own && { files: own.is2015 ? [crateRoot(fromPath, project)] : [], folder: own.folder };
  }
  let file: string | undefined;
  if (specifier === CRATE_BY_PLACE) file = crateRoot(fromPath, project);
  else if (specifier === PARENT_BY_PLACE) file = parentFile(fromPath, project);
  else file = firstFile(specifier.slice(FILES.length).split("\n"), project);
  return file === undefined ? undefined : { files: [file] };
}

/** Only the module of extern crates has members that no item declares. */
export function submodule({ folder }: ModuleTarget, name: string, project: ProjectView): ModuleTarget | undefined {
  const root = folder === undefined ? undefined : librariesSeenBy(folder, project).get(name);
  return root !== undefined && project.hasFile(root) ? { files: [root] } : undefined;
}

function firstFile(paths: readonly string[], project: ProjectView): string | undefined {
  return paths.find((path) => project.hasFile(path));
}

function declaredRoots(path: string, project: ProjectView): readonly string[] {
  const own = packageAround(path, project);
  return own ? [own.libraryPath, ...own.roots] : [];
}

function rootsIn(folder: string, declared: readonly string[]): string[] {
  const usual = [childPath(folder, "lib.rs"), childPath(folder, "main.rs")];
  return [...declared.filter((root) => folderOf(root) === folder), ...usual];
}

function crateRoot(path: string, project: ProjectView): string {
  const declared = declaredRoots(path, project);
  if (declared.includes(path) || looksLikeRoot(path)) return path;
  const around = foldersAround(path).flatMap((folder) => rootsIn(folder, declared));
  return firstFile(around, project) ?? path;
}

function parentFile(path: string, project: ProjectView): string | undefined {
  const folder = fileNameOf(path) === "mod.rs" ? folderOf(folderOf(path)) : folderOf(path);
  const parents = [childPath(folder, "mod.rs"), `${folder}.rs`, ...rootsIn(folder, declaredRoots(path, project))];
  return parents.find((parent) => parent !== path && project.hasFile(parent));
}

/** The folder of the package that a file seems to be in, going by its path alone. */
export function likelyPackageFolder(path: string): string {
  const match = /^(.*\/|)src\//.exec(path) ?? /^(.*?\/|)(?:tests|examples|benches)\//.exec(path);
  return match?.[1] ?? "";
}
