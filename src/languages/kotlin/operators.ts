/** Operators and assignments, which call methods by convention. */
import { call, EXTERNAL, type Expr, first, Meaning, oneOf, UNKNOWN } from "../../model/expr.ts";
import { callImplied } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { candidatesFor } from "../jvm/lookup.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { localNamed, visitName } from "./calls.ts";
import { isLogical } from "./conditions.ts";
import { visitExpression } from "./expressions.ts";
import type { KotlinFile } from "./kotlin-file.ts";
import { accessorName } from "./properties.ts";

const METHODS: Readonly<Record<string, string>> = { "+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem" };
const COMPARISONS = new Set(["<", ">", "<=", ">="]);
/** A longer sum has the type of its first terms. */
const MAX_SUM_HEIGHT = 60;

/** `a + b + c` nests to the left, and is walked in a loop because it may have thousands of terms. */
export function visitBinary(file: KotlinFile, outermost: SyntaxNode, context: Context): Expr {
  const links: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = outermost;
  for (; head?.type === "binary_expression" && !isLogical(head); head = head.field("left")) links.push(head);
  let value = visitExpression(file, head);
  for (const link of links.reverse()) {
    const operator = link.field("operator");
    const [symbol, line] = [operator?.type ?? "", (operator ?? link).line];
    const right = visitExpression(file, link.field("right"), symbol === "?:" ? context : undefined);
    const method = METHODS[symbol];
    if (symbol === "?:") {
      file.facts.countBranch();
      value = first(value, right);
    } else if (!method) {
      if (COMPARISONS.has(symbol)) callImplied(file, value, "compareTo", [right], line);
      value = file.primitives.boolean;
    } else if (value.op === "literal" || value === file.string) value = file.string;
    else {
      const result = callImplied(file, value, method, [right], line);
      if (value.height < MAX_SUM_HEIGHT) value = first(result, value);
    }
  }
  return value;
}

export function visitAssignment(file: KotlinFile, node: SyntaxNode): void {
  const [target, source] = [node.field("left"), node.field("right")];
  if (!target) return;
  const method = METHODS[node.field("operator")?.type[0] ?? ""];
  if (method) {
    const [owner, value] = [visitExpression(file, target), visitExpression(file, source)];
    for (const name of [`${method}Assign`, method]) callImplied(file, owner, name, [value], node.line);
  } else if (target.type === "index_expression") {
    const [owner = UNKNOWN, ...args] = [...target.children, source].map((child) => visitExpression(file, child));
    callImplied(file, owner, "set", args, node.line);
  } else visitStore(file, target, source);
}

/** Storing to a property runs its accessors, or a Java setter. */
function visitStore(file: KotlinFile, target: SyntaxNode, source: SyntaxNode | undefined): void {
  const owner = target.type === "navigation_expression" ? visitExpression(file, target.children[0]) : undefined;
  const node = owner ? (target.children.at(-1) as SyntaxNode) : target;
  const name = nameOf(node);
  const local = owner ? undefined : localNamed(file, name);
  if (local || node.type !== "identifier") {
    const type = local ?? visitExpression(file, target);
    file.facts.locals.assign(
      name,
      visitExpression(file, source, () => type),
    );
    return;
  }
  const property = visitName(file, owner, node, "store");
  const setter = oneOf(EXTERNAL, candidatesFor(file, owner, [[accessorName(name, "set"), Meaning.Callable]]));
  file.facts.refer("call", call(setter, [visitExpression(file, source, () => property)]), node.line);
}
