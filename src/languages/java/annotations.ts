/** Annotations, which the graph shows as decorators. */
import { call, type Expr, keyword, tuple, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import type { JavaFile } from "./java-file.ts";
import { dottedType, partsOf } from "./names.ts";

export function isAnnotation(node: SyntaxNode): boolean {
  return node.type === "marker_annotation" || node.type === "annotation";
}

/** Fields, parameters and locals are no nodes, so their annotations count as types that their holder uses. */
export function readAnnotations(file: JavaFile, declaration: SyntaxNode, kind: "decorator" | "type"): void {
  const modifiers = declaration.children[0];
  if (modifiers?.type !== "modifiers") return;
  for (const annotation of modifiers.children) readAnnotation(file, annotation, kind);
}

function readAnnotation(file: JavaFile, annotation: SyntaxNode, kind: "decorator" | "type"): void {
  const name = annotation.field("name");
  if (!name) return;
  const type = dottedType(file, partsOf(name));
  const args = annotation.field("arguments")?.children.map((value) => visitElementValue(file, value));
  // Spring's `@Value` on a field names a setting.
  file.facts.refer(kind, args && (kind === "decorator" || name.text === "Value") ? call(type, args) : type, name.line);
}

export function visitElementValue(file: JavaFile, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case undefined:
      return UNKNOWN;
    case "element_value_pair":
      return keyword(node.field("key")?.text ?? "", visitElementValue(file, node.field("value")));
    case "element_value_array_initializer":
      return tuple(node.children.map((value) => visitElementValue(file, value)));
    case "annotation":
    case "marker_annotation":
      readAnnotation(file, node, "type");
      return UNKNOWN;
    default:
      return visitExpression(file, node);
  }
}

/** The annotation of that simple name on a declaration. */
export function annotationNamed(declaration: SyntaxNode, name: string): SyntaxNode | undefined {
  return declaration.child("modifiers")?.children.find((annotation) => {
    const written = annotation.field("name");
    return (written?.field("name") ?? written)?.text === name;
  });
}
