/** What differs between two elements: their properties, lines and callees. */
import { compareText, type GraphNode, type GraphReader } from "../../store/reader.ts";
import { CALL_EDGES } from "../links.ts";
import type { SourceLines } from "../source.ts";
import { withContents } from "../structure.ts";
import { fingerprintOf, likeness, linesOf } from "./token-likeness.ts";

export interface Line {
  readonly line: number;
  readonly text: string;
}

export interface Difference {
  readonly changedKeys: string[];
  readonly leftOnlyKeys: string[];
  readonly rightOnlyKeys: string[];
  readonly tokenSimilarity: number;
  readonly removed: Line[];
  readonly added: Line[];
  /** Ids. */
  readonly calls: { readonly shared: string[]; readonly leftOnly: string[]; readonly rightOnly: string[] };
}

interface Side {
  /** Those that have a value. */
  readonly properties: ReadonlyMap<string, unknown>;
  readonly body: Line[];
  readonly callees: string[];
}

function sideOf(node: GraphNode, graph: GraphReader, source: SourceLines): Side {
  const { name, label, file, language, signature, complexity, exported, doc, returnType, decorators } = graph.details(
    node.key,
  );
  const lines = linesOf(node, source).map((text, i) => ({ line: Math.max(1, node.startLine) + i, text: text.trim() }));
  // The last line of a header may hold the whole body.
  const headerEnd = node.label === "CodeFile" ? 0 : source.headerEnd(node);
  const afterHeader = (text: string): string => {
    const start = text.indexOf(signature);
    return start < 0 ? text : text.slice(start + signature.length).trim();
  };
  const body = lines
    .filter(({ line }) => line > headerEnd || line === node.endLine)
    .map(({ line, text }) => ({ line, text: line === headerEnd ? afterHeader(text) : text }))
    .filter(({ text }) => text !== "");
  const inside = withContents(graph, node).map(({ key }) => key);
  const targets = graph.nodes(graph.edgesFrom(inside, CALL_EDGES).map(({ target }) => target));
  const callees = [...targets.values()].map(({ id }) => id).sort(compareText);
  const properties = Object.entries({
    name,
    type: label,
    path: file,
    language,
    signature,
    returnType,
    decorators: decorators.join("\n"),
    doc,
    isExported: exported,
    complexity,
    LOC: lines.length,
    body: body.map(({ text }) => text).join("\n"),
    calls: callees.join("\n"),
  });
  return { properties: new Map(properties.filter(([, value]) => value !== "")), body, callees };
}

/** The lines that the other side lacks, or has fewer times. */
function linesBeyond(lines: readonly Line[], others: readonly Line[]): Line[] {
  const spare = new Map<string, number>();
  for (const { text } of others) spare.set(text, (spare.get(text) ?? 0) + 1);
  return lines.filter(({ text }) => {
    const left = spare.get(text) ?? 0;
    spare.set(text, left - 1);
    return left <= 0;
  });
}

function without(items: Iterable<string>, others: Iterable<string>): string[] {
  const known = new Set(others);
  return [...items].filter((item) => !known.has(item));
}

export function differenceOf(left: GraphNode, right: GraphNode, graph: GraphReader, source: SourceLines): Difference {
  const [a, b] = [sideOf(left, graph, source), sideOf(right, graph, source)];
  const leftOnly = without(a.callees, b.callees);
  return {
    changedKeys: [...a.properties].flatMap(([key, value]) => ((b.properties.get(key) ?? value) === value ? [] : key)),
    leftOnlyKeys: without(a.properties.keys(), b.properties.keys()),
    rightOnlyKeys: without(b.properties.keys(), a.properties.keys()),
    tokenSimilarity: likeness(fingerprintOf(left, source), fingerprintOf(right, source)),
    removed: linesBeyond(a.body, b.body),
    added: linesBeyond(b.body, a.body),
    calls: { shared: without(a.callees, leftOnly), leftOnly, rightOnly: without(b.callees, a.callees) },
  };
}
