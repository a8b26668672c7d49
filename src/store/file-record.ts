/** All that the index stores about one file. Parser processes prepare it, so that the writer only inserts. */

import type { FileFacts } from "../model/facts.ts";
import type { EncodedFacts } from "../model/facts-encoder.ts";
import { FILE_SLOT, LABELS, type SymbolNode } from "../model/graph.ts";
import { fileNameOf } from "../model/paths.ts";
import { splitWords } from "../model/words.ts";
import type { KeptFile } from "./kept-file.ts";

export interface FileProblem {
  readonly kind: "error" | "skip" | "warning";
  readonly message: string;
  readonly line?: number;
}

export interface FileRecord {
  readonly hash: string;
  readonly problems: readonly FileProblem[];
  readonly manifests: readonly { readonly kind: string; readonly json: string }[];
  readonly source?: SourceRecord | undefined;
  /** Set for a file of the graph or a manifest, but not for a prelude. */
  readonly kept?: KeptFile | undefined;
}

export interface SourceRecord {
  readonly language: string;
  readonly lines: number;
  readonly facts: EncodedFacts;
  /** By slot. */
  readonly nodes: readonly NodeRow[];
}

/** The columns of `nodes` in their order, with a slot for the id, after two columns of `node_text`. */
export type NodeRow = [
  nameText: string,
  contextText: string,
  slot: number,
  label: number,
  name: string,
  descriptor: string,
  qualifiedName: string,
  line: number,
  startLine: number,
  endLine: number,
  signature: string,
  doc: string,
  returnType: string,
  decorators: string,
  complexity: number,
  exported: number,
  isConstructor: number,
];

export function recordOfProblem(kind: FileProblem["kind"], message: string, hash = ""): FileRecord {
  return { hash, problems: [{ kind, message }], manifests: [] };
}

export function nodeRowsOf(facts: FileFacts, lines: number): NodeRow[] {
  const { path } = facts.root.file;
  const fileNode: SymbolNode = {
    slot: FILE_SLOT,
    label: "CodeFile",
    name: fileNameOf(path),
    descriptor: "",
    qualifiedName: path,
    line: 1,
    startLine: 1,
    endLine: Math.max(1, lines),
    signature: "",
    doc: facts.doc,
    returnType: "",
    decorators: [],
    complexity: 0,
    exported: false,
    isConstructor: false,
  };
  return [fileNode, ...facts.nodes].map(rowOf);
}

export function searchWordsOf(node: Pick<SymbolNode, "name" | "qualifiedName">): [name: string, context: string] {
  const words = splitWords(node.name).join(" ");
  return [words === node.name ? words : `${node.name} ${words}`, splitWords(node.qualifiedName).join(" ")];
}

export function rowOf(node: SymbolNode): NodeRow {
  const [nameText, contextText] = searchWordsOf(node);
  return [
    nameText,
    contextText,
    node.slot,
    LABELS.indexOf(node.label),
    node.name,
    node.descriptor,
    node.qualifiedName,
    node.line,
    node.startLine,
    node.endLine,
    node.signature,
    node.doc,
    node.returnType,
    node.decorators.join("\n"),
    node.complexity,
    Number(node.exported),
    Number(node.isConstructor),
  ];
}
