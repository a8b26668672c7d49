/** The types of operators' results, which decide between overloads (JLS 5.6). */
import { call, type Expr, Meaning, member } from "../../model/expr.ts";
import { joinedText } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitExpression } from "./expressions.ts";
import type { JavaFile } from "./java-file.ts";
import { NUMERIC_ORDER, type Primitive } from "./primitives.ts";

const TESTS = new Set(["&&", "||", "==", "!=", "<", ">", "<=", ">="]);
const SHIFTS = new Set(["<<", ">>", ">>>"]);
/** A longer sum has the type of its first terms. */
const MAX_OPEN_HEIGHT = 24;

/** `a + b + c` nests to the left, and is walked in a loop because it may have thousands of terms. */
export function visitBinary(file: JavaFile, outermost: SyntaxNode): Expr {
  const links: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = outermost;
  for (; head?.type === "binary_expression"; head = head.field("left")) links.push(head);
  let value = visitExpression(file, head);
  const terms = links.every((link) => link.field("operator")?.type === "+") ? [value] : undefined;
  for (let link = links.pop(); link; link = links.pop()) {
    const operator = link.field("operator")?.type ?? "";
    if (operator === "&&" || operator === "||") file.facts.countBranch();
    const right = visitExpression(file, link.field("right"));
    terms?.push(right);
    if (TESTS.has(operator)) value = file.primitives.boolean;
    else if (operator === "+" && (isString(file, value) || isString(file, right))) value = file.string;
    else value = promote(file, value, SHIFTS.has(operator) ? file.primitives.int : right);
  }
  return terms ? joinedText(value, terms) : value;
}

export function visitUnary(file: JavaFile, node: SyntaxNode): Expr {
  const operand = visitExpression(file, node.field("operand"));
  return node.hasToken("!") ? file.primitives.boolean : promote(file, operand, file.primitives.int);
}

function isString(file: JavaFile, value: Expr): boolean {
  return (
    value === file.string ||
    value.op === "literal" ||
    value.of === file.string ||
    (value.op === "instance" && value.of?.name === "String")
  );
}

/** Where the file does not show both types, the linker picks among the prelude's overloads. */
function promote(file: JavaFile, left: Expr, right: Expr): Expr {
  const [a, b] = [file.primitiveOf(left), file.primitiveOf(right)];
  if (a === "boolean" || b === "boolean") return file.primitives.boolean;
  if (a && b) {
    const rank = Math.max(NUMERIC_ORDER.indexOf(a), NUMERIC_ORDER.indexOf(b), NUMERIC_ORDER.indexOf("int"));
    return file.primitives[NUMERIC_ORDER[rank] as Primitive];
  }
  if (left.height > MAX_OPEN_HEIGHT) return left;
  return call(member(file.facts.builtin("$Operators"), "$apply", Meaning.Callable), [left, right]);
}
