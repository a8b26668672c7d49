/** Symbol search: full text finds the candidates, and their names and places in the graph rank them. */
import type { Label } from "../model/graph.ts";
import { isTestFile } from "../model/test-files.ts";
import { splitWords } from "../model/words.ts";
import { compareNodes, type GraphNode, type GraphReader, type TextQuery } from "../store/reader.ts";
import { nameParts } from "./locate.ts";
import { STOP_WORDS } from "./search/terms.ts";
import { isFolder, isResource } from "./structure.ts";

const CANDIDATES = 200;
/** More users than this add nothing to a score. */
const FULL_USE = 500;
const MAX_TERMS = 24;
/** The `nameFit` of a name that differs from the query only in letter case. */
const EXACT_BUT_FOR_CASE = 0.85;
/** A resource named just like the query comes after code that holds it in its name, and before code that only mentions it. */
const RESOURCE_WEIGHT = 0.65;
/** Further resources come after all code. */
const RESOURCES_AMONG_CODE = 3;

export interface SearchFilters {
  readonly label?: Label | undefined;
  readonly language?: string | undefined;
  readonly exported?: boolean | undefined;
  readonly inFile?: ((path: string) => boolean) | undefined;
}

export interface SearchHit {
  readonly node: GraphNode;
  /** From 0 to 1. */
  readonly score: number;
}

export interface SearchResult {
  /** The best of `total`, best first. */
  readonly hits: readonly SearchHit[];
  readonly total: number;
  /** True if nothing held every word, so that the hits hold only some. */
  readonly partial: boolean;
  /** True if only resources held every word, so that code with some follows the best of them. */
  readonly partialCode: boolean;
}

export function termsOf(query: string): string[][] {
  const terms = query
    .split(/[^\p{L}\p{N}\p{M}_]+/u)
    .map(splitWords)
    .filter((words) => words.length > 0);
  const telling = terms.filter((words) => !STOP_WORDS.has(words.join("").toLowerCase()));
  return (/\s/.test(query) && telling.length > 0 ? telling : terms).slice(0, MAX_TERMS);
}

export function searchSymbols(graph: GraphReader, query: string, filters: SearchFilters): SearchResult {
  const { label, language, exported, inFile } = filters;
  const fileFits = (path: string, itsLanguage: string): boolean =>
    (language === undefined || itsLanguage === language) && (inFile?.(path) ?? true);
  const files = language === undefined && !inFile ? undefined : graph.inventory.files();
  const fileKeys = files?.filter((file) => fileFits(file.path, file.language)).map((file) => file.key);
  const terms = termsOf(query);
  const textQuery: TextQuery = { terms, match: "all", label, exported, fileKeys, limit: CANDIDATES };

  // An exact name is a candidate however common its words are, and even if it has none, as `$` does.
  const parts = nameParts(query.trim());
  const whole = parts.length > 1 ? graph.nodesNamed(query.trim()) : [];
  const named = graph
    .nodesNamed(parts.at(-1) ?? query)
    .filter((node) => endsWithChain(node.qualifiedName.toLowerCase(), parts.join(".").toLowerCase()))
    .concat(whole)
    .filter((node) => !isFolder(node) && fileFits(node.file, node.language))
    .filter((node) => (label ?? node.label) === node.label && (exported ?? node.exported) === node.exported);
  let matches = graph.matchText(textQuery);
  const words = terms.flat();
  const candidates = graph.nodes(matches.scores.keys());
  for (const node of named) candidates.set(node.key, node);
  const mayWiden = named.length === 0 && words.length > 1;
  const partial = mayWiden && matches.total === 0;
  let partialCode = false;
  if (partial || (mayWiden && label === undefined && [...candidates.values()].every(isResource))) {
    const wider = graph.matchText({ ...textQuery, terms: words.map((word) => [word]), match: "any" });
    const added = [...graph.nodes(wider.scores.keys()).values()].filter((node) => partial || !isResource(node));
    for (const node of added) candidates.set(node.key, node);
    partialCode = !partial && added.length > 0;
    if (added.length > 0) matches = { total: wider.total, scores: new Map([...wider.scores, ...matches.scores]) };
  }
  const degrees = graph.inDegrees(candidates.keys(), FULL_USE);
  const bestText = Math.max(Number.MIN_VALUE, ...matches.scores.values());
  const scoreOf = nameScorer(query, partialCode);
  const hits = [...candidates.values()].map((node) => {
    const text = (matches.scores.get(node.key) ?? 0) / bestText;
    return { node, score: scoreOf(node, text, degrees.get(node.key)) };
  });
  hits.sort((a, b) => b.score - a.score || compareNodes(a.node, b.node));
  const late = new Set(hits.filter(({ node }) => isResource(node)).slice(RESOURCES_AMONG_CODE));
  const ordered = [...hits.filter((hit) => !late.has(hit)), ...late];
  return { hits: ordered, total: Math.max(matches.total, hits.length), partial, partialCode };
}

/** `text` is how well the full text fits, from 0 to 1, and `users` how many edges end at the node. */
export function nameScorer(
  query: string,
  partialCode = false,
): (node: GraphNode, text?: number, users?: number) => number {
  const words = termsOf(query).flatMap((term) => term.map((word) => word.toLowerCase()));
  const wanted = { chain: nameParts(query.trim()).join("."), words };
  return (node, text = 0, users = 0) => {
    const name = node.name === query.trim() ? 1 : nameFit(node, wanted);
    const use = Math.min(1, Math.log1p(users) / Math.log(FULL_USE));
    const standing = (isTestFile(node.file) ? 0 : 0.8) + (node.exported ? 0.2 : 0);
    // Among exact namesakes, text only measures which has the shorter doc comment.
    const score = 0.6 * name + 0.15 * (name >= EXACT_BUT_FOR_CASE ? 1 : text) + 0.13 * use + 0.12 * standing;
    // A file is often named after the symbol in it, and would only repeat that row.
    if (node.label === "CodeFile" && name < EXACT_BUT_FOR_CASE) return score * 0.7;
    return isResource(node) && !partialCode ? score * RESOURCE_WEIGHT : score;
  };
}

function endsWithChain(qualifiedName: string, chain: string): boolean {
  return `.${qualifiedName}`.endsWith(`.${chain}`);
}

/** From 0 to 1: how much of the query the name holds, and how little else. */
function nameFit(node: GraphNode, wanted: { chain: string; words: readonly string[] }): number {
  const qualifiedName = node.label === "CodeFile" ? `.${node.name}` : node.qualifiedName;
  if (endsWithChain(qualifiedName, wanted.chain)) return 1;
  if (endsWithChain(qualifiedName.toLowerCase(), wanted.chain.toLowerCase())) return EXACT_BUT_FOR_CASE;
  const own = splitWords(node.name).map((word) => word.toLowerCase());
  const container = qualifiedName.slice(0, -node.name.length).toLowerCase();
  const joined = own.join("");
  const creditOf = (word: string): number =>
    own.includes(word) ? 1 : joined.includes(word) ? 0.8 : container.includes(word) ? 0.6 : 0;
  const held = wanted.words.reduce((sum, word) => sum + creditOf(word), 0) / Math.max(1, wanted.words.length);
  const letters = wanted.words.reduce((sum, word) => sum + (joined.includes(word) ? word.length : 0), 0);
  const share = Math.min(1, letters / Math.max(1, joined.length));
  return held * (0.35 + 0.35 * share);
}
