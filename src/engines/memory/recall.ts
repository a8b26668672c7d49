/** Ranks episodes by meaning, text, recency and nearness in the graph. */
import type { Episode, EpisodeFilter } from "../../model/memory.ts";
import type { Workspace } from "../../workspace/types.ts";
import { MAX_TERMS, parseQuery } from "../search/query.ts";
import { termsOf } from "../search/terms.ts";
import { type PlacedEpisode, placed } from "./about.ts";
import { episodeVectorsOf } from "./episode-vectors.ts";
import { textOf } from "./episodes.ts";
import { episodesNear } from "./nearness.ts";
import { highest, type SequenceLists, sequenceListsOf } from "./sequence-lists.ts";

const WEIGHTS = { match: 0.5, recency: 0.3, nearness: 0.2 };
const HALF_LIFE_MS = 30 * 24 * 3600 * 1000;
/** The share of a query's words, the rare counting for more, below which text alone makes no answer. */
const LEAST_COVERAGE = 0.249;
/** How many of the best, and of the newest that qualify, are read and ranked in full beyond the limit. */
const SHORTLIST = { best: 60, newest: 20 };
const MAX_NAMES = 12;
const ALL = { includeSensitive: true };

export interface RecallRequest
  extends Pick<EpisodeFilter, "types" | "agentId" | "taskId" | "since" | "includeSensitive"> {
  readonly query: string;
  readonly entities?: readonly string[] | undefined;
  readonly limit: number;
}

export interface Recalled extends PlacedEpisode {
  /** From 0 to 1. */
  readonly relevance: number;
}

export interface Recall {
  readonly episodes: readonly Recalled[];
  /** `lexical` if no vectors were compared. */
  readonly mode: "hybrid" | "lexical";
  readonly notes: readonly string[];
}

/** Either is enough, and both are better. */
const matchOf = (text: number, meaning: number): number => 1 - (1 - text) * (1 - meaning);

function maskOf(sequences: Int32Array, size: number): Uint8Array {
  const mask = new Uint8Array(size);
  for (let i = 0; i < sequences.length; i++) mask[sequences[i] as number] = 1;
  return mask;
}

/** By sequence. `aliases` has more episodes that count as holding a word. Hidden episodes have no say in a word's weight. */
async function coverageOf(
  lists: SequenceLists,
  words: readonly string[],
  aliases: (word: string) => readonly number[],
  visible: Int32Array,
  size: number,
): Promise<Float32Array> {
  const isVisible = maskOf(visible, size);
  const coverage = new Float32Array(size);
  let total = 0;
  for (const word of words) {
    const [held, more] = [await lists.of(ALL, word), aliases(word)];
    const holders = more.length > 0 ? Int32Array.from(new Set([...held, ...more])) : held;
    let count = 0;
    for (let i = 0; i < holders.length; i++) count += isVisible[holders[i] as number] ?? 0;
    const weight = Math.log(1 + (visible.length + 1) / Math.max(1, count));
    total += weight;
    for (let i = 0; i < holders.length; i++) {
      const sequence = holders[i] as number;
      if (sequence < size) coverage[sequence] = (coverage[sequence] as number) + weight;
    }
  }
  for (let i = 0; total > 0 && i < size; i++) coverage[i] = (coverage[i] as number) / total;
  return coverage;
}

/** The best and the newest of those that score at all. Of equals, the newer. */
function shortlistOf(size: number, limit: number, scoreOf: (sequence: number) => number): number[] {
  const wanted = limit + SHORTLIST.best;
  const newest: number[] = [];
  let best: { sequence: number; score: number }[] = [];
  let floor = 0;
  const trim = (): void => {
    best = best.sort((a, b) => b.score - a.score).slice(0, wanted);
    floor = best[wanted - 1]?.score ?? 0;
  };
  for (let sequence = size - 1; sequence > 0; sequence--) {
    const score = scoreOf(sequence);
    if (score <= floor) continue;
    if (newest.length < SHORTLIST.newest) newest.push(sequence);
    if (best.push({ sequence, score }) >= 2 * wanted) trim();
  }
  trim();
  return [...new Set([...best.map(({ sequence }) => sequence), ...newest])];
}

