/** The files of a project as a tree of groups: by folder, or by community. */
import { fileNameOf, folderOf } from "../../model/paths.ts";
import { compareText, type GraphReader, type SourceFile } from "../../store/reader.ts";
import { programFiles } from "../architecture/layers-files.ts";
import type { Clustering } from "../graph/clustering.ts";
import { fileTies, type Reach } from "./ties.ts";

/** More files than this beside a folder's subfolders make a group of their own. */
const MAX_LOOSE_FILES = 3;

export const UNCLUSTERED = "//unclustered";

export interface Item {
  readonly id: string;
  readonly kind: "folder" | "community" | "files" | "file";
  readonly name: string;
  readonly path?: string;
  readonly file?: SourceFile;
  parent?: Item;
  /** Those with most ties first. */
  children: Item[];
  files: number;
  programFiles: number;
  /** Of the edges at its files: those within the program, and all. */
  programSites: number;
  sites: number;
}

export interface Tree {
  readonly root: Item;
  readonly byId: ReadonlyMap<string, Item>;
}

export function byImportance(a: Item, b: Item): number {
  // The program's order must not depend on whether the edges of tests were read.
  const weightOf = ({ programFiles, programSites, sites }: Item): number => (programFiles > 0 ? programSites : sites);
  return (
    Math.sign(b.programFiles) - Math.sign(a.programFiles) ||
    weightOf(b) - weightOf(a) ||
    b.files - a.files ||
    compareText(a.id, b.id)
  );
}

/** The item and all that hold it, innermost first. */
export function lineOf(item: Item): Item[] {
  return item.parent ? [item, ...lineOf(item.parent)] : [item];
}

function group(id: string, kind: Item["kind"], name: string, children: Item[] = [], path?: string): Item {
  return {
    id,
    kind,
    name,
    children,
    files: 0,
    programFiles: 0,
    programSites: 0,
    sites: 0,
    ...(path !== undefined && { path }),
  };
}

function fileItems(graph: GraphReader, reach: Reach): Item[] {
  const program = new Set(programFiles(graph));
  const items = new Map<number, Item>();
  for (const file of graph.inventory.files()) {
    const { path } = file;
    const counts = { files: 1, programFiles: program.has(file) ? 1 : 0, programSites: 0, sites: 0 };
    items.set(file.key, { id: path, kind: "file", name: fileNameOf(path), path, file, children: [], ...counts });
  }
  for (const [from, to, sites] of fileTies(graph, reach)) {
    const [user, used] = [items.get(from), items.get(to)];
    if (!user || !used) continue;
    for (const end of [user, used]) {
      end.sites += sites;
      end.programSites += sites * user.programFiles * used.programFiles;
    }
  }
  return [...items.values()];
}

/** Sums the counts upwards, and sorts. */
function finish(root: Item, byId = new Map<string, Item>()): Tree {
  const visit = (item: Item): void => {
    byId.set(item.id, item);
    for (const child of item.children) {
      visit(child);
      child.parent = item;
      item.files += child.files;
      item.programFiles += child.programFiles;
      item.programSites += child.programSites;
      item.sites += child.sites;
    }
    item.children.sort(byImportance);
  };
  visit(root);
  return { root, byId };
}

export function folderTree(graph: GraphReader, reach: Reach): Tree {
  return graph.remember(`map of folders: ${reach}`, () => {
    const root = group(".", "folder", ".");
    const folders = new Map([["", root]]);
    const aliases = new Map<string, Item>();
    const folderAt = (path: string): Item => {
      const known = folders.get(path) ?? aliases.get(path);
      if (known) return known;
      // A package's `src` says nothing, and would leave the files beside it stranded.
      if (fileNameOf(path) === "src" && folderOf(path) !== "") {
        aliases.set(path, folderAt(folderOf(path)));
        return aliases.get(path) as Item;
      }
      const folder = group(path, "folder", fileNameOf(path), [], path);
      folders.set(path, folder);
      folderAt(folderOf(path)).children.push(folder);
      return folder;
    };
    for (const file of fileItems(graph, reach)) folderAt(folderOf(file.id)).children.push(file);
    for (const [path, folder] of folders) {
      const loose = folder.children.filter(({ file }) => file);
      const subfolders = folder.children.filter(({ file }) => !file);
      if (loose.length <= MAX_LOOSE_FILES || subfolders.length === 0) continue;
      // No path holds two slashes in a row, so these ids are free.
      const name = path === "" ? "top-level files" : `${folder.name}/*`;
      folder.children = [...subfolders, group(`${path}//*`, "files", name, loose, path)];
    }
    return finish(root, aliases);
  });
}

export function communityTree(graph: GraphReader, reach: Reach, { communities }: Clustering): Tree {
  const left = new Map(fileItems(graph, reach).map((item) => [item.id, item]));
  const groups = new Map<string, Item>();
  const tied = communities.filter(({ memberCount }) => memberCount > 1);
  const folders = tied.map(({ label }) => label.split(": ")[0]);
  for (const { label, members } of tied) {
    const files = members.flatMap((path) => left.get(path) ?? []);
    if (files.length === 0) continue;
    for (const { id } of files) left.delete(id);
    // By name, since the numbers of communities change with any edit.
    const id = `//community/${label}`;
    const [folder, words] = label.split(": ");
    const isFolderShared = folders.indexOf(folder) !== folders.lastIndexOf(folder);
    const item = group(
      groups.has(id) ? `${id} (${members[0]})` : id,
      "community",
      (isFolderShared && words) || label,
      files,
    );
    groups.set(item.id, item);
  }
  const rest = left.size > 0 ? [group(UNCLUSTERED, "files", "In no community", [...left.values()])] : [];
  return finish(group(".", "folder", ".", [...groups.values(), ...rest]));
}
