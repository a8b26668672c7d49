/** Statements. `if` and `switch` are expressions too, so each gives a value. */
import { definition, type Expr, member, NOTHING, UNKNOWN, union } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { kindOf, readEnumCases, readType, readTypeAlias } from "./declarations.ts";
import { visitExpression } from "./expressions.ts";
import { readFunction, readProperty } from "./functions.ts";
import { readConditions, readPattern } from "./patterns.ts";
import { type Expectation, identifierOf, type SwiftFile } from "./swift-file.ts";
import { typeIn, visitType } from "./types.ts";

const HOISTED = new Set(["function_declaration", "class_declaration", "typealias_declaration"]);

/** A block of one expression has its value. */
export function visitBlock(file: SwiftFile, block: SyntaxNode | undefined, expectation?: Expectation): Expr {
  if (!block) return NOTHING;
  const { facts } = file;
  const { children } = block;
  const read = (): Expr => {
    for (const node of children) if (HOISTED.has(node.type)) hoist(file, node);
    if (children.length === 1) return visitStatement(file, children[0] as SyntaxNode, expectation);
    for (const node of children) visitStatement(file, node);
    return NOTHING;
  };
  return facts.locals.scope(() => (file.place.isLocal ? read() : file.at({ ...file.place, isLocal: true }, read)));
}

function hoist(file: SwiftFile, declaration: SyntaxNode): void {
  const name = declaration.field("name");
  if (!name) return;
  const def = file.facts.define(kindOf(declaration), identifierOf(name), Flag.Unlisted);
  file.hoisted.set(declaration, def);
  file.bind(name, definition(def));
}

export function visitStatement(file: SwiftFile, node: SyntaxNode, expectation?: Expectation): Expr {
  const { facts } = file;
  switch (node.type) {
    case "import_declaration":
    case "associatedtype_declaration":
    case "operator_declaration":
    case "precedence_group_declaration":
    case "macro_declaration":
      break;
    case "class_declaration":
    case "protocol_declaration":
      readType(file, node);
      break;
    case "typealias_declaration":
      readTypeAlias(file, node);
      break;
    case "enum_entry":
      readEnumCases(file, node);
      break;
    case "function_declaration":
    case "protocol_function_declaration":
    case "init_declaration":
    case "deinit_declaration":
    case "subscript_declaration":
      readFunction(file, node);
      break;
    case "property_declaration":
    case "protocol_property_declaration":
      readProperty(file, node);
      break;
    case "statements":
      return visitBlock(file, node, expectation);
    case "if_statement":
    case "while_statement":
      return visitConditional(file, node, expectation);
    case "guard_statement":
      facts.countBranch();
      // The `else` block does not see what the conditions bind.
      visitBlock(file, node.child("statements"));
      readConditions(file, node);
      break;
    case "switch_statement":
      return visitSwitch(file, node, expectation);
    case "for_statement":
      facts.locals.scope(() => visitLoop(file, node));
      break;
    case "catch_block":
      facts.locals.scope(() => visitCatch(file, node));
      break;
    case "control_transfer_statement":
      visitJump(file, node);
      break;
    case "repeat_while_statement":
    case "do_statement":
    case "ERROR":
      if (node.type === "repeat_while_statement") facts.countBranch();
      for (const child of node.children) visitStatement(file, child);
      break;
    default:
      return visitExpression(file, node, expectation);
  }
  return NOTHING;
}

function visitConditional(file: SwiftFile, node: SyntaxNode, expectation: Expectation): Expr {
  file.facts.countBranch();
  const elseStart = node.child("else")?.start ?? node.end;
  const value = file.facts.locals.scope(() => {
    readConditions(file, node);
    const block = node.child("statements");
    return block && block.start < elseStart ? visitBlock(file, block, expectation) : NOTHING;
  });
  const last = node.children.at(-1);
  return last && last.start > elseStart ? union([value, visitStatement(file, last, expectation)]) : value;
}

function visitSwitch(file: SwiftFile, node: SyntaxNode, expectation: Expectation): Expr {
  const subject = visitExpression(file, node.field("expr"));
  const visitEntry = (entry: SyntaxNode): Expr => {
    if (!entry.child("default_keyword")) file.facts.countBranch();
    for (const part of entry.children) {
      if (part.type === "switch_pattern") readPattern(file, part, subject);
      else if (part.type === "statements") return visitBlock(file, part, expectation);
      else visitExpression(file, part);
    }
    return NOTHING;
  };
  const entries = node.children.filter(({ fieldName }) => fieldName !== "expr");
  return union(entries.map((entry) => file.facts.locals.scope(() => visitEntry(entry))));
}

function visitLoop(file: SwiftFile, node: SyntaxNode): void {
  file.facts.countBranch();
  // The prelude's sequences have this made-up member.
  const element = member(visitExpression(file, node.field("collection")), "_element");
  const annotation = typeIn(node.child("type_annotation"));
  const pattern = node.field("item");
  const bind = (name: SyntaxNode, value: Expr): void => file.bind(name, value);
  if (pattern) readPattern(file, pattern, annotation ? visitType(file, annotation) : element, bind);
  visitExpression(file, node.child("where_clause"));
  visitBlock(file, node.child("statements"));
}

function visitCatch(file: SwiftFile, node: SyntaxNode): void {
  const { facts } = file;
  facts.countBranch();
  const error = facts.builtinValue("Error");
  const pattern = node.child("pattern");
  if (pattern) readPattern(file, pattern, error);
  else facts.locals.bindTyped("error", error);
  visitExpression(file, node.child("where_clause"));
  visitBlock(file, node.child("statements"));
}

function visitJump(file: SwiftFile, node: SyntaxNode): void {
  const { result, returned } = file.place;
  const isReturn = node.hasToken("return");
  if (!isReturn && !node.child("throw_keyword") && !node.hasToken("yield")) return;
  const operand = node.children.findLast(({ type }) => type !== "throw_keyword");
  const value = operand ? visitExpression(file, operand, isReturn ? result : undefined) : UNKNOWN;
  if (isReturn && operand) returned?.push(value);
}
