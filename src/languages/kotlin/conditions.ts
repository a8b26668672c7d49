/** `if` and `when`, and the smart casts that their tests allow. */
import { type Expr, NOTHING, union } from "../../model/expr.ts";
import type { Arm } from "../../model/locals.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { narrowed, receiverKey } from "../jvm/lookup.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { childAfter, type KotlinFile } from "./kotlin-file.ts";
import { readProperty } from "./properties.ts";
import { visitType } from "./types.ts";

type Cast = readonly [key: string, type: Expr];

/** What is known where a condition holds, and where it fails. */
export interface Proof {
  readonly holds: readonly Cast[];
  readonly fails: readonly Cast[];
}

const NO_PROOF: Proof = { holds: [], fails: [] };
const MAX_PATH_LENGTH = 80;
/** Each link of `a && b && …` repeats the casts before it. */
const MAX_CASTS = 8;

/** A name, or names with dots: what a smart cast can apply to. */
export function pathOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "identifier") return nameOf(node);
  if (node?.type !== "navigation_expression" || node.end - node.start > MAX_PATH_LENGTH) return undefined;
  return /^[\p{L}\d_.?]+$/u.test(node.text) ? node.text.replaceAll("?", "") : undefined;
}

export function castsOf(file: KotlinFile, subject: SyntaxNode | undefined, value: Expr, type: Expr): Cast[] {
  const isThis = subject?.type === "this_expression" && subject.children.length === 0;
  const key = isThis
    ? receiverKey(file.receivers.findLastIndex(({ value }) => value.op !== "guarded"))
    : pathOf(subject);
  return key === undefined ? [] : [[key, narrowed(value, type)]];
}

export function assume({ facts }: KotlinFile, casts: readonly Cast[]): void {
  for (const [key, type] of casts) facts.locals.narrow(key, type);
}

export function visitCondition(file: KotlinFile, node: SyntaxNode | undefined): Proof {
  if (node?.type === "parenthesized_expression") return visitCondition(file, node.children[0]);
  if (node?.type === "unary_expression" && node.hasToken("!")) return negated(visitCondition(file, node.children[0]));
  if (node?.type === "is_expression") {
    const subject = node.field("left");
    const holds = castsOf(file, subject, visitExpression(file, subject), visitType(file, node.field("right")));
    return node.hasToken("is") ? { holds, fails: [] } : { holds: [], fails: holds };
  }
  if (node && isLogical(node)) return visitLogical(file, node);
  visitExpression(file, node);
  return NO_PROOF;
}

export function isLogical(node: SyntaxNode): boolean {
  return node.type === "binary_expression" && (node.hasToken("&&") || node.hasToken("||"));
}

function negated({ holds, fails }: Proof): Proof {
  return { holds: fails, fails: holds };
}

function visitLogical(file: KotlinFile, outermost: SyntaxNode): Proof {
  const links: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = outermost;
  for (; head && isLogical(head); head = head.field("left")) links.push(head);
  let proof = visitCondition(file, head);
  for (const link of links.reverse()) {
    file.facts.countBranch();
    // `a || b` is `!(!a && !b)`.
    const asAnd = link.hasToken("&&") ? (each: Proof): Proof => each : negated;
    const known = asAnd(proof).holds;
    const visitRight = (): false => {
      assume(file, known);
      const holds = [...known, ...asAnd(visitCondition(file, link.field("right"))).holds];
      proof = asAnd({ holds: holds.slice(-MAX_CASTS), fails: [] });
      return false;
    };
    file.facts.locals.branch([visitRight, () => true]);
  }
  return proof;
}

/** Whether the code ends by leaving its block. */
function leaves(node: SyntaxNode | undefined): boolean {
  if (node?.type === "block") return leaves(node.children.at(-1));
  if (node?.type === "return_expression" || node?.type === "throw_expression") return true;
  const word = node?.type === "call_expression" ? node.children[0] : node;
  return word?.type === "identifier" && ["break", "continue", "error", "fail"].includes(word.text);
}

function armOf(
  file: KotlinFile,
  casts: readonly Cast[],
  body: SyntaxNode | undefined,
  context: Context,
  values: Expr[],
): Arm {
  return (): boolean => {
    assume(file, casts);
    values.push(body ? visitExpression(file, body, context) : NOTHING);
    return !leaves(body);
  };
}

export function visitIf(file: KotlinFile, node: SyntaxNode, context: Context): Expr {
  file.facts.countBranch();
  const { holds, fails } = visitCondition(file, node.field("condition"));
  const otherwise = childAfter(node, "else");
  const body = node.children[1] === otherwise ? undefined : node.children[1];
  const values: Expr[] = [];
  file.facts.locals.branch([armOf(file, holds, body, context, values), armOf(file, fails, otherwise, context, values)]);
  return union(values);
}

export function visitWhen(file: KotlinFile, node: SyntaxNode, context: Context): Expr {
  const { facts } = file;
  const values: Expr[] = [];
  facts.locals.scope(() => {
    const header = node.child("when_subject");
    const variable = header?.child("variable_declaration");
    if (header && variable) readProperty(file, header);
    const subject = variable?.child("identifier") ?? header?.children[0];
    const value = visitExpression(file, subject);
    const arms = node.children.flatMap((entry) => {
      if (entry === header) return [];
      const tests = entry.fields("condition");
      if (tests.length > 0) facts.countBranch();
      const proofs = tests.map((test) =>
        test.type === "type_test" && test.hasToken("is")
          ? castsOf(file, subject, value, visitType(file, test))
          : visitCondition(file, test).holds,
      );
      const isGuarded = file.tree.text.startsWith(" if ", tests[0]?.end);
      return armOf(
        file,
        proofs.length === 1 || isGuarded ? (proofs[0] ?? []) : [],
        childAfter(entry, "->"),
        context,
        values,
      );
    });
    facts.locals.branch([...arms, () => true]);
  });
  return union(values);
}
