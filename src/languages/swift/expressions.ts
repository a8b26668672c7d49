/**
 * Expressions. The grammar hangs a call or member on all that stands before it, so `a + b.c()` arrives as
 * `(a + b).c()`. Such suffixes are therefore carried down, to the rightmost operand that they belong to.
 */
import { classOf, type Expr, expected, first, keyword, member, NOTHING, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type Chain, visitChain } from "./chains.ts";
import { visitClosure } from "./closures.ts";
import { visitStatement } from "./statements.ts";
import type { Expectation, SwiftFile } from "./swift-file.ts";
import { isType, tupleOf, typeIn, visitType } from "./types.ts";

/** A collection literal takes its type from this many elements; the rest are only searched for calls. */
const TYPED_ELEMENTS = 4;
const MAX_TUPLE_ITEMS = 12;

export function visitExpression(file: SwiftFile, node: SyntaxNode | undefined, expectation?: Expectation): Expr {
  return node ? visitOperand(file, node, { suffixes: [], expectation, isAwaited: false }) : UNKNOWN;
}

export function visitAwaited(file: SwiftFile, node: SyntaxNode | undefined, expectation?: Expectation): Expr {
  return node ? visitOperand(file, node, { suffixes: [], expectation, isAwaited: true }) : UNKNOWN;
}

function visitOperand(file: SwiftFile, start: SyntaxNode, chain: Chain): Expr {
  const { facts } = file;
  let node = start;
  for (let inner = operandOf(node); inner; inner = operandOf(node)) {
    const suffix = node.children.at(-1) as SyntaxNode;
    if (node.type === "await_expression") chain.isAwaited = true;
    else if (suffix.type === "call_suffix" || suffix.type === "navigation_suffix") chain.suffixes.push(suffix);
    node = inner;
  }
  const [left] = node.children;
  const right = node.children.at(-1);
  const visitRight = (expectation: Expectation): Expr => {
    // `nil` is a token.
    if (!right || right.end < node.end || (right === left && node.type !== "prefix_expression")) return NOTHING;
    return visitOperand(file, right, { ...chain, expectation });
  };
  const visitLeft = (expectation?: Expectation): Expr =>
    left?.start === node.start ? visitOperand(file, left, { ...chain, suffixes: [], expectation }) : NOTHING;

  switch (node.type) {
    case "conjunction_expression":
    case "disjunction_expression":
      facts.countBranch();
      // `a == .b && c` arrives as `a == (.b && c)`.
      visitLeft(chain.expectation);
      visitRight(undefined);
      return facts.builtinValue("Bool");
    case "equality_expression":
    case "comparison_expression": {
      const value = visitLeft();
      visitRight(() => value);
      return facts.builtinValue("Bool");
    }
    case "additive_expression":
    case "multiplicative_expression":
    case "bitwise_operation":
    case "infix_expression":
    case "assignment": {
      const value = visitLeft(chain.expectation);
      visitRight(() => value);
      return node.type === "assignment" ? NOTHING : node.type === "infix_expression" ? UNKNOWN : value;
    }
    case "range_expression": {
      const bound = visitLeft();
      visitRight(() => bound);
      return facts.builtinValue("Range", [bound]);
    }
    case "nil_coalescing_expression": {
      facts.countBranch();
      const value = visitLeft(chain.expectation);
      return first(
        value,
        visitRight(() => value),
      );
    }
    case "ternary_expression": {
      facts.countBranch();
      visitLeft();
      const value = visitExpression(file, node.field("if_true"), chain.expectation);
      return union([value, visitRight(chain.expectation ?? (() => value))]);
    }
    case "prefix_expression": {
      if (node.hasToken(".")) return visitChain(file, node, chain);
      const value = visitRight(chain.expectation);
      return left?.type === "bang" ? facts.builtinValue("Bool") : value;
    }
    default:
      return visitChain(file, node, chain);
  }
}

/** What a suffix, `try` or `await` applies to. */
function operandOf({ type, children }: SyntaxNode): SyntaxNode | undefined {
  switch (type) {
    case "call_expression":
    case "navigation_expression":
      return children.length > 1 ? children[0] : undefined;
    case "postfix_expression":
    case "directly_assignable_expression":
      return children[0];
    case "try_expression":
    case "await_expression":
      return children.at(-1);
    default:
      return undefined;
  }
}

/** An operand that is no name. */
export function visitPrimary(file: SwiftFile, node: SyntaxNode, expectation: Expectation): Expr {
  const { facts } = file;
  switch (node.type) {
    case "nil":
      return NOTHING;
    case "integer_literal":
    case "hex_literal":
    case "oct_literal":
    case "bin_literal":
      return facts.builtinValue("Int");
    case "real_literal":
      return facts.builtinValue("Double");
    case "boolean_literal":
      return facts.builtinValue("Bool");
    case "line_string_literal":
    case "multi_line_string_literal": {
      const holes = node.fields("interpolation");
      for (const hole of holes) visitExpression(file, hole.field("value"));
      const isPlain = holes.length === 0 && node.children.length === 1;
      return isPlain ? facts.literal("String", node.children[0]?.text ?? "") : facts.builtinValue("String");
    }
    case "array_literal":
      return facts.builtinValue("Array", [visitElements(file, node.children, expectation, elementOf)]);
    case "dictionary_literal":
      return facts.builtinValue("Dictionary", [
        visitElements(file, node.fields("key"), expectation, (whole) => member(whole, "_key")),
        visitElements(file, node.fields("value"), expectation, (whole) => member(whole, "_value")),
      ]);
    case "tuple_expression": {
      const values = node.fields("value");
      const items = node.children.flatMap((child, i) => {
        if (child.fieldName !== "value") return [];
        const before = node.children[i - 1];
        const value = visitExpression(file, child, values.length === 1 ? expectation : undefined);
        return [{ label: before?.fieldName === "name" ? before : undefined, value }];
      });
      return tupleOf(file, items.slice(0, MAX_TUPLE_ITEMS));
    }
    case "lambda_literal":
      return visitClosure(file, node, expectation);
    case "as_expression":
    case "check_expression": {
      const type = visitType(file, typeIn(node));
      visitExpression(file, node.children[0], () => type);
      return node.type === "as_expression" ? type : facts.builtinValue("Bool");
    }
    case "if_statement":
    case "switch_statement":
    case "ERROR":
      return visitStatement(file, node, expectation);
    default:
      if (isType(node)) return classOf(visitType(file, node));
      for (const child of node.children) visitStatement(file, child);
      return UNKNOWN;
  }
}

/** Any type can take an array literal through an initialiser, and an option set takes one of its own kind. */
function elementOf(whole: Expr): Expr {
  const ofInitialiser = expected(classOf(whole), [keyword("arrayLiteral", UNKNOWN)], 0);
  return first(ofInitialiser, member(whole, "_element"), whole);
}

function visitElements(
  file: SwiftFile,
  nodes: readonly SyntaxNode[],
  whole: Expectation,
  partOf: (whole: Expr) => Expr,
): Expr {
  let wanted: Expr | undefined;
  const expectation = whole && ((): Expr => (wanted ??= partOf(whole())));
  const values: Expr[] = [];
  for (const node of nodes) {
    const value = visitExpression(file, node, expectation);
    if (values.length < TYPED_ELEMENTS) values.push(value);
  }
  return values.length > 0 ? union(values) : UNKNOWN;
}
