/** Writes the facts of a scanned file: nodes by offset, and references by key. */
import { call, definition, type Expr, first, instance } from "../../model/expr.ts";
import type { Def, DefKind, ReferenceKind } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Label } from "../../model/graph.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import { lineFinder } from "../syntax/lines.ts";
import type { Span, Tokens } from "./tokens.ts";

export interface Entry extends Span {
  /** A `resource` can be referred to; a `part`, such as a key or a section, cannot. */
  readonly kind: DefKind | "resource" | "part";
  readonly name: string;
  readonly signature: string;
  /** By default, the comments above it. */
  readonly doc?: string | undefined;
  readonly returnType?: string | undefined;
  /** What references call it. A prefix, as in `table users`, keeps it apart from other kinds and from plain names. */
  readonly keys?: readonly string[];
  readonly container?: Def | undefined;
}

interface Mention {
  readonly kind: ReferenceKind;
  readonly keys: readonly string[];
  readonly line: number;
  readonly holder: Def;
}

const MAX_NODES = 5000;
const MAX_NAME_LENGTH = 120;
const RESOURCE_KINDS = { resource: "class", part: "variable" } as const;

/** States a limit that ordinary files meet. As a problem, it would crowd the real ones out of `status`. */
export function noteLimit(facts: FactsBuilder, note: string): void {
  if (!facts.doc.includes(note)) facts.doc = `${note}\n${facts.doc}`;
}

/** The deepest level, counted from 0, down to which all items fit in `limit`. It is -1 if the first does not fit. */
export function deepestLevelWithin(levels: readonly number[], limit: number): number {
  const firstLeftOut = levels.toSorted((a, b) => a - b)[limit];
  return firstLeftOut === undefined ? Number.POSITIVE_INFINITY : firstLeftOut - 1;
}

export class Outline {
  readonly facts: FactsBuilder;
  readonly text: string;
  readonly lineAt: (offset: number) => number;
  private readonly space: string | undefined;
  private readonly published = new Map<string, Expr>();
  private readonly included: Expr[] = [];
  private readonly mentions: Mention[] = [];
  private readonly mentioned = new Map<Def, Set<string>>();
  private comments: readonly Span[] = [];
  private count = 0;

  /** Files of one family that give the same `space` see each other's keys. Any file sees those that it includes. */
  constructor(facts: FactsBuilder, text: string, space?: string) {
    this.facts = facts;
    this.text = text;
    this.lineAt = lineFinder(text);
    this.space = space;
    facts.root.opens = space;
  }

  /** Takes doc comments from the file's tokens, and reports a bracket without a partner. */
  adopt(tokens: Tokens): Tokens {
    this.comments = tokens.comments;
    if (tokens.unbalancedAt !== undefined) {
      this.facts.report("a bracket has no partner; the rest was read", this.lineAt(tokens.unbalancedAt));
    }
    return tokens;
  }

  /** Past the limit of nodes it gives the container, which then holds the entry's references. */
  add(entry: Entry, nameOffset = entry.start): Def {
    const { kind, name, container = this.facts.root } = entry;
    if (++this.count > MAX_NODES) {
      if (this.count === MAX_NODES + 1) {
        this.facts.report(`only the first ${MAX_NODES} definitions were read`, this.lineAt(nameOffset));
      }
      return container;
    }
    const isResource = kind === "resource" || kind === "part";
    const label: Label | undefined = isResource ? "CodeResource" : undefined;
    const shortName = name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}…` : name;
    const def = this.facts.define(isResource ? RESOURCE_KINDS[kind] : kind, shortName, 0, container);
    this.facts.markNode(def, {
      line: this.lineAt(nameOffset),
      startLine: this.lineAt(entry.start),
      endLine: this.lineAt(Math.max(nameOffset, entry.end - 1)),
      signature: entry.signature,
      doc: entry.doc ?? docBefore(this.text, this.comments, entry.start),
      returnType: entry.returnType,
      exported: kind !== "part",
      label,
    });
    for (const key of entry.keys ?? []) this.publish(key, definition(def));
    return def;
  }

  /** The file's first value for a key stands. */
  publish(key: string, value: Expr): void {
    if (this.published.has(key)) return;
    this.published.set(key, value);
    this.facts.defineAs("alias", key, value, 0, this.facts.root).space = this.space;
  }

  /** Refers to the first of `keys` that has a definition, here or in another file. */
  mention(kind: ReferenceKind, keys: readonly string[], offset: number, holder = this.facts.root): void {
    const line = this.lineAt(offset);
    const seen = this.mentioned.get(holder) ?? new Set();
    const site = `${kind === "call" ? line : kind} ${keys[0]}`;
    if (seen.has(site)) return;
    this.mentioned.set(holder, seen.add(site));
    this.mentions.push({ kind, keys, line, holder });
  }

  /** Links the file to another. */
  link(specifier: string, offset: number): Expr {
    const module = this.facts.module(specifier);
    this.facts.refer("import", module, this.lineAt(offset));
    return module;
  }

  /** Links the file to another, whose keys it then sees. */
  include(specifier: string, offset: number): void {
    this.included.push(this.link(specifier, offset));
    this.facts.root.bases = this.included;
  }

  /** Writes the references, now that the file's own keys are known. `elsewhere` stands for a key of another file. */
  finish(elsewhere = (key: string): Expr => this.facts.outerName(key)): void {
    for (const { kind, keys, line, holder } of this.mentions) {
      const own = keys.findIndex((key) => this.published.has(key));
      const choices = (own === -1 ? keys : keys.slice(0, own + 1)).map(
        (key) => this.published.get(key) ?? elsewhere(key),
      );
      const target = choices.length === 1 ? (choices[0] as Expr) : first(...choices);
      if (kind === "implements") this.facts.addBase(holder, instance(target), line, kind);
      else this.facts.refer(kind, kind === "call" ? call(target) : target, line, holder);
    }
  }
}
