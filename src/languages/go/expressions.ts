/** Expressions. Untyped constants and comparisons are `NOTHING`, so that an operator takes its other operand's type. */
import {
  call,
  definition,
  EXTERNAL,
  type Expr,
  first,
  makeExpr,
  member,
  NO_EXPRS,
  NOTHING,
  specialize,
  spread,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import { formattedText, isText, joinedText, mayBePathOrKey } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readFunctionBody } from "./declarations.ts";
import { type GoFile, lineOfName } from "./go-file.ts";
import { visitStatement } from "./statements.ts";
import { nameIn, visitType } from "./types.ts";

type CallKind = "call" | "asyncCall";

export function visitValue(file: GoFile, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "identifier":
      return file.name(node.text);
    case "type_identifier":
    case "qualified_type":
      return nameIn(file, node);
    case "selector_expression":
      return selectFrom(file, visitValue(file, node.children[0]), node);
    case "call_expression":
    case "type_conversion_expression":
      return visitCall(file, node, "call");
    case "interpreted_string_literal":
    case "raw_string_literal":
      return visitString(file, node, mayBePathOrKey);
    case "int_literal":
    case "nil":
    case "true":
    case "false":
    case "rune_literal":
    case "float_literal":
    case "imaginary_literal":
    case "iota":
      return NOTHING;
    case "binary_expression":
      return visitOperators(file, node);
    case "unary_expression": {
      const operand = visitValue(file, node.field("operand"));
      return node.hasToken("<-") ? member(operand, "__key") : operand;
    }
    case "parenthesized_expression":
      return visitValue(file, node.children[0]);
    case "index_expression": {
      const operand = visitValue(file, node.field("operand"));
      // It may be the type argument of a generic function.
      (isPackageLevel(file, node.field("operand")) ? visitType : visitValue)(file, node.field("index"));
      return member(operand, "__index");
    }
    case "slice_expression":
      return node.children.map((part) => visitValue(file, part))[0] ?? UNKNOWN;
    case "composite_literal": {
      const type = visitType(file, node.field("type"));
      visitElements(file, node.field("body"));
      return type;
    }
    case "type_assertion_expression":
      visitValue(file, node.field("operand"));
      return visitType(file, node.field("type"));
    case "type_instantiation_expression":
    case "generic_type":
      return visitCallee(file, node);
    case "func_literal": {
      const def = file.facts.define("function", "", Flag.Unlisted);
      file.within(def, () => readFunctionBody(file, def, node));
      return definition(def);
    }
    default:
      for (const child of node.children) visitStatement(file, child);
      return UNKNOWN;
  }
}

const MAX_TEXT_LENGTH = 100;
const isWord = (text: string): boolean => !/\s/.test(text) || mayBePathOrKey(text);

function visitString(file: GoFile, node: SyntaxNode, isWanted: (text: string) => boolean): Expr {
  if (node.end - node.start > MAX_TEXT_LENGTH) return NOTHING;
  const text = file.tree.text.slice(node.start + 1, node.end - 1);
  return isWanted(text) ? makeExpr("literal", NOTHING, NO_EXPRS, text) : NOTHING;
}

/** An argument, a term or a constant may be a part of a path, so a short string keeps its text there. */
export function visitPart(file: GoFile, node: SyntaxNode | undefined, visit: typeof visitValue): Expr {
  return node?.type.endsWith("string_literal") ? visitString(file, node, isWord) : visit(file, node);
}

/** Text is an untyped constant, unless a typed operand made it. */
function typeOfOperand(value: Expr): Expr {
  return isText(value) ? (value.of as Expr) : value;
}

function selectFrom(file: GoFile, owner: Expr, selector: SyntaxNode): Expr {
  return file.select(owner, selector.field("field")?.text ?? "");
}

/** A value that is stored, passed or returned: the only places where a function is used without being called. */
export function visitPassed(file: GoFile, node: SyntaxNode | undefined): Expr {
  const value = visitValue(file, node);
  if (node && mayNameFunction(file, node)) {
    file.mention("use", node.type === "index_expression" ? (value.of ?? UNKNOWN) : value, node);
  }
  return value;
}

