/** Why a dependent depends on a change, in one line. */
import type { GraphNode } from "../../store/reader.ts";
import { isDoubtful, isGuess, type Reached } from "../walk.ts";
import type { AffectedRoute } from "./routes.ts";

const SURELY = " → ";
const PERHAPS = " →? ";

/** A method has its class, but a function goes without the functions around it. */
export function shortName({ label, name, qualifiedName }: GraphNode): string {
  if (label !== "CodeMethod" || !qualifiedName.endsWith(`.${name}`)) return name;
  return `${qualifiedName
    .slice(0, -name.length - 1)
    .split(".")
    .at(-1)}.${name}`;
}

/**
 * From what the dependent uses down to the changed symbol, such as `Cart.checkOut → Store.save →? DiskStore.save`.
 * A doubtful step has a question mark.
 */
export function pathOf(dependent: Reached): string {
  let path = "";
  for (let entry: Reached | undefined = dependent; entry; entry = entry.parent) {
    const { link } = entry;
    path += isGuess(link) ? PERHAPS : SURELY;
    if (link.through) path += shortName(link.through) + (isDoubtful(link) ? PERHAPS : SURELY);
    path += shortName(link.near);
  }
  return path.startsWith(SURELY) ? path.slice(SURELY.length) : path.trimStart();
}

/** The same from a route's handler. Undefined if only the route's own declaration changes. */
export function routePathOf({ handler, changedHandler }: AffectedRoute): string | undefined {
  if (!handler) return changedHandler && shortName(changedHandler);
  return shortName(handler.node) + (isGuess(handler.link) ? " " : SURELY) + pathOf(handler);
}
