/** Where a specifier leads, by the rules of Node, the compiler and bundlers together. */
import type { ModuleTarget, ProjectView } from "../../../model/language.ts";
import { childPath, folderOf, foldersAround, isWithin, resolvePath } from "../../../model/paths.ts";
import { fileFrom } from "../../scanning/file-links.ts";
import { GLOBAL_SPACE } from "../names.ts";
import { fileAt, firstFound, indexIn, matchPattern } from "./files.ts";
import { type CompilerOptions, optionsFor, optionsOf } from "./tsconfig.ts";
import { mappedPaths, type Package, packageAt, packageFor, packagesAround } from "./workspace-packages.ts";

const GLOBALS: ModuleTarget = { files: [], space: GLOBAL_SPACE };

export function resolveModule(written: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  if (written === GLOBAL_SPACE) return GLOBALS;
  // Bundlers allow a query, as in `./worker?inline`.
  const specifier = written.replace(/\?.*/, "");
  if (!specifier || /^(?:node|https?|data|bun|npm|jsr):/.test(specifier)) return undefined;
  const isRelative = /^\.\.?(?:\/|$)/.test(specifier);
  const file = (isRelative ? resolveRelative : resolveBare)(specifier, fromPath, project);
  if (file === undefined) return undefined;
  // The types of a JavaScript module may stand in a declaration file beside it.
  const declarations = file.replace(/\.([cm]?)js$/, ".d.$1ts");
  return { files: declarations !== file && project.hasFile(declarations) ? [file, declarations] : [file] };
}

function resolveRelative(specifier: string, fromPath: string, project: ProjectView): string | undefined {
  const path = resolvePath(folderOf(fromPath), specifier);
  if (path === undefined) return undefined;
  const found = /(?:^|\/)\.{0,2}$/.test(specifier) ? folderEntry(path, project) : moduleAt(path, project);
  return found ?? firstFound(optionsFor(fromPath, project), (options) => inOtherRoot(path, options, project));
}

function inOtherRoot(path: string, { rootDirs }: CompilerOptions, project: ProjectView): string | undefined {
  const root = rootDirs.find((folder) => isWithin(path, folder));
  if (root === undefined) return undefined;
  return firstFound(rootDirs, (other) => moduleAt(resolvePath(other, path.slice(root.length)), project));
}

function moduleAt(path: string | undefined, project: ProjectView): string | undefined {
  return path === undefined ? undefined : (fileAt(path, project) ?? folderEntry(path, project));
}

function folderEntry(folder: string, project: ProjectView): string | undefined {
  const owner = packageAt(folder, project);
  return (
    (owner && firstFound(owner.json.entries, (entry) => inPackage(owner, entry, project))) ?? indexIn(folder, project)
  );
}

function resolveBare(specifier: string, fromPath: string, project: ProjectView): string | undefined {
  return (
    firstFound(optionsFor(fromPath, project), (options) => byOptions(specifier, options, project)) ??
    (specifier.startsWith("#") ? byImportsMap : byPackageName)(specifier, fromPath, project) ??
    byConvention(specifier, fromPath, project)
  );
}

/** Prefixes that frameworks and dev servers define in files that are generated, or are code. */
const CONVENTIONAL_ROOTS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/^\$lib(?=\/|$)/, ["src/lib"]],
  [/^[@~](?=\/)/, ["src", "app", ""]],
];

function byConvention(specifier: string, fromPath: string, project: ProjectView): string | undefined {
  // A URL from the site's root, which may be any folder around the file.
  if (specifier.startsWith("/")) return fileFrom(foldersAround(fromPath), [specifier, `public${specifier}`], project);
  const [prefix, roots] = CONVENTIONAL_ROOTS.find(([pattern]) => pattern.test(specifier)) ?? [];
  if (!prefix || !roots) return undefined;
  const folder = packagesAround(fromPath, project)[0]?.folder ?? "";
  return firstFound(roots, (root) => moduleAt(resolvePath(folder, specifier.replace(prefix, root)), project));
}

function byOptions(specifier: string, { paths, baseUrl }: CompilerOptions, project: ProjectView): string | undefined {
  const match = matchPattern([...paths.keys()], specifier);
  const targets = match ? (paths.get(match.key) ?? []).map((target) => target.split("*").join(match.star)) : [];
  if (baseUrl !== undefined) targets.push(childPath(baseUrl, specifier));
  return firstFound(targets, (target) => moduleAt(resolvePath("", target), project));
}

function byImportsMap(specifier: string, fromPath: string, project: ProjectView): string | undefined {
  const [owner] = packagesAround(fromPath, project);
  if (!owner) return undefined;
  return firstFound(mappedPaths(owner.json.imports, specifier) ?? [], (target) =>
    target.startsWith(".") ? inPackage(owner, target, project) : byPackageName(target, fromPath, project),
  );
}

function byPackageName(specifier: string, fromPath: string, project: ProjectView): string | undefined {
  const found = packageFor(specifier, fromPath, project);
  if (!found) return undefined;
  const { json, subpath } = found;
  const unmapped = subpath === "." ? [...json.entries, "index", "src/index"] : [subpath, `src/${subpath}`];
  const mapped = mappedPaths(json.exports, subpath);
  // A bundle need not be named after its source, so the usual places are tried too. A null target hides the path.
  const targets = mapped?.length === 0 ? [] : [...(mapped ?? []), ...unmapped];
  return firstFound(targets, (target) => inPackage(found, target, project));
}

const OUTPUT_FOLDERS =
  /^(?:(?:dist|build|lib|out|output|esm?\d*|cjs|mjs|umd|commonjs|types|typings|dts)(?:[-.]\w+)?\/)+/;
const OUTPUT_EXTENSION = /(?:\.(?:esm?|cjs|umd|min|module|modern|d))*\.[cm]?[jt]sx?$/;

/** A path that a package names. One in its build output, which is seldom checked in, leads to the source. */
export function inPackage(
  { folder }: Pick<Package, "folder">,
  target: string,
  project: ProjectView,
): string | undefined {
  const path = resolvePath(folder, target);
  if (path === undefined) return undefined;
  const at = (candidate: string): string | undefined => fileAt(candidate, project) ?? indexIn(candidate, project);
  const stem = path.replace(OUTPUT_EXTENSION, "");
  const sources: string[] = [];
  for (const name of ["tsconfig.json", "tsconfig.build.json"]) {
    const { outDir, rootDir } = optionsOf(childPath(folder, name), project);
    if (outDir === undefined || outDir === folder || !stem.startsWith(`${outDir}/`)) continue;
    const roots = rootDir === undefined ? [childPath(folder, "src"), folder] : [rootDir];
    sources.push(...roots.map((root) => childPath(root, stem.slice(outDir.length + 1))));
  }
  const inside = stem.slice(folder ? folder.length + 1 : 0);
  const rest = inside.replace(OUTPUT_FOLDERS, "");
  const guesses = rest === inside ? [] : ["src/", "source/", "lib/", ""].map((root) => childPath(folder, root + rest));
  return firstFound(sources, at) ?? at(path) ?? firstFound(guesses, at);
}
