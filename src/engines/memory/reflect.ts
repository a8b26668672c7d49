/**
 * Finds patterns among episodes, without a language model, and stores each as a LEARNING. A call's scope chooses which
 * patterns it looks at, but never their evidence, so a learning is the same whoever asks. Sensitive episodes are not read.
 */

import { languageOf } from "../../languages/index.ts";
import type { Episode, EpisodeType, Pin } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/types.ts";
import { counted } from "../wording.ts";
import { placed, withCode } from "./about.ts";
import { indexed, newEpisode, unpinnedEntities } from "./episodes.ts";
import { pinsFor } from "./pins.ts";
import { flippingTests, reworkedFiles } from "./reflect-churn.ts";
import { reversedDecisions } from "./reflect-decisions.ts";
import { recurringErrors } from "./reflect-errors.ts";
import { derivedId, LEARNER, type Learning, learningOf, matchStored } from "./reflect-learnings.ts";
import {
  COMPLETION_SOURCE,
  type Evidence,
  HISTORY_PER_TYPE,
  type Pattern,
  type PatternKind,
} from "./reflect-pattern.ts";
import { fileOfId, storedId } from "./stored-ids.ts";

const EVIDENCE_TYPES: readonly EpisodeType[] = ["ERROR", "EDIT", "DECISION", "TEST_RESULT"];
const MAX_ROUNDS = 3;
const KIND_NAMES: Record<PatternKind, string> = {
  "recurring-error": "recurring error",
  "reworked-file": "reworked file",
  "reversed-decision": "reversed decision",
  "flipping-test": "flipping test",
};

export interface ReflectRequest {
  /** The scope: the newest `limit` episodes that have this task and this agent. */
  readonly taskId?: string | undefined;
  readonly agentId?: string | undefined;
  readonly limit: number;
  readonly session: { readonly id: string; readonly agentId: string };
  /** Brings the index up to date. It is not called if no episode bears on code. */
  passBarrier(): Promise<unknown>;
}

export interface Reflection {
  /** Undefined if the scope has no episodes. */
  readonly reflectionId: string | undefined;
  readonly insight: string;
  readonly examined: number;
  /** In scope, but beyond `limit`. */
  readonly older: number;
  /** Types with more episodes than the history holds. */
  readonly cutTypes: readonly EpisodeType[];
  /** The surest first. */
  readonly learnings: readonly (Learning & { readonly state: "new" | "updated" | "known" })[];
}

/** An episode that was written while the index was being built may have no pins, yet be on the same code as others. */
function withLatePins(workspace: Workspace, episodes: readonly Episode[]): Episode[] {
  const entities = [...new Set(episodes.flatMap(unpinnedEntities))];
  const found = withCode(workspace, (code) =>
    entities.flatMap((it) => pinsFor(code, { entities: [it], content: "" }).pins),
  );
  const pins = new Map<string, Pin>(found?.map((pin) => [pin.entity, pin]));
  return episodes.map((episode) => {
    const late = unpinnedEntities(episode).flatMap((entity) => pins.get(entity) ?? []);
    return late.length > 0 ? { ...episode, pins: [...episode.pins, ...late] } : episode;
  });
}

async function readHistory(workspace: Workspace, request: ReflectRequest) {
  const lists = await Promise.all(
    EVIDENCE_TYPES.map((type) => workspace.memory().episodes({ types: [type] }, HISTORY_PER_TYPE + 1)),
  );
  const episodes = lists
    .flatMap((list) => list.slice(0, HISTORY_PER_TYPE))
    .sort((a, b) => a.episode.timestamp - b.episode.timestamp || a.sequence - b.sequence)
    .map(({ episode }) => episode)
    .filter(({ metadata }) => metadata.source !== COMPLETION_SOURCE);
  const isOnCode = ({ pins, entities, metadata }: Episode): boolean =>
    pins.length + entities.length > 0 || metadata.testFile !== undefined;
  if (episodes.some(isOnCode)) await request.passBarrier();
  const history = placed(workspace, withLatePins(workspace, episodes)).map(({ episode, pins }): Evidence => {
    const ids = pins.map(({ pin, node }) => (node ? storedId(workspace.checkout, node.id) : pin.id));
    const others = unpinnedEntities(episode);
    // A folder's pin has no hash, and an entity without a pin may be any word.
    const files = [
      ...ids.filter((_, i) => pins[i]?.pin.hash !== "").map(fileOfId),
      ...others.map(fileOfId).filter((entity) => languageOf(entity)),
    ];
    return { ...episode, code: [...ids, ...others], files: [...new Set(files)] };
  });
  return { history, cutTypes: EVIDENCE_TYPES.filter((_, i) => (lists[i]?.length ?? 0) > HISTORY_PER_TYPE) };
}

