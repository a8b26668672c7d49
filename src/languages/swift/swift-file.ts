/** The file being read: where the reader stands in it, and how its definitions are shared and become nodes. */
import { definition, type Expr, first, Meaning, member, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { isPrelude } from "../../model/paths.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import type { Span } from "./mask.ts";
import { spaceOf, WHOLE_PROJECT } from "./modules.ts";

/** The type that the place of an expression asks for. It is worked out only if the expression needs it. */
export type Expectation = (() => Expr) | undefined;

export interface Place {
  /** The type or extension that `self` belongs to. */
  readonly owner?: Def;
  readonly isStatic?: boolean;
  /** The access level of members that state none. */
  readonly access?: string | undefined;
  /** Whether declarations here are locals. */
  readonly isLocal?: boolean;
  /** What `return` is expected to give. */
  readonly result?: Expectation;
  /** Collects what a closure returns. */
  readonly returned?: Expr[];
  /** The function type that gives `$0` its value. */
  readonly closure?: Expectation;
}

export function identifierOf(node: SyntaxNode): string {
  const { text } = node;
  return text[0] === "`" ? text.slice(1, -1) : text;
}

export function hasModifier(declaration: SyntaxNode, word: string): boolean {
  return declaration.child("modifiers")?.children.some((modifier) => modifier.hasToken(word)) === true;
}

export function attributesOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.child("modifiers")?.children.filter(({ type }) => type === "attribute") ?? [];
}

export class SwiftFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  /** Undefined for the prelude, which is visible everywhere. */
  readonly space: string | undefined;
  place: Place = {};
  /** The line of each module's import. */
  readonly imports = new Map<string, number>();
  /** The names that the file uses and that are no locals. */
  readonly outerNames = new Set<string>();
  /** The stand-ins that the file declares, by space and name. */
  readonly extendedTypes = new Set<string>();
  /** Local functions and types, which are bound before their block is read. */
  readonly hoisted = new Map<SyntaxNode, Def>();
  /** Holds what is found only through a space. It is a function, because no scope sees a function's members. */
  readonly published: Def;
  private readonly otherBranches: readonly Span[];
  private nextBranch = 0;
  private unreadClosure: Expr | undefined;

  constructor(facts: FactsBuilder, tree: SyntaxTree, otherBranches: readonly Span[]) {
    const { path } = facts.root.file;
    this.facts = facts;
    this.tree = tree;
    this.otherBranches = otherBranches;
    this.space = isPrelude(path) ? undefined : spaceOf(path);
    this.published = facts.define("function", "$published");
  }

  name(name: string, meaning: Meaning = Meaning.Any): Expr {
    const local = this.facts.locals.lookUp(name);
    if (local) return local;
    this.outerNames.add(name);
    return this.facts.outerName(name, meaning);
  }

  /** What stands before a dot may be a module, unless a type has taken its name. */
  qualifier(name: string, meaning: Meaning = Meaning.Any): Expr {
    const named = this.name(name, meaning);
    return this.imports.has(name) ? first(named, this.facts.module(name)) : named;
  }

  /** Stands for a closure that is not yet read, so that it helps to pick the overload. */
  anyClosure(): Expr {
    this.unreadClosure ??= definition(this.facts.define("function", "", Flag.Unlisted, this.facts.root));
    return this.unreadClosure;
  }

  at<T>(place: Place, body: () => T): T {
    const outer = this.place;
    this.place = place;
    const result = body();
    this.place = outer;
    return result;
  }

  accessOf(declaration: SyntaxNode): string | undefined {
    const isAccess = (node: SyntaxNode): boolean => node.type === "visibility_modifier" && !node.hasToken("set");
    return declaration.child("modifiers")?.children.find(isAccess)?.tokens[0]?.type ?? this.place.access;
  }

  define(kind: DefKind, name: string, declaration: SyntaxNode, flags = 0): Def {
    const { facts } = this;
    const def = this.hoisted.get(declaration) ?? facts.define(kind, name, this.place.isLocal ? Flag.Unlisted : 0);
    def.flags |= flags;
    if (this.isInOtherBranch(declaration)) def.flags |= Flag.Secondary;
    if (this.accessOf(declaration)?.endsWith("private")) def.flags |= Flag.Private;
    const isShared = def.container === facts.root && kind !== "extension" && !def.has(Flag.Private | Flag.Unlisted);
    if (isShared && this.space !== undefined) {
      def.space = this.space;
      facts.defineAs("alias", name, definition(def), 0, this.published).space = WHOLE_PROJECT;
    }
    return def;
  }

  bind(name: SyntaxNode | undefined, value: Expr = UNKNOWN): void {
    // `guard let self` unwraps the same value.
    if (name && name.text !== "self") this.facts.locals.bindTyped(identifierOf(name), value);
  }

  /** Edges to the files that define what this one takes from each module, since a module is no file. */
  referToImportedNames(): void {
    const { facts } = this;
    for (const { name } of facts.root.members) this.outerNames.delete(name);
    for (const [name, line] of this.imports) {
      const module = facts.module(name);
      for (const used of this.outerNames) facts.refer("import", member(module, used, Meaning.Any), line);
    }
  }

  markNode(def: Def, declaration: SyntaxNode, name: SyntaxNode, body?: SyntaxNode, returnType?: string): void {
    const { text, comments } = this.tree;
    const attributes = attributesOf(declaration);
    const modifiers = declaration.child("modifiers");
    const headerStart = modifiers?.children.find(({ type }) => type !== "attribute")?.start ?? modifiers?.end;
    const access = this.accessOf(declaration);
    this.facts.markNode(def, {
      line: name.line,
      startLine: declaration.line,
      endLine: declaration.endLine,
      signature: text.slice(headerStart ?? declaration.start, body?.start ?? declaration.end),
      exported: access === "public" || access === "open",
      doc: docBefore(text, comments, declaration.start),
      returnType,
      decorators: attributes.map((attribute) => attribute.text.slice(1)),
    });
  }

  /** Declarations are met in order, so the branches behind them are never looked at again. */
  private isInOtherBranch({ start }: SyntaxNode): boolean {
    let branch = this.otherBranches[this.nextBranch];
    while (branch && branch.end <= start) branch = this.otherBranches[++this.nextBranch];
    return branch !== undefined && branch.start <= start;
  }
}
