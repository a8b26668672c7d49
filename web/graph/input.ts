/** The pointer and the keyboard on the canvas. Panning and the wheel are d3-zoom's. */
import { select, selected } from "../state/index.ts";
import { collapse, expand, pick, toggle } from "./actions.ts";
import { type Body, bodiesShowing, degreeOf, type Point } from "./scene.ts";
import type { Stage } from "./stage.ts";

export const ZOOM_STEP = 1.5;
const PAN_STEP = 120;
const DRAG_FROM = 4;
const DIRECTIONS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

function listenToPointer(stage: Stage, signal: AbortSignal): void {
  const { canvas } = stage;
  let grip: { body: Body; press: PointerEvent; offset: Point } | undefined;
  let hasDragged = false;
  /** The first click may change the layout, so a double click means what that one hit. */
  let clicked: Body | undefined;
  const on = <Name extends keyof HTMLElementEventMap>(name: Name, run: (event: HTMLElementEventMap[Name]) => void) =>
    canvas.addEventListener(name, run, { signal });

  on("pointerdown", (press) => {
    const body = press.button === 0 ? stage.draggableAt(press) : undefined;
    const { x, y } = stage.worldPointOf(press);
    hasDragged = false;
    grip = body && { body, press, offset: { x: body.x - x, y: body.y - y } };
    if (body) canvas.setPointerCapture(press.pointerId);
  });
  on("pointermove", (event) => {
    if (grip) {
      hasDragged ||= Math.hypot(event.clientX - grip.press.clientX, event.clientY - grip.press.clientY) > DRAG_FROM;
      const { x, y } = stage.worldPointOf(event);
      if (hasDragged) stage.drag(grip.body, { x: x + grip.offset.x, y: y + grip.offset.y });
    }
    const body = event.buttons === 0 ? stage.bodyAt(event) : hasDragged ? undefined : grip?.body;
    stage.inHand.value = body?.node.id;
    canvas.classList.toggle("is-on-node", body !== undefined);
  });
  on("lostpointercapture", () => {
    grip = undefined;
  });
  on("pointerleave", () => {
    stage.inHand.value = undefined;
  });
  on("click", (event) => {
    if (hasDragged || event.detail > 1) return;
    clicked = stage.bodyAt(event, true);
    const body = stage.bodyAt(event);
    if (body?.node.kind === "more") expand(body);
    else if (body) pick(body);
    else if (!clicked) select(undefined);
  });
  on("dblclick", () => {
    if (!clicked) stage.fit();
    else if (clicked.node.kind !== "more") toggle(clicked);
  });
}

/** The nearest body in a direction. One off to the side counts as farther. */
function nextTowards(from: Body, { x, y }: Point, bodies: readonly Body[]): Body | undefined {
  const costOf = (to: Body): number => {
    const [dx, dy] = [to.goal.x - from.goal.x, to.goal.y - from.goal.y];
    const ahead = dx * x + dy * y;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * y - dy * x) : Number.POSITIVE_INFINITY;
  };
  return bodies.filter((it) => Number.isFinite(costOf(it))).sort((a, b) => costOf(a) - costOf(b))[0];
}

/** Says whether the key was the graph's. */
function press(stage: Stage, { key, shiftKey }: KeyboardEvent): boolean {
  const scene = stage.scene.peek();
  if (!scene) return false;
  const current = stage.bodyInHand ?? bodiesShowing(scene, selected.peek())[0];
  const direction = DIRECTIONS[key];
  if (direction && shiftKey) stage.panBy(-direction.x * PAN_STEP, -direction.y * PAN_STEP);
  else if (direction) {
    const nodes = scene.bodies.filter(({ members }) => members.length === 0);
    const next = current ? nextTowards(current, direction, nodes) : nodes.sort((a, b) => degreeOf(b) - degreeOf(a))[0];
    if (next) stage.bringIntoView(next);
    stage.inHand.value = (next ?? current)?.node.id;
  } else if (key === "Enter" && current) (current.node.state === "leaf" ? pick : toggle)(current);
  else if (key === " " && current) pick(current);
  else if (key === "Backspace") {
    const group = current?.isGroup ? current : current?.parent;
    if (group) collapse(group);
    stage.inHand.value = (group ?? current)?.node.id;
  } else if (key === "Escape") {
    stage.inHand.value = undefined;
    select(undefined);
  } else if (key === "+" || key === "=") stage.zoomBy(ZOOM_STEP);
  else if (key === "-") stage.zoomBy(1 / ZOOM_STEP);
  else if (key === "0") stage.fit();
  else return false;
  return true;
}

export function listen(stage: Stage, signal: AbortSignal): void {
  listenToPointer(stage, signal);
  const onKey = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(stage, event)) event.preventDefault();
  };
  stage.canvas.addEventListener("keydown", onKey, { signal });
  const letGo = (): void => {
    stage.inHand.value = undefined;
  };
  stage.canvas.addEventListener("blur", letGo, { signal });
}
