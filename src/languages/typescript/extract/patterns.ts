/** Destructuring. */
import type * as ast from "oxc-parser";
import { type Expr, first, UNKNOWN } from "../../../model/expr.ts";
import { noteVariable, readExpression } from "./expressions.ts";
import type { Reader } from "./reader.ts";
import { keyName } from "./syntax.ts";
import { elementOf, indexed, itemAt, property } from "./values.ts";

type Target = ast.BindingPattern | ast.AssignmentTargetMaybeDefault;
type Leaf = ast.BindingIdentifier | ast.SimpleAssignmentTarget;

/** Defaults such as `{}`, `null` and a no-op only stand in for what callers pass, and say nothing about it. */
export function withDefault(value: Expr, fallback: Expr): Expr {
  if (fallback.op === "nothing" || fallback.op === "definition") return value;
  return value.op === "unknown" ? fallback : first(value, fallback);
}

/** Calls `assign` for each name or member in a pattern, with the part of `value` that it receives. */
export function destructure(cx: Reader, node: Target, value: Expr, assign: (leaf: Leaf, value: Expr) => void): void {
  switch (node.type) {
    case "ObjectPattern":
      for (const part of node.properties) {
        if (part.type === "RestElement") destructure(cx, part.argument, value, assign);
        else {
          if (part.computed) readExpression(cx, part.key as ast.Expression);
          const name = part.computed ? undefined : keyName(part.key, false);
          destructure(
            cx,
            part.value,
            name === undefined ? indexed(value) : noteVariable(cx, property(value, name), part),
            assign,
          );
        }
      }
      break;
    case "ArrayPattern":
      for (const [index, part] of node.elements.entries()) {
        if (part?.type === "RestElement") {
          destructure(cx, part.argument, cx.facts.builtinValue("Array", [elementOf(value)]), assign);
        } else if (part) destructure(cx, part, itemAt(value, index), assign);
      }
      break;
    case "AssignmentPattern":
      destructure(cx, node.left, withDefault(value, readExpression(cx, node.right, value)), assign);
      break;
    default:
      // A name taken from an unknown value is a plain local: calling it is no method call to guess at.
      assign(node, value.op === "member" && value.of === UNKNOWN ? UNKNOWN : value);
  }
}

export function bindPattern(cx: Reader, node: ast.BindingPattern, value: Expr): void {
  if (node.type === "Identifier") cx.locals.bind(node.name, value);
  else destructure(cx, node, value, (leaf, part) => leaf.type === "Identifier" && cx.locals.bind(leaf.name, part));
}
