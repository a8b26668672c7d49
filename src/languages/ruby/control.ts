/** Branches, loops, `rescue` and patterns, and what their tests prove of a local. */
import { type Expr, instance, item, NOTHING, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignTo, elementOf } from "./assignments.ts";
import { constantAt, constantPath } from "./constants.ts";
import { visit, visitSequence } from "./expressions.ts";
import { nameIn } from "./literals.ts";
import type { RubyFile } from "./ruby-file.ts";

const TYPE_TESTS = new Set(["is_a?", "kind_of?", "instance_of?"]);
const JUMPS = new Set(["return", "next", "break", "retry", "redo"]);

function leaves(node: SyntaxNode | undefined): boolean {
  if (!node) return false;
  if (node.type === "then" || node.type === "else") return leaves(node.children.at(-1));
  return (
    JUMPS.has(node.type) ||
    (node.type === "call" && node.children[0]?.end === node.start + 5 && node.children[0].text === "raise")
  );
}

type Way = readonly [body: SyntaxNode | undefined, enter?: () => void];

/** Reads each way from the same state, and gives the values with which they end. */
function visitWays(file: RubyFile, ways: readonly Way[]): Expr {
  const values: Expr[] = [];
  file.facts.locals.branch(
    ways.map(([body, enter]) => () => {
      enter?.();
      values.push(visit(file, body));
      return !leaves(body);
    }),
  );
  return union(values);
}

function classIn(file: RubyFile, node: SyntaxNode | undefined): Expr | undefined {
  const path = constantPath(node);
  // A name in capitals is a value, such as a pattern or a number.
  return path && /[a-z]/.test(path.at(-1) ?? "") ? instance(constantAt(file, path)) : undefined;
}

function assume(file: RubyFile, test: SyntaxNode | undefined, holds: boolean): void {
  const operator = test?.field("operator")?.type;
  if (test?.type === "parenthesized_statements") assume(file, test.children[0], holds);
  else if (test?.type === "unary" && (operator === "!" || operator === "not"))
    assume(file, test.field("operand"), !holds);
  else if (test?.type === "binary" && (holds ? ["&&", "and"] : ["||", "or"]).includes(operator ?? "")) {
    assume(file, test.field("right"), holds);
    if (test.field("left")?.type !== "binary") assume(file, test.field("left"), holds);
  } else if (holds && test?.type === "call" && TYPE_TESTS.has(test.field("method")?.text ?? "")) {
    const type = classIn(file, test.field("arguments")?.children[0]);
    if (type) file.narrow(test.field("receiver"), type);
  }
}

/** Any two-way choice, `&&` and `||` among them. */
export function visitCondition(file: RubyFile, node: SyntaxNode): Expr {
  file.facts.countBranch();
  const test = node.field("condition") ?? node.field("left");
  const tested = visit(file, test);
  const isOr = node.hasToken("||") || node.hasToken("or");
  const holds = !isOr && !node.type.startsWith("unless");
  const value = visitWays(file, [
    [node.field("consequence") ?? node.field("body") ?? node.field("right"), () => assume(file, test, holds)],
    [node.field("alternative"), () => assume(file, test, !holds)],
  ]);
  return isOr ? union([tested, value]) : value;
}

export function visitCase(file: RubyFile, node: SyntaxNode): Expr {
  const subject = node.field("value");
  const value = visit(file, subject);
  const clauses = node.children.filter(({ type }) => type === "when" || type === "in_clause");
  const enter = (clause: SyntaxNode): void => {
    file.facts.countBranch();
    const types = clause.fields("pattern").map((pattern) => {
      if (clause.type === "in_clause") return bindPattern(file, pattern, value);
      visit(file, pattern);
      return classIn(file, pattern.children[0]) ?? value;
    });
    if (types.some((type) => type !== value)) file.narrow(subject, union(types));
    visit(file, clause.field("guard"));
  };
  return visitWays(file, [
    ...clauses.map((clause): Way => [clause.field("body"), () => enter(clause)]),
    [node.child("else")],
  ]);
}

/** Binds the names in a pattern, and gives what a value that matches it is. */
export function bindPattern(file: RubyFile, pattern: SyntaxNode | undefined, value: Expr): Expr {
  switch (pattern?.type) {
    case undefined:
      return value;
    case "identifier":
      file.assign(pattern.text, value);
      return value;
    case "as_pattern":
      return bindPattern(file, pattern.field("name"), bindPattern(file, pattern.field("value"), value));
    case "alternative_pattern":
    case "parenthesized_pattern":
      return union(pattern.children.map((option) => bindPattern(file, option, value)));
    case "splat_parameter":
    case "hash_splat_parameter":
      return bindPattern(file, pattern.field("name"), UNKNOWN);
    case "keyword_pattern":
      if (!pattern.field("value")) file.assign(nameIn(pattern.field("key")) ?? "", UNKNOWN);
      return bindPattern(file, pattern.field("value"), UNKNOWN);
    case "array_pattern":
    case "find_pattern":
    case "hash_pattern":
      for (const [i, part] of pattern.children.entries()) bindPattern(file, part, item(value, i));
      return classIn(file, pattern.field("class")) ?? value;
    default:
      visit(file, pattern);
      return classIn(file, pattern) ?? value;
  }
}

export function visitLoop(file: RubyFile, node: SyntaxNode): Expr {
  file.facts.countBranch();
  visit(file, node.field("condition"));
  visitWays(file, [[node.field("body")], [undefined]]);
  return NOTHING;
}

export function visitFor(file: RubyFile, node: SyntaxNode): Expr {
  assignTo(file, node.field("pattern"), elementOf(visit(file, node.field("value")?.children[0])));
  return visitLoop(file, node);
}

/** Statements that may end in `rescue`, `else` and `ensure` clauses. */
export function visitGuarded(file: RubyFile, { children }: SyntaxNode): Expr {
  const end = children.findIndex(({ type }) => type === "rescue" || type === "ensure");
  if (end === -1) return visitSequence(file, children);
  const clauses = children.slice(end);
  const value = visitSequence(file, children.slice(0, end));
  const otherwise = clauses.find(({ type }) => type === "else");
  const rescues = clauses.filter(({ type }) => type === "rescue");
  const handled = visitWays(file, [
    [otherwise],
    ...rescues.map((clause): Way => [clause.field("body"), () => enterRescue(file, clause)]),
  ]);
  visit(
    file,
    clauses.find(({ type }) => type === "ensure"),
  );
  return otherwise ? handled : union([value, handled]);
}

function enterRescue(file: RubyFile, clause: SyntaxNode): void {
  file.facts.countBranch();
  const caught = clause.field("exceptions")?.children.map((node) => {
    const type = classIn(file, node);
    if (type) file.facts.refer("type", type, node.line);
    else visit(file, node);
    return type ?? UNKNOWN;
  });
  assignTo(file, clause.field("variable")?.children[0], caught ? union(caught) : file.facts.builtinValue("Exception"));
}
