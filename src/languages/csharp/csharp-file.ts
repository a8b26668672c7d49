/** The file being read: the namespace that it is in, and how its definitions become nodes. */
import { type Expr, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { NodeDetails } from "../../model/symbol-nodes.ts";
import type { Outlet } from "../syntax/conventions.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { plainDoc } from "./xml-docs.ts";

export class CSharpFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  /** The innermost namespace declaration, or the file. */
  scope: Def;
  /** The full names of the namespaces around the code, innermost first and `""` last. */
  namespaces: readonly string[] = [""];
  /** The simple names that may be types from other files. */
  readonly typeNames = new Set<string>();
  /** The namespaces that `using` directives name. */
  readonly imported: { readonly namespace: string; readonly line: number }[] = [];
  /** The aliases that this file declares, which may stand for namespaces. */
  readonly aliases = new Map<string, string>();
  readonly boolean: Expr;
  readonly int: Expr;
  readonly string: Expr;
  returns: Outlet | undefined;

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    this.facts = facts;
    this.tree = tree;
    this.scope = facts.root;
    this.boolean = facts.builtinValue("Boolean");
    this.int = facts.builtinValue("Int32");
    this.string = facts.builtinValue("String");
  }

  enclosingType(): Def | undefined {
    let def: Def | undefined = this.facts.container;
    while (def && !def.isType) def = def.container;
    return def;
  }

  bind(name: SyntaxNode | undefined, type: Expr = UNKNOWN): void {
    if (name) this.facts.locals.bindTyped(nameOf(name), type);
  }

  markNode(def: Def, declaration: SyntaxNode, more?: Partial<NodeDetails>): void {
    const { text, comments } = this.tree;
    const attributes = declaration.children.filter(({ type }) => type === "attribute_list");
    const body = declaration.field("body") ?? declaration.field("accessors") ?? declaration.field("value");
    const header = text.slice(attributes.at(-1)?.end ?? declaration.start, body?.start ?? declaration.end);
    this.facts.markNode(def, {
      line: (declaration.field("name") ?? declaration.field("type") ?? declaration).line,
      startLine: declaration.line,
      endLine: declaration.endLine,
      signature: header.endsWith(";") ? header.slice(0, -1) : header,
      exported: this.isExported(def, declaration),
      doc: plainDoc(docBefore(text, comments, declaration.start)),
      decorators: attributes.flatMap((list) => childrenOfType(list, "attribute").map((attribute) => attribute.text)),
      ...more,
    });
  }

  private isExported(def: Def, declaration: SyntaxNode): boolean {
    const owner = def.container as Def;
    if (def.kind === "module") return true;
    if (def.kind === "function" && def.has(Flag.Unlisted)) return false;
    if (owner.container && !this.facts.detailsOf(owner)?.exported) return false;
    if (hasModifier(declaration, "private") || hasModifier(declaration, "file")) return false;
    if (owner.kind === "interface" || declaration.child("explicit_interface_specifier")) return true;
    return hasModifier(declaration, "public") || hasModifier(declaration, "protected");
  }
}

export function hasModifier(declaration: SyntaxNode, word: string): boolean {
  for (const { type, start, end, tree } of declaration.children) {
    if (type === "modifier" && end - start === word.length && tree.text.startsWith(word, start)) return true;
  }
  return false;
}

export function childrenOfType(node: SyntaxNode | undefined, type: string): SyntaxNode[] {
  return node ? node.children.filter((child) => child.type === type) : [];
}

/** Of an identifier or a generic name. `@class` and `class` are one name. */
export function nameOf(node: SyntaxNode | undefined): string {
  const text = (node?.type === "generic_name" ? node.children[0] : node)?.text ?? "";
  return text.startsWith("@") ? text.slice(1) : text;
}
