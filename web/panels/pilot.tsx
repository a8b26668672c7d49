/** The form previews at once, from the address. Only Save changes what agents get. */
import { useState } from "preact/hooks";
import { counted, grouped } from "../../src/engines/wording.ts";
import type { readPilotConfigRoute } from "../../src/http/routes/pilot.ts";
import type { pilot } from "../../src/tools/families/pilot.ts";
import { type ReplyOf, request, useRoute, useTool } from "../api/index.ts";
import { Badge, Loaded, Section } from "../components/index.ts";
import { field, navigate, type View } from "../state/index.ts";
import { ListSection } from "./shared/lists.tsx";
import { Answered, Bar, CopyButton, FileRow, Head, Notice } from "./shared/parts.tsx";

type Settings = ReplyOf<typeof readPilotConfigRoute>;

const CONFIG_ROUTE = "/api/codegraph/pilot-config";
const BUDGET = { min: 500, max: 64_000 };
const MODES: Readonly<Record<Settings["pruningMode"], string>> = {
  semantic: "Chosen per file",
  full: "Whole files",
  signatures: "Signatures",
  imports: "Imports",
};
const REASONS: Readonly<Record<string, string>> = {
  budget: "over the budget",
  test: "of tests",
  pattern: "outside the pattern",
  empty: "empty once pruned",
};
const [budget, pruning, tests, focus, files] = [
  field("budget"),
  field("pruning"),
  field("tests"),
  field("focus"),
  field("files"),
];

const change = (view: View): void => navigate(view, { replace: true });

function Preview({ settings: { pilotBudget, pruningMode, includeTests } }: { settings: Settings }) {
  const packed = useTool<typeof pilot>(
    "code_pilot",
    {
      max_tokens: pilotBudget,
      pruning: pruningMode,
      include_test_files: includeTests,
      user_query: focus.value?.trim() || undefined,
      file_pattern: files.value?.trim() || undefined,
    },
    { debounceMs: 250, keepPrevious: true },
  );
  return (
    <div class="refreshing" aria-busy={packed.loading}>
      <Answered from={packed}>
        {({ summary, prompt = "", totalTokens, budgetRemaining, chunks, excludedCounts }) => {
          const leftOut = Object.entries(excludedCounts).map(
            ([reason, count]) => `${counted(count, "file")} ${REASONS[reason] ?? reason}`,
          );
          return (
            <>
              <Section title="Budget used">
                <div class="budget">
                  <p>
                    <b>{grouped(totalTokens)}</b>{" "}
                    <span class="muted">of {grouped(totalTokens + budgetRemaining)} tokens</span>
                  </p>
                  {chunks.length > 0 && <CopyButton text={prompt}>Copy prompt</CopyButton>}
                  <Bar share={totalTokens / (totalTokens + budgetRemaining)} />
                </div>
                <p class="note">{summary}</p>
                {leftOut.length > 0 && <p class="note">Left out: {leftOut.join(", ")}.</p>}
              </Section>
              <ListSection
                title="Files packed"
                empty="None. Widen the pattern, raise the budget, or prune less."
                items={chunks}
                first={5}
              >
                {({ file, kind, tokens }) => (
                  <FileRow file={file}>
                    <Badge>{kind}</Badge>
                    <span class="figure" title="Tokens">
                      {grouped(tokens)}
                    </span>
                  </FileRow>
                )}
              </ListSection>
              {chunks.length > 0 && (
                <Section title="Prompt">
                  {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
                  <pre class="prompt" tabIndex={0}>
                    {prompt}
                  </pre>
                </Section>
              )}
            </>
          );
        }}
      </Answered>
    </div>
  );
}

function Form({ saved, onSaved }: { saved: Settings; onSaved: () => void }) {
  const [failure, setFailure] = useState<string>();
  const budgetText = budget.value ?? String(saved.pilotBudget);
  const settings: Settings = {
    pilotBudget: Number(budgetText),
    pruningMode:
      (Object.keys(MODES) as Settings["pruningMode"][]).find((it) => it === pruning.value) ?? saved.pruningMode,
    includeTests: tests.value ? tests.value === "on" : saved.includeTests,
  };
  const { pilotBudget, pruningMode, includeTests } = settings;
  const isValid = Number.isInteger(pilotBudget) && pilotBudget >= BUDGET.min && pilotBudget <= BUDGET.max;
  const isChanged =
    pilotBudget !== saved.pilotBudget || pruningMode !== saved.pruningMode || includeTests !== saved.includeTests;
  const [lastSaved, setLastSaved] = useState<string>();
  const save = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    try {
      await request(CONFIG_ROUTE, { method: "PUT", body: settings });
      setFailure(undefined);
      setLastSaved(JSON.stringify(settings));
      onSaved();
    } catch (error) {
      setFailure(`Not saved. ${(error as Error).message}`);
    }
  };
  return (
    <>
      <form class="controls settings" onSubmit={save}>
        <label class="setting">
          Token budget
          {/* An empty field would leave the address, and the saved budget would come back while one types. */}
          <input
            class="input"
            inputMode="numeric"
            aria-invalid={!isValid}
            value={budgetText.trim()}
            onInput={(event) => change({ budget: event.currentTarget.value || " " })}
          />
        </label>
        <label class="setting">
          Pruning
          <select
            class="input"
            value={pruningMode}
            onChange={(event) => change({ pruning: event.currentTarget.value })}
          >
            {Object.entries(MODES).map(([mode, name]) => (
              <option key={mode} value={mode}>
                {name}
              </option>
            ))}
          </select>
        </label>
        <div class="actions wide">
          <label>
            <input
              type="checkbox"
              checked={includeTests}
              onChange={(event) => change({ tests: event.currentTarget.checked ? "on" : "off" })}
            />
            Include tests
          </label>
          <span class="note" role="status">
            {lastSaved === JSON.stringify(settings) ? "Saved" : isChanged && "Not saved"}
          </span>
          <button type="submit" class={isChanged ? "button primary" : "button"} disabled={!isValid}>
            Save as defaults
          </button>
        </div>
      </form>
      {failure && <Notice>{failure}</Notice>}
      <div class="section controls settings">
        <label class="setting">
          Task
          <input
            class="input"
            placeholder="Ranks the files"
            value={focus.value ?? ""}
            onInput={(event) => change({ focus: event.currentTarget.value })}
          />
        </label>
        <label class="setting">
          Paths
          <input
            class="input"
            placeholder="Substring or glob"
            value={files.value ?? ""}
            onInput={(event) => change({ files: event.currentTarget.value })}
          />
        </label>
      </div>
      {isValid ? (
        <Preview settings={settings} />
      ) : (
        <Notice>{`The budget is a whole number from ${BUDGET.min} to ${grouped(BUDGET.max)}.`}</Notice>
      )}
    </>
  );
}

export function PilotPanel() {
  const saved = useRoute<Settings>(CONFIG_ROUTE, { query: { project: undefined } });
  return (
    <>
      <Head title="Pilot" about="Packs the files that matter into a prompt." />
      <Loaded from={saved}>{(settings) => <Form saved={settings} onSaved={saved.reload} />}</Loaded>
    </>
  );
}
