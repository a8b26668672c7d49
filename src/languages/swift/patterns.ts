/** Patterns, and the conditions of `if`, `guard` and `while`. */
import { classOf, type Expr, Meaning, member, parameter } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { identifierOf, type SwiftFile } from "./swift-file.ts";
import { isType, itemName, typeIn, visitType } from "./types.ts";

type Bind = (name: SyntaxNode, value: Expr) => void;

/** `bind` is given where a bare name declares a variable; elsewhere it takes `let` or `var` to do so. */
export function readPattern(file: SwiftFile, pattern: SyntaxNode, subject: Expr, bind?: Bind): void {
  readParts(file, pattern.children, subject, bind);
}

/** A condition has the parts of its pattern as its own children, so patterns are read as lists of parts. */
function readParts(file: SwiftFile, parts: readonly SyntaxNode[], subject: Expr, outerBind: Bind | undefined): void {
  const { text } = file.tree;
  const declares = parts.some(({ type }) => type === "value_binding_pattern");
  const bind = outerBind ?? (declares ? (name: SyntaxNode, value: Expr) => file.bind(name, value) : undefined);
  const inner = parts.filter(({ type }) => type === "pattern");
  const caseName = parts.find(({ type, start }) => type === "simple_identifier" && text[start - 1] === ".");
  const written = parts.find(isType);
  if (caseName) {
    const name = identifierOf(caseName);
    const owner = written ? visitType(file, written) : subject;
    const payload = member(classOf(owner), name, Meaning.Function);
    for (const [i, each] of inner.entries())
      readPattern(file, each, name === "some" ? subject : parameter(payload, i), bind);
  } else if (written) {
    const type = visitType(file, written);
    const others = parts.filter((part) => !isType(part));
    readParts(file, others, type, bind);
  } else if (inner.length > 0) {
    for (const [i, each] of inner.entries())
      readPattern(file, each, inner.length === 1 ? subject : member(subject, itemName(i)), bind);
  } else {
    for (const part of parts) {
      if (part.type === "simple_identifier" && bind) bind(part, subject);
      else visitExpression(file, part, () => subject);
    }
  }
}

/** Reads a statement's conditions, and binds what they unwrap in the current scope. */
export function readConditions(file: SwiftFile, statement: SyntaxNode): void {
  const end = (statement.child("statements") ?? statement.child("else"))?.start ?? statement.end;
  const stop = Math.min(end, statement.child("else")?.start ?? end);
  const parts = [...statement.children, ...statement.tokens.slice(1)]
    .filter(({ start }) => start < stop)
    .sort((a, b) => a.start - b.start);
  for (let i = 0; i < parts.length; ) {
    const part = parts[i] as SyntaxNode;
    if (part.type === "case") {
      const equals = parts.findIndex(({ type }, j) => j > i && type === "=");
      if (equals === -1) return;
      const pattern = parts.slice(i + 1, equals).filter((each) => !statement.tokens.includes(each));
      readParts(file, pattern, visitExpression(file, parts[equals + 1]), undefined);
      i = equals + 2;
    } else if (part.type === "value_binding_pattern") i = readOptionalBinding(file, parts, i + 1);
    else {
      visitExpression(file, part);
      i++;
    }
  }
}

/** `let name: Type = value`, where both type and value may be left out. Returns the position after it. */
function readOptionalBinding(file: SwiftFile, parts: readonly SyntaxNode[], from: number): number {
  let at = from;
  const names: SyntaxNode[] = [];
  do names.push(parts[at++] as SyntaxNode);
  while (parts[at]?.type === "pattern");
  const [name] = names;
  if (!name) return at;
  const declared = parts[at]?.type === "type_annotation" ? visitType(file, typeIn(parts[at++])) : undefined;
  const hasValue = parts[at]?.type === "=";
  const value = visitExpression(file, hasValue ? parts[at + 1] : name, declared && (() => declared));
  readParts(file, names, declared ?? value, (each, held) => file.bind(each, held));
  return hasValue ? at + 2 : at;
}
