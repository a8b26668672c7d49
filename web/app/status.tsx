/** Whether what the page shows is current, how far indexing is, and what the index lacks. */
import { useEffect, useState } from "preact/hooks";
import { counted, grouped } from "../../src/engines/wording.ts";
import type { diagnosticsRoute } from "../../src/http/routes/indexing-status.ts";
import type { IndexProgress } from "../../src/indexer/report.ts";
import { type ReplyOf, type Resource, useRoute } from "../api/index.ts";
import { Dialog } from "../components/dialog.tsx";
import { Badge, FilePath, Loaded, Section, type Tone } from "../components/index.ts";
import { project } from "../state/index.ts";
import { closeDialog, dialog, showDialog } from "./dialogs.ts";
import { progress, reindexing, SYNC_SECONDS, stream, updateFailure } from "./live.ts";
import { ReindexButton } from "./project-menu.tsx";
import { currentProject, projectsError } from "./projects.ts";

type Diagnostics = ReplyOf<typeof diagnosticsRoute>;

/** An ordinary edit is indexed sooner, and should not make the bar flicker. */
const NOTICEABLE_MS = 300;

const PHASES: Readonly<Record<IndexProgress["phase"], string>> = {
  waiting: "Waiting for another process",
  discovering: "Finding files",
  parsing: "Parsing",
  linking: "Linking",
  writing: "Writing",
};

const KINDS = { error: "Failed", warning: "Read in part", skip: "Skipped" } as const;

export function describeProgress(step: IndexProgress | undefined): string {
  if (!step) return "Starting";
  return step.total > 0
    ? `${PHASES[step.phase]} ${grouped(step.done)} of ${counted(step.total, "file")}`
    : PHASES[step.phase];
}

export function ProgressBar() {
  const step = progress.value;
  return <progress class="progress" aria-label="Indexing" max={1} value={step?.total ? step.done / step.total : 0} />;
}

function useIsIndexing(): boolean {
  const isUpdating = progress.value !== undefined;
  const [lasts, setLasts] = useState(false);
  useEffect(() => {
    if (!isUpdating) return setLasts(false);
    const timer = setTimeout(() => setLasts(true), NOTICEABLE_MS);
    return () => clearTimeout(timer);
  }, [isUpdating]);
  return (isUpdating && lasts) || reindexing.value === project.value || currentProject.value?.indexed_at === null;
}

function statusOf(isIndexing: boolean, notWatching: string | undefined): { word: string; tone: Tone; detail: string } {
  if (projectsError.value)
    return { word: "Offline", tone: "bad", detail: `${projectsError.value.message} What you see may be out of date.` };
  if (updateFailure.value) return { word: "Update failed", tone: "bad", detail: updateFailure.value };
  if (isIndexing) return { word: "Indexing", tone: "accent", detail: describeProgress(progress.value) };
  if (stream.value === "connecting")
    return { word: "Connecting", tone: "neutral", detail: "Waiting for the server's events." };
  if (stream.value === "broken")
    return {
      word: `Every ${SYNC_SECONDS} s`,
      tone: "warn",
      detail: "The server's events do not arrive, so the page asks for changes.",
    };
  if (notWatching) return { word: "Live", tone: "good", detail: `The server scans for changes: ${notWatching}` };
  return { word: "Live", tone: "good", detail: "Changes on disk appear by themselves." };
}

export function Status() {
  const current = currentProject.value;
  const diagnostics = useRoute<Diagnostics>(current?.indexed_at ? "/api/diagnostics" : undefined);
  const isIndexing = useIsIndexing();
  const { word, tone, detail } = statusOf(isIndexing, diagnostics.data?.notWatching);
  const worst = diagnostics.data?.groups.find(({ fileCount }) => fileCount > 0);
  return (
    <>
      <button
        type="button"
        class="bar-button"
        aria-haspopup="dialog"
        title={detail}
        onClick={() => showDialog("diagnostics")}
      >
        <span class="visually-hidden">Index status: </span>
        {word === "Indexing" && <span class="status-progress">{detail}</span>}
        <span class={`status tone-${tone}`} role="status">
          {word}
        </span>
        {worst && !isIndexing && (
          <Badge tone={worst.kind === "error" ? "bad" : "neutral"}>
            {grouped(worst.fileCount)} {KINDS[worst.kind].toLowerCase()}
          </Badge>
        )}
      </button>
      {word === "Indexing" && current?.indexed_at && <ProgressBar />}
      {dialog.value === "diagnostics" && (
        <Dialog title={`Index of ${current?.name}`} kind="wide" onClose={closeDialog}>
          <div class="section index-state">
            <div>
              <p class={`status tone-${tone}`}>{word}</p>
              <p class="muted">{detail}</p>
            </div>
            <ReindexButton />
          </div>
          <IndexReport diagnostics={diagnostics} />
        </Dialog>
      )}
    </>
  );
}

function IndexReport({ diagnostics }: { diagnostics: Resource<Diagnostics> }) {
  const current = currentProject.value;
  if (!current?.indexed_at) return null;
  return (
    <Loaded from={diagnostics}>
      {({ fileCount, notices, groups }) => (
        <>
          <dl class="section index-figures">
            {Object.entries({
              Files: grouped(fileCount),
              Nodes: grouped(current.node_count),
              Edges: grouped(current.edge_count),
              Updated: new Date(current.indexed_at as string).toLocaleString([], {
                dateStyle: "medium",
                timeStyle: "short",
              }),
            }).map(([name, figure]) => (
              <div key={name}>
                <dt class="muted">{name}</dt>
                <dd>{figure}</dd>
              </div>
            ))}
          </dl>
          {notices.length > 0 && (
            <Section title="Recent notices">
              {notices.map((notice) => (
                <p key={notice} class="problem muted">
                  {notice}
                </p>
              ))}
            </Section>
          )}
          {groups.every((group) => group.fileCount === 0) && (
            <p class="section muted">No file failed or was skipped.</p>
          )}
          {groups
            .filter((group) => group.fileCount > 0)
            .map(({ kind, fileCount: count, problems, omitted }) => (
              <Section key={kind} title={KINDS[kind]} count={count}>
                <ul>
                  {problems.map(({ file, line, reason }) => (
                    <li key={`${file}:${line}:${reason}`} class="problem">
                      <FilePath file={file} line={line} />
                      <p class="muted">{reason}</p>
                    </li>
                  ))}
                </ul>
                {omitted > 0 && (
                  <p class="problem muted">And {grouped(omitted)} more, which the tool graph_health lists.</p>
                )}
              </Section>
            ))}
        </>
      )}
    </Loaded>
  );
}
