/** `new` in all its forms, `with`, initialisers and collection expressions. */
import { classOf, construct, EXTERNAL, type Expr, member, parameter, specialize, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { accessedName, visitArguments, visitIndex } from "./calls.ts";
import { type Context, type CSharpFile, nameOf } from "./csharp-file.ts";
import { operandOf, visitExpression } from "./expressions.ts";
import { ARRAY_TYPE } from "./simple-types.ts";
import { componentOf, currentOf, genericValue, type NamedValue, tupleOf, visitType } from "./types.ts";

/** With no type after `new`, the context gives it. */
export function visitCreation(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  const written = node.field("type");
  const value = written ? visitType(file, written, true) : (context?.() ?? UNKNOWN);
  const named = value.op === "instance" ? (value.of as Expr) : classOf(value);
  const type = value.op === "instance" && value.args.length > 0 ? specialize(named, value.args) : named;
  const created = construct(type, visitArguments(file, type, node.child("argument_list")));
  if (value !== UNKNOWN && named.def?.kind !== "typeParameter")
    file.facts.refer("call", created, (written ?? node).line);
  visitInitializer(file, node.child("initializer_expression")?.children, value);
  return value;
}

/** Sets members of `owner`, or adds elements to it. Returns the first element. */
export function visitInitializer(file: CSharpFile, entries: readonly SyntaxNode[] | undefined, owner: Expr): Expr {
  let element: Expr | undefined;
  const elementContext = (): Expr => (element ??= currentOf(owner));
  let leading: Expr | undefined;
  for (const entry of entries ?? []) {
    if (entry.type === "assignment_expression") setMember(file, owner, entry.field("left"), entry.field("right"));
    else if (entry.type === "with_initializer") setMember(file, owner, entry.children[0], entry.children[1]);
    else if (entry.type === "initializer_expression") {
      // `{ key, value }` holds the arguments of `Add`.
      visitArgumentsOfAdd(file, owner, entry);
    } else {
      const inner = entry.type === "collection_element" ? entry.children[0] : entry;
      const isSpread = inner?.type === "spread_element";
      const expression = entry === inner ? entry : inner?.children[0];
      const value = visitExpression(file, expression, isSpread ? undefined : elementContext);
      leading ??= isSpread ? currentOf(value) : value;
    }
  }
  return leading ?? UNKNOWN;
}

function visitArgumentsOfAdd(file: CSharpFile, owner: Expr, entry: SyntaxNode): void {
  for (const [i, node] of entry.children.entries())
    visitExpression(file, node, () => parameter(member(owner, "Add"), i));
}

function setMember(file: CSharpFile, owner: Expr, key: SyntaxNode | undefined, value: SyntaxNode | undefined): void {
  if (!key) return;
  const isIndex = key.type !== "identifier";
  const target = isIndex ? visitIndex(file, owner, key) : member(owner, nameOf(key));
  if (!isIndex) file.facts.refer("use", target, key.line);
  visitExpression(file, value, () => target);
}

/** `new[] { a }` and `[a]`. The second may stand for any collection. */
export function visitImplicitCollection(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  if (node.type !== "collection_expression") {
    return genericValue(file, ARRAY_TYPE, visitInitializer(file, node.children[0]?.children, UNKNOWN));
  }
  return genericValue(file, "__Collection", visitInitializer(file, node.children, context?.() ?? EXTERNAL));
}

/** The name that a tuple or an anonymous object gives to an item that has none. */
function impliedName(node: SyntaxNode): string {
  return nameOf(node.type === "identifier" ? node : accessedName(node));
}

export function visitAnonymousObject(file: CSharpFile, node: SyntaxNode): Expr {
  const items: NamedValue[] = [];
  let [label, signs] = ["", 0];
  const equalSigns = node.tokens.filter(({ type }) => type === "=");
  for (const [i, child] of node.children.entries()) {
    const sign = equalSigns[signs];
    if (sign && sign.start < (node.children[i + 1]?.start ?? node.end)) {
      label = nameOf(child);
      signs++;
    } else {
      items.push({ name: label || impliedName(child), type: visitExpression(file, child) });
      label = "";
    }
  }
  return tupleOf(file, items);
}

/** As the target of an assignment, its declarations take their types from the context. */
export function visitTuple(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  const items = node.children.map((argument, i) => {
    const value = operandOf(argument) ?? argument;
    const type = visitExpression(file, value, context && (() => componentOf(context(), i)));
    return { name: nameOf(argument.field("name")) || impliedName(value), type };
  });
  return tupleOf(file, items);
}
