/** The file being read: where its definitions are published, how its names are found, and what becomes a node. */
import { definition, type Expr, Meaning } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { extensionOf, isPrelude } from "../../model/paths.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import { lineFinder } from "../syntax/lines.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { covers, type Span } from "./preprocess/conditionals.ts";
import type { Leaf } from "./preprocess/mask.ts";
import type { Preprocessed } from "./preprocess/preprocess.ts";
import { STANDARD_FUNCTIONS } from "./standard-functions.ts";

/** A macro that hides functions of its name, from its `#define` to its `#undef`. */
export interface MacroRange {
  readonly def: Def;
  readonly start: number;
  end: number;
}

export interface NodeSite {
  readonly nameOffset: number;
  readonly whole: Span;
  readonly signatureEnd: number;
  readonly exported: boolean;
  readonly returnType?: string | undefined;
}

export class CFile {
  readonly facts: FactsBuilder;
  readonly text: string;
  readonly source: Preprocessed;
  readonly isCpp: boolean;
  readonly isHeader: boolean;
  readonly isPrelude: boolean;
  readonly lineAt: (offset: number) => number;
  readonly macros = new Map<string, MacroRange[]>();
  /** The namespaces and extensions of each container, by their names as written. */
  readonly scopes = new Map<Def, Map<string, Def>>();
  /** The names that the file shows to be namespaces. */
  readonly namespaceNames = new Set<string>();
  /** Names that a `static` prototype has given internal linkage. */
  readonly staticNames = new Set<string>();
  /** The types that were written as raw pointers, which nothing in an expression shows. */
  readonly pointers = new WeakSet<Expr>();
  /** Function bodies that the parser was not given, by their offset. */
  readonly unreadBodies = new Map<number, Leaf>();
  /** Those whose head is a macro, which no container lists. */
  readonly macroFunctions: Def[] = [];
  inAnonymousNamespace = false;
  /** Of the class body being read. */
  isPublic = true;
  /** What `this` is. */
  self: Expr | undefined;
  /** Collects the results of a function whose type is deduced. */
  results: Expr[] | undefined;
  /** Whether mentions are dropped, as in a prototype, which only repeats its definition. */
  isQuiet = false;
  private mentioned = new Set<string>();
  private readonly primitives = new Map<string, Expr>();

  constructor(facts: FactsBuilder, text: string, source: Preprocessed) {
    const { path } = facts.root.file;
    this.facts = facts;
    this.text = text;
    this.source = source;
    this.isCpp = source.mask.isCpp;
    this.isHeader = extensionOf(path).startsWith("h");
    this.isPrelude = isPrelude(path);
    this.lineAt = lineFinder(text);
  }

  lineOf(node: SyntaxNode): number {
    return this.lineAt(node.start);
  }

  /** The nearest namespace, or the file. */
  get namespace(): Def {
    let def = this.facts.container;
    while (def.kind !== "module") def = def.container as Def;
    return def;
  }

  /** What a name in an expression may be. In C that is never a struct, whose tag may be a function's name too. */
  get valueMeaning(): Meaning {
    return this.isCpp ? Meaning.Any : Meaning.Function;
  }

  get inFunction(): boolean {
    return this.facts.container.kind === "function";
  }

  isSecondary(offset: number): boolean {
    return covers(this.source.secondary, offset);
  }

  /** Other files see all that stands in a header, and of the rest what has external linkage. */
  define(kind: DefKind, name: string, offset: number, isExternal: boolean, container = this.facts.container): Def {
    // Among namesakes that are no functions, only a declaration gives way within one file.
    const loses = kind === "function" ? Flag.Secondary : Flag.Secondary | Flag.Declaration;
    const def = this.facts.define(kind, name, this.isSecondary(offset) ? loses : 0, container);
    const isShared = this.isHeader || (isExternal && !this.inAnonymousNamespace);
    // Having no twin in the project, another platform's `snprintf` would take the calls of the system's own.
    const isForOthers = def.has(Flag.Secondary) || container.has(Flag.Secondary);
    const isSubstitute = isForOthers && container === this.facts.root && STANDARD_FUNCTIONS.has(name);
    if (isShared && !isSubstitute) def.space = container.opens;
    return def;
  }

  /** A class, enum or alias, at any level. A header may declare a class that only a source file defines. */
  defineType(kind: DefKind, name: string, offset: number): Def {
    if (!this.inFunction) return this.define(kind, name, offset, kind === "class");
    const def = this.facts.define(kind, name, Flag.Unlisted);
    this.facts.locals.bind(typeKey(name), definition(def));
    return def;
  }

  name(name: string, meaning: Meaning): Expr {
    const { locals } = this.facts;
    const value = meaning === Meaning.Type ? undefined : locals.lookUp(name);
    const mayBeType = this.isCpp || meaning === Meaning.Type;
    return value ?? (mayBeType ? locals.lookUp(typeKey(name)) : undefined) ?? this.facts.outerName(name, meaning);
  }

  primitive(name: string): Expr {
    let value = this.primitives.get(name);
    if (!value) {
      value = this.facts.builtinValue(name);
      this.primitives.set(name, value);
    }
    return value;
  }

  macroAt(name: string, offset: number): Def | undefined {
    return this.macros.get(name)?.findLast(({ start, end }) => start <= offset && offset < end)?.def;
  }

  /** Only a node's first mention of a thing becomes an edge, so plain names are not repeated. */
  mention(kind: "use" | "type", target: Expr, offset: number): void {
    if (this.isQuiet || target.def?.kind === "typeParameter") return;
    if (target.op === "name") {
      const key = kind === "type" ? typeKey(target.name) : target.name;
      if (this.mentioned.has(key)) return;
      this.mentioned.add(key);
    }
    this.facts.refer(kind, target, this.lineAt(offset));
  }

  within(def: Def, body: () => void): void {
    const outer = this.mentioned;
    if (this.facts.detailsOf(def)) this.mentioned = new Set();
    this.facts.within(def, body);
    this.mentioned = outer;
  }

  /** Where a declaration starts in the source, with the annotations that the parser did not see. */
  startOf(offset: number): number {
    const { annotationBefore } = this.source.mask;
    let start = offset;
    while (annotationBefore.has(start)) start = annotationBefore.get(start) as number;
    return start;
  }

  docAbove(offset: number): string {
    return docBefore(this.text, this.source.comments, this.startOf(offset));
  }

  markNode(def: Def, { nameOffset, whole, signatureEnd, exported, returnType }: NodeSite): void {
    const start = this.startOf(whole.start);
    this.facts.markNode(def, {
      line: this.lineAt(nameOffset),
      startLine: this.lineAt(start),
      endLine: this.lineAt(Math.max(start, whole.end - 1)),
      signature: this.text.slice(start, signatureEnd),
      exported,
      doc: this.docAbove(whole.start),
      returnType,
    });
  }

  /** Whether code in other files may use a definition made here. */
  isExported(def: Def): boolean {
    if (def.has(Flag.Unlisted) || this.inAnonymousNamespace) return false;
    if (def.container?.kind === "module") return def.space !== undefined;
    return def.container?.kind === "extension" || (this.isHeader && this.isPublic);
  }
}

/** Local types are kept apart from local values, as in `struct node *node`. */
export function typeKey(name: string): string {
  return `#${name}`;
}
