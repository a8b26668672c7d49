/** What is lit, while the rest is dimmed: the node in hand and its neighbours, or what a panel highlights. */
import type { Highlight } from "../state/index.ts";
import { type Body, bodiesShowing, type Link, type Scene } from "./scene.ts";

/** Of one node's links in each direction, the heaviest. */
const MAX_LIT = 24;

export type Tone = "outgoing" | "incoming" | "impact" | "path";

export interface Emphasis {
  /** Empty when nothing is dimmed. */
  readonly lit: ReadonlySet<Body>;
  readonly links: ReadonlyMap<Link, Tone>;
  readonly selected: ReadonlySet<Body>;
  readonly marked: ReadonlySet<Body>;
  readonly markedAs: Highlight["kind"];
  readonly inHand: Body | undefined;
}

/** For each marked body, one link on a shortest way to the first. All links among them would be a tangle. */
function waysIn(marked: ReadonlySet<Body>): Link[] {
  const reached = new Set([...marked].slice(0, 1));
  const ways: Link[] = [];
  for (const body of reached) {
    // A link into a group may end at a member that is not marked.
    if (ways.length > 0 && body.node.kind !== "symbol" && body.node.kind !== "file") continue;
    for (const link of body.links) {
      if (!marked.has(link.from) || reached.has(link.from)) continue;
      reached.add(link.from);
      ways.push(link);
    }
  }
  return ways;
}

function highlightedLinks(scene: Scene, { edges }: Highlight, marked: ReadonlySet<Body>): Link[] {
  if (!edges) return waysIn(marked);
  return edges.flatMap((edge) => {
    const [[from], [to]] = [bodiesShowing(scene, edge.from), bodiesShowing(scene, edge.to)];
    if (!from || !to || from === to) return [];
    // A path may also step along containment, which the map has no edges for.
    const known = from.links.find((link) => link.to === to);
    return [known ?? { from, to, sites: 1, isGuess: false, weight: 0, isStrong: false }];
  });
}

export function emphasisOf(
  scene: Scene,
  selectedId: string | undefined,
  highlight: Highlight | undefined,
  inHand: Body | undefined,
): Emphasis {
  const selected = new Set(bodiesShowing(scene, selectedId));
  const marked = new Set(highlight?.nodes.flatMap((id) => bodiesShowing(scene, id)));
  const links = new Map<Link, Tone>();
  const lit = new Set<Body>();
  const hand = inHand?.isGroup || (inHand && selected.has(inHand)) ? undefined : inHand;
  const centre = hand ?? (selected.size === 1 && highlight?.kind !== "path" ? [...selected][0] : undefined);
  if (centre && !centre.isGroup) {
    lit.add(centre);
    for (const link of centre.links.filter(({ to }) => to === centre).slice(0, MAX_LIT)) links.set(link, "incoming");
    for (const link of centre.links.filter(({ to }) => to !== centre).slice(0, MAX_LIT)) links.set(link, "outgoing");
  }
  if (highlight && !hand) {
    for (const body of marked) lit.add(body);
    for (const link of highlightedLinks(scene, highlight, marked))
      if (!links.has(link)) links.set(link, highlight.kind);
  }
  for (const { from, to } of links.keys()) lit.add(from).add(to);
  return { lit, links, selected, marked, markedAs: highlight?.kind ?? "impact", inHand };
}
