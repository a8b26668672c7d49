/** What functions and classes have in common: decorators, and their description as a node. */
import type { Expr } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import type { NodeDetails } from "../../model/symbol-nodes.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAttribute, readOwner } from "./expressions.ts";
import type { Reader } from "./reader.ts";
import { docstringOf } from "./strings.ts";

export interface Decorator {
  /** The last part of its name, with any renaming import undone. */
  readonly name: string;
  readonly target: Expr;
  readonly node: SyntaxNode;
}

export function readDecorators(reader: Reader, decorated: SyntaxNode): Decorator[] {
  return decorated.children.flatMap((wrapper) => {
    const node = wrapper.type === "decorator" ? wrapper.children[0] : undefined;
    if (!node) return [];
    const value = node.type === "attribute" ? readAttribute(reader, node) : readOwner(reader, node);
    const head = (node.type === "call" && node.children[0]) || node;
    const fullName = reader.fullNameOfNode(head) ?? head.text;
    return [{ name: fullName.slice(fullName.lastIndexOf(".") + 1), target: value, node }];
  });
}

/** Makes a function or class a node of the graph. */
export function markDefinition(
  reader: Reader,
  def: Def,
  node: SyntaxNode,
  decorators: readonly Decorator[],
): NodeDetails {
  const body = node.field("body");
  const colon = node.tokens.findLast((token) => token.type === ":");
  const isPrivate = def.name.startsWith("_") && !def.name.endsWith("__");
  const details: NodeDetails = {
    line: (node.field("name") ?? node).line,
    startLine: (decorators[0]?.node ?? node).line,
    endLine: node.endLine,
    signature: node.textBefore(colon ?? body),
    exported:
      !isPrivate &&
      (reader.scope === reader.module ||
        (!reader.scope.isFunction && reader.facts.detailsOf(reader.scope.def)?.exported === true)),
    doc: docstringOf(body),
    decorators: decorators.map((decorator) => decorator.node.text),
  };
  reader.facts.markNode(def, details);
  for (const { target, node: site } of decorators) reader.facts.refer("decorator", target, site.line, def);
  return details;
}
