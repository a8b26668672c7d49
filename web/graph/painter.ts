/** Draws one frame. It works in the screen's pixels, so that lines and text keep their size at every zoom. */
import type { ZoomTransform } from "d3-zoom";
import type { Emphasis, Tone } from "./emphasis.ts";
import { type Box, placeLabels } from "./labels.ts";
import { type Body, type Circle, degreeOf, distance, holdersOf, type Link, type Point, type Scene } from "./scene.ts";
import { SHAPES, shapeOf } from "./shapes.ts";

/** Of the links that are not strong, the heaviest are drawn as a faint texture. */
const MAX_FAINT = 120;
const MAX_NAME = 32;
/** A longer name loses its outer containers. */
const MAX_QUALIFIED = 24;
const RING = 4;
const BEND = 0.11;
const DIMMED = 0.3;
export const TONES: Readonly<Record<Tone, string>> = {
  outgoing: "--accent",
  incoming: "--text-muted",
  impact: "--bad",
  path: "--accent",
};
const OUTLINES = new Map(Object.entries(SHAPES).map(([shape, path]) => [shape, new Path2D(path)]));

/** Nodes grow more slowly than distances, so that zooming in makes room. */
export function onScreen(body: Body, view: ZoomTransform): Circle {
  const r = body.isGroup || view.k < 1 ? Math.max(2.5, body.r * view.k) : body.r * view.k ** 0.6;
  return { x: view.applyX(body.x), y: view.applyY(body.y), r };
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function shortened({ name, kind }: Pick<Body["node"], "name" | "kind">): string {
  if (kind === "symbol" && name.length > MAX_QUALIFIED && name.includes(".")) {
    return shortened({ kind, name: `…${name.slice(name.indexOf(".") + 1)}` });
  }
  if (name.length <= MAX_NAME) return name;
  return kind === "community" ? `${name.slice(0, MAX_NAME - 1)}…` : `${name.slice(0, 13)}…${name.slice(14 - MAX_NAME)}`;
}

export class Painter {
  private readonly pen: CanvasRenderingContext2D;
  private readonly variables = new Map<string, string>();
  private readonly widths = new Map<string, number>();

  constructor(canvas: HTMLCanvasElement) {
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("This browser gives no canvas to draw on.");
    this.pen = pen;
  }

  forgetTheme(): void {
    this.variables.clear();
  }

  paint(scene: Scene, emphasis: Emphasis, view: ZoomTransform, screen: Box): void {
    const { pen } = this;
    const { canvas } = pen;
    const [width, height] = [screen.width, screen.height].map((it) => Math.round(it * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, screen.width, screen.height);
    const at = (body: Body): Circle => onScreen(body, view);
    const seen = scene.bodies.filter((body) => {
      const { x, y, r } = at(body);
      return x + r > 0 && y + r > 0 && x - r < screen.width && y - r < screen.height;
    });
    const ringed = (body: Body): Circle => {
      const place = at(body);
      return emphasis.selected.has(body) || emphasis.marked.has(body) ? { ...place, r: place.r + RING } : place;
    };
    const isDimming = emphasis.lit.size > 0;
    const lit = new Set([...emphasis.lit].flatMap(holdersOf));
    const isDim = (body: Body): boolean => isDimming && !lit.has(body);

    // Outermost first: a group veils the links that only pass under it.
    const depths = new Map(scene.bodies.map((body) => [body, holdersOf(body).length]));
    const faint = isDimming ? [] : scene.links.filter(({ isStrong }) => !isStrong).slice(0, MAX_FAINT);
    const plain = [...faint, ...scene.links.filter((link) => link.isStrong && !emphasis.links.has(link))];
    for (let depth = 1; depth <= Math.max(...depths.values()); depth++) {
      for (const link of plain) {
        const { from, to, weight, isStrong } = link;
        if (Math.max(depths.get(from) ?? 0, depths.get(to) ?? 0) !== depth) continue;
        const share = (from.parent === to.parent ? 1 : 0.55) * (isDimming ? 0.2 : 1);
        if (isStrong) this.link(link, at(from), at(to), from.color, (0.42 + 0.2 * weight) * share, 0.7);
        else this.link(link, at(from), at(to), "--edge", 0.15 * share, 0);
      }
      for (const body of seen) {
        if (body.isGroup && depths.get(body) === depth) this.group(body, at(body), isDim(body), emphasis);
      }
    }
    for (const [link, tone] of emphasis.links) {
      const [alpha, least] =
        tone === "path" ? [1, 2] : tone === "impact" ? [0.5, 0.9] : [0.65 + 0.3 * link.weight, 1.1];
      this.link(link, ringed(link.from), ringed(link.to), TONES[tone], alpha, least);
    }
    for (const body of seen) if (!body.isGroup) this.node(body, at(body), isDim(body), emphasis);
    this.labels(seen, ringed, isDim, emphasis, screen);
  }

  private value(variable: string): string {
    const value = this.variables.get(variable) ?? getComputedStyle(this.pen.canvas).getPropertyValue(variable);
    this.variables.set(variable, value);
    return value;
  }

  private fill(color: string, alpha: number, path?: Path2D): void {
    this.pen.fillStyle = this.value(color);
    this.pen.globalAlpha = alpha;
    if (path) this.pen.fill(path);
    else this.pen.fill();
  }

  private stroke(color: string, alpha: number, width: number, dashes: number[] = [], path?: Path2D): void {
    Object.assign(this.pen, { strokeStyle: this.value(color), globalAlpha: alpha, lineWidth: width });
    this.pen.setLineDash(dashes);
    if (path) this.pen.stroke(path);
    else this.pen.stroke();
  }

  private circle({ x, y, r }: Circle, wider = 0): void {
    this.pen.beginPath();
    this.pen.arc(x, y, r + wider, 0, 2 * Math.PI);
  }

  private group(body: Body, at: Circle, isDim: boolean, { selected, inHand }: Emphasis): void {
    this.circle(at);
    this.fill("--canvas", 0.8);
    this.fill(body.color, isDim ? 0.025 : 0.06);
    if (selected.has(body)) this.stroke("--accent", 0.9, 1.5);
    else this.stroke(body.color, inHand === body ? 0.9 : isDim ? 0.15 : 0.4, 1);
  }

  /** `least` is the thinnest width. At 0 it is a hairline without a head. */
  private link({ weight, isGuess }: Link, from: Circle, to: Circle, color: string, alpha: number, least: number): void {
    const { pen } = this;
    const width = least > 0 ? least + 2.2 * weight ** 2 : 0.7;
    const head = least > 0 ? 4.5 + 1.6 * width : 0;
    if (distance(from, to) < from.r + to.r + head) return;
    // Bent to one side, so that the two directions between a pair lie apart.
    const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * BEND, y: (from.y + to.y) / 2 - (to.x - from.x) * BEND };
    const [start, tip, end] = [
      towards(from, bend, from.r),
      towards(to, bend, to.r + 2),
      towards(to, bend, to.r + 2 + head),
    ];
    pen.beginPath();
    pen.moveTo(start.x, start.y);
    pen.quadraticCurveTo(bend.x, bend.y, end.x, end.y);
    this.stroke(color, alpha, width, isGuess ? [4, 4] : []);
    if (head === 0) return;
    const [dx, dy] = [(tip.y - end.y) * 0.4, (end.x - tip.x) * 0.4];
    pen.beginPath();
    pen.moveTo(tip.x, tip.y);
    pen.lineTo(end.x + dx, end.y + dy);
    pen.lineTo(end.x - dx, end.y - dy);
    this.fill(color, Math.min(1, alpha * 1.4));
  }

  private node(body: Body, at: Circle, isDim: boolean, { selected, marked, markedAs, inHand }: Emphasis): void {
    const { node, color } = body;
    const alpha = isDim ? DIMMED : 1;
    if (selected.has(body)) {
      this.circle(at, 11);
      this.fill("--accent", 0.16);
    }
    const outline = new Path2D();
    outline.addPath(OUTLINES.get(shapeOf(node)) as Path2D, { a: at.r, d: at.r, e: at.x, f: at.y });
    this.fill("--canvas", 1, outline);
    if (node.kind === "more") {
      this.stroke(color, alpha, 1.2, [3, 2.5], outline);
      const arm = at.r * 0.4;
      this.stroke(color, alpha, 1.2, [], new Path2D(`M${at.x - arm} ${at.y}h${2 * arm}m${-arm} ${-arm}v${2 * arm}`));
    } else {
      this.fill(color, alpha * (node.program ? 0.82 : 0.14), outline);
      this.stroke(color, alpha * (node.program ? 1 : 0.7), 1.2, [], outline);
    }
    const ring = selected.has(body)
      ? "--accent"
      : inHand === body
        ? "--text"
        : marked.has(body)
          ? TONES[markedAs]
          : undefined;
    if (!ring) return;
    this.circle(at, RING);
    this.stroke(ring, selected.has(body) ? 1 : alpha * 0.7, selected.has(body) ? 2 : 1.2);
  }

  private widthOf(text: string, font: string): number {
    const known = this.widths.get(font + text);
    if (known !== undefined) return known;
    this.pen.font = font;
    const { width } = this.pen.measureText(text);
    this.widths.set(font + text, width);
    return width;
  }

  private labels(
    seen: Body[],
    at: (body: Body) => Circle,
    isDim: (body: Body) => boolean,
    emphasis: Emphasis,
    screen: Box,
  ) {
    const { pen } = this;
    const isChief = (body: Body): boolean => body === emphasis.inHand || emphasis.selected.has(body);
    const rankOf = (body: Body): number => (isChief(body) ? 0 : isDim(body) ? 3 : body.isGroup ? 1 : 2);
    const wishes = seen
      .toSorted((a, b) => rankOf(a) - rankOf(b) || b.size - a.size || degreeOf(b) - degreeOf(a))
      .map((body) => {
        const { isGroup, node, size } = body;
        const isBold = isGroup || isChief(body) || size > 17;
        const font = `${isBold ? 600 : 400} ${node.kind === "symbol" ? `11px ${this.value("--mono")}` : `11.5px ${this.value("--font")}`}`;
        const text = shortened(node);
        const width = this.widthOf(text, font) + (isGroup ? 16 : 0);
        const insists = isGroup || isChief(body) || emphasis.lit.has(body) || size > 17;
        return { body, text, font, isBold, width, at: at(body), isTitle: isGroup, insists };
      });
    const nodes = seen.filter((body) => !body.isGroup).map(at);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    for (const [{ body, text, font, isBold }, { left, top, width, height }] of placeLabels(wishes, nodes, screen)) {
      const [x, y, alpha] = [left + width / 2, top + height / 2 + 0.5, isDim(body) ? 0.55 : 1];
      pen.font = font;
      if (body.isGroup) {
        pen.beginPath();
        pen.roundRect(left, top, width, height, height / 2);
        this.fill("--surface", 1);
        this.stroke(emphasis.selected.has(body) ? "--accent" : body.color, 0.6 * alpha, 1);
      } else {
        Object.assign(pen, { strokeStyle: this.value("--canvas"), globalAlpha: 0.85, lineWidth: 3.5 });
        pen.setLineDash([]);
        pen.strokeText(text, x, y);
      }
      pen.fillStyle = this.value(isBold || emphasis.lit.has(body) ? "--text" : "--text-muted");
      pen.globalAlpha = alpha;
      pen.fillText(text, x, y);
    }
  }
}
