/** An edge of the index under each name that it has in Cypher. */
import { CONFIDENCE, type Edge, type EdgeType } from "../../model/graph.ts";
import type { Properties, PropertyEdge } from "./elements.ts";

const NAMES: Partial<Record<EdgeType, readonly string[]>> = {
  CALLS: ["CALLS", "CALLS_TO"],
  ASYNC_CALLS: ["ASYNC_CALLS", "CALLS", "CALLS_TO"],
  IMPORTS: ["DEPENDS_ON"],
  INHERITS: ["INHERITS", "EXTENDS"],
  CONTAINS_PACKAGE: ["CONTAINS_PACKAGE", "CONTAINS"],
  CONTAINS_FILE: ["CONTAINS_FILE", "CONTAINS"],
};

export function siteOf({ line, strategy }: Edge): Properties {
  return { line: line || undefined, strategy, confidence: CONFIDENCE[strategy] };
}

export function edgeRows(edge: Edge): PropertyEdge[] {
  const { type, source, target } = edge;
  const properties = siteOf(edge);
  return (NAMES[type] ?? [type]).map((name) => ({ type: name, source, target, properties }));
}

/** For what the layout of a file says by itself, such as containment. */
export function plainEdge(source: PropertyEdge["source"], type: string, target: PropertyEdge["target"]): PropertyEdge {
  return { type, source, target, properties: CERTAIN };
}

const CERTAIN: Properties = { strategy: "syntax", confidence: CONFIDENCE.syntax };
