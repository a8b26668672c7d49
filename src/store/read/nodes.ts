/** How a node is read from its row. */
import { LABELS, type Label, SLOTS_PER_FILE } from "../../model/graph.ts";
import { entryAt } from "./statements.ts";

export interface GraphNode {
  /** The integer inside this index. It depends on timing, so no answer may show it or be ordered by it. */
  readonly key: number;
  /** The public id: `src/a.ts::Cart#total()`, a file's path, or a package's folder. */
  readonly id: string;
  readonly label: Label;
  readonly name: string;
  readonly qualifiedName: string;
  /** For a package, its folder. */
  readonly file: string;
  /** Empty for a package. */
  readonly language: string;
  /** The line of the name. */
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly signature: string;
  readonly complexity: number;
  readonly exported: boolean;
  readonly isConstructor: boolean;
}

export interface NodeDetails extends GraphNode {
  readonly doc: string;
  readonly returnType: string;
  readonly decorators: readonly string[];
}

/** Joins `f`, the file of the node `n`. */
export const JOIN_FILE = `LEFT JOIN files f ON n.id > 0 AND f.id = n.id / ${SLOTS_PER_FILE}`;

/** A `NodeRow`. */
export const NODE_JSON = `json_array(n.id, n.label, n.name, n.descriptor, n.qualified_name, f.path, f.language,
  n.line, n.start_line, n.end_line, n.signature, n.complexity, n.exported, n.is_constructor)`;

export type NodeRow = [
  key: number,
  label: number,
  name: string,
  descriptor: string,
  qualifiedName: string,
  path: string | null,
  language: string | null,
  line: number,
  startLine: number,
  endLine: number,
  signature: string,
  complexity: number,
  exported: number,
  isConstructor: number,
];

export function nodeOf(row: NodeRow): GraphNode {
  const [key, label, name, descriptor, qualifiedName, path, language, line, startLine, endLine, signature] = row;
  return {
    key,
    id: path === null ? descriptor : descriptor ? `${path}::${descriptor}` : path,
    label: entryAt(LABELS, label),
    name,
    qualifiedName,
    file: path ?? descriptor,
    language: language ?? "",
    line,
    startLine,
    endLine,
    signature,
    complexity: row[11],
    exported: row[12] === 1,
    isConstructor: row[13] === 1,
  };
}

export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** By file, then position: an order that depends only on the tree. */
export function compareNodes(a: GraphNode, b: GraphNode): number {
  return compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id);
}
