/** Tasks and features as tools see them: what is stored, over the `progress.features` of the settings. */
import type { Board, Feature, Task } from "../../model/memory.ts";
import { readConfig, type SectionOf } from "../../workspace/project-config.ts";
import type { Workspace } from "../../workspace/types.ts";

export type ConfiguredFeature = SectionOf<"progress">["features"][number];
export type StoredWork = Pick<Board, "tasks" | "features">;

export interface ProgressSettings {
  readonly configured: ReadonlyMap<string, ConfiguredFeature>;
  /** About the settings file. Show them to the user. */
  readonly warnings: readonly string[];
}

export interface TasksAndFeatures extends StoredWork, ProgressSettings {}

export async function progressSettings(workspace: Workspace): Promise<ProgressSettings> {
  const { value, warnings, mistake } = await readConfig(workspace, "progress");
  const configured = new Map<string, ConfiguredFeature>();
  for (const [position, feature] of value.features.entries()) {
    if (configured.has(feature.id)) throw mistake(["features", position, "id"], "another feature has this id");
    configured.set(feature.id, feature);
  }
  return { configured, warnings };
}

/** The settings hold no times, so a feature that only they know has 0 for both. */
function featureOf({ id, name, status, priority, description }: ConfiguredFeature): Feature {
  const times = { createdAt: 0, updatedAt: 0 };
  return {
    id,
    name,
    status: status === "not-started" ? "pending" : status,
    priority,
    description,
    files: [],
    ...times,
  };
}

function over(stored: Feature, beneath: Feature | undefined): Feature {
  if (!beneath) return stored;
  return {
    ...stored,
    name: stored.inherits?.includes("name") ? beneath.name : stored.name,
    status: stored.inherits?.includes("status") ? beneath.status : stored.status,
    description: stored.description ?? beneath.description,
    priority: stored.priority ?? beneath.priority,
  };
}

export function withSettings(stored: StoredWork, settings: ProgressSettings): TasksAndFeatures {
  const features = new Map<string, Feature>();
  const featureOfTask = new Map<string, string>();
  for (const feature of settings.configured.values()) {
    features.set(feature.id, featureOf(feature));
    for (const id of feature.tasks) if (!featureOfTask.has(id)) featureOfTask.set(id, feature.id);
  }
  for (const feature of stored.features) features.set(feature.id, over(feature, features.get(feature.id)));
  const tasks = stored.tasks.map(
    (task): Task =>
      task.featureId === undefined && featureOfTask.has(task.id)
        ? { ...task, featureId: featureOfTask.get(task.id) }
        : task,
  );
  return { ...settings, tasks, features: [...features.values()] };
}

/** A feature's `files` start at the top of the checkout. Throws CONFIG_INVALID if the settings are wrong. */
export async function tasksAndFeatures(workspace: Workspace): Promise<TasksAndFeatures> {
  const settings = await progressSettings(workspace);
  return withSettings(await workspace.memory().board(["tasks", "features"]), settings);
}
