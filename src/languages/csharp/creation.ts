/** `new` in all its forms, `with`, initialisers and collection expressions. */
import {
  call,
  classOf,
  construct,
  EXTERNAL,
  type Expr,
  Meaning,
  member,
  memberOrExtension,
  specialize,
  UNKNOWN,
} from "../../model/expr.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { accessedName, visitArguments, visitIndex, visitValues } from "./calls.ts";
import { type CSharpFile, nameOf } from "./csharp-file.ts";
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

/** Sets members of `owner`, or calls its `Add`. A table of data gets a reference for its first row only. */
export function visitInitializer(file: CSharpFile, entries: readonly SyntaxNode[] | undefined, owner: Expr): void {
  let add: Expr | undefined;
  for (const entry of entries ?? []) {
    if (entry.type === "assignment_expression") setMember(file, owner, entry.field("left"), entry.field("right"));
    else if (entry.type === "with_initializer") setMember(file, owner, entry.children[0], entry.children[1]);
    else {
      const isFirst = add === undefined;
      add ??= memberOrExtension(owner, "Add", Meaning.Function, file.scope);
      const args = visitValues(file, add, entry.type === "initializer_expression" ? entry.children : [entry]);
      if (isFirst && owner !== UNKNOWN) file.facts.refer("call", call(add, args), entry.line);
    }
  }
}

/** The elements of an array or a collection expression. Returns the first. */
export function visitElements(file: CSharpFile, list: SyntaxNode | undefined, owner: Expr): Expr {
  const element = currentOf(owner);
  let leading: Expr | undefined;
  for (const entry of list?.children ?? []) {
    const inner = entry.type === "collection_element" ? entry.children[0] : undefined;
    const isSpread = inner?.type === "spread_element";
    // A row of a rectangular array has the array's own elements.
    const value =
      entry.type === "initializer_expression"
        ? visitElements(file, entry, owner)
        : visitExpression(file, inner ? operandOf(inner) : entry, isSpread ? undefined : () => element);
    leading ??= isSpread ? currentOf(value) : value;
  }
  return leading ?? UNKNOWN;
}

function setMember(file: CSharpFile, owner: Expr, key: SyntaxNode | undefined, value: SyntaxNode | undefined): void {
  if (!key) return;
  const isIndex = key.type !== "identifier";
  const target = isIndex ? visitIndex(file, owner, key) : member(owner, nameOf(key));
  if (!isIndex) file.facts.refer("use", target, key.line);
  if (value?.type === "initializer_expression") visitInitializer(file, value.children, target);
  else visitExpression(file, value, () => target);
}

/** `new[] { a }` and `[a]`. The second may stand for any collection. */
export function visitImplicitCollection(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  if (node.type !== "collection_expression") {
    return genericValue(file, ARRAY_TYPE, visitElements(file, node.children[0], UNKNOWN));
  }
  return genericValue(file, "__Collection", visitElements(file, node, context?.() ?? EXTERNAL));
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
