/** What a condition proves of variables and properties, by `instanceof`, on each way out of it. */
import { type Expr, instance, intersection, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import { classNamed, isName } from "./names.ts";
import type { PhpFile } from "./php-file.ts";

type Narrowings = readonly { readonly path: string; readonly type: Expr }[];

export interface Outcomes {
  readonly whenTrue: Narrowings;
  readonly whenFalse: Narrowings;
}

const NOTHING_PROVEN: Outcomes = { whenTrue: [], whenFalse: [] };
const MAX_PATH_LENGTH = 80;
/** A longer chain of tests proves only what its first ones do. */
export const MAX_NARROWINGS = 16;
const CONNECTIVES: Readonly<Record<string, "and" | "or">> = { "&&": "and", and: "and", "||": "or", or: "or" };

/** `$a`, `$this->b`, `$a['b']` or `$a->b()`: what gives the same value when it is written again. */
export function narrowablePath(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "parenthesized_expression") return narrowablePath(node.children[0]);
  if (node?.type === "assignment_expression") return narrowablePath(node.field("left"));
  if (!node || node.end - node.start > MAX_PATH_LENGTH) return undefined;
  const text = node.text.replaceAll("?->", "->");
  return /^\$\w+(?:->\w+(?:\(\))?|\[[$\w'"]+\])*$/.test(text) ? text : undefined;
}

export function applyNarrowings(file: PhpFile, narrowings: Narrowings): void {
  for (const { path, type } of narrowings) file.facts.locals.narrow(file.frame.key + path, type);
}

/** Runs `body` as code that is reached only if the narrowings hold, and may be passed by. */
export function assuming<T>(file: PhpFile, narrowings: Narrowings, body: () => T): T {
  let result: T | undefined;
  const taken = (): undefined => {
    applyNarrowings(file, narrowings);
    result = body();
  };
  file.facts.locals.branch([taken, () => true]);
  return result as T;
}

export function connectiveOf(node: SyntaxNode | undefined): "and" | "or" | undefined {
  return node?.type === "binary_expression" ? CONNECTIVES[node.field("operator")?.type ?? ""] : undefined;
}

export function visitCondition(file: PhpFile, node: SyntaxNode | undefined): Outcomes {
  if (!node) return NOTHING_PROVEN;
  if (node.type === "parenthesized_expression") return visitCondition(file, node.children[0]);
  if (node.type === "unary_op_expression" && node.hasToken("!")) {
    const { whenTrue, whenFalse } = visitCondition(file, node.field("argument"));
    return { whenTrue: whenFalse, whenFalse: whenTrue };
  }
  if (connectiveOf(node)) return visitConnected(file, node);
  if (node.type === "binary_expression" && node.hasToken("instanceof")) return visitInstanceTest(file, node);
  visitExpression(file, node);
  return NOTHING_PROVEN;
}

function visitInstanceTest(file: PhpFile, node: SyntaxNode): Outcomes {
  const [left, right] = [node.field("left"), node.field("right")];
  const before = visitExpression(file, left);
  if (!right || !isName(right)) {
    visitExpression(file, right);
    return NOTHING_PROVEN;
  }
  const tested = classNamed(file, right.text);
  file.facts.refer("type", tested, right.line);
  const path = narrowablePath(left);
  // The value keeps the members that it had, since the tested type may be an unrelated interface.
  return path
    ? { whenTrue: [{ path, type: intersection([instance(tested), before]) }], whenFalse: [] }
    : NOTHING_PROVEN;
}

/** `a && b && c` nests to the left, and is walked in a loop because it may have thousands of terms. */
function visitConnected(file: PhpFile, outermost: SyntaxNode): Outcomes {
  const connective = connectiveOf(outermost);
  const operands: (SyntaxNode | undefined)[] = [];
  let rest: SyntaxNode | undefined = outermost;
  for (; rest && connectiveOf(rest) === connective; rest = rest.field("left")) operands.push(rest.field("right"));
  // The outcome that leads on to the next operand, and the one that ends the test.
  const [onward, final] =
    connective === "and" ? (["whenTrue", "whenFalse"] as const) : (["whenFalse", "whenTrue"] as const);
  const leading = visitCondition(file, rest);
  let [all, any] = [leading[onward], leading[final]];
  assuming(file, all, () => {
    for (const operand of operands.reverse()) {
      file.facts.countBranch();
      const outcomes = visitCondition(file, operand);
      applyNarrowings(file, outcomes[onward]);
      if (all.length < MAX_NARROWINGS) all = [...all, ...outcomes[onward]];
      any = any.flatMap(({ path, type }) => {
        const other = outcomes[final].find((each) => each.path === path);
        return other ? { path, type: union([type, other.type]) } : [];
      });
    }
  });
  return connective === "and" ? { whenTrue: all, whenFalse: any } : { whenTrue: any, whenFalse: all };
}
