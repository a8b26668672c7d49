/** The graph's vocabulary. The index stores positions in these lists. */

export const LABELS = [
  "CodeProject",
  "CodePackage",
  "CodeFile",
  "CodeModule",
  "CodeFunction",
  "CodeMethod",
  "CodeClass",
  "CodeInterface",
  "CodeEnum",
  "CodeType",
  "CodeRoute",
  "CodeResource",
] as const;
export type Label = (typeof LABELS)[number];

/** How the signature of an environment variable's CodeResource starts. */
export const ENVIRONMENT_VARIABLE = "environment variable";

export const EDGE_TYPES = [
  "CALLS",
  "ASYNC_CALLS",
  "HTTP_CALLS",
  "IMPORTS",
  "DEFINES",
  "DEFINES_METHOD",
  "MEMBER_OF",
  "INHERITS",
  "IMPLEMENTS",
  "DECORATES",
  "USES_TYPE",
  "USAGE",
  "CONTAINS_PACKAGE",
  "CONTAINS_FILE",
  "HANDLES",
  "TESTS",
  "CONFIGURES",
  "DATA_FLOWS",
] as const;
export type EdgeType = (typeof EDGE_TYPES)[number];

/** How an edge was found, and how often call edges found that way are right (docs/accuracy.md). */
export const CONFIDENCE = {
  /** Written in the file itself, such as containment. */
  syntax: 1,
  /** A name in an enclosing scope or in the same package. */
  scope: 0.99,
  /** A name or module that the file imports. */
  import: 0.99,
  /** A name that a wildcard import brings in. */
  wildcard: 0.99,
  /** `Class.method`. */
  static: 0.99,
  /** A member of `self`, `this` or `super`. */
  self: 0.99,
  /** A member of a receiver whose type is declared or inferred. */
  receiver: 0.99,
  /** A type that has every method of an interface that it does not name. */
  structure: 0.95,
  /** A guess: the receiver is unknown, and the project has one method of that name. */
  name: 0.95,
  /** A route that a framework registers, or a request whose method and whole path fit one route best. An estimate. */
  route: 0.95,
  /** A guess: the router, the request's method or the start of its path is unknown, or several routes fit. An estimate. */
  routeGuess: 0.7,
  /** A read of an environment variable or a key of a settings file, by its whole name. An estimate. */
  key: 0.95,
  /** Calls into another language, by the exact name that each kind of bridge gives a function. Estimates. */
  ffi_jni: 0.95,
  ffi_cgo: 0.95,
  ffi_ctypes: 0.95,
  ffi_cffi: 0.95,
  ffi_pyo3: 0.95,
  ffi_napi: 0.95,
  ffi_swig: 0.95,
  ffi_bindgen: 0.95,
  ffi_extern_c: 0.95,
} as const;
export type Strategy = keyof typeof CONFIDENCE;
export const STRATEGIES = Object.keys(CONFIDENCE) as readonly Strategy[];

export type BridgeKind = Extract<Strategy, `ffi_${string}`>;

export function isBridge(strategy: Strategy): strategy is BridgeKind {
  return strategy.startsWith("ffi_");
}

/** Ends are the integers that identify nodes inside an index. */
export interface Edge {
  readonly type: EdgeType;
  readonly source: number;
  readonly target: number;
  readonly line: number;
  readonly strategy: Strategy;
}

/** A call whose target is open: it may reach any function of that name. */
export interface UnresolvedSite {
  readonly source: number;
  readonly name: string;
  readonly line: number;
}

/** A symbol as its own file describes it. */
export interface SymbolNode {
  /** Unique in the file. */
  readonly slot: number;
  readonly label: Label;
  readonly name: string;
  /** The id after `path::`, such as `Cart#total()`. */
  readonly descriptor: string;
  /** The container chain, such as `Cart.total`. */
  readonly qualifiedName: string;
  /** The line of the name. */
  readonly line: number;
  readonly startLine: number;
  readonly endLine: number;
  readonly signature: string;
  readonly doc: string;
  readonly returnType: string;
  readonly decorators: readonly string[];
  readonly complexity: number;
  readonly exported: boolean;
  readonly isConstructor: boolean;
}

export const SLOTS_PER_FILE = 2 ** 21;
/** The slot of the file's own node. */
export const FILE_SLOT = 0;
/** Slots from here on are for nodes that are derived from several files, such as routes. */
export const FIRST_DERIVED_SLOT = SLOTS_PER_FILE - 2 ** 17;

/**
 * A node's integer. Slots come from hashing descriptors, so a symbol keeps its integer through edits, and edges
 * into an edited file stay valid. Packages and the project have negative integers.
 */
export function nodeId(fileId: number, slot: number): number {
  return fileId * SLOTS_PER_FILE + slot;
}

export function fileKeyOf(node: number): number {
  return Math.floor(node / SLOTS_PER_FILE);
}
