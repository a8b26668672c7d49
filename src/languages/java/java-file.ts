/** The file being read: its package, its own types, and how its definitions become nodes. */

import { type Expr, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Context, Outlet } from "../syntax/conventions.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { PRIMITIVES, type Primitive, standInFor } from "./primitives.ts";

/** A target holds the chain of calls before it, which would outgrow the height of expressions sooner if all were kept. */
const MAX_TARGET_HEIGHT = 40;

/** The context, for an expression that will carry it along. */
export function targetOf(context: Context): Expr | undefined {
  const target = context?.();
  return target && target.height <= MAX_TARGET_HEIGHT ? target : undefined;
}

export class JavaFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  /** Empty for the unnamed package. */
  packageName = "";
  usesLombok = false;
  /** Member types are declared before any is read, so that names can reach them without the linker. */
  readonly declared = new Map<SyntaxNode, Def>();
  readonly memberTypes = new Map<Def, Map<string, Def>>();
  /** Types that name a supertype, from which they may inherit member types. */
  readonly subtypes = new Set<Def>();
  /** The names of types that the file uses and does not declare. */
  readonly foreignTypeNames = new Set<string>();
  readonly primitives: Readonly<Record<Primitive, Expr>>;
  readonly string: Expr;
  returns: Outlet | undefined;
  yields: Outlet | undefined;
  private readonly primitiveNames = new Map<Expr, Primitive>();

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    this.facts = facts;
    this.tree = tree;
    this.string = facts.builtinValue("String");
    for (const name of PRIMITIVES) this.primitiveNames.set(facts.builtinValue(standInFor(name)), name);
    const entries = [...this.primitiveNames].map(([value, name]) => [name, value]);
    this.primitives = Object.fromEntries(entries);
  }

  /** Which primitive a value is, where the file alone can tell. */
  primitiveOf(value: Expr): Primitive | undefined {
    return this.primitiveNames.get(value);
  }

  /** The innermost class, or the innermost of that name. */
  enclosingType(name?: string): Def | undefined {
    let def: Def | undefined = this.facts.container;
    while (def && !(def.isType && (name === undefined || def.name === name))) def = def.container;
    return def;
  }

  bind(name: SyntaxNode | undefined, type: Expr = UNKNOWN): void {
    if (name?.type === "identifier") this.facts.locals.bindTyped(name.text, type);
  }

  /** Reads a method's or lambda's body. */
  withReturns(outlet: Outlet, body: () => void): void {
    const outer = this.returns;
    this.returns = outlet;
    body();
    this.returns = outer;
  }

  markNode(def: Def, declaration: SyntaxNode, returnType?: string): void {
    const { text } = this.tree;
    const modifiers = declaration.child("modifiers");
    const headerStart = modifiers && (modifiers.tokens[0]?.start ?? modifiers.end);
    const header = text.slice(headerStart ?? declaration.start, declaration.field("body")?.start ?? declaration.end);
    this.facts.markNode(def, {
      line: (declaration.field("name") ?? declaration).line,
      startLine: declaration.line,
      endLine: declaration.endLine,
      signature: header.endsWith(";") ? header.slice(0, -1) : header,
      exported: this.isExported(def, modifiers),
      doc: this.docAbove(declaration),
      returnType,
      decorators: modifiers?.children.map((annotation) => text.slice(annotation.start + 1, annotation.end)),
    });
  }

  docAbove(node: SyntaxNode): string {
    return docBefore(this.tree.text, this.tree.comments, node.start);
  }

  private isExported(def: Def, modifiers: SyntaxNode | undefined): boolean {
    const owner = def.container as Def;
    if (def.has(Flag.Unlisted) || (owner.container && !this.facts.detailsOf(owner)?.exported)) return false;
    if (owner.kind === "interface") return !modifiers?.hasToken("private");
    return modifiers !== undefined && (modifiers.hasToken("public") || modifiers.hasToken("protected"));
  }
}
