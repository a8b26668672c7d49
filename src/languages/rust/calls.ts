/** Calls, and the other postfix forms that chain with them: fields, indexes, `?` and `.await`. */
import {
  call,
  classOf,
  type Expr,
  expected,
  first,
  Meaning,
  makeExpr,
  member,
  specialize,
  UNKNOWN,
  unwrap,
} from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { operandsOf, visitValue } from "./expressions.ts";
import { collected, noteMethodCall } from "./inference.ts";
import { lastName, lastSegment, visitValuePath } from "./paths.ts";
import { fieldAt } from "./patterns.ts";
import { awaited, POINTEE, tried } from "./protocols.ts";
import { isCapitalised, nameOf, type RustFile } from "./rust-file.ts";
import { visitTypeArguments } from "./types.ts";

type CallKind = "call" | "asyncCall";

/** `x.name` in `x.name(…)` or `x.name::<T>(…)`. */
function methodOf(callNode: SyntaxNode): SyntaxNode | undefined {
  const [callee] = callNode.children;
  const named = callee?.type === "generic_function" ? callee.children[0] : callee;
  return named?.type === "field_expression" ? named : undefined;
}

/** What a postfix form applies to. A call of anything but a method starts its chain. */
function operandOf(node: SyntaxNode): SyntaxNode | undefined {
  switch (node.type) {
    case "call_expression":
      return methodOf(node)?.children[0];
    case "field_expression":
    case "try_expression":
    case "await_expression":
    case "index_expression":
      return node.children[0];
    default:
      return undefined;
  }
}

/** A loop, since a builder's chain can be thousands of calls long. */
export function visitChain(file: RustFile, outermost: SyntaxNode, context: Expr | undefined, isSpawned = false): Expr {
  const links: SyntaxNode[] = [];
  let start = outermost;
  for (let inner = operandOf(start); inner; inner = operandOf(start)) {
    links.push(start);
    start = inner;
  }
  const kindHere = (): CallKind =>
    (links.length === 0 ? isSpawned : links.at(-1)?.type === "await_expression") ? "asyncCall" : "call";
  let value = UNKNOWN;
  if (start.type === "call_expression") value = visitCall(file, start, kindHere(), links.length ? undefined : context);
  else if (start !== outermost) value = visitValue(file, start);

  for (let link = links.pop(); link; link = links.pop()) {
    if (link.type === "call_expression") {
      value = visitMethodCall(file, link, value, kindHere(), links.length ? undefined : context);
    } else value = visitPostfix(file, link, value);
  }
  return value;
}

function visitPostfix(file: RustFile, node: SyntaxNode, operand: Expr): Expr {
  const part = node.children[1];
  switch (node.type) {
    case "try_expression":
      file.facts.countBranch();
      return tried(operand);
    case "await_expression":
      return awaited(operand);
    case "index_expression": {
      const index = visitValue(file, part);
      return part?.type === "range_expression" ? operand : call(member(operand, "index", Meaning.Callable), [index]);
    }
    default:
      if (!part) return UNKNOWN;
      if (part.type === "integer_literal") return fieldAt(operand, Number.parseInt(part.text, 10) || 0);
      return member(operand, nameOf(part), Meaning.Field);
  }
}

function visitMethodCall(file: RustFile, node: SyntaxNode, receiver: Expr, kind: CallKind, context?: Expr): Expr {
  const [operand, nameNode] = methodOf(node)?.children ?? [];
  if (!operand || !nameNode) return UNKNOWN;
  const name = nameOf(nameNode);
  const method = member(receiver, name, Meaning.Callable);
  const typeArguments = visitTypeArguments(file, node.children[0]?.field("type_arguments"));
  const callee = typeArguments.length > 0 ? specialize(method, typeArguments) : method;
  const result = call(callee, visitArguments(file, node, callee, name));
  file.facts.refer(kind, result, file.lineOf(nameNode));
  noteMethodCall(file, operand, receiver, name, result.args);
  // A clone has the whole type of its original, which a bound such as `Clone + Shape` would split.
  if (name === "clone") return receiver;
  if (name === "collect") {
    const target = typeArguments[0] ?? context;
    return target ? collected(file, target, receiver) : result;
  }
  return name === "into" && context ? first(context, result) : result;
}

