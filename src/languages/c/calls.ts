/** Calls and constructions. */
import {
  call,
  construct,
  definition,
  type Expr,
  expected,
  Meaning,
  NO_EXPRS,
  parameter,
  UNKNOWN,
} from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { visitMember, visitPassed, visitValue } from "./expressions.ts";
import { readLambda } from "./functions.ts";
import { isStandard, resolveName, spellingOf, splitName, templateArgumentsOf, withArguments } from "./names.ts";
import { isPrimitive, orExternal, visitType } from "./types.ts";

const CASTS = new Set(["static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"]);
/** Standard functions that do nothing but run the constructor of their first template argument. */
const MAKERS = new Set(["make_unique", "make_shared"]);
/** A longer list is data, and chooses among no overloads. */
const MAX_ARGUMENTS = 32;

export function visitArguments(file: CFile, list: SyntaxNode | undefined, callee?: Expr): readonly Expr[] {
  if (!list) return NO_EXPRS;
  if (list.type === "initializer_list" && (list.children.length > MAX_ARGUMENTS || list.child("initializer_pair"))) {
    visitValue(file, list);
    return NO_EXPRS;
  }
  const args = list.children.map(() => UNKNOWN);
  for (const [i, node] of list.children.entries()) {
    if (callee && node.type === "lambda_expression") {
      args[i] = readLambda(file, node, (index) => parameter(expected(callee, [...args], i), index));
      continue;
    }
    const value = visitPassed(file, node);
    // Without overloads or templates, the values of arguments decide nothing, but a result's flow is in the graph.
    if (file.isCpp || value.op === "call") args[i] = value;
    if (node.type === "string_literal" && callee?.name.endsWith("getenv"))
      args[i] = file.facts.literal("__chars", node.text.slice(1, -1));
  }
  return args;
}

/** Does nothing for a built-in or standard type. */
export function referConstruction(file: CFile, type: Expr, args: readonly Expr[], site: SyntaxNode): void {
  if (type.op !== "instance" || isPrimitive(type) || file.pointers.has(type) || type.of?.op === "builtin") return;
  file.facts.refer("call", construct(type.of as Expr, args), file.lineOf(splitName(site).last));
}

/** Loops along `a.b().c()`, which builders make thousands of calls long. */
export function visitCall(file: CFile, outermost: SyntaxNode): Expr {
  const chain: SyntaxNode[] = [];
  for (let node: SyntaxNode | undefined = outermost; node?.type === "call_expression"; ) {
    chain.push(node);
    const callee: SyntaxNode | undefined = node.field("function");
    node = callee?.type === "field_expression" ? callee.children[0] : undefined;
  }
  return (
    chain.reduceRight((receiver: Expr | undefined, node) => visitOneCall(file, node, receiver), undefined) ?? UNKNOWN
  );
}

/** `receiver` is given if it has been read already. */
function visitOneCall(file: CFile, node: SyntaxNode, receiver: Expr | undefined): Expr {
  let calleeNode = node.field("function");
  const list = node.field("arguments");
  const isBare = calleeNode?.type === "identifier";
  while (calleeNode?.type === "parenthesized_expression" && calleeNode.children.length === 1) {
    calleeNode = calleeNode.children[0];
  }
  if (!calleeNode) return UNKNOWN;
  if (calleeNode.type === "primitive_type") {
    visitArguments(file, list);
    return visitType(file, calleeNode);
  }
  if (calleeNode.type === "qualified_identifier" || calleeNode.type === "template_function") {
    return visitQualifiedCall(file, calleeNode, list);
  }

  // Parentheses around a name keep a macro from expanding.
  const macro = isBare ? file.macroAt(calleeNode.text, node.start) : undefined;
  const callee = macro
    ? definition(macro)
    : receiver
      ? visitMember(file, calleeNode, receiver)
      : visitValue(file, calleeNode);
  const result = call(callee, visitArguments(file, list, callee));
  // In C, all but a function's own name is a pointer, and what runs behind it is not known.
  if (macro || file.isCpp || (callee.op === "name" && calleeNode.type === "identifier")) {
    const site = calleeNode.type === "field_expression" ? (calleeNode.field("field") ?? calleeNode) : calleeNode;
    if (callee.op !== "unknown") file.facts.refer("call", result, file.lineOf(site));
  }
  return result;
}

function visitQualifiedCall(file: CFile, calleeNode: SyntaxNode, list: SyntaxNode | undefined): Expr {
  const name = splitName(calleeNode);
  const spelling = spellingOf(file, name.last);
  if (CASTS.has(spelling)) {
    visitArguments(file, list);
    return templateArgumentsOf(file, name.last)[0] ?? UNKNOWN;
  }
  const callee = withArguments(file, resolveName(file, name, Meaning.Any), name.last);
  const args = visitArguments(file, list, callee);
  const result = call(callee, args);
  const made = callee.op === "specialize" && MAKERS.has(spelling) ? callee.args[0] : undefined;
  if (made) referConstruction(file, made, args, name.last);
  if (isStandard(file, name) && spelling !== "getenv") return orExternal(result);
  file.facts.refer("call", result, file.lineOf(name.last));
  return result;
}
