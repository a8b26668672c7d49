/** Where the view goes when the map changes: to what the user asked for, and nowhere when only the index changed. */
import type { MapRequest } from "../../src/engines/map/types.ts";
import { centredOn, framing } from "./camera.ts";
import { type Body, bodiesShowing } from "./scene.ts";
import type { Aim } from "./stage.ts";

/** Below this, the selection leaves the very middle so that its neighbours fit. */
const READABLE_ZOOM = 0.9;
/** Below this, neighbours that lie far off stay out of view. */
const LEAST_ZOOM = 0.6;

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
      const near = neighbours.filter(
        ({ node }) => centre.node.kind !== "symbol" || ["symbol", "file"].includes(node.kind),
      );
      const centred = framing(goalsOf([centre, ...near]), screen, centre.goal);
      if (centre.isGroup || centred.k >= READABLE_ZOOM) return centred;
      const together = framing(goalsOf([centre, ...near]), screen);
      return together.k >= LEAST_ZOOM ? together : centredOn(centre.goal, READABLE_ZOOM, screen);
    }

    const isPlain = (it: MapRequest): boolean => it.expanded.length === 0 && it.selected === undefined;
    const hasClosed = was && !isPlain(was) && isPlain(request) && scene.bodies.length < before.bodies.length;
    return !was || hasClosed || added.length > 0 ? framing(goalsOf(scene.top), screen) : undefined;
  };
}