function mayNameFunction(file: GoFile, node: SyntaxNode | undefined): boolean {
  switch (node?.type) {
    case "identifier":
    case "type_identifier":
      return !file.facts.locals.has(node.text);
    case "selector_expression":
    case "qualified_type":
      return true;
    case "index_expression":
      return isPackageLevel(file, node.children[0]) && mayNameFunction(file, node.children[0]);
    case "type_instantiation_expression":
    case "parenthesized_expression":
      return node.children[0]?.type !== "index_expression" && mayNameFunction(file, node.children[0]);
    default:
      return false;
  }
}

/** Whether it has the form `name` or `pkg.Name`, as everything generic has. */
export function isPackageLevel(file: GoFile, node: SyntaxNode | undefined): boolean {
  const head = node?.type === "selector_expression" || node?.type === "qualified_type" ? node.children[0] : node;
  return head?.type.endsWith("identifier") === true && !file.facts.locals.has(head.text);
}

const MAX_TERMS = 16;
const UNTYPED_RESULT = new Set(["==", "!=", "<", "<=", ">", ">=", "&&", "||"]);

/** Loops down the left side, since generated code joins thousands of strings in one expression. */
function visitOperators(file: GoFile, outermost: SyntaxNode): Expr {
  const chain: SyntaxNode[] = [];
  let leftmost: SyntaxNode | undefined = outermost;
  for (; leftmost?.type === "binary_expression"; leftmost = leftmost.field("left")) chain.push(leftmost);
  const isSum = chain.length <= MAX_TERMS && chain.every((node) => node.tokens[0]?.type === "+");
  const terms = [isSum ? visitPart(file, leftmost, visitValue) : visitValue(file, leftmost)];
  let value = typeOfOperand(terms[0] as Expr);
  for (let node = chain.pop(); node; node = chain.pop()) {
    const operator = node.tokens[0]?.type ?? "";
    const term = isSum ? visitPart(file, node.field("right"), visitValue) : visitValue(file, node.field("right"));
    if (isSum) terms.push(term);
    const right = typeOfOperand(term);
    if (operator === "&&" || operator === "||") file.facts.countBranch();
    if (UNTYPED_RESULT.has(operator)) value = NOTHING;
    else if (operator === "<<" || operator === ">>" || right === NOTHING) continue;
    else if (value === NOTHING) value = right;
    else if (value.op !== "instance" && value !== EXTERNAL) value = union([value, right]);
  }
  return isSum ? joinedText(value, terms) : value;
}

function visitElements(file: GoFile, body: SyntaxNode | undefined): void {
  for (const element of body?.children ?? []) {
    const isKeyed = element.type === "keyed_element";
    const key = isKeyed ? element.field("key")?.children[0] : undefined;
    // A bare name is a field's, or a constant's: neither is a node.
    if (key?.type === "literal_value") visitElements(file, key);
    else if (key && key.type !== "identifier") visitValue(file, key);

    const holder = isKeyed ? element.field("value") : element;
    const value = holder?.type === "literal_element" ? holder.children[0] : holder;
    if (value?.type === "literal_value") visitElements(file, value);
    else visitPassed(file, value);
  }
}

/** Reads `a().b().c()` in a loop, innermost call first, so that a long chain needs no deep stack. */
export function visitCall(file: GoFile, outermost: SyntaxNode, kind: CallKind): Expr {
  const chain: SyntaxNode[] = [];
  for (let node = receiverCall(outermost); node; node = receiverCall(node)) chain.push(node);
  let receiver: Expr | undefined;
  for (let node = chain.pop(); node; node = chain.pop()) receiver = visitOneCall(file, node, "call", receiver);
  return visitOneCall(file, outermost, kind, receiver);
}

function receiverCall(node: SyntaxNode): SyntaxNode | undefined {
  const callee = node.children[0];
  const receiver = callee?.type === "selector_expression" ? callee.children[0] : undefined;
  return receiver?.type === "call_expression" ? receiver : undefined;
}

