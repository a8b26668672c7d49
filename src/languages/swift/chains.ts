/** A name or other operand, with the members, calls and subscripts that follow it. */
import {
  call,
  classOf,
  definition,
  type Expr,
  expected,
  first,
  instance,
  keyword,
  Meaning,
  member,
  NOTHING,
  parameter,
  self,
  specialize,
  superOf,
  UNKNOWN,
} from "../../model/expr.ts";
import { Flag, TRAILING_CLOSURE } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression, visitPrimary } from "./expressions.ts";
import { type Expectation, identifierOf, type SwiftFile } from "./swift-file.ts";
import { itemName, standInSpace, typeIn, visitType } from "./types.ts";

export interface Chain {
  /** Last first. */
  readonly suffixes: SyntaxNode[];
  readonly expectation: Expectation;
  isAwaited: boolean;
}

interface Argument {
  readonly label: string | undefined;
  readonly node: SyntaxNode | undefined;
}

/** Arguments beyond these are taken for variadic ones: they are read, but say nothing about the callee. */
const MAX_ARGUMENTS = 48;
const TYPE_NAME = /^_*\p{Lu}/u;

function isCall(suffix: SyntaxNode | undefined): boolean {
  return suffix !== undefined && suffix.type !== "navigation_suffix" && suffix.tree.text[suffix.start] !== "[";
}

/** A called name means a method rather than its namesake property, unless it is spelled like a type. */
function meaningOf(name: string, next: SyntaxNode | undefined): Meaning {
  // `handler?()` calls what a property holds.
  const isDirectCall = next !== undefined && isCall(next) && !"?!".includes(next.tree.text[next.start - 1] as string);
  return isDirectCall && !TYPE_NAME.test(name) ? Meaning.Function : Meaning.Any;
}

export function visitChain(file: SwiftFile, head: SyntaxNode, { suffixes, expectation, isAwaited }: Chain): Expr {
  const { facts } = file;
  if (head.type === "constructor_expression") suffixes.push(head.children.at(-1) as SyntaxNode);
  let value = visitHead(file, head, suffixes.at(-1), expectation);
  const root = value;
  // Whether `value` is a name or member that has no reference yet.
  let isNamed =
    head.type === "prefix_expression" || (head.type === "simple_identifier" && !facts.locals.has(identifierOf(head)));
  let line = head.line;
  const lastCall = suffixes.findIndex(isCall);
  const noteUse = (): void => {
    if (isNamed && (value.op === "name" || value.op === "member")) facts.refer("use", value, line);
  };

  for (let i = suffixes.length - 1; i >= 0; i--) {
    const suffix = suffixes[i] as SyntaxNode;
    if (suffix.type === "navigation_suffix") {
      const nameNode = suffix.field("suffix");
      const name = nameNode ? identifierOf(nameNode) : "";
      if (!nameNode || name === "self" || (name === "init" && isTypeName(value))) continue;
      if (!TYPE_NAME.test(value.name)) noteUse();
      value = memberNamed(file, value, name, suffixes[i - 1]);
      isNamed = nameNode.type === "simple_identifier";
      line = nameNode.line;
    } else if (!isCall(suffix)) {
      noteUse();
      const subscript = member(value, "subscript", Meaning.Function);
      facts.refer("use", subscript, suffix.line);
      value = call(subscript, visitArguments(file, subscript, argumentsIn([suffix])));
      isNamed = false;
    } else if (suffix.children[0]?.children[0]?.field("reference_specifier")) {
      // `run(with:)` names a function, and does not call it.
    } else {
      // After `try` or `await`, the grammar makes a second call of a trailing closure.
      const next = suffixes[i - 1];
      const isSplit = next?.children[0]?.type === "lambda_literal" && !suffix.child("lambda_literal");
      const written = argumentsIn(isSplit ? [suffix, suffixes[--i] as SyntaxNode] : [suffix]);
      const callee = value;
      const args = visitArguments(file, callee, written);
      if (callee.op === "name" && callee.name === "type" && written[0]?.label === "of")
        value = classOf(args[0] as Expr);
      else {
        value = call(callee, args);
        // A local that holds a function was a use of it where it was assigned.
        const isStored = callee === root && !isNamed && head.type === "simple_identifier" && callee.op === "member";
        if (!isStored) facts.refer(isAwaited && i === lastCall ? "asyncCall" : "call", value, line);
      }
      isNamed = false;
    }
  }
  noteUse();
  // A key path can stand for the function that reads it.
  return head.type === "key_path_expression" ? functionGiving(file, value) : value;
}

