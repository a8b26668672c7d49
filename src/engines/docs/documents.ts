/** Markdown files as documents: their kinds, and the text of their sections. */
import { fileNameOf } from "../../model/paths.ts";
import type { GraphNode, GraphReader, SourceFile } from "../../store/reader.ts";
import { isResource } from "../structure.ts";

export type DocumentKind = "readme" | "adr" | "changelog" | "guide" | "architecture" | "other";

/** The first that fits the path. */
const KINDS: readonly (readonly [DocumentKind, RegExp])[] = [
  ["readme", /(?:^|\/)readme[^/]*$/i],
  ["changelog", /(?:^|\/)(?:change[-_]?logs?|changes|history|news|release[-_]?notes|releases)(?:[-_.][^/]*$|\/)/i],
  ["adr", /(?:^|\/)(?:(?:adrs?|decisions|decision[-_]records)\/|adr[-_]?\d)/i],
  ["architecture", /(?:^|[/_-])(?:architecture|design|internals)[/._-]/i],
  [
    "guide",
    /(?:^|\/)(?:docs?|documentation)\/|(?:^|[/_-])(?:guides?|tutorials?|how-?to|contributing|getting[-_]started)[/._-]/i,
  ],
];

export function documentKindOf(path: string): DocumentKind {
  return KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? "other";
}

export function documentsOf(graph: GraphReader): readonly SourceFile[] {
  return graph.remember("documents", () => graph.inventory.files().filter(({ language }) => language === "markdown"));
}

export interface Section {
  /** For the text before the first heading, the file's own node. */
  readonly node: GraphNode;
  readonly heading: string;
  readonly startLine: number;
  /** Before its first subsection. */
  readonly endLine: number;
}

/** In order. They cover the file, and do not overlap. */
export function sectionsOf(graph: GraphReader, file: SourceFile): Section[] {
  const nodes = graph.nodesIn(file);
  const headed = nodes.filter(isResource);
  return [...nodes.filter(({ label }) => label === "CodeFile"), ...headed].map((node, position) => ({
    node,
    heading: isResource(node) ? node.name : fileNameOf(file.path),
    startLine: isResource(node) ? node.startLine : 1,
    endLine: (headed[position]?.startLine ?? file.lines + 1) - 1,
  }));
}