/** Also reads conversions. Only the linker can tell `T(x)` from `f(x)`, and the grammar takes `f[T](x)` for either. */
function visitOneCall(file: GoFile, node: SyntaxNode, kind: CallKind, receiver: Expr | undefined): Expr {
  const isConversion = node.type === "type_conversion_expression";
  const calleeNode = node.children[0];
  const argumentNodes = isConversion ? node.children.slice(1) : (node.field("arguments")?.children ?? []);
  if (!calleeNode) return UNKNOWN;
  if (isConversion && calleeNode.type !== "generic_type") {
    visitPassed(file, argumentNodes[0]);
    return visitType(file, calleeNode);
  }
  if (calleeNode.type === "identifier" && BUILTINS.has(calleeNode.text) && !file.declares(calleeNode.text)) {
    return visitBuiltin(file, calleeNode.text, argumentNodes);
  }

  const typeArguments = node.field("type_arguments");
  let callee: Expr;
  if (typeArguments) callee = indexedCallee(file, calleeNode, typeArguments.children, receiver);
  else callee = receiver ? selectFrom(file, receiver, calleeNode) : visitCallee(file, calleeNode);
  const args = argumentNodes.map((argument) =>
    argument.type === "variadic_argument"
      ? spread(visitValue(file, argument.children[0]))
      : visitPart(file, argument, visitPassed),
  );
  if (callee === EXTERNAL) return EXTERNAL;
  // Calling a container by its name gives no edge, so an indexed callee can count as the generic one.
  const choice = callee.op === "first" ? callee.args[1] : undefined;
  const named = choice?.op === "specialize" ? choice : callee;
  if (calleeNode.type !== "func_literal") file.facts.refer(kind, call(named, args), lineOfName(calleeNode));
  const [pattern, ...rest] = args;
  if (pattern && callee.name === "Sprintf") return formattedText(call(callee), pattern, rest);
  const mayBeGeneric = named.op === "name" || named.op === "specialize" || named.of?.op === "name";
  return call(mayBeGeneric ? file.withStandIn(callee) : callee, args);
}

function visitCallee(file: GoFile, node: SyntaxNode): Expr {
  const [head, ...rest] = node.children;
  switch (head && node.type) {
    case "index_expression":
    case "type_instantiation_expression":
      return indexedCallee(file, head as SyntaxNode, rest);
    case "generic_type":
      return indexedCallee(file, head as SyntaxNode, rest[0]?.children ?? []);
    default:
      return visitValue(file, node);
  }
}

/** `x[y]` as a callee: a generic function or type with its type arguments, or an element of a container. */
function indexedCallee(file: GoFile, head: SyntaxNode, indexes: readonly SyntaxNode[], receiver?: Expr): Expr {
  const operand = receiver ? selectFrom(file, receiver, head) : visitValue(file, head);
  const element = member(operand, "__index");
  if (!isPackageLevel(file, head)) {
    for (const index of indexes) visitValue(file, index);
    return element;
  }
  const generic = specialize(
    file.withStandIn(operand),
    indexes.map((type) => visitType(file, type)),
  );
  return indexes.length > 1 || generic.of !== operand ? generic : first(element, generic);
}

/** The other built-in functions give nothing of interest, and a package often has its own `min` or `close`. */
const BUILTINS = new Set(["len", "cap", "append", "make", "new", "panic"]);

function visitBuiltin(file: GoFile, name: string, args: readonly SyntaxNode[]): Expr {
  const takesType = name === "make" || name === "new";
  const values = args.map((argument, i) => {
    if (i === 0 && takesType) return visitType(file, argument);
    if (argument.type === "variadic_argument") return visitValue(file, argument.children[0]);
    return (i > 0 && name === "append") || name === "panic" ? visitPassed(file, argument) : visitValue(file, argument);
  });
  return takesType || name === "append" ? (values[0] ?? UNKNOWN) : NOTHING;
}
