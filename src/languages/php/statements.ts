/** Statements, and the ways through them. Each visitor returns whether the code after the statement can be reached. */
import { NOTHING, UNKNOWN, union } from "../../model/expr.ts";
import type { Arm } from "../../model/locals.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignTo } from "./assignments.ts";
import { CLASS_KINDS, readNamedClass } from "./classes.ts";
import { applyNarrowings, assuming, MAX_NARROWINGS, visitCondition } from "./conditions.ts";
import { visitExpression, visitHinted } from "./expressions.ts";
import { readNamedFunction } from "./functions.ts";
import { readUse } from "./namespaces.ts";
import type { Jumps, PhpFile } from "./php-file.ts";
import { taggedTypes, tagsOf } from "./phpdoc.ts";
import { iteratedValue, visitType } from "./types.ts";

export function visitBlock(file: PhpFile, nodes: readonly SyntaxNode[]): boolean {
  let goesOn = true;
  for (const node of nodes) if (!visitStatement(file, node)) goesOn = false;
  return goesOn;
}

export function visitStatement(file: PhpFile, node: SyntaxNode | undefined): boolean {
  if (!node) return true;
  if (!file.hasVarTags) return visitUnhinted(file, node);
  const outer = file.hints;
  const tags = tagsOf(file.docOf(node));
  file.hints = tags.length > 0 ? taggedTypes(file, tags, "var", node.line) : undefined;
  // What an assignment's right side reads is still the old value.
  const assigned = node.children[0]?.type === "assignment_expression" ? node.children[0].field("left")?.text : "";
  for (const [name, type] of file.hints ?? []) if (name && name !== assigned) file.assign(name, type);
  const goesOn = visitUnhinted(file, node);
  file.hints = outer;
  return goesOn;
}

function visitUnhinted(file: PhpFile, node: SyntaxNode): boolean {
  switch (node.type) {
    case "expression_statement":
      visitExpression(file, node.children[0]);
      return node.children[0]?.type !== "throw_expression";
    case "return_statement":
      if (node.children[0]) file.frame.returned.push(visitHinted(file, node.children[0]));
      return false;
    case "break_statement":
    case "continue_statement":
      carryVariables(file);
      return false;
    case "exit_statement":
      visitExpression(file, node.children[0]);
      return false;
    case "if_statement":
      return visitIfChain(file, node);
    case "foreach_statement":
      joiningJumps(file, () => visitForeachLoop(file, node));
      return true;
    case "while_statement":
    case "for_statement":
    case "do_statement":
      joiningJumps(file, () => visitLoop(file, node));
      return true;
    case "switch_statement":
      joiningJumps(file, () => visitCases(file, node));
      return true;
    case "try_statement":
      return visitTry(file, node);
    case "function_definition":
    case "method_declaration":
      readNamedFunction(file, node);
      return true;
    case "namespace_use_declaration":
      readUse(file, node);
      return true;
    case "static_variable_declaration":
      assignTo(file, node.field("name"), visitExpression(file, node.field("value")));
      return true;
    case "compound_statement":
    case "colon_block":
    case "declare_statement":
    case "function_static_declaration":
    case "ERROR":
      return visitBlock(file, node.children);
    default:
      if (CLASS_KINDS.has(node.type)) readNamedClass(file, node);
      else visitExpression(file, node);
      return true;
  }
}

function carryVariables(file: PhpFile): void {
  const { jumps } = file.frame;
  for (const name of jumps?.assigned ?? []) {
    jumps?.carried.set(name, union([jumps.carried.get(name) ?? NOTHING, file.variable(name) ?? NOTHING]));
  }
}

function joiningJumps(file: PhpFile, body: () => void): void {
  const { frame } = file;
  const outer = frame.jumps;
  const jumps: Jumps = { assigned: new Set(), carried: new Map() };
  frame.jumps = jumps;
  body();
  frame.jumps = outer;
  for (const [name, value] of jumps.carried) file.assign(name, union([file.variable(name) ?? NOTHING, value]));
}

/** Each `elseif` is an arm of one branching, so that a long chain needs no deep stack. */
function visitIfChain(file: PhpFile, node: SyntaxNode): boolean {
  const clauses = [node, ...node.fields("alternative")];
  for (
    let inner = clauses.at(-1)?.field("body");
    clauses.at(-1)?.type === "else_clause" && inner?.type === "if_statement";
  ) {
    clauses.splice(-1, 1, inner, ...inner.fields("alternative"));
    inner = clauses.at(-1)?.field("body");
  }
  // The first condition always runs, so what it assigns holds on every way.
  const leading = visitCondition(file, node.field("condition"));
  const refuted = leading.whenFalse.slice();
  const arms = clauses.map(
    (clause): Arm =>
      () => {
        const condition = clause.field("condition");
        if (condition) file.facts.countBranch();
        if (clause !== node) applyNarrowings(file, refuted);
        const outcomes = clause === node ? leading : visitCondition(file, condition);
        if (clause !== node && refuted.length < MAX_NARROWINGS) refuted.push(...outcomes.whenFalse);
        applyNarrowings(file, outcomes.whenTrue);
        return visitStatement(file, clause.field("body"));
      },
  );
  if (clauses.at(-1)?.type !== "else_clause") arms.push(() => void applyNarrowings(file, refuted));
  return file.facts.locals.branch(arms);
}

function visitForeachLoop(file: PhpFile, node: SyntaxNode): void {
  file.facts.countBranch();
  const [source, target, ...body] = node.children;
  const element = iteratedValue(visitExpression(file, source));
  assuming(file, [], () => {
    if (target?.type === "pair") assignTo(file, target.children[0], UNKNOWN);
    assignTo(file, target?.type === "pair" ? target.children[1] : target, element);
    visitBlock(file, body);
  });
}

function visitLoop(file: PhpFile, node: SyntaxNode): void {
  file.facts.countBranch();
  const isTestedLast = node.type === "do_statement";
  if (isTestedLast) visitStatement(file, node.field("body"));
  visitExpression(file, node.field("initialize"));
  const { whenTrue } = visitCondition(file, node.field("condition"));
  if (isTestedLast) return;
  assuming(file, whenTrue, () => {
    visitBlock(file, node.fields("body"));
    visitExpression(file, node.field("update"));
  });
}

/** A `break` leads to the end of the `switch`, so every case counts as reaching it. Those of `switch (true)` are conditions. */
function visitCases(file: PhpFile, node: SyntaxNode): void {
  visitExpression(file, node.field("condition"));
  const arms = (node.field("body")?.children ?? []).map(
    (section): Arm =>
      () => {
        const test = section.field("value");
        if (test) file.facts.countBranch();
        applyNarrowings(file, visitCondition(file, test).whenTrue);
        visitBlock(file, section.children.slice(test ? 1 : 0));
        return true;
      },
  );
  file.facts.locals.branch([...arms, () => true]);
}

function visitTry(file: PhpFile, node: SyntaxNode): boolean {
  let goesOn = visitStatement(file, node.field("body"));
  for (const clause of node.children) {
    if (clause.type === "finally_clause") goesOn = visitStatement(file, clause.field("body")) && goesOn;
    if (clause.type !== "catch_clause") continue;
    file.facts.countBranch();
    const handle = (): boolean => {
      assignTo(file, clause.field("name"), visitType(file, clause.field("type")));
      const isHandled = visitStatement(file, clause.field("body"));
      goesOn ||= isHandled;
      return isHandled;
    };
    file.facts.locals.branch([handle, () => true]);
  }
  return goesOn;
}
