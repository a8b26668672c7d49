/** What the colours, shapes and lines mean. It lists only those that the map has. */
import { highlight } from "../state/index.ts";
import { TONES } from "./painter.ts";
import { COLORED_AREAS, colorOfArea, OTHER_COLOR, type Scene } from "./scene.ts";
import { SHAPES, type Shape, shapeOf } from "./shapes.ts";

const SHAPE_NAMES: Readonly<Record<Shape, string>> = {
  group: "Group",
  file: "File",
  function: "Function",
  other: "Type or other",
};

export function Mark({ shape, color, isHollow }: { shape: Shape; color: string; isHollow?: boolean }) {
  return (
    <svg class="graph-mark" viewBox="-1.2 -1.2 2.4 2.4" aria-hidden="true" style={{ color: `var(${color})` }}>
      <path d={SHAPES[shape]} fill-opacity={isHollow ? 0.14 : 0.85} />
    </svg>
  );
}

function Line({ color, isDashed, children }: { color: string; isDashed?: boolean; children: string }) {
  return (
    <li>
      <svg class="graph-line" viewBox="0 0 20 10" aria-hidden="true" style={{ color: `var(${color})` }}>
        <path d="M0 5h14" stroke-dasharray={isDashed ? "3 2.5" : undefined} />
        <path d="M14 2.5 19 5l-5 2.5Z" />
      </svg>
      {children}
    </li>
  );
}

export function Legend({ scene }: { scene: Scene | undefined }) {
  const { areas = [], nodes = [] } = scene?.view ?? {};
  return (
    <footer class="graph-legend">
      <ul aria-label="Colours">
        {areas.slice(0, COLORED_AREAS).map((area) => (
          <li key={area} title={area}>
            <Mark shape="group" color={colorOfArea(areas, area)} />
            <span>{area}</span>
          </li>
        ))}
        {scene?.bodies.some(({ color }) => color === OTHER_COLOR) && (
          <li>
            <Mark shape="group" color={OTHER_COLOR} />
            {areas.length > 0 ? "others" : "all"}
          </li>
        )}
      </ul>
      <ul class="graph-quiet" aria-label="Shapes and lines">
        {(Object.keys(SHAPES) as Shape[])
          .filter((shape) => nodes.some((node) => shapeOf(node) === shape))
          .map((shape) => (
            <li key={shape} title="Larger nodes have more edges">
              <Mark shape={shape} color="--text-faint" />
              {SHAPE_NAMES[shape]}
            </li>
          ))}
        {nodes.some(({ program }) => !program) && (
          <li>
            <Mark shape="group" color="--text-faint" isHollow />
            Tests, docs
          </li>
        )}
        <Line color={TONES.outgoing}>{highlight.value?.kind === "path" ? "Path" : "Uses"}</Line>
        <Line color={TONES.incoming}>Used by</Line>
        {highlight.value?.kind === "impact" && <Line color={TONES.impact}>Blast radius</Line>}
        <Line color="--edge" isDashed>
          Guessed
        </Line>
        <li class="graph-aside">Point at a node for its weaker links</li>
      </ul>
    </footer>
  );
}
