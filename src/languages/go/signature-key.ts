/** A method's parameter and result types, spelt so that an interface and its implementations agree across packages. */
import type { Def } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { isExported } from "./go-file.ts";

const SYNONYMS = new Map([
  ["byte", "uint8"],
  ["rune", "int32"],
  ["interface{}", "any"],
]);

/**
 * The owner's type parameters go by position, since each declaration names them as it likes. An unexported name in
 * one package is not that name in another, so such a method's key includes its package's `space`.
 */
export function signatureKey(method: SyntaxNode, typeParameters: readonly Def[], space: string): string {
  const spellList = (list: SyntaxNode | undefined): string => {
    if (list?.type !== "parameter_list") return spell(list);
    return list.children
      .flatMap((group) => {
        const type = (group.hasToken("...") ? "..." : "") + spell(group.field("type"));
        return Array<string>(Math.max(1, group.children.length - 1)).fill(type);
      })
      .join(",");
  };
  const spellSignature = (node: SyntaxNode): string =>
    `(${spellList(node.field("parameters"))})(${spellList(node.field("result"))})`;
  const spell = (node: SyntaxNode | undefined): string => {
    if (!node) return "";
    switch (node.type) {
      case "qualified_type":
        return node.field("name")?.text ?? "";
      case "pointer_type":
        return `*${spell(node.children[0])}`;
      case "parenthesized_type":
      case "type_elem":
        return spell(node.children[0]);
      case "slice_type":
      case "array_type":
        return `[${spell(node.field("length"))}]${spell(node.field("element"))}`;
      case "selector_expression":
        return spell(node.field("field"));
      case "map_type":
        return `map[${spell(node.field("key"))}]${spell(node.field("value"))}`;
      case "channel_type":
        return `${node.tokens.map((token) => token.type).join("")} ${spell(node.field("value"))}`;
      case "function_type":
        return `func${spellSignature(node)}`;
      case "generic_type":
        return `${spell(node.field("type"))}[${node.field("type_arguments")?.children.map(spell).join(",")}]`;
      default: {
        const text = node.type === "type_identifier" ? node.text : node.text.replace(/\s+/g, "");
        const position = typeParameters.findIndex(({ name }) => name === text);
        return position >= 0 ? `$${position}` : (SYNONYMS.get(text) ?? text);
      }
    }
  };
  return isExported(method.field("name")?.text ?? "") ? spellSignature(method) : space + spellSignature(method);
}
