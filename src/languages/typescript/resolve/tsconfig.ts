/** The compiler options that govern a file, through `extends` and `references`. */
import type { ProjectView } from "../../../model/language.ts";
import { childPath, folderOf, foldersAround, isWithin, resolvePath } from "../../../model/paths.ts";
import { TSCONFIG, type TsConfig } from "./manifests.ts";
import { mappedPaths, packageFor } from "./workspace-packages.ts";

/** All paths are relative to the workspace. */
export interface CompilerOptions {
  readonly baseUrl: string | undefined;
  readonly paths: ReadonlyMap<string, readonly string[]>;
  readonly rootDirs: readonly string[];
  readonly rootDir: string | undefined;
  readonly outDir: string | undefined;
  /** The folders and files that the project covers, up to the first wildcard of each pattern. */
  readonly covers: readonly string[];
}

interface Layer {
  readonly folder: string;
  readonly config: TsConfig;
}

function configAt(path: string | undefined, project: ProjectView): string | undefined {
  if (path === undefined) return undefined;
  return [path, `${path}.json`, childPath(path, "tsconfig.json")].find((file) => project.manifest(TSCONFIG, file));
}

function baseConfig(specifier: string, fromPath: string, project: ProjectView): string | undefined {
  const installed = /(?:^|\/)node_modules\/(.*)/.exec(specifier)?.[1];
  if (!installed && specifier.startsWith(".")) return configAt(resolvePath(folderOf(fromPath), specifier), project);
  const found = packageFor(installed ?? specifier, fromPath, project);
  if (!found) return undefined;
  const choices = [...(mappedPaths(found.json.exports, found.subpath) ?? []), found.subpath, ...found.json.entries];
  return choices.map((choice) => configAt(resolvePath(found.folder, choice), project)).find(Boolean);
}

/** A config and its bases, strongest first. */
function layersOf(path: string | undefined, project: ProjectView, seen: Set<string>): Layer[] {
  const config = path === undefined || seen.has(path) ? undefined : project.manifest<TsConfig>(TSCONFIG, path);
  if (!config || path === undefined) return [];
  seen.add(path);
  const bases = config.extends.toReversed().flatMap((base) => layersOf(baseConfig(base, path, project), project, seen));
  return [{ folder: folderOf(path), config }, ...bases];
}

const CONFIG_DIR = /^\$\{configDir\}/;

export function optionsOf(path: string, project: ProjectView): CompilerOptions {
  return project.cached(`typescript options ${path}`, () => {
    const layers = layersOf(path, project, new Set());
    const layerWith = (key: keyof TsConfig) => layers.find(({ config }) => config[key] !== undefined);
    const locate = (folder: string, written: string): string[] => {
      const located = resolvePath(CONFIG_DIR.test(written) ? folderOf(path) : folder, written.replace(CONFIG_DIR, ""));
      return located === undefined ? [] : [located];
    };
    const setting = (key: "baseUrl" | "rootDir" | "outDir" | "rootDirs" | "include"): string[] => {
      const layer = layerWith(key);
      return layer ? [layer.config[key] ?? []].flat().flatMap((written) => locate(layer.folder, written)) : [];
    };
    const [baseUrl] = setting("baseUrl");
    const pathsLayer = layerWith("paths");
    const paths = new Map<string, string[]>();
    for (const [pattern, targets] of Object.entries(pathsLayer?.config.paths ?? {})) {
      paths.set(
        pattern,
        targets.flatMap((target) => locate(baseUrl ?? pathsLayer?.folder ?? "", target)),
      );
    }
    const included = setting("include").map((pattern) => pattern.replace(/(?:^|\/)[^/]*[*?].*/, ""));
    const covers = layerWith("include") ? included : [folderOf(path)];
    return {
      baseUrl,
      paths,
      rootDirs: setting("rootDirs"),
      rootDir: setting("rootDir")[0],
      outDir: setting("outDir")[0],
      covers,
    };
  });
}

/** A config and those that it references, directly or not. */
function withReferences(path: string, project: ProjectView): string[] {
  return project.cached(`typescript references ${path}`, () => {
    const found = new Set([path]);
    for (const config of found) {
      for (const reference of project.manifest<TsConfig>(TSCONFIG, config)?.references ?? []) {
        const referenced = configAt(resolvePath(folderOf(config), reference), project);
        if (referenced) found.add(referenced);
      }
    }
    return [...found];
  });
}

/** The options that may apply to a file, likeliest first: those of projects that cover it, then the nearest. */
export function optionsFor(fromPath: string, project: ProjectView): CompilerOptions[] {
  const configs = foldersAround(fromPath)
    .flatMap((folder) =>
      ["tsconfig.json", "jsconfig.json", "tsconfig.base.json"].map((name) => childPath(folder, name)),
    )
    .filter((path) => project.manifest(TSCONFIG, path));
  for (const config of configs) {
    const covering = withReferences(config, project)
      .map((path) => optionsOf(path, project))
      .filter(({ covers }) => covers.some((covered) => isWithin(fromPath, covered)));
    if (covering.length > 0) return [...covering, optionsOf(configs[0] as string, project)];
  }
  return configs.slice(0, 1).map((path) => optionsOf(path, project));
}
