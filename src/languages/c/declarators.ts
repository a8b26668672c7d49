/** Declarators: the name that is declared, and what is wrapped around the type on the way to it. */
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { compact } from "./names.ts";

export interface Declarator {
  /** Absent in a cast, or for a parameter without one. */
  readonly name: SyntaxNode | undefined;
  /** Pointer, array and function declarators, in the order in which they apply to the type. */
  readonly layers: readonly SyntaxNode[];
  readonly value: SyntaxNode | undefined;
  readonly isReference: boolean;
}

export function readDeclarator(outermost: SyntaxNode | undefined): Declarator {
  const layers: SyntaxNode[] = [];
  let name: SyntaxNode | undefined;
  let value: SyntaxNode | undefined;
  let isReference = false;
  for (let node = outermost; node; ) {
    switch (node.type) {
      case "init_declarator":
        value = node.field("value");
        node = node.field("declarator");
        break;
      case "pointer_declarator":
      case "array_declarator":
      case "function_declarator":
      case "abstract_pointer_declarator":
      case "abstract_array_declarator":
      case "abstract_function_declarator":
        layers.push(node);
        node = node.field("declarator");
        break;
      case "reference_declarator":
      case "abstract_reference_declarator":
        isReference = true;
        node = node.children[0];
        break;
      case "parenthesized_declarator":
      case "abstract_parenthesized_declarator":
      case "variadic_declarator":
        node = node.children.at(-1);
        break;
      case "attributed_declarator":
        node = node.children[0];
        break;
      default:
        name = node;
        node = undefined;
    }
  }
  return { name, layers, value, isReference };
}

export function isFunctionLayer(layer: SyntaxNode | undefined): boolean {
  return layer?.type.endsWith("function_declarator") === true;
}

export function isArrayLayer(layer: SyntaxNode): boolean {
  return layer.type.endsWith("array_declarator");
}

export function hasSpecifier(node: SyntaxNode, word: string): boolean {
  for (const child of node.children) {
    if ((child.type === "storage_class_specifier" || child.type === "type_qualifier") && child.text === word)
      return true;
    // A declaration's specifiers all precede its declarators, of which there may be thousands.
    if (child.fieldName === "declarator" && !isFunctionLayer(node)) break;
  }
  return false;
}

/**
 * A function's parameter types, spelt so that its declaration and its definition agree: without names, defaults,
 * namespaces, or a `const` on the parameter itself.
 */
export function signatureKey(layer: SyntaxNode): string {
  const list = layer.field("parameters");
  const keys = (list?.children ?? []).map(parameterKey).filter((key) => key !== "void");
  if (list?.hasToken("...")) keys.push("...");
  const qualifiers = (hasSpecifier(layer, "const") ? "const" : "") + (layer.child("ref_qualifier")?.text ?? "");
  return keys.join(",") + (qualifiers && `;${qualifiers}`);
}

function parameterKey(parameter: SyntaxNode): string {
  const declarator = parameter.field("declarator");
  const { layers, isReference } = readDeclarator(declarator);
  const type = (parameter.field("type") ?? parameter).text.replace(
    /\b(?:struct|class|enum|union|typename)\s|\w*::/g,
    "",
  );
  const isConst = (isReference || layers.length > 0) && hasSpecifier(parameter, "const");
  const shape = layers.map((layer) => (isFunctionLayer(layer) ? "()" : "*")).join("");
  const reference = !isReference ? "" : declarator?.hasToken("&&") ? "&&" : "&";
  return `${isConst ? "const " : ""}${compact(type)}${shape}${reference}`;
}
