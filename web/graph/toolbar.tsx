/** The controls that float over the canvas. */
import type { Signal } from "@preact/signals";
import type { MapRequest } from "../../src/engines/map/types.ts";
import { counted } from "../../src/engines/wording.ts";
import { Icon } from "../components/index.ts";
import { navigate } from "../state/index.ts";
import { ZOOM_STEP } from "./input.ts";
import type { Stage } from "./stage.ts";

const GROUPINGS = { packages: "Packages", communities: "Communities" } as const;

interface Props {
  readonly stage: Stage;
  readonly request: MapRequest;
  readonly isListed: Signal<boolean>;
  readonly isLoading: boolean;
}

export function Toolbar({ stage, request: { grouping, everything, expanded, selected }, isListed, isLoading }: Props) {
  const scene = stage.scene.value;
  const hidden = scene?.view.hiddenFiles ?? 0;
  const zooms = [
    ["Zoom in", "plus", () => stage.zoomBy(ZOOM_STEP)],
    ["Zoom out", "minus", () => stage.zoomBy(1 / ZOOM_STEP)],
    ["Zoom to fit", "fit", () => stage.fit()],
  ] as const;
  return (
    <>
      <div class="graph-toolbar">
        <div class="graph-switch">
          {Object.entries(GROUPINGS).map(([value, name]) => (
            <button
              key={value}
              type="button"
              aria-pressed={value === grouping}
              onClick={() => navigate({ grouping: value === "packages" ? undefined : value, expanded: [] })}
            >
              {name}
            </button>
          ))}
        </div>
        <div class="graph-switch">
          <button
            type="button"
            aria-pressed={everything}
            title={`Tests, examples, documents and settings${hidden > 0 ? `: ${counted(hidden, "file")} hidden` : ""}`}
            onClick={() => navigate({ everything: everything ? undefined : "1" })}
          >
            Tests and docs
          </button>
          <button
            type="button"
            aria-pressed={isListed.value}
            onClick={() => {
              isListed.value = !isListed.value;
            }}
          >
            List
          </button>
          {(expanded.length > 0 || selected !== undefined) && scene?.bodies.some(({ isGroup }) => isGroup) && (
            <button type="button" onClick={() => navigate({ expanded: [], node: undefined })}>
              Collapse all
            </button>
          )}
        </div>
        {isLoading && scene && <span class="spinner" role="status" aria-label="Loading the graph" />}
      </div>
      <div class="graph-switch graph-zoom">
        {zooms.map(([name, icon, run]) => (
          <button key={name} type="button" aria-label={name} title={name} onClick={run}>
            <Icon name={icon} size={14} />
          </button>
        ))}
      </div>
    </>
  );
}
