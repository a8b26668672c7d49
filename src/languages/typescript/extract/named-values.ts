/** Function, class and object literals that take their name from what they are assigned to. */
import type * as ast from "oxc-parser";
import type { Expr } from "../../../model/expr.ts";
import type { Def, DefKind } from "../../../model/facts.ts";
import { markClass, readClass } from "./classes.ts";
import { isConstAssertion } from "./expressions.ts";
import { readFunctionLiteral } from "./functions.ts";
import { markFunction, type Site } from "./nodes.ts";
import { readObject } from "./objects.ts";
import type { Reader, Receiver } from "./reader.ts";
import { type FunctionLiteral, isFunctionLiteral, pathOf } from "./syntax.ts";
import { readType } from "./types.ts";

export interface Literal {
  readonly kind: DefKind;
  readonly node: FunctionLiteral | ast.Class | ast.ObjectExpression;
  /** From `satisfies`, or a cast of a function. */
  readonly type: ast.TSType | undefined;
}

/** The literal that an expression amounts to, if any. */
export function literalIn(node: ast.Expression | null, type?: ast.TSType): Literal | undefined {
  switch (node?.type) {
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return { kind: "function", node, type };
    case "ClassExpression":
      return { kind: "class", node, type };
    case "ObjectExpression":
      return { kind: "object", node, type };
    case "ParenthesizedExpression":
      return literalIn(node.expression, type);
    case "TSSatisfiesExpression":
      return literalIn(node.expression, node.typeAnnotation);
    case "TSAsExpression": {
      if (isConstAssertion(node.typeAnnotation)) return literalIn(node.expression, type);
      const inner = literalIn(node.expression, type ?? node.typeAnnotation);
      return inner && isFunctionLiteral(inner.node) ? inner : undefined;
    }
    case "CallExpression": {
      const argument = node.arguments[0];
      if (argument?.type !== "ObjectExpression" || pathOf(node.callee) !== "Object.freeze") return undefined;
      return { kind: "object", node: argument, type };
    }
    default:
      return undefined;
  }
}

/** Reads a literal as `def`, which has the literal's kind. */
export function readLiteral(cx: Reader, literal: Literal, def: Def, site: Site, context?: Expr, receiver?: Receiver) {
  const { node, type } = literal;
  const expectedType = type ? readType(cx, type) : context;
  if (node.type === "ObjectExpression") return readObject(cx, node, def, expectedType);
  if (isFunctionLiteral(node)) {
    markFunction(cx, def, site, node);
    const docOffset = cx.jsdocAt.has(node.start) ? node.start : site.span.start;
    return readFunctionLiteral(cx, node, def, { context: expectedType, receiver, docOffset });
  }
  markClass(cx, node, def, site);
  return readClass(cx, node, def, site.span.start);
}
