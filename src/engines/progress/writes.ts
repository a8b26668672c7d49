/** Writing tasks and features. Each check runs inside the change that it guards, so two processes cannot both pass it. */
import { LodegraphError } from "../../model/errors.ts";
import type { Claim, Episode, Feature, Task } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/types.ts";
import { closedByTask } from "../claims/lifetime.ts";
import { indexed, newEpisode } from "../memory/episodes.ts";
import { COMPLETION_SOURCE } from "../memory/reflect-pattern.ts";
import { didYouMean } from "../spelling.ts";
import { Blockers } from "./blockers.ts";
import { type ProgressSettings, withSettings } from "./board.ts";
import {
  createdTask,
  editedTask,
  type FeatureEdit,
  freedBy,
  type NewTask,
  savedFeature,
  type TaskEdit,
} from "./edits.ts";
import { nearestIds, requireWork } from "./lookup.ts";

export interface WrittenTask {
  readonly task: Task;
  readonly waitingOn: readonly string[];
}

export interface UpdatedTask extends WrittenTask {
  readonly wasCompleted: boolean;
  readonly released: readonly Claim[];
  /** Set if this call completed it. */
  readonly decision: Episode | undefined;
  readonly unblocked: readonly Task[];
}

function shown(task: Task, tasks: readonly Task[], settings: ProgressSettings): WrittenTask {
  const blockers = new Blockers([...tasks.filter(({ id }) => id !== task.id), { ...task, status: "pending" }]);
  const [withFeature = task] = withSettings({ tasks: [task], features: [] }, settings).tasks;
  return { task: withFeature, waitingOn: blockers.waitingOn(task.id) };
}

export async function createTask(
  workspace: Workspace,
  settings: ProgressSettings,
  given: NewTask,
): Promise<WrittenTask> {
  const memory = workspace.memory();
  const { result } = await memory.change(["tasks", "features"], (board) => {
    const task = createdTask(withSettings(board, settings), given, memory.now());
    return { changes: { tasks: [task] }, result: shown(task, board.tasks, settings) };
  });
  return result;
}

type Actor = Pick<Episode, "agentId" | "sessionId">;

function completionOf(task: Task, actor: Actor): Episode {
  return newEpisode({
    ...actor,
    type: "DECISION",
    content: `Completed task ${task.id}: ${task.name}${task.notes ? `. ${task.notes}` : ""}`,
    taskId: task.id,
    outcome: "success",
    metadata: { source: COMPLETION_SOURCE, rationale: task.notes ?? "The task was marked completed." },
  });
}

export async function updateTask(
  workspace: Workspace,
  settings: ProgressSettings,
  { taskId, ...edit }: TaskEdit & { readonly taskId: string },
  actor: Actor,
): Promise<UpdatedTask> {
  const memory = workspace.memory();
  const { result } = await memory.change(["tasks", "claims"], ({ tasks, claims }) => {
    const now = memory.now();
    const before = requireWork("task", tasks, taskId);
    const task = editedTask(before, tasks, edit, now);
    const wasCompleted = before.status === "completed";
    const completes = task.status === "completed" && !wasCompleted;
    const closed = task.status === "completed" ? closedByTask(claims, task.id, now) : [];
    const decision = completes ? completionOf(task, actor) : undefined;
    const unblocked = completes ? freedBy(task, tasks, now) : [];
    const released = closed.filter((claim) => claim.invalidationReason === "task_completed");
    return {
      changes: {
        tasks: task === before ? [] : [task, ...unblocked],
        claims: closed,
        addEpisodes: decision && [indexed(decision)],
      },
      result: { ...shown(task, tasks, settings), wasCompleted, released, decision, unblocked },
    };
  });
  return result;
}

export async function saveFeature(
  workspace: Workspace,
  settings: ProgressSettings,
  edit: FeatureEdit,
): Promise<{ feature: Feature; created: boolean }> {
  const memory = workspace.memory();
  const { result } = await memory.change(["features"], ({ features }) => {
    const withId = (some: readonly Feature[]): Feature | undefined => some.find(({ id }) => id === edit.id);
    const all = withSettings({ tasks: [], features }, settings).features;
    const known = withId(all);
    const name = edit.name ?? known?.name;
    if (name === undefined) {
      const hint = `${didYouMean(nearestIds(all, edit.id ?? ""))}To create it, give a name too.`;
      throw new LodegraphError("FEATURE_NOT_FOUND", `No feature has the id ${JSON.stringify(edit.id)}.`, hint);
    }
    const saved = savedFeature(withId(features), known ?? { name, status: "pending" }, edit, settings, memory.now());
    const merged = withSettings({ tasks: [], features: [saved] }, settings).features;
    const feature = merged.find(({ id }) => id === saved.id) as Feature;
    return { changes: { features: [saved] }, result: { feature, created: !known } };
  });
  return result;
}
