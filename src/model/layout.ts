/** What pruning needs of a syntax tree beyond the index. It is parsed when asked for, and never stored. */

export interface LineSpan {
  readonly startLine: number;
  readonly endLine: number;
}

export interface CommentSpan {
  readonly start: number;
  readonly end: number;
  /** For a docstring: the line of what it documents, and whether that has no other body. */
  readonly docstring?: { readonly ownerLine: number; readonly isAlone: boolean };
}

/** Each list is in order. */
export interface Layout {
  readonly comments: readonly CommentSpan[];
  /** Those at the top level. */
  readonly statements: readonly LineSpan[];
  /** Statements that the grammar knows as imports, at any depth. A call such as `require` is not among them. */
  readonly imports: readonly LineSpan[];
}
