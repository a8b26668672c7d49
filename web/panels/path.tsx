import { useState } from "preact/hooks";
import { counted } from "../../src/engines/wording.ts";
import type { tracePath } from "../../src/tools/families/calls.ts";
import type { PathRow } from "../../src/tools/path-answer.ts";
import { useTool } from "../api/index.ts";
import { Empty, Icon, Link, Row } from "../components/index.ts";
import { field, navigate, pathFrom, pathTo } from "../state/index.ts";
import { Answered, Head, LinkBadges, Notice, useHighlight } from "./shared/parts.tsx";
import { detailsOf } from "./shared/references.ts";
import { SymbolPicker } from "./shared/symbol-picker.tsx";

const FIRST_PATHS = 5;
const MAX_PATHS = 50;
/** Which of the paths is drawn, counting from 1. */
const drawnPath = field("path");

const swap = (): void => navigate({ from: pathTo.value, to: pathFrom.value, path: undefined });

function Steps({
  path: { steps, length, confidence },
  number,
  isDrawn,
}: {
  path: PathRow;
  number: number;
  isDrawn: boolean;
}) {
  return (
    <section class="section" aria-label={`Path ${number}`}>
      <h3>
        Path {number}
        <span class="section-count">
          {counted(length, "call")}, {Math.round(Number(confidence) * 100)}% confidence
        </span>
      </h3>
      <button
        type="button"
        class="chip section-action"
        aria-pressed={isDrawn}
        onClick={() => navigate({ path: String(number) }, { replace: true })}
      >
        Show on graph
      </button>
      <ol class={isDrawn ? "steps steps-drawn" : "steps"}>
        {steps.map((step, position) => {
          const caller = steps[position - 1];
          return (
            <li key={step.id}>
              {caller && (
                <p class="step-link">
                  <Link to={detailsOf({ ...caller, line: step.call_line })} title="Open the call">
                    {step.kind ? "at" : "calls at"} line {step.call_line}
                  </Link>
                  <LinkBadges of={step} />
                </p>
              )}
              <Row
                to={detailsOf(step.id)}
                label={step.label}
                name={step.qualified_name ?? step.name}
                file={step.file}
                line={step.line}
              />
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function Paths({ from, to }: { from: string; to: string }) {
  const wanted = Number(drawnPath.value) || 1;
  const [limit, setLimit] = useState(wanted > FIRST_PATHS ? MAX_PATHS : FIRST_PATHS);
  const traced = useTool<typeof tracePath>(
    "code_trace_path",
    { function_name: from, to, limit, profile: "debug" },
    { keepPrevious: true },
  );
  const paths = traced.data?.paths ?? [];
  const drawn = paths[wanted - 1] ?? paths[0];
  const nodes = drawn?.steps.map(({ id }) => id) ?? [];
  useHighlight(
    drawn && { kind: "path", nodes, edges: nodes.slice(1).map((to, at) => ({ from: nodes[at] as string, to })) },
  );
  // An ambiguity is reported by the name that has it.
  const unclearEnd = traced.error?.message.startsWith(JSON.stringify(from)) ? "from" : "to";
  return (
    <Answered from={traced} pick={(id) => ({ [unclearEnd]: id })}>
      {({ complete, more_paths }) => (
        <>
          {!complete && <Notice>The search stopped at one of its bounds, so it may have missed paths.</Notice>}
          {paths.length === 0 && (
            <Empty icon="path" title="No known path">
              <p>{traced.answer?.summary}</p>
              <p>{traced.answer?.hint}</p>
            </Empty>
          )}
          {paths.map((path, position) => (
            <Steps key={position} path={path} number={position + 1} isDrawn={path === drawn} />
          ))}
          {more_paths && (
            <div class="inset">
              {limit < MAX_PATHS ? (
                <button type="button" class="more" onClick={() => setLimit(MAX_PATHS)}>
                  Show more <span>the shortest {paths.length} are listed</span>
                </button>
              ) : (
                <p class="note">There are more paths than these {paths.length}.</p>
              )}
            </div>
          )}
        </>
      )}
    </Answered>
  );
}

export function PathPanel() {
  const [from, to] = [pathFrom.value, pathTo.value];
  return (
    <>
      <Head title="Path" about="The shortest chains of calls from one symbol to another." />
      <div class="controls path-ends">
        <SymbolPicker
          label="From"
          placeholder="The caller"
          value={from}
          onPick={(from) => navigate({ from, path: undefined })}
        />
        <SymbolPicker
          label="To"
          placeholder="What it reaches"
          value={to}
          onPick={(to) => navigate({ to, path: undefined })}
        />
        <button type="button" class="icon-button" aria-label="Swap the ends" title="Swap the ends" onClick={swap}>
          <Icon name="swap" />
        </button>
      </div>
      {from && to ? (
        <Paths key={JSON.stringify([from, to])} from={from} to={to} />
      ) : (
        <Empty icon="path" title={from || to ? "Pick the other end" : "Pick two symbols"}>
          Paths cross interfaces, HTTP routes and bridges between languages.
        </Empty>
      )}
    </>
  );
}
