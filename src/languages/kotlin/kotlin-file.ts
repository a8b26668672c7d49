/** The file being read, with the annotations that were parsed apart from it. */
import type { Expr } from "../../model/expr.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { type Header, JvmFile } from "../jvm/jvm-file.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";

export interface Annotations {
  readonly top: number;
  /** Each is a name or a call. */
  readonly nodes: SyntaxNode[];
}

export class KotlinFile extends JvmFile {
  /** By the offset of what they annotate. */
  readonly annotations = new Map<number, Annotations>();
  /** The lambdas around the code being read, with the values that `return@label` gives them. */
  readonly lambdas: { readonly label: string; readonly results: Expr[] }[] = [];

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    super(facts, tree, "kotlin");
  }

  headerOf(node: SyntaxNode, name: SyntaxNode | undefined, body: SyntaxNode | undefined, result?: SyntaxNode): Header {
    const { top = node.start, nodes = [] } = this.annotations.get(node.start) ?? {};
    const isHidden = hasModifier(node, "private") || hasModifier(node, "internal");
    return { node, name, body, start: node.start, annotations: nodes, top, isHidden, result };
  }
}

export function hasModifier(declaration: SyntaxNode, word: string): boolean {
  return declaration.child("modifiers")?.children.some((modifier) => modifier.text === word) === true;
}

/** The first child after a keyword or operator. */
export function childAfter(node: SyntaxNode, token: string): SyntaxNode | undefined {
  const end = node.tokens.find(({ type }) => type === token)?.end;
  return end === undefined ? undefined : node.children.find(({ start }) => start >= end);
}

export function identifiersIn(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  return node?.children.filter(({ type }) => type === "identifier") ?? [];
}
