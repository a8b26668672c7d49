/** The graph as Cypher sees it, in parts that are replaced whole. No back end's name appears here. */

/** A node's integer in the index, or the id of a node that only Cypher has. */
export type ElementKey = number | string;
/** Undefined is left out, which Cypher reads as null. */
export type Properties = Readonly<Record<string, string | number | boolean | readonly string[] | undefined>>;

export interface PropertyNode {
  readonly key: ElementKey;
  readonly labels: readonly string[];
  readonly properties: Properties;
}

export interface PropertyEdge {
  readonly type: string;
  readonly source: ElementKey;
  readonly target: ElementKey;
  readonly properties?: Properties | undefined;
}

/** A part's edges may start and end in other parts. */
export interface Part {
  readonly nodes: PropertyNode[];
  readonly edges: PropertyEdge[];
}

export interface Difference {
  /** Whether the copy must first forget all that it holds. */
  readonly isWhole: boolean;
  /** By name. A part that is gone is empty. */
  readonly parts: ReadonlyMap<string, Part>;
}
