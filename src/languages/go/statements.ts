/** Statements: scopes, the types of new locals, and decision points. */
import { EXTERNAL, type Expr, first, item, member, parameter, UNKNOWN, unwrap } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readFunction, readMethod, readTypes, readValues } from "./declarations.ts";
import { visitCall, visitPart, visitPassed, visitValue } from "./expressions.ts";
import type { GoFile } from "./go-file.ts";
import { visitType } from "./types.ts";

export function visitStatement(file: GoFile, node: SyntaxNode): void {
  const { facts } = file;
  switch (node.type) {
    case "statement_list":
    case "expression_statement":
    case "for_clause":
    case "labeled_statement":
    case "defer_statement":
      visitChildren(file, node);
      break;
    case "if_statement":
      file.scope(() => visitIfChain(file, node));
      break;
    case "for_statement":
    case "expression_case":
    case "communication_case":
      facts.countBranch();
      file.scope(() => visitChildren(file, node));
      break;
    case "block":
    case "expression_switch_statement":
    case "default_case":
      file.scope(() => visitChildren(file, node));
      break;
    case "short_var_declaration":
    case "receive_statement":
    case "assignment_statement": {
      const left = node.field("left")?.children ?? [];
      assign(file, node, left, visitAssigned(file, node.field("right"), left.length));
      break;
    }
    case "return_statement":
      for (const value of node.children[0]?.children ?? []) visitPassed(file, value);
      break;
    case "send_statement":
      visitValue(file, node.field("channel"));
      visitPassed(file, node.field("value"));
      break;
    case "go_statement":
      for (const spawned of node.children) {
        const isCall = spawned.type === "call_expression" || spawned.type === "type_conversion_expression";
        if (isCall) visitCall(file, spawned, "asyncCall");
        else visitValue(file, spawned);
      }
      break;
    case "range_clause":
      assign(file, node, node.field("left")?.children ?? [], rangeValues(visitPassed(file, node.field("right"))));
      break;
    case "type_switch_statement":
      file.scope(() => visitTypeSwitch(file, node));
      break;
    case "var_declaration":
    case "const_declaration":
      readValues(file, node);
      break;
    case "type_declaration":
      readTypes(file, node);
      break;
    case "function_declaration":
      readFunction(file, node);
      break;
    case "method_declaration":
      readMethod(file, node);
      break;
    default:
      visitValue(file, node);
  }
}

export function visitChildren(file: GoFile, node: SyntaxNode): void {
  for (const child of node.children) visitStatement(file, child);
}

/** Each `else if` sees the variables of the conditions before it, so one scope serves the whole chain. */
function visitIfChain(file: GoFile, head: SyntaxNode): void {
  for (let node: SyntaxNode | undefined = head; node; node = node.child("if_statement")) {
    file.facts.countBranch();
    file.allowRedeclaration();
    for (const part of node.children) if (part.type !== "if_statement") visitStatement(file, part);
  }
}

/** The values that a right side gives to `count` names. In `v, ok := m[k]` and the like, there is just the first. */
export function visitAssigned(file: GoFile, right: SyntaxNode | undefined, count: number): Expr[] {
  const nodes = right?.type === "expression_list" ? right.children : [right];
  const values = nodes.map((node) => visitPart(file, node, visitPassed));
  const [only = UNKNOWN] = values;
  return count > 1 && values.length === 1 && only.op === "call"
    ? Array.from({ length: count }, (_, i) => item(only, i, only))
    : values;
}

function assign(file: GoFile, statement: SyntaxNode, targets: readonly SyntaxNode[], values: readonly Expr[]): void {
  const declares = statement.hasToken(":=");
  for (const [i, target] of targets.entries()) {
    if (target.type !== "identifier") visitValue(file, target);
    else if (declares) file.declare(target.text, values[i] ?? EXTERNAL);
  }
}

/** Over a function, the variables are the parameters of the `yield` that it takes. An integer gives its own type. */
function rangeValues(ranged: Expr): Expr[] {
  const yielder = parameter(ranged, 0);
  return [
    first(parameter(yielder, 0), unwrap(ranged, "__key")),
    first(parameter(yielder, 1), member(ranged, "__value")),
  ];
}

/** In a case of exactly one type the variable has that type, and otherwise the subject's. */
function visitTypeSwitch(file: GoFile, node: SyntaxNode): void {
  const alias = node.field("alias")?.children[0]?.text;
  let subject = UNKNOWN;
  for (const part of node.children) {
    if (part.fieldName === "value") subject = visitValue(file, part);
    else if (part.type === "type_case" || part.type === "default_case") {
      if (part.type === "type_case") file.facts.countBranch();
      const typeNodes = part.fields("type");
      const types = typeNodes.map((type) => (type.text === "nil" ? subject : visitType(file, type)));
      file.scope(() => {
        if (alias) file.bind(alias, types.length === 1 ? (types[0] as Expr) : subject);
        for (const child of part.children) if (child.fieldName !== "type") visitStatement(file, child);
      });
    } else if (part.fieldName !== "alias") visitStatement(file, part);
  }
}