function visitCall(file: RustFile, node: SyntaxNode, kind: CallKind, context: Expr | undefined): Expr {
  const [calleeNode] = node.children;
  if (!calleeNode) return UNKNOWN;
  const isPath = calleeNode.type.endsWith("identifier") || calleeNode.type === "generic_function";
  if (!isPath || (calleeNode.type === "identifier" && file.facts.locals.has(nameOf(calleeNode)))) {
    return visitValueCall(file, node, visitValue(file, calleeNode), kind);
  }

  const name = lastName(calleeNode);
  const prefix = calleeNode.field("path");
  const owner = prefix ? lastName(prefix) : "";
  let callee = visitValuePath(file, calleeNode);
  // `Default::default()` and its like run the impl of whichever type is wanted.
  if (context && CONTEXT_TRAITS.get(name) === owner) callee = member(classOf(context), name, Meaning.Callable);
  const isWrapper = name === "Some" || name === "Ok" || (name === "new" && SMART_POINTERS.has(owner));
  const inner = isWrapper && context ? unwrap(context, name === "new" ? POINTEE : "__try") : undefined;
  const result = call(callee, visitArguments(file, node, callee, name, inner));
  const line = file.lineOf(lastSegment(calleeNode));
  if (!isCapitalised(name)) file.facts.refer(kind, result, line);
  else if (!isCapitalised(owner) && !NO_NODES.has(name)) referToCapitalised(file, callee, kind, line);
  return (name === "clone" && prefix && result.args[0]) || result;
}

/** `Name(…)` builds a tuple struct or a variant, which runs no code, unless it is a foreign function. */
function referToCapitalised(file: RustFile, callee: Expr, kind: CallKind, line: number): void {
  const named = callee.op === "specialize" ? (callee.of as Expr) : callee;
  const meant = (meaning: Meaning): Expr => makeExpr(named.op, named.of, named.args, named.name, meaning, named.def);
  file.facts.refer("type", meant(Meaning.Type), line);
  const asFunction = meant(Meaning.Function);
  // A member that is missing would be kept as an open call.
  file.facts.refer(kind, call(named.op === "member" ? first(asFunction) : asFunction), line);
}

const NO_NODES = new Set(["Some", "Ok", "Err", "Self"]);

const SMART_POINTERS = new Set(["Box", "Rc", "Arc"]);
const CONTEXT_TRAITS = new Map([
  ["default", "Default"],
  ["from", "From"],
  ["from_iter", "FromIterator"],
]);

/** A closure or function pointer is called. Only a local that was given a function's path leads to a node. */
function visitValueCall(file: RustFile, node: SyntaxNode, value: Expr, kind: CallKind): Expr {
  const callee = unwrap(value, POINTEE);
  const args = visitArguments(file, node, callee, "");
  if (value.op === "name" || (value.op === "member" && value.index === Meaning.Callable)) {
    file.facts.refer(kind, call(value, args), file.lineOf(node));
  }
  return call(callee, args);
}

/** `context`, if given, is that of every argument. Else the callee's parameter is. */
function visitArguments(file: RustFile, node: SyntaxNode, callee: Expr, name: string, context?: Expr): Expr[] {
  const nodes = operandsOf(node.field("arguments"));
  const args = nodes.map(() => UNKNOWN);
  const spawns = name === "spawn" || name === "spawn_local";
  for (const [i, argument] of nodes.entries()) {
    const wanted = context ?? (needsContext(argument) ? expected(callee, [...args], i) : undefined);
    const isSpawned = spawns && argument.type === "call_expression";
    args[i] = isSpawned ? visitChain(file, argument, wanted, true) : visitValue(file, argument, wanted);
  }
  return args;
}

function needsContext(argument: SyntaxNode | undefined): boolean {
  switch (argument?.type) {
    case "closure_expression":
      return true;
    case "reference_expression":
      return needsContext(argument.field("value"));
    case "block":
      return argument.children.at(-1)?.type === "closure_expression";
    case "call_expression": {
      const [callee, args] = argument.children;
      if (callee?.type === "field_expression") return false;
      return callee?.text === "Default::default" || (args?.children.length === 1 && needsContext(args.children[0]));
    }
    default:
      return false;
  }
}
