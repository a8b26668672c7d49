/** Expressions to the values that they give, with references for what they call and use on the way. */
import { EXTERNAL, type Expr, NOTHING, self, UNKNOWN, union } from "../../model/expr.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignTo } from "./assignments.ts";
import { visitAccessChain, visitFunctionCall, visitNew, visitStaticAccess, visitStaticCall } from "./calls.ts";
import { assuming, connectiveOf, visitCondition } from "./conditions.ts";
import { visitClosure } from "./functions.ts";
import { readInclude } from "./namespaces.ts";
import type { PhpFile } from "./php-file.ts";
import { iteratedValue } from "./types.ts";
import { plainTextOf, visitArrayLiteral } from "./values.ts";

export function visitExpression(file: PhpFile, node: SyntaxNode | undefined, context?: Context): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "variable_name": {
      const { text } = node;
      return file.variable(text) ?? (text === "$this" && file.owner ? self(file.owner.def) : UNKNOWN);
    }
    case "member_call_expression":
    case "nullsafe_member_call_expression":
    case "member_access_expression":
    case "nullsafe_member_access_expression":
    case "subscript_expression":
      return visitAccessChain(file, node);
    case "function_call_expression":
      return visitFunctionCall(file, node);
    case "scoped_call_expression":
      return visitStaticCall(file, node);
    case "class_constant_access_expression":
    case "scoped_property_access_expression":
      return visitStaticAccess(file, node);
    case "object_creation_expression":
      return visitNew(file, node);
    case "string":
    case "encapsed_string": {
      const text = plainTextOf(node);
      return text === undefined ? visitScalar(file, node) : file.facts.literal("__String", text);
    }
    case "null":
      return NOTHING;
    case "array_creation_expression":
      return visitArrayLiteral(file, node);
    case "parenthesized_expression":
    case "clone_expression":
    case "error_suppression_expression":
    case "by_ref":
      return visitExpression(file, node.children[0], context);
    case "assignment_expression":
    case "reference_assignment_expression":
      return assignTo(file, node.field("left"), visitHinted(file, node.field("right")));
    case "augmented_assignment_expression": {
      if (!node.hasToken("??=")) return visitScalar(file, node);
      const left = node.field("left");
      return union([visitExpression(file, left), assignFallback(file, node)]);
    }
    case "binary_expression":
      return visitOperation(file, node);
    case "conditional_expression":
      return visitTernary(file, node);
    case "match_expression":
      return visitMatch(file, node);
    case "anonymous_function":
    case "arrow_function":
      return visitClosure(file, node, context);
    case "cast_expression": {
      const value = visitExpression(file, node.field("value"));
      return node.field("type")?.text === "array" ? union([file.array, value]) : EXTERNAL;
    }
    case "yield_expression": {
      const [operand] = node.children;
      const parts = operand?.type === "array_element_initializer" ? operand.children : node.children;
      const value = parts.map((part) => visitExpression(file, part)).at(-1) ?? NOTHING;
      file.frame.yielded.push(node.hasToken("yield from") ? iteratedValue(value) : value);
      return UNKNOWN;
    }
    case "throw_expression":
      visitScalar(file, node);
      return NOTHING;
    case "include_expression":
    case "include_once_expression":
    case "require_expression":
    case "require_once_expression":
      readInclude(file, node);
      visitScalar(file, node);
      return UNKNOWN;
    case "dynamic_variable_name":
      visitScalar(file, node);
      return UNKNOWN;
    default:
      return visitScalar(file, node);
  }
}

/** A value that a `@var` comment with no variable may describe. */
export function visitHinted(file: PhpFile, node: SyntaxNode | undefined): Expr {
  const value = visitExpression(file, node);
  return file.hints?.get("") ?? value;
}

/** Reads the parts of an expression whose value is no object. */
function visitScalar(file: PhpFile, node: SyntaxNode): Expr {
  for (const child of node.children) visitExpression(file, child);
  return EXTERNAL;
}

function assignFallback(file: PhpFile, node: SyntaxNode): Expr {
  file.facts.countBranch();
  return assuming(file, [], () => assignTo(file, node.field("left"), visitExpression(file, node.field("right"))));
}

/** `a . b . c` nests to the left, and is walked in a loop because it may have thousands of terms. */
function visitOperation(file: PhpFile, outermost: SyntaxNode): Expr {
  const isTest = (node: SyntaxNode): boolean => connectiveOf(node) !== undefined || node.hasToken("instanceof");
  if (isTest(outermost)) {
    visitCondition(file, outermost);
    return EXTERNAL;
  }
  if (outermost.hasToken("??")) {
    file.facts.countBranch();
    return union([visitExpression(file, outermost.field("left")), visitExpression(file, outermost.field("right"))]);
  }
  const operands: (SyntaxNode | undefined)[] = [];
  let rest: SyntaxNode | undefined = outermost;
  for (; rest?.type === "binary_expression" && !isTest(rest); rest = rest.field("left"))
    operands.push(rest.field("right"));
  visitExpression(file, rest);
  for (const operand of operands.reverse()) visitExpression(file, operand);
  return EXTERNAL;
}

function visitTernary(file: PhpFile, node: SyntaxNode): Expr {
  file.facts.countBranch();
  const [condition, body, alternative] = [node.field("condition"), node.field("body"), node.field("alternative")];
  if (!body) return union([visitExpression(file, condition), visitExpression(file, alternative)]);
  const { whenTrue, whenFalse } = visitCondition(file, condition);
  return union([
    assuming(file, whenTrue, () => visitExpression(file, body)),
    assuming(file, whenFalse, () => visitExpression(file, alternative)),
  ]);
}

/** The arms of `match (true)` are conditions. */
function visitMatch(file: PhpFile, node: SyntaxNode): Expr {
  visitExpression(file, node.field("condition"));
  const values = (node.field("body")?.children ?? []).map((arm) => {
    const tests = arm.field("conditional_expressions")?.children.map((test) => visitCondition(file, test));
    if (tests) file.facts.countBranch();
    const proven = tests?.length === 1 ? tests[0]?.whenTrue : undefined;
    return assuming(file, proven ?? [], () => visitExpression(file, arm.field("return_expression")));
  });
  return union(values);
}
