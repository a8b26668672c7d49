/** What agents are doing and have decided. It only reads: they write through their tools. */
import { useEffect } from "preact/hooks";
import type { ClaimRow, StaleReason } from "../../src/tools/claim-rows.ts";
import type { coordinationOverview } from "../../src/tools/families/claims.ts";
import type { decisionQuery } from "../../src/tools/families/episodes.ts";
import type { progressQuery } from "../../src/tools/families/progress.ts";
import type { DataOf } from "../../src/tools/tool.ts";
import { useTool } from "../api/index.ts";
import { Badge, Section, type Tone } from "../components/index.ts";
import { field, navigate } from "../state/index.ts";
import { List, ListSection, useListing } from "./shared/lists.tsx";
import { ClaimCard, CodeLink, DecisionCard } from "./shared/memory.tsx";
import { Answered, Bar, Head, Notice } from "./shared/parts.tsx";

const FIRST_DECISIONS = 8;
const MAX_DECISIONS = 50;
const RECHECK_MS = 30_000;
const STALE_REASONS: Readonly<Record<StaleReason, string>> = {
  expired: "expired",
  code_changed: "code changed",
  worktree_missing: "worktree gone",
};
const STATUS_TONES: Readonly<Record<string, Tone>> = { "in-progress": "accent", blocked: "bad", completed: "good" };
const decisionWords = field("decisions");

type Work = DataOf<typeof progressQuery>["items"][number];
type Task = Extract<Work, { blockedBy: unknown }>;
const isTask = (work: Work): work is Task => "blockedBy" in work;

function Claim({ agentId, intent, validFrom, targetKind, targetId, target = targetId, staleReason }: ClaimRow) {
  return (
    <ClaimCard
      agentId={agentId}
      intent={intent}
      since={validFrom}
      target={targetKind === "code" ? <CodeLink id={target} /> : <span>{`${targetKind} ${target}`}</span>}
    >
      {staleReason && <Badge tone="warn">{STALE_REASONS[staleReason]}</Badge>}
    </ClaimCard>
  );
}

function Claims() {
  const claims = useListing<typeof coordinationOverview>("coordination_overview", {});
  // A lease runs out without any write, so no event tells of it.
  const hasLeases = Boolean(claims.data?.activeClaims.length);
  useEffect(() => {
    if (!hasLeases) return;
    const timer = setInterval(claims.reload, RECHECK_MS);
    return () => clearInterval(timer);
  }, [hasLeases]);
  return (
    <Answered from={claims}>
      {({ activeClaims, staleClaims, conflicts }) => (
        <>
          <ListSection title="Conflicts" items={conflicts} {...claims.cut("conflicts")}>
            {({ targetId, claimA, claimB }) => (
              <Notice>{`${claimA.agentId} and ${claimB.agentId} both hold ${targetId}.`}</Notice>
            )}
          </ListSection>
          <ListSection
            title="Claims"
            empty="Nothing is claimed. An agent reserves code with agent_claim before it edits."
            items={activeClaims}
            {...claims.cut("activeClaims")}
          >
            {(claim) => <Claim {...claim} />}
          </ListSection>
          <ListSection title="Stale claims" items={staleClaims} first={3} {...claims.cut("staleClaims")}>
            {(claim) => <Claim {...claim} />}
          </ListSection>
        </>
      )}
    </Answered>
  );
}

function Title({ name, status }: { name: string; status: string }) {
  return (
    <p class="card-title">
      <span>{name}</span>
      <Badge tone={STATUS_TONES[status] ?? "neutral"}>{status.replace("-", " ")}</Badge>
    </p>
  );
}

