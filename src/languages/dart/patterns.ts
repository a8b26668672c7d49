/** Patterns, and the promotion of a variable by `is`. */
import { call, type Expr, member, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { ELEMENT, runsIn, visitAll } from "./expressions.ts";
import { isTypePart, visitTypeIn } from "./types.ts";

/** What a bare name in a pattern is: a new variable, an existing one, or a constant to compare with. */
export type Mode = "declare" | "assign" | "match";

export function isPattern({ type }: SyntaxNode): boolean {
  return type.endsWith("_pattern");
}

/** Gives a local, or a private field, the type that a test proved. */
export function promote({ facts }: DartFile, subject: Run, type: Expr): void {
  const name = subject.length === 1 && subject[0]?.type === "identifier" ? subject[0].text : "";
  if (facts.locals.has(name) || name.startsWith("_")) facts.locals.narrow(name, type);
}

export function assume(file: DartFile, test: Run, holds: boolean): void {
  const [node] = test;
  if (!node || test.length > 1) return;
  const { children } = node;
  if (node.type === "parenthesized_expression") assume(file, children, holds);
  else if (node.type === "unary_expression" && children[0]?.child("negation_operator"))
    assume(file, children.slice(1), !holds);
  else if (node.type === (holds ? "logical_and_expression" : "logical_or_expression")) {
    for (const run of runsIn(children)) assume(file, run, holds);
  } else if (node.type === "type_test_expression") {
    const parts = node.child("type_test")?.children ?? [];
    const type = parts[0]?.hasToken("!") !== holds ? visitTypeIn(file, parts) : undefined;
    if (type) promote(file, children.slice(0, -1), type);
  }
}

/** Binds the variables of patterns that all match `value`, and gives what such a value is. */
export function bindPattern(file: DartFile, patterns: Run, value: Expr, mode: Mode): Expr {
  const types = patterns.filter(isPattern).map((pattern) => bindOne(file, pattern, value, mode));
  return types.length === 1 ? (types[0] as Expr) : value;
}

function bindOne(file: DartFile, pattern: SyntaxNode, value: Expr, mode: Mode): Expr {
  const { locals } = file.facts;
  const { children } = pattern;
  switch (pattern.type) {
    case "constant_pattern":
      if (mode === "declare") locals.bindTyped(pattern.text, value);
      else if (mode === "assign") locals.assign(pattern.text, value);
      else visitConstant(file, pattern);
      return value;
    case "variable_pattern": {
      const type = visitTypeIn(file, children) ?? value;
      locals.bindTyped(pattern.child("identifier")?.text ?? "", type);
      return type;
    }
    case "cast_pattern":
      return bindPattern(file, children, visitTypeIn(file, children) ?? UNKNOWN, mode);
    case "list_pattern":
      for (const part of children)
        bindPattern(file, [part], part.type === "rest_pattern" ? value : member(value, ELEMENT), mode);
      return value;
    case "map_pattern":
      bindPattern(file, children, call(member(value, "[]")), mode);
      return value;
    case "object_pattern":
    case "record_pattern": {
      const type = pattern.type === "object_pattern" ? (visitTypeIn(file, children) ?? value) : value;
      bindFields(file, pattern, type, mode);
      return type;
    }
    default:
      return bindPattern(file, children, value, mode);
  }
}

function visitConstant(file: DartFile, pattern: SyntaxNode): void {
  const qualified = pattern.child("qualified")?.children[0];
  if (qualified) file.facts.refer("use", file.facts.name(qualified.text), qualified.line);
  else visitAll(file, pattern.children);
}

function bindFields(file: DartFile, pattern: SyntaxNode, whole: Expr, mode: Mode): void {
  let label: string | undefined;
  let position = 0;
  let after = pattern.start;
  for (const part of pattern.children) {
    if (part.type === "identifier") label = part.text;
    else if (isPattern(part)) {
      // In `:var name`, the variable names the field.
      const isShorthand = label === undefined && file.tree.text.slice(after, part.start).includes(":");
      let variable = part;
      while (variable.children[0] && isPattern(variable.children[0])) variable = variable.children[0];
      const name = isShorthand ? variable.child("identifier")?.text : label;
      const field = member(whole, name ?? `$${++position}`);
      if (name) file.facts.refer("use", field, part.line);
      bindOne(file, part, field, mode);
      label = undefined;
    }
    if (!isTypePart(part)) after = part.end;
  }
}
