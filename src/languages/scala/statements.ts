/** The definitions and statements of a package, a class or a block, in order. */
import { type Expr, NOTHING } from "../../model/expr.ts";
import { withinInitializer } from "../jvm/classes.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { declareClasses, readClass, readEnumCase, readGiven, readTypeDefinition } from "./classes.ts";
import { visitExpression } from "./expressions.ts";
import { declareLocalFunction, readExtension, readMethod, readValue } from "./functions.ts";
import { readImport } from "./imports.ts";
import type { ScalaFile } from "./scala-file.ts";

/** Returns false if the node is an expression. */
function readDefinition(file: ScalaFile, node: SyntaxNode): boolean {
  switch (node.type) {
    case "function_definition":
    case "function_declaration":
      readMethod(file, node);
      return true;
    case "val_definition":
    case "var_definition":
    case "val_declaration":
    case "var_declaration":
      readValue(file, node);
      return true;
    case "class_definition":
    case "trait_definition":
    case "object_definition":
    case "enum_definition":
    case "full_enum_case":
      readClass(file, node);
      return true;
    case "simple_enum_case":
      readEnumCase(file, node);
      return true;
    case "given_definition":
      readGiven(file, node);
      return true;
    case "extension_definition":
      readExtension(file, node);
      return true;
    case "type_definition":
      readTypeDefinition(file, node);
      return true;
    case "import_declaration":
    case "export_declaration":
      readImport(file, node);
      return true;
    default:
      return false;
  }
}

export function readMembers(file: ScalaFile, nodes: readonly SyntaxNode[]): void {
  const finish = declareClasses(file, nodes);
  for (const node of nodes) {
    if (!readDefinition(file, node)) withinInitializer(file, () => visitExpression(file, node));
  }
  finish();
}

/** Gives the value of the last statement. */
export function visitBlock(file: ScalaFile, nodes: readonly SyntaxNode[], context?: Context): Expr {
  if (nodes.length === 0) return NOTHING;
  return file.facts.within(file.facts.container, () => {
    const finish = declareClasses(file, nodes);
    for (const node of nodes) if (node.type === "function_definition") declareLocalFunction(file, node);
    let value = NOTHING;
    for (const node of nodes) {
      value = readDefinition(file, node)
        ? NOTHING
        : visitExpression(file, node, node === nodes.at(-1) ? context : undefined);
    }
    finish();
    return value;
  });
}
