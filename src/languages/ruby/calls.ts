/** Calls: with or without a receiver, `new`, `super`, operators, and those that name a method by a symbol. */
import {
  call,
  classOf,
  construct,
  type Expr,
  expected,
  first,
  keyword,
  member,
  NOTHING,
  spread,
  superOf,
  UNKNOWN,
} from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { noteElement } from "./assignments.ts";
import { visitBlock, visitBlockArgument, visitLambda } from "./blocks.ts";
import { classMakerOf, readHook, reopenClass, visitMadeClass } from "./classes.ts";
import { constantPath } from "./constants.ts";
import { visit, visitConstant } from "./expressions.ts";
import { nameIn, visitPairValue } from "./literals.ts";
import { readMacro } from "./macros.ts";
import { BLOCK, yieldTo } from "./methods.ts";
import type { RubyFile } from "./ruby-file.ts";
import { readInSpec } from "./specs.ts";

const SENDS = new Set(["send", "public_send", "__send__", "try", "try!"]);
const LOADS = new Set(["require", "require_relative", "load", "autoload"]);
/** By convention, these give the same class whatever they are called on. */
const CONVERSIONS = new Map([
  ["to_s", "String"],
  ["inspect", "String"],
  ["to_sym", "Symbol"],
  ["to_i", "Integer"],
  ["to_a", "Array"],
  ["to_h", "Hash"],
]);

/** An operator on a value of unknown type is too common to guess at or to report, hence the `first`. */
export function callOperator(file: RubyFile, receiver: Expr, name: string, args: readonly Expr[], line: number): Expr {
  if (receiver.op === "unknown") return UNKNOWN;
  const result = call(first(member(receiver, name)), args);
  file.facts.refer("call", result, line);
  return result;
}

function methodOf(file: RubyFile, receiver: Expr | undefined, name: string): Expr {
  return receiver ? member(receiver, name) : file.facts.outerName(name, undefined, file.facts.root);
}

/** A call with no receiver. */
export function callOnSelf(file: RubyFile, name: string): Expr {
  const { self } = file.place;
  return name === "new" && self ? construct(self) : call(methodOf(file, self, name));
}

export function superMethod(file: RubyFile): Expr {
  const { method, body } = file.place;
  if (!method || !body.owner.isType) return UNKNOWN;
  if (!method.def.has(Flag.Static)) return member(superOf(body.owner), method.def.name);
  return body.superclass ? first(member(body.superclass, method.def.name)) : UNKNOWN;
}

export function visitCall(file: RubyFile, node: SyntaxNode): Expr {
  const { facts, place } = file;
  const [receiverNode, nameNode, block] = [node.field("receiver"), node.field("method"), node.field("block")];
  let name = nameNode?.text ?? "call";
  let argumentNodes = node.field("arguments")?.children ?? [];
  const { line } = nameNode ?? node;
  if (!receiverNode) {
    if (LOADS.has(name)) referToFile(file, name, argumentNodes.at(-1), line);
    if (block && (name === "lambda" || name === "proc")) return visitLambda(file, block.field("parameters"), block);
    if (!place.method && readMacro(file, name, argumentNodes, node)) return NOTHING;
  } else if (classMakerOf(node)) return visitMadeClass(file, node);

  if (receiverNode && readHook(file, receiverNode, name, argumentNodes)) return NOTHING;
  const path = constantPath(receiverNode);
  if (path && block && (name === "class_eval" || name === "module_eval")) {
    reopenClass(file, path, block);
    return UNKNOWN;
  }
  const receiver = !receiverNode ? place.self : path ? visitConstant(file, receiverNode) : visit(file, receiverNode);
  if (name === "class" && receiver) return classOf(receiver);
  if (name === "call" && receiverNode?.type === "identifier" && receiverNode.text === place.method?.blockName) {
    return yieldTo(file, visitArguments(file, argumentNodes));
  }
  const symbol = SENDS.has(name) || name === "method" ? nameIn(argumentNodes[0]) : undefined;
  if (symbol && name === "method") {
    const method = methodOf(file, receiver, symbol);
    facts.refer("use", method, line);
    return facts.builtinValue("Proc", [call(method)]);
  }
  if (symbol) [name, argumentNodes] = [symbol, argumentNodes.slice(1)];

  const isNew = name === "new" && receiver !== undefined;
  const callee = nameNode?.type === "super" ? superMethod(file) : isNew ? receiver : methodOf(file, receiver, name);
  const args = visitArguments(file, argumentNodes);
  if (name === "push" && args[0]) noteElement(file, receiverNode, args[0]);
  const passed = argumentNodes.find(({ type }) => type === "block_argument");
  if (block || passed) {
    const context = expected(callee, [...args, keyword(BLOCK, UNKNOWN)], args.length);
    const given = block
      ? readInSpec(file, name, args[0], () => visitBlock(file, block, context, name, receiverNode && receiver))
      : visitBlockArgument(file, passed as SyntaxNode, context);
    args.push(keyword(BLOCK, given));
  }
  const result = isNew ? construct(callee, args) : call(callee, args);
  facts.refer("call", result, line);
  if (path && receiver && !isNew) facts.refer("use", receiver, line);
  if (!receiverNode && (name === "raise" || name === "fail")) {
    // `raise Error, "text"` makes the error.
    if (constantPath(argumentNodes[0])) facts.refer("call", construct(args[0] as Expr, args.slice(1)), line);
    return NOTHING;
  }
  const converted = CONVERSIONS.get(name);
  return converted ? first(result, facts.builtinValue(converted)) : result;
}

function visitArguments(file: RubyFile, nodes: readonly SyntaxNode[]): Expr[] {
  const args: Expr[] = [];
  for (const node of nodes) {
    if (node.type === "block_argument" || node.type === "heredoc_body") {
      if (node.type === "heredoc_body") visit(file, node);
    } else if (node.type === "pair") {
      const key = node.field("key");
      const name = nameIn(key);
      if (name === undefined) visit(file, key);
      args.push(keyword(name ?? "", visitPairValue(file, node, true)));
    } else if (node.type.endsWith("splat_argument") || node.type === "forward_argument") {
      args.push(spread(visit(file, node.children[0])));
    } else args.push(visit(file, node, true));
  }
  return args;
}

function referToFile(file: RubyFile, how: string, argument: SyntaxNode | undefined, line: number): void {
  const { facts } = file;
  const written = nameIn(argument);
  if (written) facts.refer("import", facts.module(how === "require_relative" ? `./${written}` : written), line);
  else if (argument?.type === "call" && argument.field("method")?.text === "expand_path") {
    const [path, base] = argument.field("arguments")?.children ?? [];
    const start = base?.text === "__dir__" ? "." : base?.text === "__FILE__" ? "./file" : undefined;
    if (start && nameIn(path)) facts.refer("import", facts.module(`${start}/${nameIn(path)}`), line);
  }
}
