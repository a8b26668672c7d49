/** Patterns and deconstruction, which declare variables from a value that is taken apart. */
import { type Expr, member } from "../../model/expr.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type CSharpFile, childrenOfType, nameOf } from "./csharp-file.ts";
import { commonType, operandOf, visitExpression } from "./expressions.ts";
import { componentOf, currentOf, isImplicit, visitType } from "./types.ts";

/** Binds a name, or the names in `(a, (b, c))`. */
export function bindDesignation(file: CSharpFile, node: SyntaxNode | undefined, value: Expr): void {
  if (node?.type === "identifier") file.bind(node, value);
  else for (const [i, part] of (node?.children ?? []).entries()) bindDesignation(file, part, componentOf(value, i));
}

export function readPattern(file: CSharpFile, node: SyntaxNode | undefined, subject: Expr): void {
  if (!node) return;
  if (!node.type.endsWith("_pattern")) {
    visitExpression(file, node);
    return;
  }
  const written = node.field("type");
  const value = isImplicit(written) ? subject : visitType(file, written);
  for (const part of node.children) {
    if (part === written) continue;
    if (part.fieldName === "name" || part.type === "parenthesized_variable_designation") {
      bindDesignation(file, part, value);
    } else if (part.type === "positional_pattern_clause") {
      for (const [i, inner] of part.children.entries()) readPattern(file, inner.children.at(-1), componentOf(value, i));
    } else if (part.type === "property_pattern_clause") {
      for (const { children } of part.children)
        readPattern(file, children.at(-1), propertyAt(file, value, children[0]));
    } else {
      const isElement = node.type === "list_pattern" && part.type !== "slice_pattern";
      readPattern(file, part, isElement ? currentOf(value) : value);
    }
  }
}

/** The path may be `A.B`. */
function propertyAt(file: CSharpFile, owner: Expr, path: SyntaxNode | undefined): Expr {
  if (!path) return owner;
  const value = member(propertyAt(file, owner, path.field("expression")), nameOf(path.field("name") ?? path));
  file.facts.refer("use", value, path.line);
  return value;
}

export function visitSwitchExpression(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  const [head] = node.children;
  const subject = visitExpression(file, head?.type === "switch_expression_arm" ? node.tokens[0] : head);
  const values = childrenOfType(node, "switch_expression_arm").map((arm) =>
    file.facts.locals.scope(() => {
      if (arm.children[0]?.type !== "discard") file.facts.countBranch();
      readPattern(file, arm.children[0], subject);
      visitExpression(file, arm.child("when_clause"));
      return visitExpression(file, operandOf(arm), context);
    }),
  );
  return commonType(values);
}
