/** Episodes, claims, tasks and features as nodes, with edges to the code as it is now. */
import { FILE_SLOT, nodeId } from "../../model/graph.ts";
import type { Claim, Episode, Feature, Task } from "../../model/memory.ts";
import { nodesOf } from "../claims/code-targets.ts";
import { expired, isLive } from "../claims/lifetime.ts";
import { type PinnedCode, pinnedCode } from "../memory/pinned-code.ts";
import { follow } from "../memory/pins.ts";
import { projectId } from "../memory/stored-ids.ts";
import { featureFiles, shownEntry } from "../progress/feature-code.ts";
import type { ElementKey, Properties, PropertyEdge, Slice, Source } from "./elements.ts";

type Kind = "episode" | "claim" | "task" | "feature";

/** Users choose the ids of tasks and features, so one may be that of any other node. */
const keyOf = (kind: Kind, id: string): string => `${kind} ${id}`;

function edge(source: ElementKey, type: string, target: ElementKey): PropertyEdge {
  return { type, source, target, properties: {} };
}

function sliceOf(key: string, labels: string[], properties: Properties, edges: PropertyEdge[]): Slice {
  const rows = { nodes: [{ key, labels, properties }], edges };
  return { name: key, revision: JSON.stringify(rows), rows: () => rows };
}

function codeOf(source: Source): PinnedCode {
  return pinnedCode(source, source.graph);
}

/** Made once for each snapshot and list of records. */
function once(source: Source, records: object, make: () => Slice[]): Slice[] {
  const made = source.graph.remember("memory slices", () => new WeakMap<object, Slice[]>());
  if (!made.has(records)) made.set(records, make());
  return made.get(records) as Slice[];
}

function episodeSlice(source: Source, episode: Episode, previous: string | undefined): Slice {
  const { id, type, content, agentId, sessionId, taskId, timestamp, outcome, entities, metadata, sensitive } = episode;
  const key = keyOf("episode", id);
  const code = new Set(episode.pins.flatMap((pin) => follow(codeOf(source), pin).node?.key ?? []));
  const isLearning = type === "LEARNING";
  const confidence = typeof metadata.confidence === "number" ? metadata.confidence : undefined;
  const properties = {
    ...{ id, projectId: source.project.name, type, content, agentId, sessionId, taskId, timestamp, outcome },
    ...{ entities, metadata: JSON.stringify(metadata), sensitive },
    ...(isLearning && { confidence, extractedAt: timestamp }),
  };
  const types = isLearning ? ["INVOLVES", "APPLIES_TO"] : ["INVOLVES"];
  const edges = types.flatMap((name) => [...code].map((target) => edge(key, name, target)));
  if (previous !== undefined) edges.push(edge(keyOf("episode", previous), "NEXT_EPISODE", key));
  return sliceOf(key, isLearning ? ["LEARNING", "EPISODE"] : ["EPISODE"], properties, edges);
}

export async function episodeSlices(source: Source): Promise<Slice[]> {
  const episodes = await source.memory("episodes");
  const latest = new Map<string, string>();
  return once(source, episodes, () =>
    episodes
      .toSorted((a, b) => a.timestamp - b.timestamp)
      .map((episode) => {
        const thread = JSON.stringify([episode.agentId, episode.sessionId]);
        const previous = latest.get(thread);
        latest.set(thread, episode.id);
        return episodeSlice(source, episode, previous);
      }),
  );
}

function workProperties({ project }: Source, work: Task | Feature): Properties {
  const { id, name, description, status, startedAt, completedAt, createdAt, updatedAt } = work;
  return { id, projectId: project.name, name, description, status, startedAt, completedAt, createdAt, updatedAt };
}

function taskSlice(source: Source, task: Task): Slice {
  const { featureId, assignee, dueDate, blockedBy, notes } = task;
  const properties = { ...workProperties(source, task), featureId, assignee, dueDate, blockedBy, notes };
  return sliceOf(keyOf("task", task.id), ["TASK"], properties, []);
}

function featureSlice(source: Source, feature: Feature): Slice {
  const { graph, checkout } = source;
  const key = keyOf("feature", feature.id);
  const files = feature.files.map((entry) => shownEntry(checkout, entry));
  const edges = featureFiles(graph, checkout, feature).files.map((file) =>
    edge(key, "IMPLEMENTS", nodeId(file.key, FILE_SLOT)),
  );
  return sliceOf(key, ["FEATURE"], { ...workProperties(source, feature), priority: feature.priority, files }, edges);
}

function claimedKey(
  source: Source,
  { target }: Claim,
  work: ReadonlyMap<string, Task | Feature>,
): ElementKey | undefined {
  const { graph, checkout } = source;
  // A name may have become a task, a feature or a path since it was claimed.
  const kinds = (["task", "feature"] as const).filter((kind) => target.kind === kind || target.kind === "name");
  const key = kinds.map((kind) => keyOf(kind, target.id)).find((it) => work.has(it));
  if (key !== undefined || kinds.length === 1) return key;
  if (target.byName) return nodesOf(graph, checkout, target)[0]?.key;
  const id = projectId(checkout, target.id);
  return id === undefined ? undefined : codeOf(source).node(id)?.key;
}

function claimSlice(source: Source, claim: Claim, work: ReadonlyMap<string, Task | Feature>): Slice {
  const { id, agentId, sessionId, taskId, claimType, targetId, intent, targetVersionSHA } = claim;
  const { validFrom, validTo, expiresAt, outcome, invalidationReason } = claim;
  const taskName = taskId === undefined ? undefined : work.get(keyOf("task", taskId))?.name;
  const properties = {
    ...{ id, projectId: source.project.name, agentId, sessionId, taskId, taskName, claimType, targetId, intent },
    ...{ targetVersionSHA, validFrom, claimedAt: validFrom, validTo, expiresAt, outcome, invalidationReason },
  };
  const [key, target] = [keyOf("claim", id), claimedKey(source, claim, work)];
  return sliceOf(key, ["CLAIM"], properties, target === undefined ? [] : [edge(key, "TARGETS", target)]);
}

export async function boardSlices(source: Source): Promise<Slice[]> {
  const board = await source.memory("board");
  const { claims, tasks, features } = board;
  const work = new Map<string, Task | Feature>();
  for (const task of tasks) work.set(keyOf("task", task.id), task);
  for (const feature of features) work.set(keyOf("feature", feature.id), feature);
  const settled = once(source, board, () => [
    ...tasks.map((task) => taskSlice(source, task)),
    ...features.map((feature) => featureSlice(source, feature)),
    ...claims.flatMap((claim) => (claim.validTo === undefined ? [] : claimSlice(source, claim, work))),
  ]);
  // A lease runs out without any write.
  const open = claims.filter(({ validTo }) => validTo === undefined);
  return [...settled, ...open.map((it) => claimSlice(source, isLive(it, Date.now()) ? it : expired(it), work))];
}
