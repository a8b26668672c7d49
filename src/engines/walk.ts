/** Bounded breadth-first walks, ranked by how near and how certain each node is. */
import { CONFIDENCE, EDGE_TYPES, type EdgeType } from "../model/graph.ts";
import { isTestFile } from "../model/test-files.ts";
import { compareNodes, compareText, type GraphNode, type GraphReader } from "../store/reader.ts";
import { type Direction, type Link, linksOf } from "./links.ts";
import { addTo } from "./structure.ts";

/** A walk goes on from at most this many nodes of a level, the best ranked. */
export const MAX_FRONTIER = 500;

export interface Reached {
  readonly node: GraphNode;
  readonly depth: number;
  /** The most certain link to it, and the first of those. */
  readonly link: Link;
  /** The other sites that join the same two nodes. */
  readonly otherLines: readonly number[];
  /** The product of the confidences along the path. */
  readonly confidence: number;
  /** Whether some link of the path was found by name alone, or by a route that fits only in part. */
  readonly guessed: boolean;
  /** Whether some link of the path passes through an interface or base. */
  readonly dispatched: boolean;
}

export interface Walk {
  /** Best first. */
  readonly reached: readonly Reached[];
  /** False if `MAX_FRONTIER` left paths unexplored, so that counts beyond depth 1 are lower bounds. */
  readonly complete: boolean;
}

export interface WalkOptions {
  readonly direction: Direction;
  readonly types: readonly EdgeType[];
  readonly depth: number;
}

/** Which edge tells most about a neighbour. Types that are not listed count as calls. */
const TYPE_RANK: Partial<Record<EdgeType, number>> = {
  INHERITS: -1,
  IMPLEMENTS: -1,
  CONFIGURES: -1,
  USAGE: 1,
  USES_TYPE: 2,
};

export function isGuess({ strategy }: Pick<Link, "strategy">): boolean {
  return strategy === "name" || strategy === "routeGuess";
}

function doubtOf(link: Link, parent: Reached | undefined): number {
  const guessed = isGuess(link) || parent?.guessed;
  const dispatched = link.through !== undefined || parent?.dispatched;
  return (guessed ? 20 : 0) + (dispatched ? 10 : 0) + (TYPE_RANK[link.type] ?? 0);
}

export function walk(graph: GraphReader, starts: readonly GraphNode[], options: WalkOptions): Walk {
  const seen = new Set(starts.map((node) => node.key));
  // A function that calls itself is among its own callers. What the members of a class do to each other is not.
  const recursive = starts.length === 1 ? starts[0]?.key : undefined;
  const reached: Reached[] = [];
  let parents = new Map<number, Reached>();
  let frontier = starts;
  let complete = true;

  for (let depth = 1; depth <= options.depth && frontier.length > 0; depth++) {
    const linksByNode = new Map<number, Link[]>();
    for (const link of linksOf(graph, frontier, options.direction, options.types)) {
      const isRecursion = depth === 1 && link.far.key === recursive && !link.through;
      if (isRecursion || !seen.has(link.far.key)) addTo(linksByNode, link.far.key, link);
    }
    const level = rankLevel([...linksByNode.values()], parents, depth, options.direction);
    const fresh = level.filter(({ node }) => !seen.has(node.key));
    for (const entry of level) {
      seen.add(entry.node.key);
      reached.push(entry);
    }
    if (fresh.length > MAX_FRONTIER && depth < options.depth) complete = false;
    parents = new Map(fresh.slice(0, MAX_FRONTIER).map((entry) => [entry.node.key, entry]));
    frontier = [...parents.values()].map(({ node }) => node);
  }
  return { reached, complete };
}

function rankLevel(
  groups: readonly Link[][],
  parents: ReadonlyMap<number, Reached>,
  depth: number,
  direction: Direction,
): Reached[] {
  const doubt = (link: Link): number => doubtOf(link, parents.get(link.near.key));
  const compareLinks = (a: Link, b: Link): number =>
    doubt(a) - doubt(b) ||
    a.line - b.line ||
    compareText(a.near.id, b.near.id) ||
    compareText(a.through?.id ?? "", b.through?.id ?? "") ||
    EDGE_TYPES.indexOf(a.type) - EDGE_TYPES.indexOf(b.type) ||
    CONFIDENCE[b.strategy] - CONFIDENCE[a.strategy];

  const ranked = groups.map((links) => {
    const link = links.reduce((best, other) => (compareLinks(other, best) < 0 ? other : best));
    const parent = parents.get(link.near.key);
    const entry: Reached = {
      node: link.far,
      depth,
      link,
      otherLines: links.length === 1 ? [] : otherLinesOf(link, links),
      confidence: CONFIDENCE[link.strategy] * (parent?.confidence ?? 1),
      guessed: isGuess(link) || (parent?.guessed ?? false),
      dispatched: link.through !== undefined || (parent?.dispatched ?? false),
    };
    return { entry, doubt: doubt(link), inTest: Number(isTestFile(link.far.file)) };
  });
  // What a function uses reads best in the order of its own source.
  const bySite = ({ link: a }: Reached, { link: b }: Reached): number =>
    direction === "outbound" ? compareNodes(a.near, b.near) || a.line - b.line : 0;
  ranked.sort(
    (a, b) =>
      a.inTest - b.inTest || a.doubt - b.doubt || bySite(a.entry, b.entry) || compareNodes(a.entry.node, b.entry.node),
  );
  return ranked.map(({ entry }) => entry);
}

function otherLinesOf(shown: Link, links: readonly Link[]): number[] {
  const lines = new Set(links.filter((link) => link.near.key === shown.near.key).map((link) => link.line));
  lines.delete(shown.line);
  return [...lines].sort((a, b) => a - b);
}