function TaskCard({ task, names }: { task: Task; names: ReadonlyMap<string, string> }) {
  const {
    id,
    name,
    status,
    assignee,
    featureId,
    notes,
    waitingOn = [],
    rootCauses = [],
    moreRootCauses,
    behindCycle,
  } = task;
  const named = (ids: readonly string[]): string => ids.map((it) => names.get(it) ?? it).join(", ");
  const hasDeeperCause = rootCauses.some((cause) => cause !== id && !waitingOn.includes(cause));
  const isWaiting = waitingOn.length > 0 && status !== "completed";
  return (
    <article class="card">
      <Title name={name} status={isWaiting ? "blocked" : status} />
      {isWaiting && (
        <p class="muted">
          Waits on {named(waitingOn)}.
          {hasDeeperCause && ` Held up in the end by ${named(rootCauses)}${moreRootCauses ? " and others" : ""}.`}
          {behindCycle && " The waiting goes round in a cycle."}
        </p>
      )}
      {notes && <p class="muted">{notes}</p>}
      <p class="card-meta">
        {assignee ? <Badge>{assignee}</Badge> : <span>Unassigned</span>}
        <code>{id}</code>
        {featureId && <span>in {featureId}</span>}
      </p>
    </article>
  );
}

function Board() {
  const tasks = useListing<typeof progressQuery>("progress_query", { query: "*", type: "task" });
  const features = useListing<typeof progressQuery>("progress_query", { query: "*", type: "feature" });
  const known = tasks.data?.items.filter(isTask) ?? [];
  const names = new Map(known.map(({ id, name }) => [id, name]));
  const hasAllTasks = tasks.data !== undefined && tasks.cut("items").omitted === 0;
  return (
    <>
      <Answered from={tasks}>
        {() => (
          <ListSection
            title="Tasks"
            note={known.length > 0 && tasks.answer?.summary}
            empty="No tasks. Agents add them with task_create."
            items={known}
            {...tasks.cut("items")}
          >
            {(task) => <TaskCard task={task} names={names} />}
          </ListSection>
        )}
      </Answered>
      <Answered from={features}>
        {({ items }) => (
          <ListSection
            title="Features"
            empty="No features. Agents add them with feature_create."
            items={items}
            first={4}
            {...features.cut("items")}
          >
            {({ id, name, status, description }) => {
              const own = known.filter(({ featureId }) => featureId === id);
              const done = own.filter((task) => task.status === "completed").length;
              const blocked = own.filter(
                (task) => task.status === "blocked" || (task.waitingOn && task.status !== "completed"),
              ).length;
              return (
                <article class="card">
                  <Title name={name} status={status} />
                  {description && <p class="muted">{description}</p>}
                  {hasAllTasks && own.length > 0 && (
                    <p class="card-meta">
                      <Bar share={done / own.length} />
                      {`${done} of ${own.length} done${blocked > 0 ? `, ${blocked} blocked` : ""}`}
                    </p>
                  )}
                </article>
              );
            }}
          </ListSection>
        )}
      </Answered>
    </>
  );
}

function Decisions() {
  const words = decisionWords.value?.trim();
  const found = useTool<typeof decisionQuery>(
    "decision_query",
    { query: words || "*", limit: MAX_DECISIONS, profile: "debug" },
    { debounceMs: words ? 200 : 0, keepPrevious: true },
  );
  return (
    <Section title="Decisions">
      <input
        type="search"
        class="input"
        aria-label="Search decisions"
        placeholder="Search decisions"
        value={decisionWords.value ?? ""}
        onInput={(event) => navigate({ decisions: event.currentTarget.value }, { replace: true })}
      />
      <Answered from={found}>
        {({ decisions, notes = [] }) => (
          <>
            <List items={decisions} first={FIRST_DECISIONS}>
              {(decision) => (
                <DecisionCard decision={decision} rationale={decision.metadata.rationale ?? decision.metadata.reason}>
                  {decision.code?.map(({ id, state }) =>
                    state === "gone" ? (
                      <s key={id} class="mono" title="Gone">
                        {id}
                      </s>
                    ) : (
                      <CodeLink key={id} id={id} />
                    ),
                  )}
                </DecisionCard>
              )}
            </List>
            <p class="note">
              {decisions.length === 0 &&
                (words ? "No decision matches. " : "No decisions. Agents record them with episode_add. ")}
              {decisions.length === MAX_DECISIONS &&
                `Only the ${words ? "best" : "newest"} ${MAX_DECISIONS} are listed; search for others. `}
              {notes.join(" ")}
            </p>
          </>
        )}
      </Answered>
    </Section>
  );
}

export function AgentsPanel() {
  return (
    <>
      <Head title="Agents" about="Claims, tasks and decisions, as agents make them." />
      <Claims />
      <Board />
      <Decisions />
    </>
  );
}
