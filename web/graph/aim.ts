/** Where the view goes when the map changes: to what the user asked for, and nowhere when only the index changed. */
import type { MapRequest } from "../../src/engines/map/types.ts";
import { centredOn, framing } from "./camera.ts";
import { type Body, bodiesShowing } from "./scene.ts";
import type { Aim } from "./stage.ts";

/** Neighbours that lie far off may stay out of view, rather than make all too small to read. */
const FARTHEST_FOCUS = 0.8;

const goalsOf = (bodies: readonly Body[]) => bodies.map(({ goal }) => goal);

/** `pointedAt` is the node that was last selected on the canvas itself, and so is in view already. */
export function aimFor(request: MapRequest, last: MapRequest | undefined, pointedAt: string | undefined): Aim {
  return (scene, screen, before) => {
    const was = before && last;
    const added = request.expanded.filter((id) => !was?.expanded.includes(id));
    const opened = added.flatMap(
      (id) => scene.byId.get(id) ?? before?.bodies.find((it) => it.node.opens === id)?.parent ?? [],
    );
    if (was && opened.length > 0) {
      const goals = goalsOf(opened.map((body) => scene.byId.get(body.node.id) ?? body));
      return framing(
        goals.map((goal) => ({ ...goal, r: goal.r * 1.35 })),
        screen,
      );
    }

    const selected = bodiesShowing(scene, request.selected);
    const marked = request.highlighted.flatMap((id) => bodiesShowing(scene, id));
    const isNewlyMarked = marked.length > 0 && request.highlighted.join() !== was?.highlighted.join();
    const [centre] = selected;
    const isOwnRadius = marked[0] === centre;
    const isInView = was && request.selected === pointedAt && centre?.node.kind !== "symbol";
    if (isNewlyMarked && !(isOwnRadius && centre?.node.kind === "symbol"))
      return framing(goalsOf([...marked, ...selected]), screen);
    if (centre && (isNewlyMarked || request.selected !== was?.selected) && !isInView) {
      if (selected.length > 1) return framing(goalsOf(selected), screen);
      const neighbours = centre.links.flatMap(({ from, to }) => [from, to]);
      const near = neighbours.filter(({ node }) => centre.node.kind !== "symbol" || node.kind === "symbol");
      const { k } = framing(goalsOf([centre, ...near]), screen, centre.goal);
      return centredOn(centre.goal, centre.isGroup ? k : Math.max(k, FARTHEST_FOCUS), screen);
    }

    const isPlain = (it: MapRequest): boolean => it.expanded.length === 0 && it.selected === undefined;
    const hasClosed = was && !isPlain(was) && isPlain(request) && scene.bodies.length < before.bodies.length;
    return !was || hasClosed || added.length > 0 ? framing(goalsOf(scene.top), screen) : undefined;
  };
}
