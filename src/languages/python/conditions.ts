/** Conditions, and what they prove of the names and paths that they test. */
import {
  classOf,
  EXTERNAL,
  type Expr,
  first,
  guarded,
  instance,
  intersection,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readExpression } from "./expressions.ts";
import type { Reader } from "./reader.ts";

type Narrowings = readonly (readonly [key: string, type: Expr])[];

export interface Condition {
  readonly value: Expr;
  readonly whenTrue: Narrowings;
  readonly whenFalse: Narrowings;
}

const NONE: Narrowings = [];
/** Bounds the work on a generated chain of `and`. */
const MAX_NARROWINGS = 16;
const PREDICATE_NAME = /^_*(?:is|has|looks)/;

export function applyNarrowings(reader: Reader, narrowings: Narrowings): void {
  for (const [key, type] of narrowings) reader.facts.locals.narrow(key, type);
}

/** Reads something that runs only if the narrowings hold. */
export function assuming<T>(reader: Reader, narrowings: Narrowings, read: () => T): T {
  if (narrowings.length === 0) return read();
  let result: T | undefined;
  const arm = (): undefined => {
    applyNarrowings(reader, narrowings);
    result = read();
  };
  reader.facts.locals.branch([arm, () => true]);
  return result as T;
}

export function readCondition(reader: Reader, node: SyntaxNode | undefined): Condition {
  switch (node?.type) {
    case "parenthesized_expression":
      return readCondition(reader, node.children[0]);
    case "not_operator": {
      const { whenTrue, whenFalse } = readCondition(reader, node.children[0]);
      return { value: EXTERNAL, whenTrue: whenFalse, whenFalse: whenTrue };
    }
    case "boolean_operator":
      return readBooleanChain(reader, node);
    case "comparison_operator":
      return readComparison(reader, node);
    case "call":
      return readPredicate(reader, node);
    default:
      return provesNothing(readExpression(reader, node));
  }
}

function provesNothing(value: Expr): Condition {
  return { value, whenTrue: NONE, whenFalse: NONE };
}

function readBooleanChain(reader: Reader, node: SyntaxNode): Condition {
  const chain: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = node;
  for (; head?.type === "boolean_operator"; head = head.children[0]) chain.push(head);
  return chain.reduceRight(
    (left, operation): Condition => {
      reader.facts.countBranch();
      const isAnd = operation.hasToken("and");
      const right = assuming(reader, isAnd ? left.whenTrue : left.whenFalse, () =>
        readCondition(reader, operation.children[1]),
      );
      if (isAnd)
        return {
          value: right.value,
          whenTrue: both(left.whenTrue, right.whenTrue),
          whenFalse: either(left.whenFalse, right.whenFalse),
        };
      const value = union([left.value, right.value]);
      return {
        value,
        whenTrue: either(left.whenTrue, right.whenTrue),
        whenFalse: both(left.whenFalse, right.whenFalse),
      };
    },
    readCondition(reader, head),
  );
}

function both(a: Narrowings, b: Narrowings): Narrowings {
  return b.length === 0 ? a : [...a, ...b].slice(-MAX_NARROWINGS);
}

function either(a: Narrowings, b: Narrowings): Narrowings {
  return a.flatMap(([key, type]) => {
    const other = b.findLast(([otherKey]) => otherKey === key);
    return other ? [[key, union([type, other[1]])] as const] : [];
  });
}

/** `type(x) is C`, and its negation. */
function readComparison(reader: Reader, node: SyntaxNode): Condition {
  const [left, right] = node.children.map((child) => readExpression(reader, child));
  const call = node.children[0];
  const key =
    left?.op === "classOf" && call?.type === "call" ? reader.keyOfNode(call.children[1]?.children[0]) : undefined;
  if (!key || !right || node.children.length > 2) return provesNothing(EXTERNAL);
  const proved: Narrowings = [[key, instancesOf(right)]];
  const isNegated = node.hasToken("is not") || node.hasToken("!=") || node.hasToken("not in");
  return { value: EXTERNAL, whenTrue: isNegated ? NONE : proved, whenFalse: isNegated ? proved : NONE };
}

function readPredicate(reader: Reader, node: SyntaxNode): Condition {
  const value = readExpression(reader, node);
  const callee = value.op === "call" ? value.of : undefined;
  const [subject, classes] = value.args;
  if (!callee || !subject || !PREDICATE_NAME.test(callee.name)) return provesNothing(value);
  const key = reader.keyOfNode(node.children[1]?.children[0]);
  if (!key || callee.name === "hasattr") return provesNothing(value);
  if (!classes || (callee.name !== "isinstance" && callee.name !== "issubclass")) {
    return { value, whenTrue: [[key, first(guarded(callee), subject)]], whenFalse: NONE };
  }
  const tested = instancesOf(classes);
  if (callee.name === "issubclass") return { value, whenTrue: [[key, classOf(tested)]], whenFalse: NONE };
  const rest = without(subject, tested);
  return { value, whenTrue: [[key, narrowed(subject, tested)]], whenFalse: rest ? [[key, rest]] : NONE };
}

/** A value that passes a test keeps what was known of it, such as a mixin's methods or a list's elements. */
export function narrowed(subject: Expr, tested: Expr): Expr {
  const options = optionsOf(subject);
  const kept = optionsOf(tested).map((type) => options.find((option) => isSameType(option, type)));
  if (kept.every((option) => option !== undefined)) return union(kept);
  return subject === UNKNOWN ? tested : intersection([tested, subject]);
}

/** Values of a class, or of any in `(A, B)` or `A | B`. */
export function instancesOf(classes: Expr): Expr {
  if (classes.op === "tuple") return union(classes.args.map(instancesOf));
  const left = classes.op === "call" && classes.of?.name === "__or__" ? classes.of.of : undefined;
  return left ? union([left, ...classes.args].map(instancesOf)) : instance(classes);
}

function optionsOf(type: Expr): readonly Expr[] {
  return type.op === "union" ? type.args : [type];
}

function isSameType(a: Expr, b: Expr): boolean {
  return a.op === "instance" && b.op === "instance" && !!a.of?.name && a.of.name === b.of?.name;
}

/** What is left of a written union once a test has failed. */
function without(subject: Expr, tested: Expr): Expr | undefined {
  const options = optionsOf(subject);
  const rest = options.filter((option) => !optionsOf(tested).some((type) => isSameType(option, type)));
  return rest.length > 0 && rest.length < options.length ? union(rest) : undefined;
}
