/** The Cypher of episodes: `(:LgEpisodeKey)-[:LG_FINDS]->(:LgEpisode)`. */
import type { EpisodeFilter, IndexedEpisode, StoredEpisode } from "../../model/memory.ts";
import { stemsOf } from "../memory/stems.ts";
import { keyOf, keyStart, type Rows } from "./memory-rows.ts";

const ORDERS = { newest: "e.time DESC, e.sequence DESC", added: "e.sequence" };
const LAST_CHARACTER = "\u{10ffff}";

/** Sorts as the sequence does, so that one index finds a repository's episodes, and those after one of them. */
function placeOf(scope: string, sequence: number): string {
  return scope + String(sequence).padStart(16, "0");
}

/** Binds `e` through the narrowest index. */
function startOf(scope: string, { ids, sequences, keys, afterSequence = 0 }: EpisodeFilter): [string, unknown] {
  const each = (pattern: string, values: readonly string[]): [string, unknown] => [
    `UNWIND $start AS start MATCH ${pattern}`,
    values,
  ];
  const keysOf = (texts: readonly string[]): string[] => texts.map((text) => keyOf(scope, text));
  if (ids) return each("(e:LgEpisode {key: start})", keysOf(ids));
  const places = sequences?.map((sequence) => placeOf(scope, sequence));
  if (places) return each("(e:LgEpisode {place: start})", places);
  if (keys) return each("(:LgEpisodeKey {key: start})-[:LG_FINDS]->(e)", keysOf(keys));
  const range = { after: placeOf(scope, afterSequence), before: scope + LAST_CHARACTER };
  return ["MATCH (e:LgEpisode) WHERE e.place > $start.after AND e.place < $start.before", range];
}

function select<Row>(
  { run, scope }: Rows,
  filter: EpisodeFilter,
  ending: string,
  more: { stems?: string; limit?: number } = {},
) {
  const [match, start] = startOf(scope, filter);
  const keys = filter.ids || filter.sequences ? filter.keys?.map((key) => keyOf(scope, key)) : undefined;
  const sequences = filter.ids && filter.sequences;
  const conditions: [string, unknown][] = [
    // Neo4j may show a node that a commit is just deleting, without its properties.
    ["e.sequence > $afterSequence", true],
    ["NOT e.sensitive", filter.includeSensitive ? undefined : true],
    ["e.sequence IN $sequences", sequences],
    ["e.type IN $types", filter.types],
    ["e.agent = $agentId", filter.agentId],
    ["e.task = $taskId", filter.taskId],
    ["e.time >= $since", filter.since],
    ["e.stems CONTAINS $stems", more.stems],
  ];
  const where = conditions.flatMap(([condition, value]) => (value === undefined ? [] : condition)).join(" AND ");
  const keyed = keys ? "MATCH (k:LgEpisodeKey)-[:LG_FINDS]->(e) WHERE k.key IN $keys WITH DISTINCT e" : "";
  const { types, agentId, taskId, since, afterSequence = 0 } = filter;
  const parameters = { start, keys, sequences, types, agentId, taskId, since, afterSequence, ...more };
  return run<Row>(`${match} WITH DISTINCT e WHERE ${where} ${keyed} ${ending}`, parameters);
}

export async function selectEpisodes(
  rows: Rows,
  filter: EpisodeFilter,
  limit: number,
  order: keyof typeof ORDERS,
): Promise<StoredEpisode[]> {
  const ending = `WITH e ORDER BY ${ORDERS[order]} LIMIT $limit RETURN e.sequence AS sequence, e.json AS json`;
  const found = await select<{ sequence: number; json: string | null }>(rows, filter, ending, { limit });
  return found.flatMap(({ sequence, json }) => (json === null ? [] : { sequence, episode: JSON.parse(json) }));
}

export async function countEpisodes(rows: Rows, filter: EpisodeFilter): Promise<number> {
  return (await select<{ total: number }>(rows, filter, "RETURN count(e) AS total"))[0]?.total ?? 0;
}

export async function selectSequences(rows: Rows, filter: EpisodeFilter, word: string | undefined): Promise<number[]> {
  const [stems] = word === undefined ? [] : stemsOf([word]);
  if (stems === "") return [];
  const ending = "RETURN collect(e.sequence) AS found";
  return (
    (await select<{ found: number[] }>(rows, filter, ending, stems ? { stems: ` ${stems} ` } : {}))[0]?.found ?? []
  );
}

