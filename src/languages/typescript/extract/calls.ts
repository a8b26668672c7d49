/** Calls and constructions, with the types that they expect of their arguments. */

import type * as ast from "oxc-parser";
import {
  call,
  construct,
  type Expr,
  expected,
  first,
  NO_EXPRS,
  specialize,
  spread,
  UNKNOWN,
} from "../../../model/expr.ts";
import { readExpression, readOperand } from "./expressions.ts";
import { readFunctionExpression } from "./functions.ts";
import { readRequire } from "./imports.ts";
import { noteNamedFiles } from "./loading.ts";
import { readObjectCall } from "./object-calls.ts";
import type { Reader } from "./reader.ts";
import { bare, lastName, uncast } from "./syntax.ts";
import { readTypeArguments } from "./types.ts";
import { elementOf } from "./values.ts";

type CallKind = "call" | "asyncCall";

/** Later arguments are read, but take no part in choosing overloads or inferring types. */
const MAX_ARGUMENTS = 24;

const PLAIN_VALUES = new Set(["Literal", "TemplateLiteral", "Identifier", "MemberExpression"]);

function takesContext(node: ast.Argument): boolean {
  switch (node.type) {
    case "ObjectExpression":
      // Plain options, such as a prefix, are part of the context of the callback before them.
      return !node.properties.every((part) => part.type === "Property" && PLAIN_VALUES.has(part.value.type));
    case "ArrowFunctionExpression":
    case "FunctionExpression":
    case "ArrayExpression":
    case "ConditionalExpression":
    case "LogicalExpression":
    case "ParenthesizedExpression":
      return true;
    default:
      return false;
  }
}

/** As in the compiler, plain arguments come first, so that callbacks can be typed from them. */
function readArguments(cx: Reader, nodes: readonly ast.Argument[], callee: Expr): readonly Expr[] {
  if (nodes.length === 0) return NO_EXPRS;
  const args: Expr[] = [];
  let waiting = false;
  for (const node of nodes) {
    let value = UNKNOWN;
    if (node.type === "SpreadElement") value = spread(elementOf(readExpression(cx, node.argument)));
    else if (args.length < MAX_ARGUMENTS && takesContext(node)) waiting = true;
    else value = readExpression(cx, node);
    if (args.length < MAX_ARGUMENTS) args.push(value);
  }
  for (let index = 0; waiting && index < args.length; index++) {
    const node = nodes[index] as ast.Expression;
    if (!takesContext(node)) continue;
    const context = callee === UNKNOWN ? undefined : expected(callee, [...args], index);
    // As in `items.forEach(function () {}, this)`.
    const keepsThis = node.type === "FunctionExpression" && nodes[index + 1]?.type === "ThisExpression";
    args[index] = keepsThis
      ? readFunctionExpression(cx, node, context, cx.frame.receiver)
      : readExpression(cx, node, context);
  }
  return args;
}

function calleeLine(cx: Reader, callee: ast.Expression): number {
  const node = uncast(callee);
  return cx.line(node.type === "MemberExpression" ? node.property.start : node.start);
}

function readCallee(cx: Reader, node: ast.CallExpression | ast.NewExpression): Expr {
  const callee = readOperand(cx, bare(node.callee));
  return node.typeArguments ? specialize(callee, readTypeArguments(cx, node.typeArguments)) : callee;
}

export function readCall(cx: Reader, node: ast.CallExpression, kind: CallKind): Expr {
  const special = readRequire(cx, node) ?? readObjectCall(cx, node) ?? readBoundLiteral(cx, node);
  if (special) return special;
  noteNamedFiles(cx, node);
  const callee = readCallee(cx, node);
  const line = calleeLine(cx, node.callee);
  if (callee.op === "member" && (callee.name === "call" || callee.name === "apply" || callee.name === "bind")) {
    return readIndirectCall(cx, node, callee, kind, line);
  }
  const value = call(callee, readArguments(cx, node.arguments, callee));
  if (callee !== UNKNOWN) cx.facts.refer(kind, value, line);
  return value;
}

/** `function () {}.bind(this)`. Returns undefined, having read nothing, for any other call. */
function readBoundLiteral(cx: Reader, { callee, arguments: args }: ast.CallExpression): Expr | undefined {
  if (args.length !== 1 || args[0]?.type !== "ThisExpression" || callee.type !== "MemberExpression") return undefined;
  const target = bare(callee.object);
  const isBound = target.type === "FunctionExpression" && lastName(callee) === "bind";
  return isBound ? readFunctionExpression(cx, target, undefined, cx.frame.receiver) : undefined;
}

/** `f.call(…)`, `f.apply(…)` and `f.bind(…)`. Only the linker knows whether `f` is a function or has such a method. */
function readIndirectCall(cx: Reader, node: ast.CallExpression, method: Expr, kind: CallKind, line: number): Expr {
  const target = method.of as Expr;
  const args = readArguments(cx, node.arguments, method);
  const asMethod = call(method, args);
  cx.facts.refer(kind, asMethod, line);
  if (target.op === "unknown" || target.op === "self") return asMethod;
  if (method.name === "bind") {
    cx.facts.refer("use", target, line);
    return first(asMethod, target);
  }
  const asFunction = call(target, method.name === "call" ? args.slice(1) : [spread(UNKNOWN)]);
  cx.facts.refer(kind, asFunction, line);
  return first(asFunction, asMethod);
}

export function readNew(cx: Reader, node: ast.NewExpression): Expr {
  noteNamedFiles(cx, node);
  const type = readCallee(cx, node);
  const args = readArguments(cx, node.arguments, type);
  const value = construct(type, args);
  if (type !== UNKNOWN) cx.facts.refer("call", value, calleeLine(cx, node.callee));
  return type.op === "name" && type.name === "Proxy" && !cx.topNames.has("Proxy") ? (args[0] ?? UNKNOWN) : value;
}

export function readTaggedTemplate(cx: Reader, node: ast.TaggedTemplateExpression): Expr {
  const tag = readOperand(cx, bare(node.tag));
  readTypeArguments(cx, node.typeArguments);
  const holes = node.quasi.expressions.map((hole) => readExpression(cx, hole));
  const value = call(tag, [UNKNOWN, ...holes.slice(0, MAX_ARGUMENTS)]);
  cx.facts.refer("call", value, calleeLine(cx, node.tag));
  return value;
}
