/** Expressions: each gives its value, and emits references on the way. */
import { call, EXTERNAL, type Expr, NOTHING, self, superOf, UNKNOWN, union, unwrap } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { visitClosure } from "./functions.ts";
import { visitCollection, visitRecord, visitString } from "./literals.ts";
import { assume, bindPattern } from "./patterns.ts";
import { constructorIn, isSuffix, runOperator, type Use, visitArguments, visitChain } from "./selectors.ts";
import { visitStatement, visitSwitch } from "./statements.ts";
import { visitTypeIn } from "./types.ts";

/** The prelude's members for what `await` and `for` take out of a value. */
export const AWAITED = "$awaited";
export const ELEMENT = "$element";

/** Splits siblings into expressions, each a primary with its suffixes. */
export function runsIn(nodes: Run): Run[] {
  const runs: SyntaxNode[][] = [];
  for (const node of nodes) {
    const last = runs.at(-1);
    if (last && isSuffix(node)) last.push(node);
    else runs.push([node]);
  }
  return runs;
}

/** Reads every expression among some siblings. */
export function visitAll(file: DartFile, nodes: Run): Expr[] {
  return runsIn(nodes).map((run) => visitChain(file, run, {}));
}

/** The value of the one expression that the siblings make. */
export function visitRun(file: DartFile, run: Run, context?: Expr, use: Use = { context }): Expr {
  let value = NOTHING;
  // Around a syntax error there may be more than one.
  for (const each of runsIn(run)) value = visitChain(file, each, use);
  return value;
}

export function visitPrimary(file: DartFile, node: SyntaxNode, use: Use): Expr {
  const { facts, owner } = file;
  const { children } = node;
  switch (node.type) {
    case "this":
      return owner ? self(owner.def) : UNKNOWN;
    case "super":
      return owner ? superOf(owner.def) : UNKNOWN;
    case "null_literal":
      return NOTHING;
    case "decimal_integer_literal":
    case "hex_integer_literal":
      return facts.builtinValue("int");
    case "decimal_floating_point_literal":
      return facts.builtinValue("double");
    case "true":
    case "false":
      return facts.builtinValue("bool");
    case "symbol_literal":
      return EXTERNAL;
    case "string_literal":
      return visitString(file, node);
    case "list_literal":
    case "set_or_map_literal":
      return visitCollection(file, node);
    case "record_literal":
      return visitRecord(file, node);
    case "function_expression":
      return visitClosure(file, node, use.context);
    case "parenthesized_expression":
    case "assignable_expression":
      return visitRun(file, children, undefined, use);
    case "new_expression":
    case "const_object_expression":
    case "constructor_invocation": {
      const callee = constructorIn(file, children);
      const result = call(callee, visitArguments(file, node.child("arguments"), callee));
      facts.refer("call", result, (node.child("identifier") ?? node.child("type_identifier") ?? node).line);
      return result;
    }
    case "constructor_tearoff": {
      const named = constructorIn(file, children);
      facts.refer("use", named, node.line);
      return named;
    }
    case "await_expression":
      return unwrap(visitRun(file, children, undefined, { isAwaited: true }), AWAITED);
    case "unary_expression":
      return visitUnary(file, node, use);
    case "postfix_expression":
      return visitAll(file, children)[0] ?? UNKNOWN;
    case "assignment_expression":
    case "assignment_expression_without_cascade":
      return visitAssignment(file, node);
    case "pattern_assignment":
      return bindPattern(file, children.slice(0, 1), visitRun(file, children.slice(1)), "assign");
    case "conditional_expression":
      return visitConditional(file, node, use.context);
    case "if_null_expression":
      facts.countBranch();
      return union(runsIn(children).map((run) => visitChain(file, run, use)));
    case "logical_and_expression":
    case "logical_or_expression":
      return visitLogical(file, node);
    case "type_test_expression":
      visitAll(file, children.slice(0, -1));
      visitTypeIn(file, node.child("type_test")?.children ?? []);
      return facts.builtinValue("bool");
    case "type_cast_expression":
      visitAll(file, children.slice(0, -1));
      return visitTypeIn(file, node.child("type_cast")?.children ?? []) ?? UNKNOWN;
    case "equality_expression":
      visitAll(file, children);
      return facts.builtinValue("bool");
    case "relational_expression":
    case "additive_expression":
    case "multiplicative_expression":
    case "shift_expression":
    case "bitwise_and_expression":
    case "bitwise_or_expression":
    case "bitwise_xor_expression":
      return visitBinary(file, node);
    case "switch_expression":
      return visitSwitch(file, node, use.context);
    case "throw_expression":
    case "throw_expression_without_cascade":
      visitAll(file, children);
      return NOTHING;
    default:
      if (node.type === "block" || node.type.endsWith("_statement")) visitStatement(file, node);
      else visitAll(file, children);
      return UNKNOWN;
  }
}

function visitUnary(file: DartFile, { children, line }: SyntaxNode, use: Use): Expr {
  const [operator] = children;
  if (!operator?.type.endsWith("_operator")) return visitRun(file, children, undefined, use);
  const operand = visitRun(file, children.slice(1));
  const name = operator.text;
  return name === "-" || name === "~" ? runOperator(file, operand, name === "-" ? "unary-" : name, [], line) : operand;
}

function visitBinary(file: DartFile, node: SyntaxNode): Expr {
  let value: Expr | undefined;
  let operator = node.tokens[0];
  for (const run of runsIn(node.children)) {
    if (run[0]?.type.endsWith("_operator")) [operator] = run;
    else {
      const operand = visitChain(file, run, {});
      value = value && operator ? runOperator(file, value, operator.text, [operand], operator.line) : operand;
    }
  }
  return value ?? UNKNOWN;
}

function visitAssignment(file: DartFile, { children, tokens }: SyntaxNode): Expr {
  const [left, ...right] = children;
  if (!left) return UNKNOWN;
  const target = visitRun(file, [left], undefined, { isAssigned: true });
  const value = visitRun(file, right, target);
  const operator = tokens[0]?.type;
  if (operator !== "=" && operator !== "??=") return target;
  if (left.children.length === 1) file.facts.locals.assign(left.text, value);
  return operator === "=" ? value : union([target, value]);
}

function visitConditional(file: DartFile, node: SyntaxNode, context: Expr | undefined): Expr {
  const [test = [], ...ways] = runsIn(node.children);
  const values: Expr[] = [];
  file.facts.countBranch();
  visitRun(file, test);
  file.facts.locals.branch(
    ways.map((way, i) => () => {
      assume(file, test, i === 0);
      values.push(visitRun(file, way, context));
      return true;
    }),
  );
  return union(values);
}

/** Each operand is read with what those before it proved. */
function visitLogical(file: DartFile, node: SyntaxNode): Expr {
  const { facts } = file;
  const read = (): boolean => {
    for (const run of runsIn(node.children)) {
      if (run[0]?.type.endsWith("_operator")) facts.countBranch();
      else {
        visitChain(file, run, {});
        if (run.at(-1) !== node.children.at(-1)) assume(file, run, node.type === "logical_and_expression");
      }
    }
    return true;
  };
  facts.locals.branch([read, () => true]);
  return facts.builtinValue("bool");
}
