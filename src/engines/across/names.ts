/** Symbol names as catalog entries, and the search in those that are published. */
import type { CatalogEntry } from "../../model/catalog.ts";
import { splitWords } from "../../model/words.ts";
import { compareNodes, compareText, type GraphNode, type GraphReader, type SourceFile } from "../../store/reader.ts";
import { namedEntries } from "../../store/team/catalog.ts";
import type { Workspace, Workspaces } from "../../workspace/types.ts";
import { nameScorer, type SearchFilters, type SearchHit, termsOf } from "../symbol-search.ts";
import { entriesOf } from "./catalog.ts";
import { orGap, publishedOthers } from "./other-projects.ts";

/** Longer keys say no more, and an index limits their size. */
const MAX_WORD = 100;
/** As in a project's own search, shorter words match only whole. */
const MIN_PREFIX_LENGTH = 3;

type Row = [
  descriptor: string,
  label: GraphNode["label"],
  name: string,
  qualifiedName: string,
  language: string,
  line: number,
  startLine: number,
  endLine: number,
  signature: string,
  complexity: number,
  exported: boolean,
];

function rowOf(node: GraphNode): Row {
  const { id, file, label, name, qualifiedName, language, line, startLine, endLine, signature } = node;
  return [
    id.slice(file.length),
    label,
    name,
    qualifiedName,
    language,
    line,
    startLine,
    endLine,
    signature,
    node.complexity,
    node.exported,
  ];
}

function nodeOf(file: string, row: Row): GraphNode {
  const [descriptor, label, name, qualifiedName, language, line, startLine, endLine, signature, complexity, exported] =
    row;
  const place = { id: file + descriptor, file, line, startLine, endLine };
  return {
    ...place,
    key: 0,
    label,
    name,
    qualifiedName,
    language,
    signature,
    complexity,
    exported,
    isConstructor: false,
  };
}

function wordsOf(text: string): string[] {
  return splitWords(text).map((word) => word.toLowerCase());
}

function keyOf(kind: "name" | "word", word: string): string {
  return `${kind} ${word.slice(0, MAX_WORD)}`;
}

/** Each symbol under its whole name, and under its further words: the first one starts the name. */
export function nameEntries(graph: GraphReader, file: SourceFile): CatalogEntry[] {
  return entriesOf(graph.nodesIn(file).map(rowOf), ([, , name]) => {
    const words = wordsOf(name);
    return [keyOf("name", words.join("") || name), ...new Set(words.slice(1).map((word) => keyOf("word", word)))];
  });
}

/** Symbols of the other published projects whose qualified name holds every word of the query, best first. */
export async function searchPublished(
  workspaces: Workspaces,
  own: Workspace | undefined,
  query: string,
  filters: SearchFilters,
) {
  const { bolt, published, gaps, covers } = await publishedOthers(workspaces, own);
  const terms = termsOf(query).map((term) => term.map((word) => word.toLowerCase()));
  const words = terms.flat();
  const keysOf = (word: string): string[] => [keyOf("name", word), keyOf("word", word)];
  const long = words.filter(({ length }) => length >= MIN_PREFIX_LENGTH);
  // A qualified query ends with the name.
  const names = [words.join(""), terms.at(-1)?.join("")].map((name) => keyOf("name", name || query));
  const wanted = {
    whole: [...new Set([...names, ...(long.length === 0 ? words.flatMap(keysOf) : [])])],
    starts: [...new Set(long)].flatMap(keysOf),
    holding: words,
  };
  const found =
    bolt && published.length > 0
      ? await orGap(gaps, "the published projects", () => namedEntries(bolt, published, wanted))
      : undefined;
  if (found?.isCut) gaps.push("More published symbols match than were read. Narrow the query.");

  const { label, language, exported, inFile } = filters;
  const holds = ({ name, qualifiedName, label }: GraphNode): boolean => {
    const own = [...wordsOf(label === "CodeFile" ? name : qualifiedName), wordsOf(name).join("")];
    const has = (word: string): boolean =>
      own.some((it) => (word.length < MIN_PREFIX_LENGTH ? it === word : it.startsWith(word)));
    return terms.every((term) => term.every(has) || has(term.join("")));
  };
  const scoreOf = nameScorer(query);
  const hits = new Map<string, SearchHit & { project: string }>();
  for (const { project, file, value } of found?.entries ?? []) {
    if (inFile?.(file) === false) continue;
    for (const node of (JSON.parse(value) as Row[]).map((row) => nodeOf(file, row))) {
      const fits = (label ?? node.label) === node.label && (language ?? node.language) === node.language;
      if (fits && (exported ?? node.exported) === node.exported && holds(node)) {
        hits.set(`${project}\0${node.id}`, { node, project, score: scoreOf(node) });
      }
    }
  }
  const ranking = [...hits.values()].sort(
    (a, b) => b.score - a.score || compareText(a.project, b.project) || compareNodes(a.node, b.node),
  );
  return { hits: ranking, searched: found ? published.length : 0, gaps, covers };
}
