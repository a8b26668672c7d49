/** Function literals: `x => …`, `{ case … }`, and expressions with `_` in them. */
import { definition, type Expr, first, item, NOTHING, parameter, UNKNOWN } from "../../model/expr.ts";
import { anonymousFunction } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { visitCases } from "./patterns.ts";
import type { ScalaFile } from "./scala-file.ts";
import { visitBlock } from "./statements.ts";
import { visitType } from "./types.ts";

/** Expressions through which a `_` reaches outwards. */
const OPEN = new Set(
  ["field", "call", "infix", "prefix", "parenthesized", "ascription", "instance", "match"].map(
    (kind) => `${kind}_expression`,
  ),
).add("generic_function");

function countPlaceholders(root: SyntaxNode): number {
  let count = 0;
  const pending = OPEN.has(root.type) ? [root] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    for (const child of node.children) {
      // An argument is a function of its own, unless it is just `_`.
      if (child.type === "arguments") count += child.children.filter(({ type }) => type === "wildcard").length;
      else if (child.type === "wildcard") count++;
      else if (OPEN.has(child.type) && !isInfixArgument(node, child)) pending.push(child);
    }
  }
  return count;
}

function isInfixArgument(parent: SyntaxNode, child: SyntaxNode): boolean {
  return parent.type === "infix_expression" && child.type === "parenthesized_expression" && child.fieldName === "right";
}

export interface FunctionLiteral {
  /** Undefined for cases, which also take several arguments as a tuple. */
  readonly count: number | undefined;
  readonly visit: (context: Context) => Expr;
}

export function makeLambda(file: ScalaFile, count: number, context: Context, body: (values: Expr[]) => Expr): Expr {
  const def = anonymousFunction(file, count);
  const target = context?.();
  const values = def.parameters.map((_, i) => (target ? parameter(target, i) : UNKNOWN));
  const result = file.facts.within(def, () => body(values));
  def.type = result === NOTHING ? UNKNOWN : result;
  return definition(def);
}

/** Undefined if the expression is no function. */
export function functionLiteralOf(file: ScalaFile, node: SyntaxNode): FunctionLiteral | undefined {
  const [head, ...rest] = node.children;
  const literal = (count: number, body: (values: Expr[]) => Expr): FunctionLiteral => ({
    count,
    visit: (context) => makeLambda(file, count, context, body),
  });
  const withParameters = (list: SyntaxNode | undefined, body: readonly SyntaxNode[]): FunctionLiteral => {
    const names = list?.type === "bindings" ? list.children : list ? [list] : [];
    return literal(names.length, (values) => {
      bindParameters(file, names, values);
      return visitBlock(file, body);
    });
  };
  switch (node.type) {
    case "case_block":
    case "indented_cases":
      return { ...literal(1, ([subject = UNKNOWN]) => visitCases(file, node, subject)), count: undefined };
    case "lambda_expression":
      return withParameters(head, rest);
    case "colon_argument":
      return node.hasToken("=>") ? withParameters(head, rest) : head && functionLiteralOf(file, head);
    case "block":
    case "indented_block":
      // The grammar ends the function of `{ x => a; b }` after `a`.
      if (head?.type === "lambda_expression")
        return withParameters(head.children[0], [...head.children.slice(1), ...rest]);
      return head && rest.length === 0 ? functionLiteralOf(file, head) : undefined;
    case "parenthesized_expression":
      return head && functionLiteralOf(file, head);
  }
  const count = countPlaceholders(node);
  if (count === 0) return undefined;
  return literal(count, (values) => {
    const outer = file.placeholders;
    file.placeholders = values;
    const result = visitExpression(file, node);
    file.placeholders = outer;
    return result;
  });
}

function bindParameters(file: ScalaFile, names: readonly SyntaxNode[], values: readonly Expr[]): void {
  for (const [i, node] of names.entries()) {
    const written = node.field("type");
    // Scala 3 spreads a tuple over several parameters.
    const [whole = UNKNOWN, value = UNKNOWN] = [values[0], values[i]];
    const inferred = names.length > 1 ? (i > 0 ? first(value, item(whole, i)) : item(whole, 0, whole)) : value;
    file.facts.locals.bindTyped(nameOf(node.field("name") ?? node), written ? visitType(file, written) : inferred);
  }
}

/** For a place that ends the reach of `_`: an argument, an initial value or a body. */
export function visitFunctionOrValue(file: ScalaFile, node: SyntaxNode, context: Context): Expr {
  return functionLiteralOf(file, node)?.visit(context) ?? visitExpression(file, node, context);
}
