/** Finds sections by words, or by a symbol that they name. */
import { compareText, type GraphNode, type GraphReader, type SourceFile } from "../../store/reader.ts";
import { nameParts } from "../locate.ts";
import { parseQuery } from "../search/query.ts";
import type { CodeSearch, Searcher } from "../search/search.ts";
import type { SourceLines } from "../source.ts";
import { documentKindOf, documentsOf, type Section, sectionsOf } from "./documents.ts";
import type { DocLinks, Mention } from "./links.ts";

const EXCERPT_LENGTH = 240;
/** A word is found in an excerpt by its start, so that `retries` finds `retry`. */
const STEM_LENGTH = 4;
const HAS_WORDS = /[\p{L}\p{N}]/u;
const LINK_SCORES = { symbol: 1, member: 0.6, ambiguous: 0.3, name: 0.3 } as const;

export interface FoundSection {
  readonly section: Section;
  readonly score: number;
  /** The line on which an excerpt starts, and the words that it should show. */
  readonly line?: number | undefined;
  readonly words: readonly string[];
  /** What the section names: the symbol, a member of it, a name that others share, or one that the project lacks. */
  readonly link?: keyof typeof LINK_SCORES | undefined;
}

export function sectionsAbout(
  graph: GraphReader,
  search: Searcher,
  query: string,
  { limit, documents = documentsOf(graph) }: { limit: number; documents?: readonly SourceFile[] },
): Omit<CodeSearch, "hits"> & { found: FoundSection[] } {
  const { hits, ...rest } = search(graph, { limit: 2 * limit, paths: documents.map(({ path }) => path) });
  const { words } = parseQuery(query);
  const sections = new Map<string, Section>();
  for (const path of new Set(hits.map(({ node }) => node.file))) {
    for (const section of sectionsOf(graph, graph.inventory.file(path) as SourceFile))
      sections.set(section.node.id, section);
  }
  const found = hits.flatMap(({ node, score }) => {
    const section = sections.get(node.id);
    // Most files start with a heading, and have no text of their own.
    return section && section.startLine <= section.endLine ? { section, score, words } : [];
  });
  return { ...rest, total: rest.total - (hits.length - found.length), found };
}

/** `wanted` is the nodes that one name may mean, or a name that no node has. */
export function sectionsNaming(
  graph: GraphReader,
  links: DocLinks,
  wanted: readonly GraphNode[] | string,
): FoundSection[] {
  const name = typeof wanted === "string" ? wanted : wanted[0]?.name;
  if (name === undefined) return [];
  const dotted = (text: string): string => `.${nameParts(text).join(".")}`;
  const linkOf = (mention: Mention): FoundSection["link"] => {
    if (typeof wanted === "string") return dotted(mention.reference).endsWith(dotted(wanted)) ? "name" : undefined;
    const targets = links.targetsOf(mention);
    if (targets.some(({ id }) => wanted.some((node) => node.id === id)))
      return targets.length === 1 ? "symbol" : "ambiguous";
    const isMember = wanted.some(({ id }) => id.includes("::") && targets[0]?.id.startsWith(id));
    return isMember && targets.length === 1 ? "member" : undefined;
  };
  const word = typeof wanted === "string" ? (nameParts(name).at(-1) ?? name) : name;
  const found = documentsOf(graph).flatMap((file) => {
    const naming = links.mentionsIn(file).filter((mention) => mention.reference.includes(word) && linkOf(mention));
    return links.bySection(file, naming).map(({ section, mentions }): FoundSection => {
      const strength = (mention: Mention): number => LINK_SCORES[linkOf(mention) ?? "name"];
      const best = mentions.reduce((a, b) => (strength(b) > strength(a) ? b : a));
      const isInHeading = best.line === section.node.line && section.node.label !== "CodeFile";
      // The kind of link decides first. Then a heading does, and repeats; a changelog only tells of the past.
      const weight = 0.7 + (isInHeading ? 0.15 : 0) + 0.15 * (1 - 1 / mentions.length);
      const score = strength(best) * (documentKindOf(file.path) === "changelog" ? 0.65 : weight);
      const shown = isInHeading ? { words: [] } : { line: best.line, words: [word] };
      return { section, score, ...shown, link: linkOf(best) };
    });
  });
  return found.sort((a, b) => b.score - a.score || compareText(a.section.node.file, b.section.node.file));
}

/** A stretch of the section, from the line that has most of the words. */
export function excerptOf({ section, line, words }: FoundSection, source: SourceLines): string {
  const { node, startLine, endLine } = section;
  const first = line ?? (node.label === "CodeFile" ? startLine : startLine + 1);
  const proseUpTo = (last: number): string[] =>
    source
      .of(node.file)
      .slice(first - 1, last)
      .filter((text) => HAS_WORDS.test(text));
  const own = proseUpTo(endLine);
  // A heading with no text of its own speaks through its subsections.
  const lines = own.length > 0 ? own : proseUpTo(node.endLine);
  const stems = words.map((word) =>
    (line ? word : word.slice(0, Math.max(STEM_LENGTH, word.length - 3))).toLowerCase(),
  );
  const held = lines.map((text) => stems.filter((stem) => text.toLowerCase().includes(stem)).length);
  const best = line ? 0 : held.reduce((most, count, at) => (count > (held[most] ?? 0) ? at : most), 0);
  const text = lines.slice(best).join(" ").replace(/\s+/g, " ").trim();
  const places = stems.map((stem) => text.toLowerCase().indexOf(stem)).filter((place) => place >= 0);
  const start =
    places.length > 0 && text.length > EXCERPT_LENGTH ? Math.max(0, Math.min(...places) - EXCERPT_LENGTH / 2) : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
}
