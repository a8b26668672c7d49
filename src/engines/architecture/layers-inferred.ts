/** Layers for a project that has configured none: its main folders, ordered by their imports. */
import { childPath, extensionOf, fileNameOf, folderOf, foldersAround } from "../../model/paths.ts";
import type { GraphReader } from "../../store/reader.ts";
import { strongComponents } from "./cycles-search.ts";
import type { Layer, Layering } from "./layers.ts";
import { codeImports, programFiles } from "./layers-files.ts";

/** Folders whose names say only that the parts are inside. */
const CONTAINER = /^(?:src|source|sources|packages|apps|crates|modules|internal|pkg|libs)$/i;
const PROJECT_CONTAINER = /^(?:packages|apps|crates|modules|libs)$/i;
/** A folder with more of the program than this is not one layer of it. */
const LARGEST_SHARE = 0.6;

interface Folder {
  readonly children: Set<string>;
  /** Of the files directly in it. */
  readonly extensions: Set<string>;
  files: number;
}

interface Part {
  readonly folder: string;
  /** False for just the files directly in a folder whose subfolders are parts of their own. */
  readonly isWhole: boolean;
  readonly paths: readonly string[];
}

function escapeGlob(path: string): string {
  return path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");
}

function partsOf(paths: readonly string[]): Part[] {
  const folders = new Map<string, Folder>();
  for (const path of paths) {
    let child: string | undefined;
    for (const name of foldersAround(path)) {
      const folder = folders.get(name) ?? { children: new Set(), extensions: new Set(), files: 0 };
      folders.set(name, folder);
      folder.files++;
      if (child === undefined)
        folder.extensions.add(extensionOf(path) ? `*.${extensionOf(path)}` : escapeGlob(fileNameOf(path)));
      else folder.children.add(child);
      child = name;
    }
  }
  const split = (name: string): Part[] => {
    const { children, extensions, files } = folders.get(name) as Folder;
    const isOneOfSeveralProjects =
      PROJECT_CONTAINER.test(fileNameOf(folderOf(name))) && (folders.get(folderOf(name))?.children.size ?? 0) > 1;
    const isTooLarge = files > paths.length * LARGEST_SHARE && !isOneOfSeveralProjects;
    if (name !== "" && (children.size === 0 || !(isTooLarge || CONTAINER.test(fileNameOf(name))))) {
      return [{ folder: name, isWhole: true, paths: [`${escapeGlob(name)}/**`] }];
    }
    const own = [...extensions].map((files) => childPath(escapeGlob(name), files));
    return [...(own.length > 0 ? [{ folder: name, isWhole: false, paths: own }] : []), ...[...children].flatMap(split)];
  };
  return paths.length > 0 ? split("") : [];
}

/** A folder's own name, or its path where two share a name. */
function idsOf(parts: readonly Part[]): string[] {
  const names = parts.map(({ folder }) => fileNameOf(folder) || ".");
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return names.map((name, position) => (counts.get(name) === 1 ? name : (parts[position] as Part).folder));
}

export function inferredLayers(graph: GraphReader): Pick<Layering, "layers" | "layerOf"> {
  return graph.remember("inferred layers", () => {
    const program = new Set(programFiles(graph).map(({ path }) => path));
    const parts = partsOf([...program]);
    const byFolder = new Map(parts.map(({ folder }, position) => [folder, position]));
    const partOf = (path: string): number | undefined =>
      foldersAround(path)
        .map((folder) => byFolder.get(folder))
        .find((position, depth) => position !== undefined && (depth === 0 || parts[position]?.isWhole));
    const partByPath = new Map([...program].map((path) => [path, partOf(path)]));

    const imported = parts.map(() => new Set<number>());
    /** Imports made, less imports received. */
    const balance = new Int32Array(parts.length);
    for (const site of codeImports(graph)) {
      const [from, to] = [partByPath.get(site.from), partByPath.get(site.to)];
      if (from === undefined || to === undefined || from === to) continue;
      imported[from]?.add(to);
      balance[from] = (balance[from] as number) + 1;
      balance[to] = (balance[to] as number) - 1;
    }
    const successors = imported.map((targets) => [...targets].sort((a, b) => a - b));
    const ids = idsOf(parts);
    const layers = parts.map(({ folder, isWhole, paths }, position): Layer => {
      const id = ids[position] as string;
      const canImport = (successors[position] ?? []).map((target) => ids[target] as string);
      const description = `Inferred from ${isWhole ? "the folder" : "the files directly in"} ${folder || "the root"}`;
      return { id, name: id, paths, canImport, cannotImport: [], description };
    });
    const order = strongComponents(successors).flatMap((tangle) =>
      tangle.sort((a, b) => (balance[a] as number) - (balance[b] as number)),
    );
    return {
      layers: order.map((position) => layers[position] as Layer),
      layerOf: (path: string) => layers[partByPath.get(path) ?? partOf(path) ?? -1],
    };
  });
}
