/** Removes episodes, tasks and features, and mends what refers to them. */
import { LodegraphError } from "../../model/errors.ts";
import type { Board, Changes, Claim, Episode, MemoryStore, Task } from "../../model/memory.ts";
import { closed, closedByTask } from "../claims/lifetime.ts";
import { indexed } from "../memory/episodes.ts";
import { episodePages } from "./export.ts";

export type Kind = "episode" | "task" | "feature";

/** A shorter text may be in another by chance. */
const SHORTEST_QUOTE = 20;
const IN_PLACE_OF_QUOTE = "[forgotten]";

/** All are ids. */
export interface Forgotten {
  readonly episodes: readonly string[];
  readonly tasks: readonly string[];
  readonly features: readonly string[];
  /** Reflections and learnings that were drawn from the episodes, and went with them. */
  readonly derived: readonly string[];
  /** Others that quoted one, and no longer do. */
  readonly redacted: readonly string[];
  readonly tasksChanged: readonly string[];
  readonly claimsClosed: readonly string[];
}

function cites(value: unknown, ids: ReadonlySet<string>): boolean {
  if (typeof value === "string") return ids.has(value);
  return typeof value === "object" && value !== null && Object.values(value).some((part) => cites(part, ids));
}

async function echoesOf(memory: MemoryStore, episodes: readonly Episode[]) {
  const gone = new Set(episodes.map(({ id }) => id));
  const quotes = episodes.map(({ content }) => content).filter(({ length }) => length >= SHORTEST_QUOTE);
  const filter = { types: ["REFLECTION", "LEARNING"], includeSensitive: true } as const;
  const left = new Set<Episode>();
  for await (const page of gone.size > 0 ? episodePages(memory, filter) : []) {
    for (const episode of page) if (!gone.has(episode.id)) left.add(episode);
  }
  const derived: string[] = [];
  for (let before = -1; before < derived.length; ) {
    before = derived.length;
    for (const episode of left) {
      if (!cites(episode.metadata, gone)) continue;
      left.delete(episode);
      gone.add(episode.id);
      derived.push(episode.id);
    }
  }
  const redacted = [...left].flatMap((episode) => {
    const content = quotes.reduce((text, quote) => text.replaceAll(quote, IN_PLACE_OF_QUOTE), episode.content);
    return content === episode.content ? [] : indexed({ ...episode, content });
  });
  return { derived, redacted };
}

function mended(
  board: Board,
  tasks: readonly string[],
  features: readonly string[],
  now: number,
): Required<Pick<Changes, "tasks" | "claims">> {
  const isOrphan = ({ featureId }: Task): boolean => featureId !== undefined && features.includes(featureId);
  const changed = board.tasks
    .filter((task) => !tasks.includes(task.id) && (isOrphan(task) || task.blockedBy.some((id) => tasks.includes(id))))
    .map((task) => ({
      ...task,
      featureId: isOrphan(task) ? undefined : task.featureId,
      blockedBy: task.blockedBy.filter((id) => !tasks.includes(id)),
      updatedAt: Math.max(now, task.updatedAt + 1),
    }));
  const ofTasks = new Set(tasks.flatMap((id) => closedByTask(board.claims, id, now).map((claim) => claim.id)));
  const isEnded = ({ id, target }: Claim): boolean =>
    ofTasks.has(id) || (target.kind === "feature" && features.includes(target.id));
  const outcome = "Its task or feature was forgotten.";
  return { tasks: changed, claims: board.claims.filter(isEnded).map((it) => closed(it, "released", now, outcome)) };
}

/** All or none. `configured` has the features of the settings, which live on without what was stored over them. */
export async function forget(
  memory: MemoryStore,
  ids: readonly string[],
  { kind, configured }: { kind?: Kind | undefined; configured: { has(id: string): boolean } },
): Promise<Forgotten> {
  const wanted = (of: Kind): readonly string[] => (kind === undefined || kind === of ? ids : []);
  const stored = await memory.episodes({ ids: wanted("episode"), includeSensitive: true }, ids.length);
  const episodes = stored.map(({ episode }) => episode.id);
  const { derived, redacted } = await echoesOf(
    memory,
    stored.map(({ episode }) => episode),
  );
  const { result } = await memory.change(["claims", "tasks", "features"], (board) => {
    const tasks = board.tasks.map(({ id }) => id).filter((id) => wanted("task").includes(id));
    const features = board.features.map(({ id }) => id).filter((id) => wanted("feature").includes(id));
    for (const id of ids) {
      const kinds = [episodes, tasks, features].filter((found) => found.includes(id)).length;
      if (kinds !== 1) throw refusal(id, kinds, kind, configured.has(id));
    }
    const mends = mended(
      board,
      tasks,
      features.filter((id) => !configured.has(id)),
      memory.now(),
    );
    const idsOf = (records: readonly { id: string }[] = []): string[] => records.map(({ id }) => id);
    return {
      changes: {
        ...mends,
        replaceEpisodes: redacted,
        forget: { episodes: [...episodes, ...derived], tasks, features },
      },
      result: {
        ...{ episodes, tasks, features, derived, redacted: redacted.map(({ episode }) => episode.id) },
        ...{ tasksChanged: idsOf(mends.tasks), claimsClosed: idsOf(mends.claims) },
      },
    };
  });
  return result;
}

function refusal(id: string, kinds: number, kind: Kind | undefined, isConfigured: boolean): LodegraphError {
  const [name, none] = [JSON.stringify(id), "Nothing was forgotten."];
  if (kinds > 1)
    return new LodegraphError(
      "MEMORY_ID_AMBIGUOUS",
      `Records of several kinds have the id ${name}. ${none}`,
      "Choose one with --kind.",
    );
  const hint = isConfigured
    ? "That feature comes from progress.features in the settings. Remove it there."
    : "`lodegraph memory export` shows the ids. A claim is released, not forgotten.";
  return new LodegraphError(
    "MEMORY_ID_NOT_FOUND",
    `No stored ${kind ?? "episode, task or feature"} has the id ${name}. ${none}`,
    hint,
  );
}