function patternsIn(history: readonly Evidence[]): Pattern[] {
  const ofType = (type: EpisodeType): Evidence[] => history.filter((episode) => episode.type === type);
  return [
    ...reversedDecisions(ofType("DECISION")),
    ...recurringErrors(ofType("ERROR")),
    ...flippingTests(history),
    ...reworkedFiles(ofType("EDIT")),
  ].sort((a, b) => b.confidence - a.confidence);
}

function insightOf(patterns: readonly Pattern[], examined: number, taskId: string | undefined): string {
  const scope = `${counted(examined, "episode")}${taskId === undefined ? "" : ` of task ${taskId}`}`;
  const kinds = Object.entries(KIND_NAMES).flatMap(([kind, name]) => {
    const count = patterns.filter((pattern) => pattern.kind === kind).length;
    return count > 0 ? counted(count, name) : [];
  });
  return kinds.length > 0 ? `Found ${kinds.join(", ")} from ${scope}.` : `Found no pattern in ${scope}.`;
}

async function reflectOnce(workspace: Workspace, request: ReflectRequest): Promise<Reflection> {
  const { taskId, agentId, limit, session } = request;
  const memory = workspace.memory();
  const filter = { taskId, agentId, types: [...EVIDENCE_TYPES, "OBSERVATION" as const] };
  const scope = (await memory.episodes(filter, limit)).map(({ episode }) => episode);
  if (scope.length === 0) {
    const insight = "Found no pattern: there are no episodes to reflect on.";
    return { reflectionId: undefined, insight, examined: 0, older: 0, cutTypes: [], learnings: [] };
  }
  const older = scope.length < limit ? 0 : (await memory.countEpisodes(filter)) - scope.length;
  const { history, cutTypes } = await readHistory(workspace, request);
  const all = patternsIn(history);
  const inScope = new Set(scope.map(({ id }) => id));
  const patterns = all.filter(({ evidence }) => evidence.some(({ id }) => inScope.has(id)));

  const stored = await memory.episodes({ types: ["LEARNING"], agentId: LEARNER }, Number.MAX_SAFE_INTEGER);
  const known = stored.map(({ episode }) => episode);
  const { before, merged } = matchStored(all, known, new Set(history.map(({ id }) => id)));
  const learnings = patterns.map((it) => learningOf(workspace, it, before.get(it), { sessionId: session.id, taskId }));

  // Each scope has one reflection, which is rewritten when it has something else to say.
  const reflection = newEpisode({
    id: derivedId("reflection", taskId, agentId),
    type: "REFLECTION",
    content: insightOf(patterns, scope.length, taskId),
    agentId: agentId ?? session.agentId,
    sessionId: session.id,
    taskId,
    metadata: { learningIds: learnings.map(({ episode }) => episode.id) },
  });
  const gist = (episode: Episode | undefined): string => JSON.stringify([episode?.content, episode?.metadata]);
  const [last] = await memory.episodes({ ids: [reflection.id] }, 1);
  const writes = [
    ...learnings.filter((it) => it.episode !== it.before).map(({ episode }) => episode),
    ...(gist(last?.episode) === gist(reflection) ? [] : [reflection]),
  ].map(indexed);
  // Another process may add the same id first. Then ours replaces it, and is not counted as new.
  const forget = merged.length > 0 && writes.length > 0 ? { episodes: merged } : undefined;
  const changes = { addEpisodes: writes, replaceEpisodes: writes, forget };
  const added = new Set(writes.length > 0 ? (await memory.change([], () => ({ changes, result: 0 }))).added : []);
  return {
    reflectionId: reflection.id,
    insight: reflection.content,
    examined: scope.length,
    older,
    cutTypes,
    learnings: learnings.map((it) => ({
      ...it,
      state: added.has(it.episode.id) ? "new" : it.before && it.before !== it.episode ? "updated" : "known",
    })),
  };
}

/** If evidence came or went meanwhile, what was written may have replaced something newer, so it is done again. */
export async function reflect(workspace: Workspace, request: ReflectRequest): Promise<Reflection> {
  const countEvidence = (): Promise<number> => workspace.memory().countEpisodes({ types: EVIDENCE_TYPES });
  const written = new Map<string, "new" | "updated">();
  for (let round = 1; ; round++) {
    const count = await countEvidence();
    const reflection = await reflectOnce(workspace, request);
    for (const { episode, state } of reflection.learnings) {
      if (state !== "known" && !written.has(episode.id)) written.set(episode.id, state);
    }
    if (round < MAX_ROUNDS && reflection.learnings.length > 0 && count !== (await countEvidence())) continue;
    const learnings = reflection.learnings.map((it) => ({ ...it, state: written.get(it.episode.id) ?? it.state }));
    return { ...reflection, learnings };
  }
}