/** `Type.init(...)` constructs as `Type(...)` does, while `self.init(...)` only runs another initialiser. */
function isTypeName(value: Expr): boolean {
  return value.op === "classOf" || value.op === "first" || TYPE_NAME.test(value.name);
}

function memberNamed(file: SwiftFile, owner: Expr, name: string, next: SyntaxNode | undefined): Expr {
  if (/^\d/.test(name)) return member(owner, itemName(name));
  const found = member(owner, name, name === "init" ? Meaning.Function : meaningOf(name, next));
  const mayBeExtended = owner.op === "name" && next?.type === "navigation_suffix" && TYPE_NAME.test(name);
  return mayBeExtended ? first(found, member(file.facts.space(standInSpace([owner.name, name])), name)) : found;
}

function visitHead(file: SwiftFile, head: SyntaxNode, next: SyntaxNode | undefined, expectation: Expectation): Expr {
  const { facts } = file;
  const { owner, isStatic, closure } = file.place;
  switch (head.type) {
    case "simple_identifier": {
      const name = identifierOf(head);
      if (name === "()") return NOTHING;
      if (/^\$\d+$/.test(name)) return closure ? parameter(closure(), Number(name.slice(1))) : UNKNOWN;
      if (owner && name === "Self") return classOf(self(owner));
      if (owner && name === "self") return self(owner);
      return next?.type === "navigation_suffix" ? file.qualifier(name) : file.name(name, meaningOf(name, next));
    }
    case "self_expression":
      return !owner ? UNKNOWN : isStatic ? classOf(self(owner)) : self(owner);
    case "super_expression":
      return owner ? superOf(owner) : UNKNOWN;
    case "prefix_expression": {
      // `.make()` is a static member of the type that is expected here.
      const target = head.field("target");
      const type = classOf(expectation?.() ?? UNKNOWN);
      const name = target ? identifierOf(target) : "";
      return name === "init" ? type : member(type, name, meaningOf(name, next));
    }
    case "key_path_expression": {
      const written = head.children[0];
      if (written) return instance(file.name(written.text, Meaning.Type));
      return expectation ? parameter(expectation(), 0) : UNKNOWN;
    }
    case "constructor_expression": {
      const type = visitType(file, typeIn(head));
      return type.op === "instance" ? specialize(type.of as Expr, type.args) : classOf(type);
    }
    case "lambda_literal":
      // A closure that is called at once gives what its place expects.
      return visitPrimary(file, head, next && expectation ? () => functionGiving(file, expectation()) : expectation);
    case "array_literal":
    case "dictionary_literal": {
      if (!isCall(next)) return visitPrimary(file, head, next ? undefined : expectation);
      // `[Item]()` names a type.
      const parts = head.children.map((child) => instance(visitExpression(file, child)));
      return specialize(facts.builtin(head.type === "array_literal" ? "Array" : "Dictionary"), parts);
    }
    default:
      return visitPrimary(file, head, next ? undefined : expectation);
  }
}

function functionGiving({ facts }: SwiftFile, value: Expr): Expr {
  const def = facts.define("function", "", Flag.Unlisted);
  def.type = value;
  return definition(def);
}

function argumentsIn(suffixes: readonly SyntaxNode[]): Argument[] {
  const found: Argument[] = [];
  for (const { children } of suffixes) {
    let label = TRAILING_CLOSURE;
    for (const part of children) {
      if (part.type === "lambda_literal") found.push({ label, node: part });
      else if (part.type === "simple_identifier") label = identifierOf(part);
      else {
        for (const argument of part.children) {
          const name = argument.field("name");
          const node = argument.type === "value_argument" ? argument.field("value") : argument;
          found.push({ label: name && identifierOf(name), node });
        }
      }
    }
  }
  return found;
}

/** Closures are read last, because the other arguments say what their parameters are. */
function visitArguments(file: SwiftFile, callee: Expr, written: readonly Argument[]): Expr[] {
  const labelled = ({ label }: Argument, value: Expr): Expr => (label === undefined ? value : keyword(label, value));
  const isClosure = ({ node }: Argument): boolean => node?.type === "lambda_literal";
  const args = written
    .slice(0, MAX_ARGUMENTS)
    .map((each) => labelled(each, isClosure(each) ? file.anyClosure() : UNKNOWN));
  for (const closures of [false, true]) {
    for (const [i, argument] of written.entries()) {
      if (isClosure(argument) !== closures) continue;
      let type: Expr | undefined;
      const expectation = (): Expr => (type ??= expected(callee, [...args], Math.min(i, MAX_ARGUMENTS - 1)));
      const value = visitExpression(file, argument.node, expectation);
      if (i < MAX_ARGUMENTS) args[i] = labelled(argument, value);
    }
  }
  return args;
}
