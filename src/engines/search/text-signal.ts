/** The text signal: a passage's own BM25, with that of its file's other passages, its whole file and its path. */
import { type FileMatch, matchFiles, termScores } from "../../store/passages/file-matching.ts";
import { matchPassages, type PassageFilter, passageCount, type StoredPassage } from "../../store/passages/matching.ts";
import type { PassageDb } from "../../store/passages/store.ts";
import { compareText } from "../../store/reader.ts";
import type { ParsedQuery } from "./query.ts";
import type { Weights } from "./weights.ts";

const PASSAGES = 200;
/** BM25 takes time for each match. With more matches than this, only the leading files and the rarest terms are scored. */
const MATCH_BUDGET = 3000;
const LEADING_FILES = 30;
/** The matches of the rarest terms, in all. */
const RARE_MATCHES = 500;
/** The norm by which a file's passages add up: the best counts most, and many weak ones little. */
const NORM = 4;

export interface TextMatches {
  readonly passages: readonly StoredPassage[];
  /** Of any passage, matched or not. */
  scoreOf(passage: StoredPassage): number;
}

/** As many of the rarest terms as have at most `budget` matches in all. */
function rarest(counts: ReadonlyMap<string, number>, budget: number): string[] {
  let spent = 0;
  const byCount = [...counts].sort((a, b) => a[1] - b[1]);
  return byCount.flatMap(([term, count]) => {
    spent += count;
    return spent <= budget ? term : [];
  });
}

function leading(files: readonly FileMatch[], standing: (file: FileMatch) => number): string[] {
  const least = new Float64Array(files.map(standing)).sort().at(-LEADING_FILES) ?? 0;
  return files
    .filter((file) => standing(file) >= least)
    .sort((a, b) => standing(b) - standing(a) || compareText(a.path, b.path))
    .slice(0, LEADING_FILES)
    .map(({ path }) => path);
}

function summedByFile(passages: readonly { path: string; score: number }[]): [string, number][] {
  const sums = new Map<string, number>();
  for (const { path, score } of passages) sums.set(path, (sums.get(path) ?? 0) + score ** NORM);
  return [...sums].map(([path, sum]) => [path, sum ** (1 / NORM)]);
}

/** So that the best is 1. */
function scaled<Key>(scores: readonly (readonly [Key, number])[]): (key: Key) => number {
  const best = scores.reduce((most, [, score]) => Math.max(most, score), Number.MIN_VALUE);
  const byKey = new Map(scores);
  return (key) => (byKey.get(key) ?? 0) / best;
}

/** Does the part of a match that no option changes. The store keeps it. */
export function prepareMatch(store: PassageDb, { pairs, compounds, topics }: ParsedQuery): void {
  for (const term of [...pairs, ...compounds, ...topics]) {
    for (const table of ["file_text", "path_text"] as const) termScores(store, table, term);
  }
}

export function matchQuery(
  store: PassageDb,
  query: ParsedQuery,
  filter: PassageFilter,
  weights: Weights,
  wanted: number,
): TextMatches {
  const { favoured } = query;
  const standing = ({ role, score }: FileMatch): number => (favoured.includes(role) ? score : score * weights.aside);
  const fileTerms = new Map([
    ...query.pairs.map((pair) => [pair, weights.pair * (pair.includes(" ") ? 1 : weights.joined)] as const),
    ...query.compounds.map((compound) => [compound, weights.joined] as const),
    ...query.topics.map((word) => [word, 1] as const),
  ]);
  const files = matchFiles(store, "file_text", fileTerms);
  const paths = matchFiles(store, "path_text", fileTerms);

  const counted = (terms: readonly string[]): [string, number][] =>
    terms
      .map((term): [string, number] => [term, passageCount(store, term, MATCH_BUDGET + 1)])
      .filter(([, count]) => count > 0);
  const ofWords = counted([...query.words, ...query.compounds]);
  const counts = new Map(ofWords.length > 0 ? ofWords : counted(query.pairs));
  const terms = [...counts.keys()];
  const options = { ...filter, favoured, limit: Math.max(PASSAGES, wanted) };
  const isCostly = !filter.paths && rarest(counts, MATCH_BUDGET).length < terms.length;
  const scope = isCostly ? { paths: leading(files, standing), terms: rarest(counts, RARE_MATCHES) } : undefined;
  let found = matchPassages(store, terms, options, scope);
  if (scope && found.length < Math.min(wanted, LEADING_FILES)) found = matchPassages(store, terms, options);
  const ofPassage = scaled(found.map(({ key, score }) => [key, score]));
  const ofSiblings = scaled(summedByFile(found));
  const ofFile = scaled(files.map(({ path, score }) => [path, score]));
  const ofPath = scaled(paths.map(({ path, score }) => [path, score]));
  return {
    passages: found,
    scoreOf: ({ key, path }) =>
      weights.passage * ofPassage(key) +
      weights.siblings * ofSiblings(path) +
      weights.file * ofFile(path) +
      weights.path * ofPath(path),
  };
}