/** A long episode holds any words more easily. */
function focusOf(episode: Episode, query: string): number {
  return 0.7 + 0.2 * Math.sqrt(Math.min(1, query.length / textOf(episode).length));
}

/** Reads the index as it is: pass the freshness barrier first. */
export async function recall(workspace: Workspace, request: RecallRequest): Promise<Recall> {
  const { query, entities = [], limit, types, agentId, taskId, since, includeSensitive } = request;
  const shown = includeSensitive ? ALL : {};
  const filter = { ...shown, types: types?.length ? types : undefined, agentId, taskId, since };
  const memory = workspace.memory();
  if (query.trim() === "*" && entities.length === 0) {
    const newest = (await memory.episodes(filter, limit)).map(({ episode }) => episode);
    return {
      episodes: placed(workspace, newest).map((found) => ({ ...found, relevance: 0 })),
      mode: "lexical",
      notes: [],
    };
  }
  const lists = sequenceListsOf(memory);
  await lists.refresh();
  const [visible, allowed] = [await lists.of(shown), await lists.of(filter)];
  if (allowed.length === 0) return { episodes: [], mode: "lexical", notes: [] };
  const size = highest(allowed, highest(visible)) + 1;
  const isAllowed = maskOf(allowed, size);

  // The model works in another process, or on another machine, while the words are looked up.
  const comparing = episodeVectorsOf(workspace).nearest(query, limit + SHORTLIST.best, isAllowed);
  comparing.catch(() => undefined);
  const { words, compounds, names, isCut } = parseQuery(query);
  const notes = isCut ? [`Only the first ${MAX_TERMS} words of the query were matched as text.`] : [];
  const mentions = [...new Set([...names, ...(query.match(/[\p{L}\p{N}_$]{3,}/gu) ?? [])])].slice(0, MAX_NAMES);
  const { rings, renamed } = await episodesNear(workspace, entities, mentions, notes);
  const aliases = (word: string): number[] =>
    renamed.flatMap(({ node, sequences }) =>
      termsOf(node.id).toLowerCase().split(" ").includes(word) ? sequences : [],
    );
  const coverage = await coverageOf(lists, [...words, ...compounds], aliases, visible, size);
  const nearness = new Float32Array(size);
  for (const ring of rings) for (const at of ring.sequences) nearness[at] = Math.max(nearness[at] ?? 0, ring.nearness);
  const compared = await comparing;
  const meaning = new Float32Array(size);
  for (const { key, similarity } of compared.hits ?? []) meaning[key] = similarity;

  const relevanceOf = (sequence: number, focus: number, recency: number): number => {
    const [text, sense, near] = [coverage[sequence], meaning[sequence], nearness[sequence]] as [number, number, number];
    if (!isAllowed[sequence] || (text < LEAST_COVERAGE && sense === 0 && near === 0)) return 0;
    const match = matchOf(text * focus, sense);
    // Being new counts only as far as the episode bears on the question.
    return WEIGHTS.match * match + WEIGHTS.nearness * near + WEIGHTS.recency * recency * Math.max(match, near / 2);
  };
  const sequences = shortlistOf(size, limit, (sequence) => relevanceOf(sequence, 0.8, 0.5));
  const read = await memory.episodes({ ...shown, sequences }, sequences.length, "added");
  const now = Date.now();
  const best = read
    .reverse()
    .map(({ episode, sequence }) => {
      const recency = 0.5 ** (Math.max(0, now - episode.timestamp) / HALF_LIFE_MS);
      return { episode, relevance: relevanceOf(sequence, focusOf(episode, query), recency) };
    })
    .sort((a, b) => b.relevance - a.relevance)
    .slice(0, limit);
  const episodes = placed(
    workspace,
    best.map(({ episode }) => episode),
  ).map((found, i) => ({ ...found, relevance: best[i]?.relevance ?? 0 }));
  return { episodes, mode: compared.hits ? "hybrid" : "lexical", notes: notes.concat(compared.note ?? []) };
}
