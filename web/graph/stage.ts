/** The canvas and what is on it. A frame is drawn only when something changed, so a settled graph uses no CPU. */
import { effect, signal } from "@preact/signals";
import { select } from "d3-selection";
import { type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { MapView } from "../../src/engines/map/types.ts";
import { highlight, selected, theme } from "../state/index.ts";
import { between, centredOn, centreOf, framing, mix, ZOOM_RANGE } from "./camera.ts";
import { type Emphasis, emphasisOf } from "./emphasis.ts";
import type { Box } from "./labels.ts";
import { Layout } from "./layout.ts";
import { onScreen, Painter } from "./painter.ts";
import { type Body, type Circle, distance, holdersOf, type Point, type Scene, sceneOf } from "./scene.ts";

const MOTION_MS = 420;
const GRIP = 5;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Says where to look in a new scene. Undefined leaves the view as it is. */
export type Aim = (scene: Scene, screen: Box, before: Scene | undefined) => ZoomTransform | undefined;

export class Stage {
  readonly canvas: HTMLCanvasElement;
  readonly scene = signal<Scene | undefined>(undefined);
  readonly view = signal(zoomIdentity);
  /** The id of the node under the pointer, or that the keyboard is on. */
  readonly inHand = signal<string | undefined>(undefined);
  readonly isMoving = signal(false);
  screen: Box = { left: 0, top: 0, width: 1, height: 1 };

  private readonly painter: Painter;
  private readonly zoom = zoom<HTMLCanvasElement, unknown>().scaleExtent(ZOOM_RANGE);
  private readonly layouts = new Map<string, Layout>();
  private readonly cleanups: (() => void)[] = [];
  private layout = new Layout();
  private arranging: Promise<void> = Promise.resolve();
  private emphasis: Emphasis | undefined;
  private frame = 0;
  private morphStart: number | undefined;
  private flight: { from: ZoomTransform; to: ZoomTransform; start: number } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.painter = new Painter(canvas);
    this.zoom
      .clickDistance(4)
      // A press on a node drags the node.
      .filter((event) => event.type === "wheel" || (!event.button && !this.draggableAt(event.touches?.[0] ?? event)))
      .on("zoom", ({ transform, sourceEvent }) => {
        if (sourceEvent) this.flight = undefined;
        this.view.value = transform;
        this.redraw();
      });
    select(canvas).call(this.zoom).on("dblclick.zoom", null);
    const observer = new ResizeObserver(() => this.measure());
    observer.observe(canvas);
    this.measure();
    // Fires when the window moves to a screen of another density, too.
    const redraw = (): void => this.redraw();
    addEventListener("resize", redraw);
    this.cleanups.push(
      () => observer.disconnect(),
      () => removeEventListener("resize", redraw),
      theme.subscribe(() => {
        this.painter.forgetTheme();
        this.redraw();
      }),
      effect(() => {
        const scene = this.scene.value;
        this.emphasis = scene && emphasisOf(scene, selected.value, highlight.value, this.bodyInHand);
        this.redraw();
      }),
    );
  }

  get bodyInHand(): Body | undefined {
    const id = this.inHand.value;
    return id === undefined ? undefined : this.scene.value?.byId.get(id);
  }

  close(): void {
    for (const cleanup of this.cleanups) cleanup();
    cancelAnimationFrame(this.frame);
  }

  /** Maps with the same `layoutKey` share the places of their nodes. */
  show(view: MapView, layoutKey: string, aim: Aim): Promise<void> {
    const arrange = async (): Promise<void> => {
      const layout = this.layouts.get(layoutKey) ?? new Layout();
      this.layouts.set(layoutKey, layout);
      const scene = sceneOf(view);
      await layout.arrange(scene, Math.min(1.6, Math.max(0.7, this.screen.width / this.screen.height)));
      const before = layout === this.layout ? this.scene.peek() : undefined;
      for (const body of scene.bodies) {
        // A new body grows out of the nearest one that held it.
        const old = holdersOf(body).flatMap(({ node }) => before?.byId.get(node.id) ?? [])[0];
        body.origin = old ? { x: old.x, y: old.y, r: old.node.id === body.node.id ? old.r : 0 } : { ...body.goal };
        Object.assign(body, body.origin);
      }
      this.layout = layout;
      this.morphStart = before && performance.now();
      this.isMoving.value = true;
      this.scene.value = scene;
      const target = scene.bodies.length > 0 ? aim(scene, this.screen, before) : undefined;
      if (target && before) this.flyTo(target);
      else if (target) this.jumpTo(target);
    };
    this.arranging = this.arranging.then(arrange, arrange);
    return this.arranging;
  }

  placeOf(body: Body): Circle {
    return onScreen(body, this.view.value);
  }

  /** A node; or else the innermost group whose rim, or with `inside` whose area, is there. */
  bodyAt(event: Pick<MouseEvent, "clientX" | "clientY">, inside = false): Body | undefined {
    const point = this.pointOf(event);
    return this.scene.peek()?.bodies.findLast((body) => {
      const place = this.placeOf(body);
      const beyond = distance(point, place) - place.r;
      return body.isGroup && !inside ? Math.abs(beyond) < GRIP * 2 : beyond < GRIP;
    });
  }

  draggableAt(event: Pick<MouseEvent, "clientX" | "clientY">): Body | undefined {
    return this.morphStart === undefined ? this.bodyAt(event) : undefined;
  }

  worldPointOf(event: MouseEvent): Point {
    const { x, y } = this.pointOf(event);
    return { x: this.view.peek().invertX(x), y: this.view.peek().invertY(y) };
  }

  drag(body: Body, to: Point): void {
    const scene = this.scene.peek();
    if (scene?.byId.get(body.node.id) === body) this.layout.drag(body, to, scene);
    this.redraw();
  }

  fit(): void {
    const goals = this.scene.peek()?.top.map(({ goal }) => goal);
    if (goals?.length) this.flyTo(framing(goals, this.screen));
  }

  zoomBy(factor: number): void {
    const view = this.flight?.to ?? this.view.peek();
    this.flyTo(centredOn(centreOf(view, this.screen), view.k * factor, this.screen));
  }

  panBy(dx: number, dy: number): void {
    const view = this.flight?.to ?? this.view.peek();
    this.flyTo(view.translate(dx / view.k, dy / view.k));
  }

  /** Moves the view only if the body is at its edge or beyond. */
  bringIntoView(body: Body): void {
    const { x, y } = this.placeOf(body);
    const isIn = x > 40 && y > 60 && x < this.screen.width - 40 && y < this.screen.height - 40;
    if (!isIn) this.flyTo(centredOn(body.goal, this.view.peek().k, this.screen));
  }

  private flyTo(to: ZoomTransform): void {
    this.flight = { from: this.view.peek(), to, start: performance.now() };
    this.isMoving.value = true;
    this.redraw();
  }

  private jumpTo(to: ZoomTransform): void {
    this.zoom.transform(select(this.canvas), to);
  }

  private pointOf({ clientX, clientY }: Pick<MouseEvent, "clientX" | "clientY">): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** What was in the middle stays there. */
  private measure(): void {
    const [view, before] = [this.view.peek(), this.screen];
    this.screen = { left: 0, top: 0, width: this.canvas.clientWidth || 1, height: this.canvas.clientHeight || 1 };
    const kept = (it: ZoomTransform): ZoomTransform => centredOn(centreOf(it, before), it.k, this.screen);
    if (this.flight) this.flight.to = kept(this.flight.to);
    this.jumpTo(kept(view));
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const scene = this.scene.peek();
    const shareSince = (start: number): number =>
      reducedMotion.matches ? 1 : 1 - (1 - Math.min(1, (performance.now() - start) / MOTION_MS)) ** 3;
    if (scene && this.morphStart !== undefined) {
      const share = shareSince(this.morphStart);
      for (const body of scene.bodies) {
        for (const key of ["x", "y", "r"] as const) body[key] = mix(body.origin[key], body.goal[key], share);
      }
      if (share === 1) this.morphStart = undefined;
    }
    if (this.flight) {
      const { from, to, start } = this.flight;
      const share = shareSince(start);
      if (share === 1) this.flight = undefined;
      this.jumpTo(between(from, to, share));
    }
    this.frame = 0;
    if (scene && this.emphasis) this.painter.paint(scene, this.emphasis, this.view.peek(), this.screen);
    this.isMoving.value = this.flight !== undefined || this.morphStart !== undefined;
    if (this.isMoving.peek()) this.redraw();
  }
}
