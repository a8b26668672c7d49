/** Expressions to the values that they give, with references for what they call and use on the way. */
import { EXTERNAL, type Expr, first, NOTHING, self, superOf, UNKNOWN, union } from "../../model/expr.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitChain, visitName } from "./calls.ts";
import {
  visitAnonymousObject,
  visitCreation,
  visitElements,
  visitImplicitCollection,
  visitInitializer,
  visitTuple,
} from "./creation.ts";
import type { CSharpFile } from "./csharp-file.ts";
import { awaited, visitLambda } from "./functions.ts";
import { typeNamedBy } from "./names.ts";
import { readPattern, visitSwitchExpression } from "./patterns.ts";
import { visitQuery } from "./queries.ts";
import { isImplicit, visitType } from "./types.ts";

const TESTS = new Set(["&&", "||", "==", "!=", "<", ">", "<=", ">="]);
const BRANCHES = new Set(["&&", "||", "??"]);
const NUMBER_SUFFIXES: Readonly<Record<string, string>> = { l: "Int64", u: "UInt32", f: "Single", m: "Decimal" };

export function visitExpression(file: CSharpFile, node: SyntaxNode | undefined, context?: Context): Expr {
  if (!node) return UNKNOWN;
  const { facts } = file;
  switch (node.type) {
    case "identifier":
    case "generic_name":
      return visitName(file, node);
    case "invocation_expression":
    case "member_access_expression":
    case "conditional_access_expression":
    case "element_access_expression":
    case "postfix_unary_expression":
      return visitChain(file, node);
    case "this":
    case "base": {
      const owner = file.enclosingType();
      return owner ? (node.type === "this" ? self(owner) : superOf(owner)) : UNKNOWN;
    }
    case "predefined_type":
      return visitType(file, node);
    case "qualified_name":
    case "alias_qualified_name":
      return typeNamedBy(file, node);
    case "string_literal":
    case "raw_string_literal": {
      const [part, ...others] = node.children.filter(
        ({ type }) => type.endsWith("_content") || type === "escape_sequence",
      );
      return others.length > 0 || part?.type === "escape_sequence"
        ? file.string
        : facts.literal("String", part?.text ?? "");
    }
    case "verbatim_string_literal":
      return facts.literal("String", node.text.slice(2, -1).replaceAll('""', '"'));
    case "interpolated_string_expression":
      visitOperands(file, node);
      return file.string;
    case "integer_literal":
    case "real_literal":
      return numberOf(file, node);
    case "character_literal":
      return facts.builtinValue("Char");
    case "boolean_literal":
      return file.boolean;
    case "null_literal":
      return NOTHING;
    case "parenthesized_expression":
    case "checked_expression":
    case "ref_expression":
      return visitExpression(file, operandOf(node), context);
    case "prefix_unary_expression": {
      const operand = visitExpression(file, node.children[0]);
      return node.hasToken("!") ? file.boolean : operand;
    }
    case "await_expression": {
      const [operand] = node.children;
      const isCall = operand?.type === "invocation_expression";
      return awaited(isCall ? visitChain(file, operand, true) : visitExpression(file, operand));
    }
    case "binary_expression":
      return visitBinary(file, node, context);
    case "assignment_expression":
      return visitAssignment(file, node);
    case "conditional_expression":
      return visitConditional(file, node, context);
    case "cast_expression":
    case "as_expression": {
      const type = visitType(file, node.field("type") ?? node.field("right"));
      visitExpression(file, node.field("value") ?? node.field("left"), () => type);
      return type;
    }
    case "is_expression":
      visitExpression(file, node.field("left"));
      visitType(file, node.field("right"));
      return file.boolean;
    case "is_pattern_expression":
      readPattern(file, node.field("pattern"), visitExpression(file, node.field("expression")));
      return file.boolean;
    case "declaration_expression": {
      const written = node.field("type");
      const type = isImplicit(written) ? (context?.() ?? UNKNOWN) : visitType(file, written);
      file.bind(node.field("name"), type);
      return isImplicit(written) ? UNKNOWN : type;
    }
    case "default_expression":
      return visitType(file, node.field("type"));
    case "typeof_expression":
    case "sizeof_expression":
      visitType(file, node.field("type"));
      return node.type === "sizeof_expression" ? file.int : facts.builtinValue("Type");
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return visitCreation(file, node, context);
    case "array_creation_expression":
    case "stackalloc_expression": {
      const type = visitType(file, node.field("type"));
      visitOperands(file, node.field("type")?.field("rank"));
      visitElements(file, node.child("initializer_expression"), type);
      return type;
    }
    case "implicit_array_creation_expression":
    case "implicit_stackalloc_expression":
    case "collection_expression":
      return visitImplicitCollection(file, node, context);
    case "initializer_expression":
      visitElements(file, node, context?.() ?? UNKNOWN);
      return UNKNOWN;
    case "with_expression": {
      const [original, ...changes] = node.children;
      const isThis = original?.type === "with_initializer" || !original;
      const value = visitExpression(file, isThis ? node.tokens[0] : original);
      visitInitializer(file, isThis ? node.children : changes, value);
      return value;
    }
    case "anonymous_object_creation_expression":
      return visitAnonymousObject(file, node);
    case "tuple_expression":
      return visitTuple(file, node, context);
    case "lambda_expression":
    case "anonymous_method_expression":
      return visitLambda(file, node, context);
    case "switch_expression":
      return visitSwitchExpression(file, node, context);
    case "query_expression":
      return visitQuery(file, node);
    case "throw_expression":
      visitOperands(file, node);
      return NOTHING;
    case "range_expression":
      visitOperands(file, node);
      return EXTERNAL;
    default:
      visitOperands(file, node);
      return UNKNOWN;
  }
}

