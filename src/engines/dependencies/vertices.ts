/**
 * The vocabulary of the dependence graph. A file has one vertex for each way in which a change can touch it, and an
 * arrow runs from cause to effect. A group stands between many files and many others, as a Go package does.
 */

export const Aspect = {
  /** The file's own code may behave differently. */
  Code: 0,
  /** So may something that it exports, if only by handing it on. */
  Exports: 1,
  /** Merely loading it may go differently. */
  Loading: 2,
  /** It may no longer pass a type check. */
  Types: 3,
} as const;
export type Aspect = (typeof Aspect)[keyof typeof Aspect];

const GROUP = 4;
const KINDS = 5;

export function vertexOf(fileKey: number, aspect: Aspect): number {
  return fileKey * KINDS + aspect;
}

/** Undefined for a group. */
export function fileOfVertex(vertex: number): number | undefined {
  return vertex % KINDS === GROUP ? undefined : Math.floor(vertex / KINDS);
}

/** Gives each name one vertex. */
export class Groups {
  private readonly vertices = new Map<string, number>();

  named(name: string): number {
    const vertex = this.vertices.get(name) ?? this.vertices.size * KINDS + GROUP;
    this.vertices.set(name, vertex);
    return vertex;
  }
}

/** What an arrow says of its effect, in words that its cause's path completes. */
export const REASONS = [
  "is",
  "imports",
  "imports a name from",
  "re-exports",
  "loads",
  "uses",
  "names in a string",
  "is type-checked with",
  "may dispatch to",
  "may call by name into",
  "shares a package with",
  "shares a crate with",
  "imports the package of",
  "lies in the package of",
  "is set up by",
  "takes fixtures from",
  "may be mocked by",
  "requests a route of",
  "routes to",
  "calls over a bridge into",
  "starts the application with",
  "is named after",
  "may load or run",
] as const;
export type Reason = (typeof REASONS)[number];

const REASON_CODES = new Map(REASONS.map((reason, code) => [reason, code]));

export function isSameList<Item>(a: readonly Item[], b: readonly Item[]): boolean {
  return a.length === b.length && a.every((item, i) => item === b[i]);
}

/** Flat triples of cause, effect and reason. */
export class Arrows {
  readonly triples: number[] = [];

  add(cause: number, effect: number, reason: Reason = "is"): void {
    this.triples.push(cause, effect, REASON_CODES.get(reason) as number);
  }

  /** `old` if it says the same, so that what was built from it can be kept. */
  orSame(old: Arrows | undefined): Arrows {
    return old && isSameList(old.triples, this.triples) ? old : this;
  }
}
