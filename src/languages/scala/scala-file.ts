/** The file being read. */
import type { Expr } from "../../model/expr.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { PackageImport } from "../java/imports.ts";
import { type Header, JvmFile } from "../jvm/jvm-file.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";

export class ScalaFile extends JvmFile {
  /** The packages that are imported whole. */
  readonly packageImports: PackageImport[] = [];
  /** Where earlier imports found each name, and all names: a later import may start with one of them. */
  readonly importedNames = new Map<string, readonly Expr[]>();
  readonly wildcards: Expr[] = [];
  /** What the `_` of the function being read stand for, next first. */
  placeholders: Expr[] = [];
  /** The value that the methods being read extend, in an `extension` or an implicit class. */
  extended: { readonly type: Expr; readonly text: string } | undefined;
  callKind: "call" | "asyncCall" = "call";

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    super(facts, tree, "scala");
  }
}

export function hasKeyword(declaration: SyntaxNode, word: string): boolean {
  const modifiers = declaration.child("modifiers");
  return modifiers?.hasToken(word) === true || modifiers?.child("access_modifier")?.text === word;
}

export function headerOf(node: SyntaxNode, body: SyntaxNode | undefined): Header {
  const annotations = node.children.filter(({ type }) => type === "annotation");
  return {
    node,
    name: node.field("name"),
    body,
    start: annotations.at(-1)?.end ?? node.start,
    annotations,
    top: node.start,
    isHidden: node.tree.text.startsWith("private", (node.child("modifiers")?.child("access_modifier") ?? node).start),
    result: node.field("return_type"),
  };
}
