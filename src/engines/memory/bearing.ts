/** The episodes and claims that bear on some code: those on it, on what it holds, and on what holds it. */
import type { Claim, EpisodeFilter, EpisodeType } from "../../model/memory.ts";
import type { GraphNode } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { claimsOn } from "../claims/code-targets.ts";
import { isLive } from "../claims/lifetime.ts";
import { overlaps } from "../claims/overlap.ts";
import { holdersOf, withContents } from "../structure.ts";
import { episodesAbout, type PlacedEpisode, placed } from "./about.ts";
import { KEYS } from "./episodes.ts";
import { storedId } from "./stored-ids.ts";

/** Of each kind, the newest that are weighed. */
export const MAX_EPISODES = 100;

export interface Scope {
  /** The most important first. */
  readonly nodes: readonly GraphNode[];
  /** The ids of code that the graph no longer has. */
  readonly removed?: readonly string[] | undefined;
  /** Its episodes, and the claims on it, count too. */
  readonly taskId?: string | undefined;
}

export interface BearingEpisode extends PlacedEpisode {
  /** The id of the nearest code that it is on. */
  readonly about: string | undefined;
}

/** Nearest first. Call it after a snapshot, not inside one. */
export function surroundings(workspace: Workspace, { nodes }: Scope): GraphNode[] {
  const around = workspace.peek((graph) => [
    ...nodes.flatMap((node) => withContents(graph, node)),
    ...holdersOf(graph, nodes),
  ]);
  return [...new Map([...nodes, ...(around ?? [])].map((node) => [node.id, node])).values()];
}

/** Nearest first, then newest. None is sensitive. `nearby` are the scope's surroundings. */
export async function episodesBearingOn(
  workspace: Workspace,
  { removed = [], taskId }: Scope,
  nearby: readonly GraphNode[],
  types: readonly EpisodeType[],
): Promise<BearingEpisode[]> {
  const stored = async (filter: EpisodeFilter): Promise<PlacedEpisode[]> => {
    const found = await workspace.memory().episodes({ ...filter, types }, MAX_EPISODES);
    return placed(
      workspace,
      found.map(({ episode }) => episode),
    );
  };
  const { checkout } = workspace;
  const removedIds = new Map(removed.map((id) => [storedId(checkout, id), id]));
  const onRemoved = removed.length > 0 ? await stored({ keys: [...removedIds.keys()].map(KEYS.code) }) : [];
  const ranks = new Map(nearby.map(({ id }, rank) => [id, rank]));
  const rankOf = ({ about }: BearingEpisode): number => ranks.get(about ?? "") ?? ranks.size;
  const onCode = (await episodesAbout(workspace, nearby, types, MAX_EPISODES))
    .map((found) => ({ ...found, about: found.about[0] }))
    .sort((a, b) => rankOf(a) - rankOf(b));
  const all = [
    ...onRemoved.map((found) => ({
      ...found,
      about: found.episode.pins.map(({ id }) => removedIds.get(id)).find(Boolean),
    })),
    ...onCode,
    ...(taskId === undefined ? [] : await stored({ taskId })).map((found) => ({ ...found, about: undefined })),
  ];
  return all.filter(({ episode }, at) => all.findIndex((other) => other.episode.id === episode.id) === at);
}

/** The live ones, oldest first. */
export async function claimsBearingOn(workspace: Workspace, { nodes, removed = [], taskId }: Scope): Promise<Claim[]> {
  const onCode = await claimsOn(workspace, nodes);
  if (removed.length === 0 && taskId === undefined) return onCode;
  const { checkout } = workspace;
  const targets: Claim["target"][] = [
    ...removed.map((id) => ({ kind: "code", id: storedId(checkout, id) }) as const),
    ...(taskId === undefined ? [] : [{ kind: "task", id: taskId } as const]),
  ];
  const known = new Set(onCode.map(({ id }) => id));
  const memory = workspace.memory();
  const { claims } = await memory.board(["claims"]);
  return claims.filter(
    (claim) => known.has(claim.id) || (isLive(claim, memory.now()) && targets.some((it) => overlaps(claim.target, it))),
  );
}
