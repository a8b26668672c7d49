/** The part of the graph that the page shows: a few groups, files and symbols, and the edges summed between them. */
import { fileKeyOf } from "../../model/graph.ts";
import { compareText, type GraphReader } from "../../store/reader.ts";
import type { Clustering } from "../graph/clustering.ts";
import { grouped } from "../wording.ts";
import { pinsOf } from "./pins.ts";
import { fileTies, type Reach, reachOf, USES } from "./ties.ts";
import { communityTree, folderTree, type Item, lineOf } from "./tree.ts";
import type { MapEdge, MapNode, MapRequest, MapView } from "./types.ts";
import { MAX_NODES, Visible } from "./visible.ts";

const MAX_EDGES = 4000;

function edgesBetween(graph: GraphReader, reach: Reach, { files, symbols }: Visible): MapEdge[] {
  const sums = new Map<string, Map<string, MapEdge>>();
  const add = (from: string | undefined, to: string | undefined, sites: number, guesses: number): void => {
    if (from === undefined || to === undefined || from === to) return;
    const outgoing = sums.get(from) ?? new Map<string, MapEdge>();
    const edge = outgoing.get(to) ?? { from, to, sites: 0, guesses: 0 };
    if (edge.sites === 0) sums.set(from, outgoing.set(to, edge));
    edge.sites += sites;
    edge.guesses += guesses;
  };
  for (const [user, used, sites, guesses] of fileTies(graph, reach))
    add(files.get(user), files.get(used), sites, guesses);
  // The edges of a symbol that is shown move from its file's node to its own.
  for (const [user, used, sites, guesses] of graph.useCounts.around([...symbols.keys()], USES)) {
    const [from, to] = [files.get(fileKeyOf(user)), files.get(fileKeyOf(used))];
    add(from, to, -sites, -guesses);
    add(symbols.get(user) ?? from, symbols.get(used) ?? to, sites, guesses);
  }
  return [...sums.values()]
    .flatMap((outgoing) => [...outgoing.values()].filter(({ sites }) => sites > 0))
    .sort((a, b) => b.sites - a.sites || compareText(a.from, b.from) || compareText(a.to, b.to));
}

/** The node with this id; or else the one that holds its file; or, for a folder above the cut, its own files or all in it. */
function nodesShowing(
  id: string,
  item: Item,
  visible: Visible,
  ids: ReadonlySet<string>,
  all: ReadonlyMap<string, Item>,
) {
  if (ids.has(id)) return [id];
  const holder = item.file && visible.files.get(item.file.key);
  if (holder) return [holder];
  if (ids.has(`${item.path}//*`)) return [`${item.path}//*`];
  const inside = visible.nodes.filter((node) => all.has(node.id) && lineOf(all.get(node.id) as Item).includes(item));
  return inside.map((node) => node.id);
}

/** Files of one name, such as `index.ts`, get their folder's too. */
function toldApart(nodes: readonly MapNode[]): MapNode[] {
  const names = nodes.flatMap(({ kind, name }) => (kind === "file" ? name : []));
  return nodes.map((node) => {
    const isAlike = node.kind === "file" && names.indexOf(node.name) !== names.lastIndexOf(node.name);
    return isAlike
      ? {
          ...node,
          name: node.id
            .split("/")
            .filter((step) => step !== "src")
            .slice(-2)
            .join("/"),
        }
      : node;
  });
}

/** With `clustering`, the groups are its communities; without, folders. */
export function mapOf(graph: GraphReader, request: MapRequest, root: string, clustering?: Clustering): MapView {
  const reach = reachOf(request);
  const tree = clustering ? communityTree(graph, reach, clustering) : folderTree(graph, reach);
  const pins = pinsOf(graph, tree, request, root);
  const visible = new Visible(graph, tree, request, pins);
  const { areas, hiddenFiles } = visible;
  const nodes = toldApart(visible.nodes);
  const ids = new Set(nodes.map(({ id }) => id));
  const shownAs = [...pins.meanings].map(([asked, { id, item }]): [string, string[]] => [
    asked,
    nodesShowing(id, item, visible, ids, tree.byId),
  ]);
  const edges = edgesBetween(graph, reach, visible);
  const notes = [...pins.notes];
  if (visible.isFull) notes.push(`The map holds about ${MAX_NODES} nodes. Collapse a group to open another.`);
  if (edges.length > MAX_EDGES) notes.push(`The ${grouped(edges.length - MAX_EDGES)} weakest edges are left out.`);
  return { nodes, edges: edges.slice(0, MAX_EDGES), areas, shownAs, hiddenFiles, notes };
}
