/** The text signal: a passage's own BM25, with that of its whole file and of its path. */
import {
  matchFiles,
  matchPassages,
  type PassageFilter,
  passageCount,
  type StoredPassage,
} from "../../store/passages/matching.ts";
import type { PassageDb } from "../../store/passages/store.ts";
import type { ParsedQuery } from "./query.ts";
import type { Weights } from "./weights.ts";

const PASSAGES = 200;
const FILES = 200;
/** The best files, whose passages are scored by every term. */
const LEADING_FILES = 40;
/** BM25 takes time for each match, so only the rarest terms, with this many matches in all, search the whole project. */
const MATCH_BUDGET = 5000;

export interface TextMatches {
  readonly passages: readonly StoredPassage[];
  /** Of any passage, matched or not. */
  scoreOf(passage: StoredPassage): number;
}

/** Scaled so that the best is 1. */
function scaled<Key>(scores: ReadonlyMap<Key, number>): (key: Key) => number {
  const best = Math.max(Number.MIN_VALUE, ...scores.values());
  return (key) => (scores.get(key) ?? 0) / best;
}

function rarest(counts: ReadonlyMap<string, number>): string[] {
  let spent = 0;
  const byCount = [...counts].sort((a, b) => a[1] - b[1]);
  return byCount.flatMap(([term, count], position) => {
    spent += count;
    return position === 0 || spent <= MATCH_BUDGET ? term : [];
  });
}

export function matchQuery(
  store: PassageDb,
  query: ParsedQuery,
  filter: PassageFilter,
  weights: Weights,
  wanted: number,
): TextMatches {
  const { favoured } = query;
  const asked = [...query.words, ...query.compounds, ...query.pairs];
  const counts = new Map(asked.map((term) => [term, passageCount(store, term, MATCH_BUDGET + 1)]));
  for (const [term, count] of counts) if (count === 0) counts.delete(term);
  const terms = [...counts.keys()];
  const files = matchFiles(store, "file_text", terms, { favoured, limit: FILES });
  const paths = matchFiles(store, "path_text", terms, { favoured, limit: FILES });

  const options = { ...filter, favoured, limit: Math.max(PASSAGES, wanted) };
  const rare = filter.paths ? terms : rarest(counts);
  let found = matchPassages(store, rare, options);
  if (rare.length < terms.length) {
    const leading = [...files]
      .sort((a, b) => b[1] - a[1])
      .slice(0, LEADING_FILES)
      .map(([path]) => path);
    found = matchPassages(store, terms, { ...options, paths: [...leading, ...found.map(({ path }) => path)] });
    if (found.length === 0) found = matchPassages(store, terms, options);
  }
  const [ofFile, ofPath] = [scaled(files), scaled(paths)];
  const ofPassage = scaled(new Map(found.map(({ key, score }) => [key, score])));
  return {
    passages: found,
    scoreOf: ({ key, path }) =>
      weights.passage * ofPassage(key) + weights.file * ofFile(path) + weights.path * ofPath(path),
  };
}
