/** Patterns, the cases that hold them, and for comprehensions. */
import { call, type Expr, first, item, Meaning, member, UNKNOWN, union } from "../../model/expr.ts";
import { componentMember } from "../java/implicit-members.ts";
import { applyTo, callImplied, impliedMethod } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import type { Context } from "../syntax/conventions.ts";
import { isCapitalized } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitName } from "./calls.ts";
import { visitExpression } from "./expressions.ts";
import { makeLambda } from "./lambdas.ts";
import type { ScalaFile } from "./scala-file.ts";
import { visitBlock } from "./statements.ts";
import { visitType } from "./types.ts";

type Bind = (name: string, value: Expr) => void;

export function bindPattern(file: ScalaFile, node: SyntaxNode | undefined, subject: Expr, bind?: Bind): Expr {
  if (!node) return subject;
  const define: Bind = bind ?? ((name, value) => file.facts.locals.bindTyped(name, value));
  const [head, second] = node.children;
  switch (node.type) {
    case "identifier":
      if (isCapitalized(node.text) || node.text.startsWith("`")) return visitName(file, undefined, node);
      define(node.text, subject);
      return subject;
    case "stable_identifier":
      return visitPath(file, node);
    case "typed_pattern":
      return bindPattern(file, head, visitType(file, node.field("type")), bind);
    case "capture_pattern": {
      const value = bindPattern(file, second, subject, bind);
      define(nameOf(head), value);
      return value;
    }
    case "tuple_pattern":
      if (!second) return bindPattern(file, head, subject, bind);
      for (const [i, part] of node.children.entries()) bindPattern(file, part, item(subject, i), bind);
      return subject;
    case "case_class_pattern":
      return head ? bindExtractor(file, head, node.children.slice(1), subject, bind) : subject;
    case "infix_pattern":
      return second ? bindExtractor(file, second, node.children.toSpliced(1, 1), subject, bind) : subject;
    default:
      for (const part of node.children) bindPattern(file, part, subject, bind);
      return subject;
  }
}

function visitPath(file: ScalaFile, path: SyntaxNode): Expr {
  const [owner, name] = path.children;
  return owner && name ? visitName(file, visitPath(file, owner), name) : visitName(file, undefined, path);
}

/** The parts come from the object's `unapply`, or else are those of the case class. */
function bindExtractor(
  file: ScalaFile,
  path: SyntaxNode,
  parts: readonly SyntaxNode[],
  subject: Expr,
  bind?: Bind,
): Expr {
  const result = callImplied(file, visitPath(file, path), "unapply", [subject], path.line);
  const extracted = call(impliedMethod(file, result, "get"));
  const type = path.type === "operator_identifier" ? subject : visitType(file, path);
  for (const [i, part] of parts.entries()) {
    const components = [subject, type].map((source) => member(source, componentMember(i), Meaning.Field));
    bindPattern(file, part, first(parts.length > 1 ? item(extracted, i, extracted) : extracted, ...components), bind);
  }
  return type;
}

export function visitCases(file: ScalaFile, block: SyntaxNode | undefined, subject: Expr, context?: Context): Expr {
  const values = (block?.children ?? []).map((clause) =>
    file.facts.locals.scope(() => {
      if (clause.type !== "case_clause") return visitExpression(file, clause);
      file.facts.countBranch();
      const pattern = clause.field("pattern");
      bindPattern(file, pattern, subject);
      return visitBlock(
        file,
        clause.children.filter((child) => child !== pattern),
        context,
      );
    }),
  );
  return union(values);
}

/** Each generator is a call of `flatMap`, `map` or `foreach`, with the rest as its function. */
export function visitFor(file: ScalaFile, node: SyntaxNode): Expr {
  const steps = node.child("enumerators")?.children ?? [];
  const lastGenerator = steps.findLastIndex((step) => step.hasToken("<-"));
  const visitFrom = (start: number): Expr => {
    for (const [i, step] of steps.entries()) {
      if (i < start) continue;
      const [pattern, written] = step.children;
      const source = visitExpression(file, written ?? pattern);
      if (!step.hasToken("<-")) {
        if (written) bindPattern(file, pattern, source);
        continue;
      }
      file.facts.countBranch();
      const method = node.hasToken("yield") ? (i === lastGenerator ? "map" : "flatMap") : "foreach";
      const visit = (context: Context): Expr =>
        makeLambda(file, 1, context, ([element = UNKNOWN]) => {
          bindPattern(file, pattern, element);
          return visitFrom(i + 1);
        });
      const result = applyTo(impliedMethod(file, source, method), [{ visit }]);
      file.facts.refer("call", result, step.line);
      return result;
    }
    return visitExpression(file, node.field("body"));
  };
  return visitFrom(0);
}
