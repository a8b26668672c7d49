/** Chooses the groups that the map opens on, and the areas that colour them. */
import { folderOf, isWithin } from "../../model/paths.ts";
import { byImportance, type Item } from "./tree.ts";

/** Below this many nodes, a folder opens into its files. */
const FEW = 20;
const ENOUGH = 48;
/** A folder with this share of all files opens even past `ENOUGH`. */
const DOMINANT = 0.25;
/** A folder with this share of all files is several areas. */
const AREA_SHARE = 0.5;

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

const holdsGroups = (members: readonly Item[]): boolean => members.some(({ file }) => !file);

/** It depends on counts of files alone, so that an edit within files leaves it as it is. */
export function cutOf(root: Item, size: Size): Item[] {
  const average = size(root) / ENOUGH;
  return frontierOf(root, size, (item, members, count) => {
    if (item.kind === "community") return count === 1;
    const fits = count + members.length - 1 <= ENOUGH;
    if (count === 1 || (members.length === 1 && holdsGroups(members))) return true;
    if (!holdsGroups(members)) return fits && count < FEW && item.id !== "//unclustered";
    return size(item) > size(root) * DOMINANT || (fits && (count < FEW || size(item) > average * 2));
  }).sort(byImportance);
}

/** Largest first. A file that is in none of them goes with the folder that holds it. */
export function areasOf(root: Item, size: Size): Item[] {
  const opens = (item: Item, members: Item[]): boolean => holdsGroups(members) && size(item) > size(root) * AREA_SHARE;
  return frontierOf(root, size, opens).filter(({ file }) => !file);
}

/** Names folders by their last two steps, without what all of them share and without `src`. */
export function shortNamer(items: readonly Item[]): (item: Item) => string {
  const folders = items.flatMap(({ path, file }) => (path === undefined ? [] : [file ? folderOf(path) : path]));
  let shared = folders[0] ?? "";
  for (const folder of folders) while (!isWithin(folder, shared)) shared = folderOf(shared);
  return ({ path, kind, name }) => {
    if (path === undefined || kind === "file") return name;
    const steps = (isWithin(path, shared) ? path.slice(shared.length) : path).split("/").filter(Boolean);
    const telling = steps.filter((step) => step !== "src");
    const short = (telling.length > 0 ? telling : steps).slice(-2).join("/");
    return short ? short + (kind === "files" ? "/*" : "") : name;
  };
}
