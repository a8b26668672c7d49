/** The graph as Cypher sees it, in parts that are loaded when a query needs them. No back end's name appears here. */
import type { GraphReader } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import type { MemoryRecords } from "./memory-feed.ts";

/** A node's integer in the index, or the id of a node that only Cypher has. */
export type ElementKey = number | string;
/** Undefined is left out, which Cypher reads as null. */
export type Value = string | number | boolean | readonly string[] | undefined;
export type Properties = Readonly<Record<string, Value>>;

export interface PropertyNode {
  readonly key: ElementKey;
  readonly labels: readonly string[];
  /** A function stands for a costly value. It may read the index, so only a part that every query needs may give one. */
  readonly properties: Readonly<Record<string, Value | (() => Value)>>;
}

export interface PropertyEdge {
  readonly type: string;
  readonly source: ElementKey;
  readonly target: ElementKey;
  readonly properties: Properties;
}

/** An edge ends at nodes of the code, of its own slice, or of an earlier slice of its part. */
export interface Rows {
  readonly nodes?: readonly PropertyNode[];
  readonly edges?: readonly PropertyEdge[];
}

/** What is replaced whole, such as all that one file adds to a part. */
export interface Slice {
  /** Unique within its part. */
  readonly name: string | number;
  /** Differs whenever the rows may. */
  readonly revision: string;
  /** It may leave out the edges whose type is not among these. */
  rows(types: readonly string[]): Rows;
}

/** One index file, and its project's text. `graph` stays on one snapshot for the whole of a query. */
export interface Source extends Pick<Workspace, "project" | "checkout" | "readSource" | "readHashedSource"> {
  readonly graph: GraphReader;
  /** As it is now. The same object comes back until it changes. */
  memory<Part extends keyof MemoryRecords>(part: Part): Promise<MemoryRecords[Part]>;
}

export interface Part {
  /** A query needs the part if it can reach one of these labels or types. With labels, each edge has an end that has one. */
  readonly labels: readonly string[] | "always";
  readonly types: readonly string[];
  /** It is left out of a team's graph, since it is one machine's, or changes without an edit or with any. */
  readonly isLocal?: true;
  /** All that it has now. */
  slices(source: Source): readonly Slice[] | Promise<readonly Slice[]>;
}
