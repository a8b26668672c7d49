/** What a test proves of a name or a path such as `this.item`. The sharper type shadows it for the rest of a scope. */
import type * as ast from "oxc-parser";
import { type Expr, first, guarded, instance, intersection, union } from "../../../model/expr.ts";
import type { Reader } from "./reader.ts";
import { bare, lastName, pathOf } from "./syntax.ts";
import { property } from "./values.ts";

export interface Narrowing {
  readonly path: string;
  readonly type: Expr;
}
const NONE: readonly Narrowing[] = [];

/** The value of a dotted name, with no references made. */
export function valueAtPath(cx: Reader, path: string): Expr {
  const narrowed = cx.locals.lookUp(path);
  if (narrowed) return narrowed;
  const dot = path.lastIndexOf(".");
  if (dot > 0) return property(valueAtPath(cx, path.slice(0, dot)), path.slice(dot + 1));
  return path === "this" ? cx.frame.receiver.value : cx.valueNamed(path);
}

/** Tests are judged only so deep, since each operand of a long chain asks about all those before it. */
const MAX_TEST_DEPTH = 8;

/** What holds where `test` came out as `outcome`. */
export function narrowingsOf(cx: Reader, test: ast.Expression, outcome: boolean, depth = 0): readonly Narrowing[] {
  const node = bare(test);
  if (depth > MAX_TEST_DEPTH) return NONE;
  switch (node.type) {
    case "UnaryExpression":
      return node.operator === "!" ? narrowingsOf(cx, node.argument, !outcome, depth + 1) : NONE;
    case "LogicalExpression": {
      if (node.operator === "??") return NONE;
      const left = narrowingsOf(cx, node.left, outcome, depth + 1);
      const right = narrowingsOf(cx, node.right, outcome, depth + 1);
      if ((node.operator === "&&") !== outcome) return eitherOf(left, right);
      return left.length === 0 ? right : [...left, ...right];
    }
    case "BinaryExpression":
      return node.operator === "instanceof" ? (outcome ? byClass(cx, node) : NONE) : byTypeof(cx, node, outcome);
    case "CallExpression":
      return outcome ? byPredicate(cx, node) : NONE;
    default:
      return NONE;
  }
}

function eitherOf(left: readonly Narrowing[], right: readonly Narrowing[]): readonly Narrowing[] {
  if (left.length === 0 || right.length === 0) return NONE;
  return left.flatMap(({ path, type }) => {
    const other = right.find((narrowing) => narrowing.path === path);
    return other ? [{ path, type: union([type, other.type]) }] : [];
  });
}

function byClass(cx: Reader, node: ast.BinaryExpression): readonly Narrowing[] {
  const path = pathOf(node.left);
  const className = pathOf(node.right);
  if (!path || !className) return NONE;
  const type = instance(valueAtPath(cx, className));
  const wide = valueAtPath(cx, path);
  // The value may already be known as a subclass of the one tested for.
  return [{ path, type: wide.op === "unknown" ? type : intersection([type, wide]) }];
}

function byTypeof(cx: Reader, node: ast.BinaryExpression | ast.PrivateInExpression, outcome: boolean) {
  const { left, operator, right } = node;
  if (left.type !== "UnaryExpression" || left.operator !== "typeof" || right.type !== "Literal") return NONE;
  if (operator.startsWith("=") !== outcome) return NONE;
  const type = right.value === "string" ? cx.string : right.value === "number" ? cx.number : undefined;
  const path = type && pathOf(left.argument);
  return type && path ? [{ path, type }] : NONE;
}

function byPredicate(cx: Reader, node: ast.CallExpression): readonly Narrowing[] {
  const callee = bare(node.callee);
  // With no argument, a predicate speaks of its receiver: `this is Leaf`.
  const subject = node.arguments[0] ?? (callee.type === "MemberExpression" ? callee.object : undefined);
  const path = subject && pathOf(subject);
  const predicate = path && pathOf(callee);
  if (!path || !predicate) return NONE;
  return [{ path, type: first(guarded(valueAtPath(cx, predicate)), valueAtPath(cx, path)) }];
}

/** What a statement such as `assert(x instanceof A)` or `assertIsA(x)` proves. */
export function assertedBy(cx: Reader, node: ast.Expression): readonly Narrowing[] {
  if (node.type !== "CallExpression" || !/^(?:assert|invariant|ensure|ok$)/.test(lastName(node.callee) ?? ""))
    return NONE;
  const subject = node.arguments[0];
  if (!subject || subject.type === "SpreadElement") return NONE;
  return pathOf(subject) ? byPredicate(cx, node) : narrowingsOf(cx, subject, true);
}

export function narrow(cx: Reader, narrowings: readonly Narrowing[]): void {
  for (const { path, type } of narrowings) {
    // A copy, so that the shared `string` and `number` are never taken for narrowed values.
    const sharp = { ...type };
    const current = valueAtPath(cx, path);
    cx.widened.set(sharp, cx.widened.get(current) ?? current);
    cx.locals.bind(path, sharp);
    if (path.includes(".") || path === "this") cx.hasNarrowedPaths = true;
  }
}

/** Runs `body` knowing that `test` came out as `outcome`. */
export function assuming<T>(cx: Reader, test: ast.Expression, outcome: boolean, body: () => T): T {
  const narrowings = narrowingsOf(cx, test, outcome);
  if (narrowings.length === 0) return body();
  return cx.locals.scope(() => {
    narrow(cx, narrowings);
    return body();
  });
}

/** An assignment ends what tests proved of its target. */
export function widen(cx: Reader, path: string): void {
  const current = cx.locals.lookUp(path);
  const wide = current && cx.widened.get(current);
  if (wide) cx.locals.assign(path, wide);
}
