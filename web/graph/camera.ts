/** Which part of the scene is in view. */
import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import type { Box } from "./labels.ts";
import type { Circle, Point } from "./scene.ts";

export const ZOOM_RANGE: [number, number] = [0.08, 8];
const CLOSEST_FIT = 1.5;
/** For labels, and above for the toolbar too. */
const MARGIN = { x: 56, y: 62 };

export function centredOn({ x, y }: Point, k: number, screen: Box): ZoomTransform {
  const scale = Math.min(ZOOM_RANGE[1], Math.max(ZOOM_RANGE[0], k));
  return zoomIdentity.translate(screen.width / 2 - x * scale, screen.height / 2 - y * scale).scale(scale);
}

export function centreOf(view: ZoomTransform, screen: Box): Point {
  return { x: view.invertX(screen.width / 2), y: view.invertY(screen.height / 2) };
}

/** Shows all the circles, around `centre` if there is one. */
export function framing(circles: readonly Circle[], screen: Box, centre?: Point): ZoomTransform {
  const along = (axis: "x" | "y", length: number): [middle: number, k: number] => {
    const low = Math.min(...circles.map((it) => it[axis] - it.r));
    const high = Math.max(...circles.map((it) => it[axis] + it.r));
    const middle = centre?.[axis] ?? (low + high) / 2;
    return [middle, (length / 2 - MARGIN[axis]) / Math.max(middle - low, high - middle)];
  };
  const [[x, across], [y, down]] = [along("x", screen.width), along("y", screen.height)];
  return centredOn({ x, y }, Math.min(across, down, CLOSEST_FIT), screen);
}

export const mix = (from: number, to: number, share: number): number => from + (to - from) * share;

export function between(from: ZoomTransform, to: ZoomTransform, share: number): ZoomTransform {
  return zoomIdentity.translate(mix(from.x, to.x, share), mix(from.y, to.y, share)).scale(mix(from.k, to.k, share));
}
