/** The graph: asks the server for the map that the URL describes, and puts it on the stage. */
import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { MapRequest, MapView } from "../../src/engines/map/types.ts";
import { request as ask, useResource } from "../api/index.ts";
import { Empty, ErrorState, Loading } from "../components/index.ts";
import { expanded, field, highlight, project, selected } from "../state/index.ts";
import { pointedAt } from "./actions.ts";
import { aimFor } from "./aim.ts";
import { isFirstViewOver } from "./first-view.ts";
import { listen } from "./input.ts";
import { Legend } from "./legend.tsx";
import { Outline } from "./outline.tsx";
import { Stage } from "./stage.ts";
import { Toolbar } from "./toolbar.tsx";
import { Tooltip } from "./tooltip.tsx";
import "./graph.css";

const KEYS =
  "Graph of the code. Arrows move between nodes, and pan with Shift. Enter expands, Backspace collapses, Space selects. " +
  "Plus and minus zoom, and 0 fits. The List button shows the same nodes as a list.";

const [grouping, everything] = [field("grouping"), field("everything")];

function currentRequest(): MapRequest {
  return {
    grouping: grouping.value === "communities" ? "communities" : "packages",
    everything: everything.value !== undefined,
    expanded: [...expanded.value],
    selected: selected.value,
    highlighted: [...(highlight.value?.nodes ?? [])],
  };
}

interface Answer {
  readonly request: MapRequest;
  readonly view: MapView;
}

/** Gives the answer that is on the stage. */
function useShown(stage: Stage | undefined, answer: Answer | undefined): Answer | undefined {
  const [shown, setShown] = useState<Answer | Error>();
  const last = useRef<MapRequest | undefined>(undefined);
  useLayoutEffect(() => {
    if (!stage || !answer) return;
    const { request, view } = answer;
    const aim = aimFor(request, last.current, pointedAt.peek());
    last.current = request;
    stage.show(view, `${request.grouping} ${request.everything}`, aim).then(() => setShown(answer), setShown);
  }, [stage, answer]);
  if (shown instanceof Error) throw shown;
  return shown;
}

/** Fills its parent, which is positioned. It is mounted anew for each project. */
export function GraphView() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage>();
  const isListed = useSignal(false);
  useEffect(() => {
    const [made, stop] = [new Stage(canvas.current as HTMLCanvasElement), new AbortController()];
    listen(made, stop.signal);
    setStage(made);
    return () => {
      stop.abort();
      made.close();
      isFirstViewOver.value = false;
    };
  }, []);

  const request = currentRequest();
  const load = async (signal: AbortSignal): Promise<Answer> => ({
    request,
    view: await ask<MapView>("/api/map", { query: { project: project.peek() }, body: request, signal }),
  });
  const { data, error, loading, reload } = useResource(JSON.stringify(request), load, { keepPrevious: true });
  const shown = useShown(stage, data);
  const scene = stage?.scene.value;
  const isBusy = loading || (data !== undefined && shown !== data) || stage?.isMoving.value === true;
  useEffect(() => {
    isFirstViewOver.value = shown !== undefined || error !== undefined || isFirstViewOver.peek();
  }, [shown, error]);
  return (
    <section class="graph" aria-label="Graph" aria-busy={isBusy}>
      {stage && isListed.value && <Outline stage={stage} />}
      <div class="graph-field">
        {stage && <Toolbar stage={stage} request={request} isListed={isListed} isLoading={loading} />}
        {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: screen readers must pass the arrow keys on */}
        <canvas ref={canvas} tabIndex={0} role="application" aria-label={KEYS} />
        {stage && <Tooltip stage={stage} />}
        <div class="graph-notes" role="status">
          {scene?.view.notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
        {(error || !scene?.bodies.length) && (
          <div class="graph-state">
            {error ? (
              <ErrorState error={error} retry={reload} />
            ) : scene ? (
              <Empty title="Nothing to draw">The index holds no source file.</Empty>
            ) : (
              <Loading>Mapping the code…</Loading>
            )}
          </div>
        )}
      </div>
      <Legend scene={scene} />
    </section>
  );
}
