/** The edges that the index stores, under each name that they have in Cypher, and those of a file's layout. */
import { CONFIDENCE, EDGE_TYPES, type Edge, type EdgeType, FILE_SLOT, nodeId } from "../../model/graph.ts";
import type { GraphReader, SourceFile } from "../../store/reader.ts";
import type { Properties, PropertyEdge } from "./elements.ts";
import { isSection } from "./node-rows.ts";

const NAMES: Partial<Record<EdgeType, readonly string[]>> = {
  CALLS: ["CALLS", "CALLS_TO"],
  ASYNC_CALLS: ["ASYNC_CALLS", "CALLS", "CALLS_TO"],
  IMPORTS: ["DEPENDS_ON"],
  INHERITS: ["INHERITS", "EXTENDS"],
  CONTAINS_PACKAGE: ["CONTAINS_PACKAGE", "CONTAINS"],
  CONTAINS_FILE: ["CONTAINS_FILE", "CONTAINS"],
};

const LAYOUT_TYPES = ["CONTAINS", "SECTION_OF", "NEXT_SECTION"];
const STORED_TYPES = EDGE_TYPES.filter((type) => type !== "TESTS" && type !== "DATA_FLOWS");
export const STRUCTURE_TYPES = [...new Set([...STORED_TYPES.flatMap((type) => NAMES[type] ?? type), ...LAYOUT_TYPES])];

export function siteOf({ line, strategy }: Edge): Properties {
  return { line: line || undefined, strategy, confidence: CONFIDENCE[strategy] };
}

export function edgeRows(edge: Edge): PropertyEdge[] {
  const { type, source, target } = edge;
  const properties = siteOf(edge);
  return (NAMES[type] ?? [type]).map((name) => ({ type: name, source, target, properties }));
}

/** A file contains all its symbols, however deep, and a module those that it defines. */
export function structureOf(graph: GraphReader, file: SourceFile, types: readonly string[]): PropertyEdge[] {
  const wanted = STORED_TYPES.filter((type) => (NAMES[type] ?? [type]).some((name) => types.includes(name)));
  const edges = graph.edgesOwnedBy(file, wanted).flatMap(edgeRows);
  if (!LAYOUT_TYPES.some((type) => types.includes(type))) return edges;

  const fileKey = nodeId(file.key, FILE_SLOT);
  const symbols = graph.nodesIn(file).filter(({ key }) => key !== fileKey);
  const modules = new Set(symbols.flatMap(({ key, label }) => (label === "CodeModule" ? key : [])));
  for (const { key } of symbols) edges.push(plainEdge(fileKey, "CONTAINS", key));
  for (const { source, target } of modules.size > 0 ? graph.edgesOwnedBy(file, ["DEFINES"]) : []) {
    if (modules.has(source)) edges.push(plainEdge(source, "CONTAINS", target));
  }
  const sections = symbols.filter(isSection);
  for (const [i, { key }] of sections.entries()) {
    const next = sections[i + 1];
    edges.push(plainEdge(key, "SECTION_OF", fileKey));
    if (next) edges.push(plainEdge(key, "NEXT_SECTION", next.key));
  }
  return edges;
}

/** For what the layout of a file says by itself, such as containment. */
export function plainEdge(source: PropertyEdge["source"], type: string, target: PropertyEdge["target"]): PropertyEdge {
  return { type, source, target, properties: CERTAIN };
}

const CERTAIN: Properties = { strategy: "syntax", confidence: CONFIDENCE.syntax };
