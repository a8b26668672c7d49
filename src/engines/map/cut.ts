/** Chooses the groups that the map opens on, and the areas that colour them. */
import { fileNameOf, foldersAround, isWithin } from "../../model/paths.ts";
import { byImportance, type Item, UNCLUSTERED } from "./tree.ts";

/** Below this many nodes, a folder opens into its files. */
const FEW = 20;
const ENOUGH = 48;
/** A folder with this share of all files opens even past `ENOUGH`. */
const DOMINANT = 0.25;
/** A folder with this share of all files is several areas. */
const AREA_SHARE = 0.5;
const USUAL_SHARE = 0.6;
const MAX_PREVIEW = 5;

/** How many of an item's files are on the map. */
export type Size = (item: Item) => number;

export function membersOf(item: Item, size: Size): Item[] {
  return item.children.filter((child) => size(child) > 0);
}

/** Opens the largest group that `opens` accepts, until there is none. */
function frontierOf(root: Item, size: Size, opens: (item: Item, members: Item[], count: number) => boolean): Item[] {
  const frontier = membersOf(root, size);
  for (;;) {
    frontier.sort((a, b) => size(b) - size(a) || byImportance(a, b));
    const next = frontier.findIndex((it) => !it.file && opens(it, membersOf(it, size), frontier.length));
    if (next < 0) return frontier;
    frontier.push(...membersOf(frontier.splice(next, 1)[0] as Item, size));
  }
}

const holdsGroups = (members: readonly Item[]): boolean => members.some(({ kind }) => kind === "folder");

/** It depends on counts of files alone, so that an edit within files leaves it as it is. */
export function cutOf(root: Item, size: Size): Item[] {
  const average = size(root) / ENOUGH;
  return frontierOf(root, size, (item, members, count) => {
    if (item.kind === "community") return false;
    const fits = count + members.length - 1 <= ENOUGH;
    if (count === 1 || (members.length === 1 && holdsGroups(members))) return true;
    if (!holdsGroups(members)) return count + size(item) - 1 <= ENOUGH && count < FEW && item.id !== UNCLUSTERED;
    return size(item) > size(root) * DOMINANT || (fits && (count < FEW || size(item) > average * 3));
  }).sort(byImportance);
}

/** A few communities would make an empty map, so the larger ones show their main files. */
export function previewOf(cut: readonly Item[], size: Size): Item[] {
  const least = cut.reduce((sum, item) => sum + size(item), 0) / ENOUGH;
  const main = cut.filter((item) => item.kind === "community" && size(item) >= least);
  if (main.length >= FEW) return [];
  const count = Math.min(MAX_PREVIEW, Math.floor(ENOUGH / main.length));
  return main.flatMap((item) => membersOf(item, size).slice(0, count));
}

/** Those with most ties first, in coarse steps, so that an edit seldom changes a colour. */
export function areasOf(root: Item, size: Size): Item[] {
  const opens = (item: Item, members: Item[]): boolean => holdsGroups(members) && size(item) > size(root) * AREA_SHARE;
  const stepOf = ({ programSites }: Item): number => Math.round(Math.log2(1 + programSites));
  return frontierOf(root, size, opens)
    .filter(({ file, id }) => !file && id !== UNCLUSTERED)
    .sort((a, b) => stepOf(b) - stepOf(a));
}

/** The deepest folder that holds most of the paths. */
function usualFolder(paths: readonly string[]): string {
  const holdsMost = (folder: string): boolean =>
    paths.filter((path) => path !== folder && isWithin(path, folder)).length > paths.length * USUAL_SHARE;
  return [...new Set(paths.flatMap(foldersAround))].sort((a, b) => b.length - a.length).find(holdsMost) ?? "";
}

/** Names items by their last two steps, without what most of them share and without `src`. */
export function shortNamer(items: readonly Item[]): (item: Item) => string {
  const usual = usualFolder(items.flatMap(({ path }) => path ?? []));
  return ({ path, name }) => {
    if (path === undefined) return name;
    const steps = (isWithin(path, usual) ? path.slice(usual.length) : path).split("/").filter(Boolean);
    const telling = steps.filter((step) => step !== "src");
    const short = (telling.length > 0 ? telling : steps).slice(-2).join("/");
    return short || (path === "" ? name : fileNameOf(path));
  };
}
