/** Tells of the node in hand. It is a live region, so a screen reader follows the keyboard over the canvas. */
import { counted, grouped } from "../../src/engines/wording.ts";
import type { Body } from "./scene.ts";
import { kindOf } from "./shapes.ts";
import type { Stage } from "./stage.ts";

const WIDTH = 280;
const HEIGHT = 110;
const GAP = 14;

export function factsOf({ node: { kind, files }, incoming, outgoing }: Body): string {
  const size = kind !== "file" && files > 0 ? [counted(files, "file")] : [];
  return [...size, `${counted(incoming, "use")} in`, `${grouped(outgoing)} out`].join(" · ");
}

function hintOf({ node: { kind, state } }: Body): string | undefined {
  if (state === "leaf") return undefined;
  return kind === "more" ? "Click to show more" : `Double-click to ${state === "open" ? "collapse" : "expand"}`;
}

function Card({ stage, body }: { stage: Stage; body: Body }) {
  const { x, y, r } = stage.placeOf(body);
  const { width, height } = stage.screen;
  const { name, path, line } = body.node;
  const isLeft = x + r + GAP + WIDTH > width && x > width / 2;
  const across = Math.max(8, Math.min(width - WIDTH - 8, (isLeft ? width - x : x) + r + GAP));
  const top = `${Math.max(48, Math.min(height - HEIGHT, y + GAP))}px`;
  return (
    <div class="graph-tooltip" role="tooltip" style={{ [isLeft ? "right" : "left"]: `${across}px`, top }}>
      <p>
        <strong>{name}</strong> <span class="graph-quiet">{kindOf(body.node)}</span>
      </p>
      {path && <p class="graph-place">{line ? `${path}:${line}` : path}</p>}
      <p>{factsOf(body)}</p>
      <p class="graph-quiet">{hintOf(body)}</p>
    </div>
  );
}

export function Tooltip({ stage }: { stage: Stage }) {
  const body = stage.isMoving.value ? undefined : stage.bodyInHand;
  return <div aria-live="polite">{body && <Card stage={stage} body={body} />}</div>;
}
