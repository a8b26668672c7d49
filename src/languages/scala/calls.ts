/** Names, members and calls, with or without an argument list, dotted or infix. */
import {
  definition,
  EXTERNAL,
  type Expr,
  first,
  item,
  Meaning,
  NOTHING,
  oneOf,
  read,
  self,
  specialize,
  spread,
  superOf,
  tuple,
  UNKNOWN,
} from "../../model/expr.ts";
import { type Argument, anonymousFunction, applyTo } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { candidatesFor, methodOn, readName, writtenName } from "../jvm/lookup.ts";
import { isCapitalized, localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { functionLiteralOf } from "./lambdas.ts";
import type { ScalaFile } from "./scala-file.ts";
import { visitTypeArguments } from "./types.ts";

const LINKS = new Set([
  "call_expression",
  "field_expression",
  "generic_function",
  "infix_expression",
  "postfix_expression",
]);
const TESTS = new Set(["==", "!=", "&&", "||", "eq", "ne"]);

/** What a name gives with no arguments. */
function plainValue(file: ScalaFile, owner: Expr | undefined, name: string): Expr {
  const { locals } = file.facts;
  const local = owner ? undefined : (locals.lookUp(name) ?? locals.lookUp(localTypeKey(name)));
  if (local) return local.op === "definition" && local.def?.name ? read(local, [local]) : local;
  // The companion of a trait is reached through the trait.
  return readName(
    file,
    owner,
    isCapitalized(name)
      ? [
          [name, Meaning.Value],
          [name, Meaning.Type],
        ]
      : [[name, Meaning.Value]],
  );
}

export function visitName(file: ScalaFile, owner: Expr | undefined, node: SyntaxNode): Expr {
  const name = nameOf(node);
  if (owner && /^_\d+$/.test(name)) return item(owner, Number(name.slice(1)) - 1);
  if (name === "this" || name === "super") {
    const type = file.enclosingType(owner?.of?.of?.name || undefined);
    return type ? (name === "this" ? self(type) : superOf(type)) : UNKNOWN;
  }
  const value = plainValue(file, owner, name);
  if (owner || !file.facts.locals.has(name) || file.facts.locals.lookUp(name) !== value)
    file.facts.refer("call", value, node.line);
  return value;
}

/** A method; else a value's `apply`, or the function that it is; else a class's constructor. */
function calleeNamed(file: ScalaFile, owner: Expr | undefined, name: string): Expr {
  const { locals } = file.facts;
  const enclosing = file.enclosingType();
  if (!owner && name === "this" && enclosing) return oneOf(EXTERNAL, [definition(enclosing)]);
  const value = plainValue(file, owner, name);
  const applied = [methodOn(file, value, "apply", Meaning.Callable), value];
  const local = owner ? undefined : locals.lookUp(name);
  if (local) return oneOf(local, [local, ...applied]);
  const localType = owner ? undefined : locals.lookUp(localTypeKey(name));
  const types = localType ? [localType] : candidatesFor(file, owner, [[name, Meaning.Type]]);
  const methods = candidatesFor(file, owner, [[name, Meaning.Function]]);
  const candidates = [...methods, ...applied, ...types, ...(owner && name === "apply" ? [owner] : [])];
  return oneOf(writtenName(file, owner, name, Meaning.Value), candidates);
}

/** Walks `a.b(c) d e` from its start, in a loop, since a chain may have thousands of links. */
export function visitChain(file: ScalaFile, outermost: SyntaxNode): Expr {
  const links: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = outermost;
  for (; head && LINKS.has(head.type); head = head.children[0]) links.push(head);
  const isName = head?.type === "identifier" || head?.type === "operator_identifier";
  let value = head && isName ? visitSelection(file, undefined, head, links) : visitExpression(file, head);
  let line = head?.line ?? outermost.line;
  for (let link = links.pop(); link; link = links.pop()) {
    const [, second, third] = link.children;
    if (!second) continue;
    if (link.type === "generic_function") visitTypeArguments(file, second);
    else if (link.type === "call_expression") {
      const callee = oneOf(EXTERNAL, [methodOn(file, value, "apply", Meaning.Callable), value]);
      // What a constructor or an implicit list takes next leaves the value as it is.
      const result = applyTo(callee, argumentsIn(file, second));
      if (!second.hasToken("using")) {
        file.facts.refer("call", result, line);
        value = first(result, value.op === "new" ? value : NOTHING);
      }
    } else if (third) value = visitInfix(file, value, second, third);
    else if (second.text !== "_") value = visitSelection(file, value, second, links);
    if (link.type === "field_expression") line = second.line;
  }
  return value;
}

/** Takes the name's type arguments and first argument list from `links`, if it has them. */
function visitSelection(file: ScalaFile, owner: Expr | undefined, node: SyntaxNode, links: SyntaxNode[]): Expr {
  const name = nameOf(node);
  const written = links.at(-1)?.type === "generic_function" ? links.pop()?.children[1] : undefined;
  const types = visitTypeArguments(file, written);
  if (types[0] && (name === "asInstanceOf" || name === "implicitly" || name === "summon" || name === "super"))
    return types[0];
  const list = links.at(-1)?.type === "call_expression" ? links.at(-1)?.children[1] : undefined;
  if (!list && !written) return visitName(file, owner, node);
  if (list) links.pop();
  const callee = calleeNamed(file, owner, name);
  const isImplicit = list?.hasToken("using") === true;
  if (isImplicit) visitExpression(file, list);
  const kind = file.callKind;
  // What `Future { … }` calls runs apart from its caller, and `Await.result(…)` waits for its argument.
  if (owner ? owner.of?.of?.name === "Await" : name === "Future") file.callKind = "asyncCall";
  const result = applyTo(written ? specialize(callee, types) : callee, isImplicit ? [] : argumentsIn(file, list));
  file.callKind = kind;
  file.facts.refer(kind, result, node.line);
  return result;
}

function visitInfix(file: ScalaFile, left: Expr, operator: SyntaxNode, right: SyntaxNode): Expr {
  const { facts } = file;
  const name = nameOf(operator);
  if (name === "&&" || name === "||") facts.countBranch();
  if (name === "->") return tuple([left, visitExpression(file, right)]);
  if (TESTS.has(name) || (name === "+" && (left.op === "literal" || left === file.string))) {
    visitExpression(file, right);
    return name === "+" ? file.string : file.primitives.boolean;
  }
  const isWord = operator.type === "identifier" && /^[\p{L}_]/u.test(name);
  // An operator that ends in a colon is a method of its right side.
  const [owner, list] = name.endsWith(":")
    ? [visitExpression(file, right), [{ visit: () => left }]]
    : [left, argumentsIn(file, right)];
  const updated = /[^=<>!]=$/.test(name) ? [methodOn(file, owner, name.slice(0, -1), Meaning.Callable)] : [];
  const callee = isWord
    ? calleeNamed(file, owner, name)
    : oneOf(EXTERNAL, [methodOn(file, owner, name, Meaning.Callable), ...updated]);
  const result = applyTo(callee, list);
  facts.refer("call", result, operator.line);
  if (/^[<>]=?$/.test(name)) return first(result, file.primitives.boolean);
  return /^[-+*/%]$/.test(name) ? first(result, left) : result;
}

/** Of a list in parentheses, or of a block or an operand, which is one argument. */
export function argumentsIn(file: ScalaFile, list: SyntaxNode | undefined): readonly Argument[] {
  if (!list) return [];
  const nodes = list.type === "arguments" || list.type === "tuple_expression" ? list.children : [list];
  return nodes.map((node) => {
    const [label, named] =
      node.type === "assignment_expression" && node.children[0]?.type === "identifier" ? node.children : [];
    const value = named ?? node;
    const name = named && nameOf(label);
    if (value.children.length > 0 && value.tree.text[value.end - 1] === "*")
      return { visit: () => spread(visitExpression(file, value.children[0])) };
    const literal = functionLiteralOf(file, value);
    if (!literal) return { name, visit: (context) => visitExpression(file, value, context) };
    return { name, outline: definition(anonymousFunction(file, literal.count)), visit: literal.visit };
  });
}
