/** Finds the files of a Python module. */
import type { ModuleTarget, ProjectView } from "../../model/language.ts";
import { childPath, fileNameOf, folderOf, resolvePath, sharedDepth } from "../../model/paths.ts";
import { distantRoots, isPackage, isProjectRoot, rootsAround } from "./import-roots.ts";
import { rootPackageVotes } from "./root-package.ts";
import { readSpecifier, type Specifier } from "./specifier.ts";
import { STANDARD_MODULES } from "./standard-modules.ts";

export function resolveModule(text: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  // The files of a folder get the same answer, except one that is named like the module that it imports.
  const stem = fileNameOf(fromPath).replace(/\.pyi?$/, "");
  const asker = text.includes(stem) ? fromPath : folderOf(fromPath);
  return project.cached(`import:${asker}:${text}`, () => findModule(text, fromPath, project));
}

function findModule(text: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const specifier = readSpecifier(text);
  if (specifier.module.startsWith(".")) return relativeModule(specifier.module, fromPath, project);

  const folder = folderOf(fromPath);
  const top = specifier.module.split(".", 1)[0] as string;
  const find = (roots: readonly string[]): ModuleTarget | undefined => firstModule(roots, specifier, fromPath, project);
  const near = rootsAround(folder, project);
  if (STANDARD_MODULES.has(top)) {
    // A folder without `__init__.py` may still be a package, so only a sure root hides a standard module.
    const isSure = (root: string): boolean => isProjectRoot(root, project) || (specifier.fromScript && root === folder);
    return find(near.filter((root) => isSure(root) && moduleAt(childPath(root, top), project)));
  }
  return (
    find(near) ??
    find(
      distantRoots(top, project).toSorted((a, b) => sharedDepth(`${b}/`, fromPath) - sharedDepth(`${a}/`, fromPath)),
    ) ??
    inRootPackage(specifier, fromPath, project) ??
    (specifier.fromScript ? find([folder]) : undefined)
  );
}

export function submodule(parent: ModuleTarget, name: string, project: ProjectView): ModuleTarget | undefined {
  const [file] = parent.files;
  const folder = parent.folder ?? (file && fileNameOf(file).startsWith("__init__.") ? folderOf(file) : undefined);
  if (folder === undefined) return undefined;
  const path = childPath(folder, name);
  // Below a namespace package there may be folders that hold only folders, which the index cannot list.
  const mayBeFolder = !file || project.filesIn(path).length > 0;
  return moduleAt(path, project) ?? (mayBeFolder ? { files: [], folder: path } : undefined);
}

/** The package or the single file at a path that has no extension. A stub comes first, for its types. */
function moduleAt(path: string, project: ProjectView): ModuleTarget | undefined {
  return project.cached(`module:${path}`, () => {
    for (const stem of path ? [`${path}/__init__`, path] : ["__init__"]) {
      const files = [`${stem}.pyi`, `${stem}.py`].filter((file) => project.hasFile(file));
      if (files.length > 0) return { files };
    }
    return undefined;
  });
}

function pathOf(dottedName: string): string {
  return dottedName.replaceAll(".", "/");
}

function relativeModule(module: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const name = module.replace(/^\.+/, "");
  const path = resolvePath(folderOf(fromPath), "../".repeat(module.length - name.length - 1) + pathOf(name));
  if (path === undefined) return undefined;
  const found = name || isPackage(path, project) ? moduleAt(path, project) : undefined;
  return found ?? { files: [], folder: path };
}

/** As in Python, a regular module under any root comes before a namespace package. */
function firstModule(
  roots: readonly string[],
  { module, wanted }: Specifier,
  fromPath: string,
  project: ProjectView,
): ModuleTarget | undefined {
  const paths = roots.map((root) => childPath(root, pathOf(module)));
  for (const path of paths) {
    const found = moduleAt(path, project);
    // `import redis` in `redis.py` means the library.
    if (found && fromPath !== `${path}.py`) return found;
  }
  const holdsCode = (path: string): boolean => project.filesIn(path).some((file) => /\.pyi?$/.test(file));
  const folder = paths.find((path) => {
    const inner = wanted ? childPath(path, pathOf(wanted)) : path;
    return (wanted && moduleAt(inner, project)) || holdsCode(inner);
  });
  return folder === undefined ? undefined : { files: [], folder };
}

/** Failing other evidence, an import means the workspace's own package if the rest of its name is a module here. */
function inRootPackage(
  { module, wanted }: Specifier,
  fromPath: string,
  project: ProjectView,
): ModuleTarget | undefined {
  if (!isPackage("", project)) return undefined;
  const [top = "", ...rest] = module.split(".");
  const votes = rootPackageVotes(project, (name) => !!moduleAt(name, project) || project.filesIn(name).length > 0);
  const best = [...votes.values()].reduce((a, b) => Math.max(a, b), 0);
  if ((votes.get(top) ?? 0) < best) return undefined;
  const path = rest.join("/");
  const hasWanted = wanted !== "" && moduleAt(childPath(path, pathOf(wanted)), project) !== undefined;
  if (!path && !hasWanted && best === 0) return undefined;
  const found = moduleAt(path, project);
  if (found) return fromPath === `${path}.py` ? undefined : found;
  return hasWanted ? { files: [], folder: path } : undefined;
}
