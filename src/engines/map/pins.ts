/** The nodes that the map shows by themselves, wherever they lie: the selected one, its neighbours, and highlights. */
import { FILE_SLOT, SLOTS_PER_FILE } from "../../model/graph.ts";
import { compareNodes, type GraphNode, type GraphReader } from "../../store/reader.ts";
import { BACKWARD_EDGES } from "../links.ts";
import { locate } from "../locate.ts";
import { isFolder } from "../structure.ts";
import { grouped } from "../wording.ts";
import { USES } from "./ties.ts";
import type { Item, Tree } from "./tree.ts";
import type { MapRequest } from "./types.ts";

const MAX_NEIGHBOURS = 10;
const MAX_HIGHLIGHTS = 20;

export interface Pins {
  /** Files and folders. */
  readonly items: Set<Item>;
  /** By key, each with its file. */
  readonly symbols: Map<number, { readonly node: GraphNode; readonly file: Item }>;
  /** What each id that was asked for means: its own id in the graph, and the nearest item. */
  readonly meanings: Map<string, { readonly id: string; readonly item: Item }>;
  readonly notes: string[];
}

export function isSymbol({ key }: Pick<GraphNode, "key">): boolean {
  return key > 0 && key % SLOTS_PER_FILE !== FILE_SLOT;
}

/** The keys of a node's users or of what it uses, with the count of sites. */
function neighboursOf(graph: GraphReader, key: number, side: "users" | "used"): Map<number, number> {
  const forward = USES.types.filter((type) => !BACKWARD_EDGES.includes(type));
  const [inward, outward] = side === "users" ? [forward, BACKWARD_EDGES] : [BACKWARD_EDGES, forward];
  const sites = new Map<number, number>();
  const count = (other: number): void => void sites.set(other, (sites.get(other) ?? 0) + 1);
  for (const { source } of graph.edgesTo([key], inward)) count(source);
  for (const { target } of graph.edgesFrom([key], outward)) count(target);
  sites.delete(key);
  return sites;
}

export function pinsOf(graph: GraphReader, tree: Tree, request: MapRequest, root: string): Pins {
  const pins: Pins = { items: new Set(), symbols: new Map(), meanings: new Map(), notes: [] };
  const pin = (node: GraphNode): void => {
    const item = tree.byId.get(node.file);
    if (item && isSymbol(node)) pins.symbols.set(node.key, { node, file: item });
    else if (item) pins.items.add(item);
  };
  const pinAsked = (id: string): GraphNode | undefined => {
    const group = tree.byId.get(id);
    if (group) {
      pins.items.add(group);
      pins.meanings.set(id, { id: group.id, item: group });
      return undefined;
    }
    const found = locate(graph, id, { root, exactOnly: true });
    const item = found.kind === "found" ? tree.byId.get(found.node.file) : undefined;
    if (found.kind !== "found" || !item) return undefined;
    pins.meanings.set(id, { id: found.node.id, item });
    pin(found.node);
    return found.node;
  };

  const note = (what: string, all: number, shown: number, limit: number): void => {
    const hidden = all > shown ? `; ${grouped(all - shown)} hidden with tests and docs` : "";
    if (all > Math.min(shown, limit))
      pins.notes.push(`${Math.min(shown, limit)} of ${grouped(all)} ${what} drawn singly${hidden}.`);
  };

  const { selected, highlighted } = request;
  const centre = selected === undefined ? undefined : pinAsked(selected);
  if (selected !== undefined && !pins.meanings.has(selected)) pins.notes.push(`${selected} is not on this map.`);
  // Around a part of the program, tests stay hidden as they do elsewhere.
  const inProgram = (file: string): boolean => (tree.byId.get(file)?.programFiles ?? 0) > 0;
  const isHidden = (file: string): boolean =>
    !request.everything && centre !== undefined && inProgram(centre.file) && !inProgram(file);
  for (const side of centre && !isFolder(centre) ? (["users", "used"] as const) : []) {
    const sites = neighboursOf(graph, (centre as GraphNode).key, side);
    const ranked = [...graph.nodes(sites.keys()).values()]
      .filter(({ file }) => !isHidden(file))
      .sort((a, b) => (sites.get(b.key) ?? 0) - (sites.get(a.key) ?? 0) || compareNodes(a, b));
    for (const node of ranked.slice(0, MAX_NEIGHBOURS)) pin(node);
    note(side === "users" ? "callers and users" : "callees and used types", sites.size, ranked.length, MAX_NEIGHBOURS);
  }

  // A blast radius starts at the selection. A path needs every step, hidden or not.
  const fileIn = (id: string): string => id.split("::")[0] as string;
  const isRadius = centre !== undefined && highlighted[0] === centre.id;
  const shown = highlighted.filter((id) => !(isRadius && isHidden(fileIn(id))));
  for (const id of shown.slice(0, MAX_HIGHLIGHTS)) pinAsked(id);
  for (const id of shown.slice(MAX_HIGHLIGHTS)) {
    const item = tree.byId.get(fileIn(id));
    if (item) pins.meanings.set(id, { id, item });
  }
  note("highlighted nodes", highlighted.length, shown.length, MAX_HIGHLIGHTS);
  return pins;
}
