/** Calls, and the few standard functions whose meaning a signature cannot give. */

import {
  call,
  classOf,
  type Expr,
  expected,
  first,
  keyword,
  member,
  spread,
  superOf,
  UNKNOWN,
} from "../../model/expr.ts";
import { formattedText } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAnnotation } from "./annotations.ts";
import { extendsExports } from "./assignments.ts";
import { noteElement } from "./containers.ts";
import { readArgument, readAttribute, readExpression, readOwner } from "./expressions.ts";
import { noteLoader } from "./loading.ts";
import { elementOf } from "./protocols.ts";
import type { Reader } from "./reader.ts";
import { specialForm } from "./standard-names.ts";

/** These run the coroutines that they are given. */
const SPAWNERS = new Set([
  "create_task",
  "ensure_future",
  "gather",
  "wait_for",
  "run_until_complete",
  "run_coroutine_threadsafe",
]);

export function readCall(reader: Reader, node: SyntaxNode, kind: "call" | "asyncCall"): Expr {
  const target = node.field("function");
  const list = node.field("arguments");
  if (!target) return UNKNOWN;
  const nodes = list?.type === "generator_expression" ? [list] : (list?.children ?? []);
  const fullName = reader.fullNameOfNode(target);
  const special = fullName && readSpecialCall(reader, specialForm(fullName), nodes);
  if (special) return special;

  const isMethod = target.type === "attribute";
  const nameNode = (isMethod && target.children[1]) || target;
  const callee = isMethod ? readAttribute(reader, target) : readOwner(reader, target);
  const method = isMethod ? callee.name : "";
  if ((method === "extend" || method === "append") && extendsExports(reader, target.children[0], list)) return UNKNOWN;
  noteLoader(reader, fullName || callee.name, nodes[0]);
  const spawns = SPAWNERS.has(callee.name) || fullName === "asyncio.run";
  const args = readArguments(reader, nodes, callee, spawns);
  const last = args[args.length - 1];
  if (last && (method === "append" || method === "add" || method === "insert" || method === "setdefault")) {
    noteElement(reader, target.children[0], last);
  } else if (last && method === "extend") noteElement(reader, target.children[0], elementOf(last));

  if (callee.op === "unknown" || callee.op === "external") return callee;
  const result = call(callee, args);
  if (callee.op !== "builtin") reader.facts.refer(kind, result, nameNode.line);
  if (method === "format" && callee.of) return formattedText(result, callee.of, args);
  return fullName === "builtins.getattr" ? namedAttribute(args) : result;
}

function readSpecialCall(reader: Reader, form: string, nodes: readonly SyntaxNode[]): Expr | undefined {
  const [head, second] = nodes;
  switch (form) {
    case "super": {
      const named = head && readOwner(reader, head);
      const owner = reader.classScope?.def;
      if (owner) return superOf(named?.op === "definition" && named.def?.kind === "class" ? named.def : owner);
      return UNKNOWN;
    }
    case "cast":
      if (!head || !second) return undefined;
      readExpression(reader, second);
      return readAnnotation(reader, head);
    case "type":
      if (head && !second) return classOf(readExpression(reader, head));
      for (const node of nodes) readExpression(reader, node);
      return UNKNOWN;
    case "property": {
      const [getter] = nodes.map((node) => readExpression(reader, node));
      return getter ? call(getter) : UNKNOWN;
    }
    default:
      return undefined;
  }
}

/** `getattr(target, "name")`. */
function namedAttribute([target, name]: readonly Expr[]): Expr {
  return target && name?.op === "literal" ? first(member(target, name.name), UNKNOWN) : UNKNOWN;
}

function readArguments(reader: Reader, nodes: readonly SyntaxNode[], callee: Expr, spawns: boolean): Expr[] {
  let hasLambda = false;
  const args = nodes.map((node) => {
    const inner = valueNodeOf(node);
    if (inner?.type === "lambda") {
      hasLambda = true;
      return asArgument(node, UNKNOWN);
    }
    if (spawns && inner?.type === "call") return asArgument(node, readCall(reader, inner, "asyncCall"));
    return asArgument(node, readArgument(reader, inner));
  });
  if (!hasLambda) return args;
  // Lambdas come last, because the other arguments tell what their parameters are.
  return nodes.map((node, index) => {
    const inner = valueNodeOf(node);
    if (inner?.type !== "lambda") return args[index] as Expr;
    return asArgument(
      node,
      readExpression(reader, inner, () => expected(callee, args, index)),
    );
  });
}

function valueNodeOf(argument: SyntaxNode): SyntaxNode | undefined {
  if (argument.type === "keyword_argument") return argument.children[1];
  return argument.type === "list_splat" || argument.type === "dictionary_splat" ? argument.children[0] : argument;
}

function asArgument(node: SyntaxNode, value: Expr): Expr {
  if (node.type === "keyword_argument") return keyword(node.children[0]?.text ?? "", value);
  if (node.type === "list_splat") return spread(elementOf(value));
  return node.type === "dictionary_splat" ? spread(UNKNOWN) : value;
}