/** The expression that ends a node. The grammar makes `this` a token, and so no child. */
export function operandOf(node: SyntaxNode): SyntaxNode | undefined {
  const [child, token] = [node.children.at(-1), node.tokens.at(-1)];
  return token?.type === "this" && token.start > (child?.start ?? -1) ? token : child;
}

function visitOperands(file: CSharpFile, node: SyntaxNode | undefined): void {
  for (const child of node?.children ?? []) visitExpression(file, child);
}

function numberOf(file: CSharpFile, literal: SyntaxNode): Expr {
  const suffix = literal.tree.text.charAt(literal.end - 1).toLowerCase();
  const isReal = literal.type === "real_literal";
  // A final `f` of an integer is a hexadecimal digit.
  const name = (isReal || suffix !== "f" ? NUMBER_SUFFIXES[suffix] : undefined) ?? (isReal ? "Double" : undefined);
  return name ? file.facts.builtinValue(name) : file.int;
}

function visitAssignment(file: CSharpFile, node: SyntaxNode): Expr {
  const [left, right] = [node.field("left"), node.field("right")];
  if (left?.type === "tuple_expression") {
    const value = visitExpression(file, right);
    visitTuple(file, left, () => value);
    return value;
  }
  const target = visitExpression(file, left);
  visitExpression(file, right, () => target);
  return target;
}

/** `a + b + c` nests to the left, and may have thousands of terms. An operator mostly gives its left operand's type. */
function visitBinary(file: CSharpFile, outermost: SyntaxNode, context: Context): Expr {
  const operations = [outermost];
  for (let left = outermost.field("left"); left?.type === "binary_expression"; left = left.field("left")) {
    operations.push(left);
  }
  return operations.reduceRight(
    (value, operation) => {
      const operator = operation.field("operator")?.type ?? "";
      if (BRANCHES.has(operator)) file.facts.countBranch();
      const right = visitExpression(
        file,
        operation.field("right"),
        operator === "??" ? (context ?? (() => value)) : undefined,
      );
      if (TESTS.has(operator)) return file.boolean;
      if (operator === "??") return first(value, right);
      if (right === file.string || right.op === "literal") return file.string;
      if (value.op === "literal") return file.string;
      return value === file.int ? right : value;
    },
    visitExpression(file, operations.at(-1)?.field("left")),
  );
}

function visitConditional(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  file.facts.countBranch();
  visitExpression(file, node.field("condition"));
  const arms = [node.field("consequence"), node.field("alternative")];
  return commonType(arms.map((arm) => visitExpression(file, arm, context)));
}

/** The arms of a choice have one static type, so a call on the result has one target. */
export function commonType(arms: readonly Expr[]): Expr {
  const value = union(arms);
  return value.op === "union" ? first(...value.args) : value;
}
