/** What follows a primary expression: members, calls, indexes and cascades. */
import { call, type Expr, expected, first, keyword, Meaning, member, specialize, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { visitPrimary, visitRun } from "./expressions.ts";
import { prefixedName, visitTypeArguments } from "./types.ts";

const SUFFIXES = new Set([
  "selector",
  "unconditional_assignable_selector",
  "conditional_assignable_selector",
  "cascade_section",
  "argument_part",
]);

export function isSuffix({ type }: SyntaxNode): boolean {
  return SUFFIXES.has(type);
}

/** What a suffix comes to: an `identifier`, `index_selector`, `argument_part` or `type_arguments`; or itself, for `!`. */
function stepOf(node: SyntaxNode): SyntaxNode {
  let step = node;
  while (step.type.endsWith("selector") && step.type !== "index_selector" && step.children[0]) step = step.children[0];
  return step;
}

export interface Use {
  /** The type that the place of the expression asks for. */
  readonly context?: Expr | undefined;
  readonly isAwaited?: boolean;
  /** Its last name or index is written to. */
  readonly isAssigned?: boolean;
}

/** A primary expression with its suffixes. */
export function visitChain(file: DartFile, run: Run, use: Use): Expr {
  const [head] = run as [SyntaxNode];
  const cascadeAt = run.findIndex(({ type }) => type === "cascade_section");
  const steps = run.slice(1, cascadeAt === -1 ? undefined : cascadeAt).map(stepOf);
  let value: Expr;
  if (head.type !== "identifier") {
    value = visitPrimary(file, head, steps.length === 0 ? use : {});
    value = applySteps(file, value, steps, use, head.line);
  } else if (steps[0]?.type === "identifier" && file.prefixes.has(head.text) && !file.facts.locals.has(head.text)) {
    const [name, ...rest] = steps;
    value = prefixedName(file, head.text, name.text);
    if (!isCalled(rest, 0)) file.facts.refer("use", value, name.line);
    value = applySteps(file, value, rest, use, name.line);
  } else value = applySteps(file, visitName(file, head, steps, use), steps, use, head.line);
  if (cascadeAt !== -1) for (const section of run.slice(cascadeAt)) visitCascade(file, value, section);
  return value;
}

function isCalled(steps: Run, at: number): boolean {
  return steps[steps[at]?.type === "type_arguments" ? at + 1 : at]?.type === "argument_part";
}

function visitName(file: DartFile, node: SyntaxNode, steps: Run, use: Use): Expr {
  const { facts } = file;
  const name = node.text;
  const local = facts.locals.lookUp(name);
  const value = local ?? facts.outerName(name);
  if (use.isAssigned && steps.length === 0) {
    if (!local) facts.refer("use", facts.outerName(`${name}=`), node.line);
    else if (file.statics.has(local)) facts.refer("use", member(local.of as Expr, `${name}=`), node.line);
  } else if (!isCalled(steps, 0) && (!local || file.statics.has(local) || local.def?.name === name)) {
    facts.refer("use", value, node.line);
  }
  return value;
}

function applySteps(file: DartFile, start: Expr, steps: Run, use: Use, startLine: number): Expr {
  const { facts } = file;
  let [value, line] = [start, startLine];
  for (const [i, step] of steps.entries()) {
    const isLast = i === steps.length - 1;
    if (step.type === "identifier") {
      const name = step.text;
      line = step.line;
      if (isLast && use.isAssigned) facts.refer("use", member(value, `${name}=`), line);
      // `Type.new` is the unnamed constructor.
      if (name !== "new") value = member(value, name);
      if (!isCalled(steps, i + 1) && !(isLast && use.isAssigned)) facts.refer("use", value, line);
    } else if (step.type === "type_arguments") value = specialize(value, visitTypeArguments(file, step));
    else if (step.type === "argument_part") {
      // Calling a field or getter reads it first.
      if (value.op === "member" || value.op === "name") referIfGetter(file, value, line);
      const types = visitTypeArguments(file, step.child("type_arguments"));
      const callee = types.length > 0 ? specialize(value, types) : value;
      value = call(callee, visitArguments(file, step.child("arguments"), callee));
      facts.refer(isLast && use.isAwaited ? "asyncCall" : "call", value, line);
    } else if (step.type === "index_selector") {
      const name = isLast && use.isAssigned ? "[]=" : "[]";
      value = runOperator(file, value, name, [visitRun(file, step.children)], step.line);
    }
  }
  return value;
}

function referIfGetter({ facts }: DartFile, callee: Expr, line: number): void {
  const getter = callee.of
    ? member(callee.of, callee.name, Meaning.Property)
    : facts.outerName(callee.name, Meaning.Property);
  facts.refer("use", getter, line);
}

/** The `first` keeps an operator on an unknown value from being guessed or left open. */
export function runOperator(
  { facts }: DartFile,
  receiver: Expr,
  name: string,
  args: readonly Expr[],
  line: number,
): Expr {
  const result = call(first(member(receiver, name)), args);
  if (receiver.op !== "literal" && receiver.op !== "unknown") facts.refer("call", result, line);
  return result;
}

function visitCascade(file: DartFile, target: Expr, section: SyntaxNode): void {
  const { children } = section;
  const end = children.findIndex((child, i) => i > 0 && !isSuffix(child));
  // The value of an assignment follows the selectors.
  const [selectors, assigned] = end === -1 ? [children, []] : [children.slice(0, end), children.slice(end)];
  const written = applySteps(file, target, selectors.map(stepOf), { isAssigned: end !== -1 }, section.line);
  if (assigned.length > 0) visitRun(file, assigned, written);
}

/** Closures are read last, so that the other arguments can tell what their parameters are. */
export function visitArguments(file: DartFile, list: SyntaxNode | undefined, callee: Expr): Expr[] {
  const nodes = list?.children ?? [];
  const wrap = (node: SyntaxNode, value: Expr): Expr => {
    const label = node.child("label")?.children[0];
    return label ? keyword(label.text, value) : value;
  };
  const runOf = (node: SyntaxNode): Run => (node.type === "named_argument" ? node.children.slice(1) : node.children);
  const isClosure = (node: SyntaxNode): boolean => runOf(node)[0]?.type === "function_expression";
  const args = nodes.map((node) => wrap(node, isClosure(node) ? UNKNOWN : visitRun(file, runOf(node))));
  for (const [i, node] of nodes.entries()) {
    if (isClosure(node)) args[i] = wrap(node, visitRun(file, runOf(node), expected(callee, [...args], i)));
  }
  return args;
}

/** The constructor that `p.Type<T>.name` stands for, after `new`, `const` or a factory's `=`. */
export function constructorIn(file: DartFile, nodes: Run): Expr {
  const names = nodes.filter(({ type }) => type === "type_identifier" || type === "identifier").map(({ text }) => text);
  const head = names.shift() ?? "";
  const isPrefix = names.length > 1 || (names.length === 1 && file.prefixes.has(head));
  const named = isPrefix
    ? prefixedName(file, head, names.shift() as string)
    : file.facts.outerName(head, Meaning.Type, file.facts.root);
  const types = visitTypeArguments(
    file,
    nodes.find(({ type }) => type === "type_arguments"),
  );
  const type = types.length > 0 ? specialize(named, types) : named;
  if (!names[0] || names[0] === "new") return type;
  if (nodes[0]) file.facts.refer("use", named, nodes[0].line);
  return member(type, names[0]);
}
