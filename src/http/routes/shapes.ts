/** The Node and Edge that several routes give. */

import { z } from "zod";
import { CONFIDENCE, EDGE_TYPES, type Edge, LABELS } from "../../model/graph.ts";
import type { GraphNode, NodeDetails } from "../../store/reader.ts";
import type { View } from "../../tools/tool.ts";
import { shownRootOf } from "../../workspace/published/names.ts";
import { numberOf } from "./ids.ts";

export const NODE = z
  .object({
    id: z.int().describe("A hash of the symbol's id, so it lasts over edits and rebuilds"),
    project_id: z.int(),
    label: z.enum(LABELS),
    name: z.string(),
    qualified_name: z.string().describe("path:name"),
    file_path: z.string(),
    line_start: z.int(),
    line_end: z.int(),
    signature: z.string(),
    return_type: z.string(),
    language: z.string(),
    is_exported: z.boolean(),
    complexity: z.int(),
    decorators: z.string().describe("JSON: a list of texts"),
    metadata: z.string().describe("JSON: the id that tools take, qualifiedName and doc"),
    content_hash: z.string().describe("Of the node's file. Empty for a folder"),
  })
  .meta({ id: "Node" });

export const EDGE = z
  .object({
    id: z.int(),
    type: z.enum(EDGE_TYPES),
    source_id: z.int(),
    target_id: z.int(),
    confidence: z.number().min(0).max(1),
    call_line: z.int(),
    arg_to_param: z.string().nullable().describe("Only data flows have one"),
    metadata: z.string().describe("JSON: the strategy that found it, and the interface method that it goes through"),
  })
  .meta({ id: "Edge" });

export function nodeShape({ graph, project }: Omit<View, "source">, node: GraphNode): z.input<typeof NODE> {
  return detailsShape(shownRootOf(project), graph.details(node.key), graph.inventory.hashes().get(node.file) ?? "");
}

/** `projectKey` is whatever tells the project from others. */
export function detailsShape(projectKey: string, node: NodeDetails, hash: string): z.input<typeof NODE> {
  const { doc, returnType, decorators } = node;
  return {
    id: numberOf(node.id),
    project_id: numberOf(projectKey),
    label: node.label,
    name: node.name,
    qualified_name: `${node.file}:${node.name}`,
    file_path: node.file,
    line_start: node.startLine,
    line_end: node.endLine,
    signature: node.signature,
    return_type: returnType,
    language: node.language,
    is_exported: node.exported,
    complexity: node.complexity,
    decorators: JSON.stringify(decorators),
    metadata: JSON.stringify({ id: node.id, qualifiedName: node.qualifiedName, doc: doc || undefined }),
    content_hash: hash,
  };
}

export function edgeShape(
  source: GraphNode,
  target: GraphNode,
  { type, line, strategy, through }: Omit<Edge, "source" | "target"> & { readonly through?: GraphNode | undefined },
): z.input<typeof EDGE> {
  return {
    id: numberOf([type, source.id, target.id, line].join("\0")),
    type,
    source_id: numberOf(source.id),
    target_id: numberOf(target.id),
    confidence: CONFIDENCE[strategy],
    call_line: line,
    arg_to_param: null,
    metadata: JSON.stringify({ strategy, through: through?.id }),
  };
}
