/** The rules for writing tasks and features. They are pure, and run inside the store's atomic change. */
import { randomUUID } from "node:crypto";
import { LodegraphError } from "../../model/errors.ts";
import type { Feature, Status, Task } from "../../model/memory.ts";
import { counted } from "../wording.ts";
import { Blockers, cycleThrough } from "./blockers.ts";
import type { ProgressSettings, TasksAndFeatures } from "./board.ts";
import { requireWork } from "./lookup.ts";

const CYCLE_ENDS_SHOWN = 10;

type Given<Fields> = { readonly [Key in keyof Fields]?: Fields[Key] | undefined };
export type NewTask = Pick<Task, "name" | "status"> &
  Given<Pick<Task, "id" | "description" | "featureId" | "assignee" | "dueDate" | "blockedBy">>;
export type TaskEdit = Pick<Task, "status"> & Given<Pick<Task, "notes" | "assignee" | "dueDate" | "blockedBy">>;
export type FeatureEdit = Given<Pick<Feature, "id" | "name" | "description" | "status" | "files">>;

/** Random, so that two memories can be merged. */
function newId(kind: string): string {
  return `${kind}-${randomUUID().slice(0, 8)}`;
}

function statusFields(before: Task | Feature | undefined, status: Status, now: number) {
  return {
    status,
    createdAt: before?.createdAt ?? now,
    updatedAt: now,
    startedAt: before?.startedAt ?? (status === "in-progress" ? now : undefined),
    completedAt: status === "completed" ? (before?.completedAt ?? now) : undefined,
  };
}

function pathInWords(cycle: readonly string[]): string {
  const hidden = cycle.length - 2 * CYCLE_ENDS_SHOWN;
  const shown = hidden > 1 ? cycle.toSpliced(CYCLE_ENDS_SHOWN, hidden, `(${counted(hidden, "more task")})`) : cycle;
  return shown.join(" → ");
}

function withBlockers(task: Task, references: readonly string[] | undefined, tasks: readonly Task[]): Task {
  if (references === undefined) return task;
  const byId = new Map(tasks.map((it) => [it.id, it]));
  const ids = references.map((it) => (it === task.id || byId.has(it) ? it : requireWork("task", tasks, it).id));
  const blocked = { ...task, blockedBy: [...new Set(ids)] };
  const cycle = cycleThrough(blocked, byId);
  if (!cycle) return blocked;
  throw new LodegraphError(
    "TASK_CYCLE",
    `These tasks would each wait for the next: ${pathInWords(cycle)}. Nothing was changed.`,
    `Leave ${cycle[1]} out of blockedBy, or first remove another link with task_update.`,
  );
}

export function createdTask({ tasks, features }: TasksAndFeatures, given: NewTask, now: number): Task {
  const { id = newId("task"), name, description, assignee, dueDate } = given;
  const taken = tasks.find((task) => task.id === id);
  if (taken) {
    const reason = `The id ${JSON.stringify(id)} belongs to the task ${JSON.stringify(taken.name)}.`;
    throw new LodegraphError("TASK_EXISTS", reason, "Change that task with task_update, or choose another id.");
  }
  const featureId = given.featureId && requireWork("feature", features, given.featureId).id;
  const fields = { id, name, description, featureId, assignee, dueDate, blockedBy: [] };
  return withBlockers({ ...fields, ...statusFields(undefined, given.status, now) }, given.blockedBy, tasks);
}

export function editedTask(before: Task, tasks: readonly Task[], edit: TaskEdit, now: number): Task {
  const { notes = before.notes, assignee = before.assignee, dueDate = before.dueDate } = edit;
  const fields = { ...before, notes, assignee, dueDate, ...statusFields(before, edit.status, now) };
  const task = withBlockers(fields, edit.blockedBy, tasks);
  return JSON.stringify({ ...task, updatedAt: before.updatedAt }) === JSON.stringify(before) ? before : task;
}

/** The tasks that waited only for this one. Those marked blocked go back to what they were doing. */
export function freedBy(completed: Task, tasks: readonly Task[], now: number): Task[] {
  const blockers = new Blockers(tasks);
  return tasks
    .filter(({ id }) => blockers.waitingOn(id).length === 1 && blockers.waitingOn(id)[0] === completed.id)
    .map((task) =>
      task.status === "blocked"
        ? { ...task, ...statusFields(task, task.startedAt === undefined ? "pending" : "in-progress", now) }
        : task,
    );
}

/** `shown` has the name and status that hold unless the edit gives others. */
export function savedFeature(
  stored: Feature | undefined,
  shown: Pick<Feature, "name" | "status">,
  edit: FeatureEdit,
  { configured }: ProgressSettings,
  now: number,
): Feature {
  const { id = newId("feature"), name = shown.name, status = shown.status } = edit;
  const inherited = stored ? (stored.inherits ?? []) : configured.has(id) ? (["name", "status"] as const) : [];
  const inherits = inherited.filter((field) => edit[field] === undefined);
  return {
    ...stored,
    id,
    name,
    description: edit.description ?? stored?.description,
    files: [...new Set(edit.files ?? stored?.files ?? [])],
    ...statusFields(stored, status, now),
    // Nobody knows when a feature of the settings was started or completed.
    ...(inherits.includes("status") && { startedAt: undefined, completedAt: undefined }),
    inherits: inherits.length > 0 ? inherits : undefined,
  };
}
