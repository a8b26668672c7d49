/** Statements and patterns: the scopes that they open, the locals that they declare, and the branches that they add. */
import { type Expr, Meaning, member, UNKNOWN, union } from "../../model/expr.ts";
import type { Context, Outlet } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAnnotations } from "./annotations.ts";
import { visitConstructorCall } from "./calls.ts";
import { isTypeDeclaration, readType } from "./classes.ts";
import { elementOf, visitExpression } from "./expressions.ts";
import { componentMember } from "./implicit-members.ts";
import type { JavaFile } from "./java-file.ts";
import { readMember } from "./members.ts";
import { isInferred, typeAmong, visitType, withDimensions } from "./types.ts";

export function visitChildren(file: JavaFile, node: SyntaxNode): void {
  for (const child of node.children) visitStatement(file, child);
}

export function visitStatement(file: JavaFile, node: SyntaxNode | undefined): void {
  if (!node) return;
  const { facts } = file;
  switch (node.type) {
    case "expression_statement":
    case "throw_statement":
    case "labeled_statement":
    case "resource_specification":
      visitChildren(file, node);
      break;
    case "local_variable_declaration":
      readLocals(file, node, node.fields("declarator"));
      break;
    case "resource":
      if (node.field("name")) readLocals(file, node, [node]);
      else visitChildren(file, node);
      break;
    case "return_statement":
      visitResult(file, node.children[0], file.returns);
      break;
    case "yield_statement":
      visitResult(file, node.children[0], file.yields);
      break;
    case "if_statement":
      visitIf(file, node);
      break;
    case "for_statement":
    case "while_statement":
    case "do_statement":
    case "catch_clause":
      facts.countBranch();
      if (node.type === "while_statement" && bindsWhenFalse(node.field("condition"))) visitChildren(file, node);
      else facts.locals.scope(() => visitChildren(file, node));
      break;
    case "block":
    case "try_with_resources_statement":
      facts.locals.scope(() => visitChildren(file, node));
      break;
    case "enhanced_for_statement":
      visitForEach(file, node);
      break;
    case "catch_formal_parameter": {
      const types = node.child("catch_type")?.children.map((type) => visitType(file, type)) ?? [];
      file.bind(node.field("name"), union(types));
      break;
    }
    case "explicit_constructor_invocation":
      visitConstructorCall(file, node);
      break;
    case "break_statement":
    case "continue_statement":
    case "identifier":
    case "module_declaration":
      break;
    case "method_declaration":
    case "constructor_declaration":
      // Only a syntax error puts one among statements.
      readMember(file, node);
      break;
    default:
      if (isTypeDeclaration(node)) readType(file, node);
      else visitExpression(file, node);
  }
}

function readLocals(file: JavaFile, declaration: SyntaxNode, declarators: readonly SyntaxNode[]): void {
  readAnnotations(file, declaration, "type");
  const written = declaration.field("type");
  const isLombokVal = file.usesLombok && written?.text === "val";
  const declared = isInferred(written) || isLombokVal ? undefined : visitType(file, written);
  for (const declarator of declarators) {
    const [name, value] = [declarator.field("name"), declarator.field("value")];
    if (!declared) {
      file.bind(name, visitExpression(file, value));
      continue;
    }
    const type = withDimensions(file, declared, declarator);
    file.bind(name, type);
    if (value) visitExpression(file, value, () => type);
  }
}

function visitResult(file: JavaFile, value: SyntaxNode | undefined, outlet: Outlet | undefined): void {
  if (!value) return;
  const result = visitExpression(file, value, outlet?.context);
  outlet?.values?.push(result);
}

/** A chain of `else if` is walked in a loop, since generated code has thousands of links. */
function visitIf(file: JavaFile, statement: SyntaxNode): void {
  const { facts } = file;
  let next: SyntaxNode | undefined = statement;
  while (next?.type === "if_statement") {
    facts.countBranch();
    const [condition, consequence] = [next.field("condition"), next.field("consequence")];
    const visitBoth = (): void => {
      visitExpression(file, condition);
      visitStatement(file, consequence);
    };
    if (bindsWhenFalse(condition)) visitBoth();
    else facts.locals.scope(visitBoth);
    next = next.field("alternative");
  }
  visitStatement(file, next);
}

/** After `if (!(x instanceof T t)) return;` the pattern's variable stays in scope (JLS 6.3.2). */
function bindsWhenFalse(condition: SyntaxNode | undefined): boolean {
  const test = condition?.type === "parenthesized_expression" ? condition.children[0] : condition;
  return test !== undefined && (test.hasToken("!") || test.hasToken("||"));
}

function visitForEach(file: JavaFile, node: SyntaxNode): void {
  file.facts.countBranch();
  const source = visitExpression(file, node.field("value"));
  const written = node.field("type");
  const type = isInferred(written) ? elementOf(source) : withDimensions(file, visitType(file, written), node);
  file.facts.locals.scope(() => {
    file.bind(node.field("name"), type);
    visitStatement(file, node.field("body"));
  });
}

/** As a statement or an expression. */
export function visitSwitch(file: JavaFile, node: SyntaxNode, context: Context): Expr {
  const { locals } = file.facts;
  const subject = visitExpression(file, node.field("condition"));
  const outer = file.yields;
  const values: Expr[] = [];
  file.yields = { context, values };
  const visitArm = (arm: SyntaxNode): void => {
    for (const part of arm.children) {
      if (part.type === "switch_label") visitLabel(file, part, subject);
      else if (arm.type === "switch_rule" && part.type === "expression_statement")
        visitResult(file, part.children[0], file.yields);
      else visitStatement(file, part);
    }
  };
  locals.scope(() => {
    for (const arm of node.field("body")?.children ?? []) {
      // A local of one `case ...:` group is still in scope in the next.
      if (arm.type === "switch_rule") locals.scope(() => visitArm(arm));
      else visitArm(arm);
    }
  });
  file.yields = outer;
  return union(values);
}

function visitLabel(file: JavaFile, label: SyntaxNode, subject: Expr): void {
  if (label.children.length > 0) file.facts.countBranch();
  for (const part of label.children) {
    if (part.type === "pattern") readPattern(file, part.children[0], subject);
    else visitStatement(file, part);
  }
}

/** Binds the variables of a type or record pattern that is matched against `subject`. */
export function readPattern(file: JavaFile, pattern: SyntaxNode | undefined, subject: Expr): void {
  const written = pattern && typeAmong(pattern);
  if (!pattern || !written || written.type === "underscore_pattern") return;
  const type = isInferred(written) ? subject : visitType(file, written);
  if (pattern.type !== "record_pattern") {
    file.bind(pattern.children[pattern.children.length - 1], type);
    return;
  }
  // Without type arguments of its own, a generic record has those of the value that it is matched against.
  const sources = written.type === "generic_type" || subject === UNKNOWN ? [type] : [subject, type];
  for (const [i, component] of (pattern.child("record_pattern_body")?.children ?? []).entries()) {
    readPattern(file, component, union(sources.map((source) => member(source, componentMember(i), Meaning.Field))));
  }
}
