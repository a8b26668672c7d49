/** Attributes, which the graph shows as decorators. */
import { call, first, keyword } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type CSharpFile, nameOf } from "./csharp-file.ts";
import { visitExpression } from "./expressions.ts";
import { typeNamedBy } from "./names.ts";
import { visitTypeArguments } from "./types.ts";

type Role = "decorator" | "type";

/** Fields and parameters are no nodes, so their attributes count as types that their holder uses. */
export function readAttributes(file: CSharpFile, declaration: SyntaxNode, role: Role): void {
  for (const list of declaration.children) if (list.type === "attribute_list") readAttributeList(file, list, role);
}

/** `[Route("x")]` is a call of the first of `RouteAttribute` and `Route` that exists. */
export function readAttributeList(file: CSharpFile, list: SyntaxNode, role: Role): void {
  for (const attribute of list.children) {
    const name = attribute.field("name");
    if (!name) continue;
    const type = first(typeNamedBy(file, name, "from scope", "Attribute"), typeNamedBy(file, name));
    visitTypeArguments(file, name);
    const args = attribute.child("attribute_argument_list")?.children.map((argument) => {
      const value = visitExpression(file, argument.children.at(-1));
      return argument.field("name") ? keyword(nameOf(argument.field("name")), value) : value;
    });
    file.facts.refer(role, role === "decorator" ? call(type, args) : type, name.line);
  }
}