export async function selectKeys({ run, scope }: Rows, prefixes: readonly string[]): Promise<string[]> {
  const ranges = prefixes.map((prefix) => {
    const first = keyStart(scope, prefix);
    return { prefix, first, before: first + LAST_CHARACTER };
  });
  const found = await run<{ text: string }>(
    `UNWIND $ranges AS part MATCH (k:LgEpisodeKey) WHERE k.key >= part.first AND k.key < part.before
     WITH k, part WHERE k.text STARTS WITH part.prefix RETURN DISTINCT k.text AS text`,
    { ranges },
  );
  return found.map(({ text }) => text);
}

/** By id, of those that are stored. */
async function sequencesOf({ run, scope }: Rows, ids: readonly string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const found = await run<{ at: number; sequence: number }>(
    "UNWIND $wanted AS one MATCH (e:LgEpisode {key: one.key}) RETURN one.at AS at, e.sequence AS sequence",
    { wanted: ids.map((id, at) => ({ key: keyOf(scope, id), at })) },
  );
  return new Map(found.map(({ at, sequence }) => [ids[at] as string, sequence]));
}

async function insert({ run, scope }: Rows, placed: readonly (IndexedEpisode & { sequence: number })[]): Promise<void> {
  if (placed.length === 0) return;
  const stems = stemsOf(placed.map(({ terms }) => terms));
  const episodes = placed.map(({ episode, keys, sequence }, at) => ({
    node: {
      ...{ key: keyOf(scope, episode.id), place: placeOf(scope, sequence), sequence, json: JSON.stringify(episode) },
      ...{ type: episode.type, agent: episode.agentId, task: episode.taskId, time: episode.timestamp },
      ...{ sensitive: episode.sensitive, stems: ` ${stems[at]} ` },
    },
    keys: [...new Set(keys)].map((text) => ({ key: keyOf(scope, text), text })),
  }));
  await run(
    `UNWIND $episodes AS one CREATE (e:LgEpisode) SET e = one.node
     WITH e, one UNWIND one.keys AS named
     MERGE (k:LgEpisodeKey {key: named.key}) ON CREATE SET k.text = named.text
     CREATE (k)-[:LG_FINDS]->(e)`,
    { episodes },
  );
}

/** Gives the ids of those that were new. They take the sequences after `last`. */
export async function addEpisodes(rows: Rows, given: readonly IndexedEpisode[], last: number): Promise<string[]> {
  const known = new Set(
    (
      await sequencesOf(
        rows,
        given.map(({ episode }) => episode.id),
      )
    ).keys(),
  );
  const fresh = given.filter(({ episode }) => !known.has(episode.id) && known.add(episode.id));
  await insert(
    rows,
    fresh.map((indexed, at) => ({ ...indexed, sequence: last + at + 1 })),
  );
  return fresh.map(({ episode }) => episode.id);
}

/** Gives how many there were. */
export async function replaceEpisodes(rows: Rows, given: readonly IndexedEpisode[]): Promise<number> {
  const latest = new Map(given.map((indexed) => [indexed.episode.id, indexed]));
  const stored = await deleteEpisodes(rows, [...latest.keys()]);
  await insert(
    rows,
    [...stored].map(([id, sequence]) => ({ ...(latest.get(id) as IndexedEpisode), sequence })),
  );
  return stored.size;
}

/** With the keys that find nothing else. Gives the sequences that they had. */
export async function deleteEpisodes(rows: Rows, ids: readonly string[]): Promise<Map<string, number>> {
  const { run, scope } = rows;
  const stored = await sequencesOf(rows, ids);
  if (stored.size === 0) return stored;
  const keys = [...stored.keys()].map((id) => keyOf(scope, id));
  const each = "UNWIND $keys AS wanted MATCH";
  const finders = await run<{ key: string }>(
    `${each} (k:LgEpisodeKey)-[:LG_FINDS]->(:LgEpisode {key: wanted}) RETURN DISTINCT k.key AS key`,
    { keys },
  );
  await run(`${each} (e:LgEpisode {key: wanted}) DETACH DELETE e`, { keys });
  await run(
    `${each} (k:LgEpisodeKey {key: wanted}) OPTIONAL MATCH (k)-[r:LG_FINDS]->()
     WITH k, count(r) AS uses WHERE uses = 0 DELETE k`,
    { keys: finders.map(({ key }) => key) },
  );
  return stored;
}
