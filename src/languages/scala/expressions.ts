/** Expressions to the values that they give, with references for what they call and use on the way. */
import { type Expr, first, NOTHING, tuple, UNKNOWN, union } from "../../model/expr.ts";
import { callImplied } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { numberOf } from "../jvm/values.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitChain, visitName } from "./calls.ts";
import { visitNew } from "./classes.ts";
import { visitFunctionOrValue } from "./lambdas.ts";
import { visitCases, visitFor } from "./patterns.ts";
import type { ScalaFile } from "./scala-file.ts";
import { visitBlock } from "./statements.ts";
import { visitType } from "./types.ts";

export function visitExpression(file: ScalaFile, node: SyntaxNode | undefined, context?: Context): Expr {
  if (!node) return UNKNOWN;
  const { facts, primitives } = file;
  const [head, second] = node.children;
  switch (node.type) {
    case "identifier":
    case "operator_identifier":
      return node.text === "???" ? NOTHING : visitName(file, undefined, node);
    case "call_expression":
    case "field_expression":
    case "generic_function":
    case "infix_expression":
    case "postfix_expression":
      return visitChain(file, node);
    case "wildcard":
      return file.placeholders.shift() ?? UNKNOWN;
    case "string":
      return facts.literal("String", node.text.startsWith('"""') ? node.text.slice(3, -3) : node.text.slice(1, -1));
    case "interpolated_string_expression":
      for (const part of second?.children ?? []) visitExpression(file, part.children[0]);
      return ["s", "f", "raw"].includes(nameOf(head)) ? file.string : visitInterpolator(file, node);
    case "integer_literal":
    case "floating_point_literal":
      return numberOf(file, node.text, node.type === "integer_literal");
    case "character_literal":
      return primitives.char;
    case "boolean_literal":
      return primitives.boolean;
    case "null_literal":
    case "unit":
      return NOTHING;
    case "parenthesized_expression":
      return visitExpression(file, head, context);
    case "prefix_expression": {
      const operand = visitExpression(file, head);
      return first(callImplied(file, operand, `unary_${node.tokens[0]?.type}`, [], node.line), operand);
    }
    case "tuple_expression":
      return tuple(node.children.map((part) => visitExpression(file, part)));
    case "ascription_expression": {
      const type = second?.type === "annotation" ? undefined : visitType(file, second);
      const value = visitExpression(file, head, type && (() => type));
      return type ?? value;
    }
    case "lambda_expression":
    case "case_block":
    case "indented_cases":
      return visitFunctionOrValue(file, node, context);
    case "instance_expression":
      return visitNew(file, node);
    case "assignment_expression":
      visitAssignment(file, head, second);
      return NOTHING;
    case "if_expression":
      facts.countBranch();
      visitExpression(file, head);
      return union(node.children.slice(1).map((arm) => visitExpression(file, arm, context)));
    case "match_expression":
      return visitCases(file, node.field("body"), visitExpression(file, node.field("value")), context);
    case "try_expression":
      return union(node.children.map((part) => visitExpression(file, part, context)));
    case "catch_clause":
      return visitCases(
        file,
        head?.type.includes("case") && head.type !== "case_clause" ? head : node,
        facts.builtinValue("Throwable"),
      );
    case "for_expression":
      return visitFor(file, node);
    case "block":
    case "indented_block":
    case "colon_argument":
      return visitBlock(file, node.children, context);
    case "while_expression":
    case "do_while_expression":
      facts.countBranch();
      visitBlock(file, node.children);
      return NOTHING;
    default:
      visitBlock(file, node.children);
      return ["return_expression", "throw_expression", "finally_clause"].includes(node.type) ? NOTHING : UNKNOWN;
  }
}

/** `sql"…"` calls the extension `sql` of a `StringContext`. */
function visitInterpolator(file: ScalaFile, node: SyntaxNode): Expr {
  return callImplied(file, file.standardValue("StringContext"), nameOf(node.children[0]), [], node.line);
}

/** `a(i) = v` calls `update`, and `a.b = v` may call `b_=`. */
function visitAssignment(file: ScalaFile, target: SyntaxNode | undefined, source: SyntaxNode | undefined): void {
  if (!target || !source) return;
  const [base, part] = target.children;
  const owner = base ? visitExpression(file, base) : file.receivers.at(-1)?.value;
  const keys = target.type === "call_expression" ? part?.children.map((key) => visitExpression(file, key)) : undefined;
  const value = visitFunctionOrValue(file, source, undefined);
  if (!owner || (!base && file.facts.locals.has(nameOf(target)))) return;
  callImplied(file, owner, keys ? "update" : `${nameOf(part ?? target)}_=`, [...(keys ?? []), value], target.line);
}
