/** Expressions to the values that they give, with references for what they call and use on the way. */
import { type Expr, first, NOTHING, superOf, tuple, UNKNOWN } from "../../model/expr.ts";
import { callImplied } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { receiverAt } from "../jvm/lookup.ts";
import { numberOf } from "../jvm/values.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitCall, visitChain, visitLambda, visitName, visitReference } from "./calls.ts";
import { readObjectLiteral } from "./classes.ts";
import { assume, castsOf, isLogical, visitCondition, visitIf, visitWhen } from "./conditions.ts";
import { readFunction } from "./functions.ts";
import type { KotlinFile } from "./kotlin-file.ts";
import { visitAssignment, visitBinary } from "./operators.ts";
import { visitLoop, visitStatements, visitTry } from "./statements.ts";
import { isType, visitType } from "./types.ts";

export function visitExpression(file: KotlinFile, node: SyntaxNode | undefined, context?: Context): Expr {
  if (!node) return UNKNOWN;
  const { facts, primitives } = file;
  const [left, right] = node.children;
  switch (node.type) {
    case "identifier":
      return visitWord(file, node);
    case "call_expression":
    case "navigation_expression":
      return visitChain(file, node, context);
    case "string_literal":
    case "multiline_string_literal":
      if (node.children.length === 1 && left?.type === "string_content") return facts.literal("String", left.text);
      for (const part of node.children) if (part.type === "interpolation") visitStatements(file, part.children);
      return file.string;
    case "number_literal":
    case "float_literal":
      return numberOf(file, node.text, node.type === "number_literal");
    case "character_literal":
      return primitives.char;
    case "this_expression":
      return visitThis(file, nameOf(left));
    case "super_expression": {
      const owner = file.enclosingType();
      return left && isType(left) ? visitType(file, left) : owner ? superOf(owner) : UNKNOWN;
    }
    case "unary_expression":
    case "parenthesized_expression":
    case "annotated_expression":
    case "labeled_expression":
      return visitExpression(file, node.children.at(-1), context);
    case "lambda_literal":
      return visitLambda(file, node, context);
    case "anonymous_function":
      return readFunction(file, node);
    case "callable_reference":
      return left ? visitReference(file, right && visitType(file, left), right ?? left, context) : UNKNOWN;
    case "object_literal":
      return readObjectLiteral(file, node);
    case "collection_literal":
      return tuple(node.children.map((element) => visitExpression(file, element)));
    case "binary_expression":
    case "is_expression":
      if (node.type === "binary_expression" && !isLogical(node)) return visitBinary(file, node, context);
      visitCondition(file, node);
      return primitives.boolean;
    case "infix_expression":
      return right ? visitCall(file, visitExpression(file, left), right, node.children.slice(2)) : UNKNOWN;
    case "range_expression":
      return callImplied(file, visitExpression(file, left), "rangeTo", [visitExpression(file, right)], node.line);
    case "in_expression":
      callImplied(file, visitExpression(file, right), "contains", [visitExpression(file, left)], node.line);
      return primitives.boolean;
    case "index_expression": {
      const [owner = UNKNOWN, ...keys] = node.children.map((child) => visitExpression(file, child));
      return callImplied(file, owner, "get", keys, (right ?? node).line);
    }
    case "as_expression": {
      const [value, type] = [visitExpression(file, left), visitType(file, right)];
      if (node.hasToken("as")) assume(file, castsOf(file, left, value, type));
      return type;
    }
    case "assignment":
      visitAssignment(file, node);
      return NOTHING;
    case "if_expression":
      return visitIf(file, node, context);
    case "when_expression":
      return visitWhen(file, node, context);
    case "try_expression":
      return visitTry(file, node);
    case "for_statement":
    case "while_statement":
    case "do_while_statement":
      visitLoop(file, node);
      return NOTHING;
    case "block":
      return facts.locals.scope(() => visitStatements(file, node.children, context));
    case "return_expression": {
      const label = node.field("label");
      const result = node.children.find((child) => child !== label);
      const value = result ? visitExpression(file, result, label ? undefined : file.returns?.context) : NOTHING;
      if (label) file.lambdas.findLast((lambda) => lambda.label === label.text)?.results.push(value);
      return NOTHING;
    }
    default:
      if (isType(node)) return visitType(file, node);
      visitStatements(file, node.children);
      return node.type === "throw_expression" ? NOTHING : UNKNOWN;
  }
}

/** The grammar reads these keywords as names. */
function visitWord(file: KotlinFile, node: SyntaxNode): Expr {
  const word = node.text;
  if (word === "null" || word === "break" || word === "continue" || word === "Unit") return NOTHING;
  return word === "true" || word === "false" ? file.primitives.boolean : visitName(file, undefined, node);
}

/** Only the linker knows whether a lambda has a receiver. */
function visitThis(file: KotlinFile, label: string): Expr {
  const choices: Expr[] = [];
  for (let i = file.receivers.length - 1; i >= 0; i--) {
    const receiver = file.receivers[i];
    if (label && receiver?.label !== label) continue;
    choices.push(receiverAt(file, i) as Expr);
    if (label || receiver?.value.op !== "guarded") break;
  }
  return choices.length > 1 ? first(...choices) : (choices[0] ?? UNKNOWN);
}
