/** What frameworks find in one file, and what joining the fragments of all files adds to the graph. */
import type { SourceFile } from "./facts.ts";
import type { Edge, SymbolNode } from "./graph.ts";

/** A small row of JSON data. Each kind adds fields of its own, and may name nodes by their integers. */
export interface Fragment {
  readonly kind: string;
  readonly line: number;
}

export interface FileFragments {
  readonly file: SourceFile;
  readonly fragments: readonly Fragment[];
}

/** The derived rows that one file owns. Its nodes have slots from `FIRST_DERIVED_SLOT` on. */
export interface DerivedRows {
  readonly nodes: SymbolNode[];
  readonly edges: Edge[];
}
