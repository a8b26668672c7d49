/** What a context pack tells of memory, claims and its task, before the budget. */
import { tasksAndFeatures } from "../engines/progress/board.ts";
import type { Task } from "../model/memory.ts";
import type { GraphNode } from "../store/reader.ts";
import type { Workspace } from "../workspace/types.ts";
import {
  type ClaimRow,
  type EpisodeRow,
  hasMemory,
  type Kind,
  memoryNotes,
  memoryOn,
  NO_MEMORY,
  unlessUnreadable,
  withinShare,
} from "./code-memory.ts";
import type { ToolContext } from "./tool.ts";

interface Plan extends Pick<Task, "name" | "status" | "description" | "assignee" | "featureId" | "blockedBy"> {
  readonly taskId: string;
}

export interface PackMemory extends Readonly<Record<Kind, readonly EpisodeRow[]>> {
  readonly activeBlockers: readonly ClaimRow[];
  readonly plan: Plan | null;
}

export interface Briefing {
  readonly memory: PackMemory;
  /** For the summary. */
  readonly notes: readonly string[];
}

interface Wanted {
  readonly taskId?: string | undefined;
  readonly agentId?: string | undefined;
  readonly includeDecisions: boolean;
  readonly includeLearnings: boolean;
  readonly includeEpisodes: boolean;
}

export const EMPTY_BRIEFING: Briefing = {
  memory: { decisions: [], learnings: [], episodes: [], activeBlockers: [], plan: null },
  notes: [],
};

export function isEmpty({ memory: { plan, ...lists } }: Briefing): boolean {
  return plan === null && Object.values(lists).every((rows) => rows.length === 0);
}

async function planOf(workspace: Workspace, taskId: string, context: ToolContext): Promise<Plan | undefined> {
  const { tasks, warnings } = await tasksAndFeatures(workspace);
  for (const warning of warnings) context.warn(warning);
  const task = tasks.find(({ id }) => id === taskId);
  if (!task) {
    context.warn(`No task has the id ${JSON.stringify(taskId)}, so plan is null. progress_query lists the tasks.`);
    return undefined;
  }
  const { name, status, description, assignee, featureId } = task;
  const open = new Set(tasks.flatMap((it) => (it.status === "completed" ? [] : it.id)));
  return {
    taskId,
    name: withinShare(name, context),
    status,
    description: description && withinShare(description, context),
    assignee,
    featureId,
    blockedBy: task.blockedBy.filter((id) => open.has(id)),
  };
}

export async function briefingOn(
  workspace: Workspace,
  nodes: readonly GraphNode[],
  wanted: Wanted,
  context: ToolContext,
): Promise<Briefing> {
  const { taskId, agentId = context.session.agentId } = wanted;
  const isStored = await hasMemory(workspace, context);
  if (isStored === undefined) return EMPTY_BRIEFING;
  const flags = {
    decisions: wanted.includeDecisions,
    learnings: wanted.includeLearnings,
    episodes: wanted.includeEpisodes,
  };
  const kinds = (Object.keys(flags) as Kind[]).filter((kind) => flags[kind]);
  const found = isStored ? await memoryOn(workspace, { nodes, taskId }, { kinds, agentId }, context) : NO_MEMORY;
  const plan = taskId === undefined ? null : await unlessUnreadable(context, () => planOf(workspace, taskId, context));
  const { claims, ...episodes } = found;
  return {
    memory: { ...episodes, activeBlockers: claims.filter(({ own }) => !own), plan: plan ?? null },
    notes: memoryNotes(found),
  };
}
