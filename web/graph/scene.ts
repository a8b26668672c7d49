/** The server's map as things to draw: bodies that nest, and the links between them. */
import type { MapEdge, MapNode, MapView } from "../../src/engines/map/types.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Circle extends Point {
  r: number;
}

/** Its own circle is where it is drawn now, on its way from `origin` to `goal`. */
export interface Body extends Circle {
  readonly node: MapNode;
  readonly parent: Body | undefined;
  readonly members: Body[];
  readonly links: Link[];
  readonly isGroup: boolean;
  /** The name of a CSS variable. */
  readonly color: string;
  /** The sites of all edges at it, or at what it holds. */
  incoming: number;
  outgoing: number;
  /** Its radius when closed. */
  size: number;
  origin: Circle;
  goal: Circle;
}

export interface Link {
  readonly from: Body;
  readonly to: Body;
  readonly sites: number;
  readonly isGuess: boolean;
  /** From 0 to 1, on a logarithmic scale. */
  readonly weight: number;
  /** Strong links shape the layout and are always drawn. */
  isStrong: boolean;
}

export interface Scene {
  readonly view: MapView;
  /** Holders before their members. */
  readonly bodies: readonly Body[];
  readonly top: readonly Body[];
  readonly byId: ReadonlyMap<string, Body>;
  /** Most sites first. */
  readonly links: readonly Link[];
  readonly shownAs: ReadonlyMap<string, readonly string[]>;
}

export const COLORED_AREAS = 8;
export const OTHER_COLOR = "--series-other";
const SIZES = { top: { least: 6, most: 28 }, inner: { least: 5, most: 14 } };

export function colorOfArea(areas: readonly string[], area: string): string {
  const rank = areas.indexOf(area);
  return rank >= 0 && rank < COLORED_AREAS ? `--series-${rank + 1}` : OTHER_COLOR;
}

export const degreeOf = ({ incoming, outgoing }: Body): number => incoming + outgoing;
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The body and all that hold it, innermost first. */
export function holdersOf(body: Body | undefined): Body[] {
  return body ? [body, ...holdersOf(body.parent)] : [];
}

export function withMembers(body: Body): Body[] {
  return [body, ...body.members.flatMap(withMembers)];
}

export function bodiesShowing({ shownAs, byId }: Scene, id: string | undefined): Body[] {
  return id === undefined ? [] : (shownAs.get(id) ?? [id]).flatMap((it) => byId.get(it) ?? []);
}

function sizeByDegree(peers: readonly Body[], { least, most }: { least: number; most: number }): void {
  const greatest = Math.max(1, ...peers.filter(({ node }) => node.kind !== "more").map(degreeOf));
  for (const body of peers) {
    body.size = body.node.kind === "more" ? 9 : least + (most - least) * Math.sqrt(degreeOf(body) / greatest);
  }
}

/** By sites alone every node would point at the same few hubs, so each also keeps the ties that are most its own. */
function markStrong(body: Body): void {
  const affinity = ({ sites, from, to }: Link): number => sites / Math.sqrt(from.outgoing * to.incoming);
  const named = body.links.filter(({ from, to }) => (from === body ? to : from).node.kind !== "more");
  const heaviest = named.find(({ from }) => from === body);
  const closest = named.sort((a, b) => affinity(b) - affinity(a)).slice(0, 2);
  for (const link of [heaviest, ...closest]) if (link) link.isStrong = true;
}

export function sceneOf(view: MapView): Scene {
  const byId = new Map<string, Body>();
  for (const node of view.nodes) {
    const parent = node.parent === undefined ? undefined : byId.get(node.parent);
    const nowhere = { x: 0, y: 0, r: 0 };
    const body: Body = {
      ...nowhere,
      node,
      parent,
      members: [],
      links: [],
      isGroup: node.state === "open" || node.state === "ajar",
      color: colorOfArea(view.areas, node.area),
      incoming: 0,
      outgoing: 0,
      size: 0,
      origin: nowhere,
      goal: nowhere,
    };
    parent?.members.push(body);
    byId.set(node.id, body);
  }
  const scale = Math.log(Math.max(8, view.edges[0]?.sites ?? 0));
  const linkOf = ({ sites, guesses, ...ends }: MapEdge): Link => {
    const [from, to] = [byId.get(ends.from) as Body, byId.get(ends.to) as Body];
    const link = { from, to, sites, isGuess: guesses * 2 > sites, weight: Math.log(sites) / scale, isStrong: false };
    from.links.push(link);
    to.links.push(link);
    const [around, aroundTo] = [holdersOf(from), holdersOf(to)];
    for (const holder of around) if (holder === from || !aroundTo.includes(holder)) holder.outgoing += sites;
    for (const holder of aroundTo) if (holder === to || !around.includes(holder)) holder.incoming += sites;
    return link;
  };
  const links = view.edges.map(linkOf);
  const bodies = [...byId.values()];
  const top = bodies.filter(({ parent }) => !parent);
  sizeByDegree(top, SIZES.top);
  const inner = bodies.filter(({ parent }) => parent);
  for (const isSymbol of [true, false])
    sizeByDegree(
      inner.filter(({ node }) => (node.kind === "symbol") === isSymbol),
      SIZES.inner,
    );
  for (const body of bodies) if (body.node.kind !== "more") markStrong(body);
  return { view, bodies, top, byId, links, shownAs: new Map(view.shownAs) };
}
