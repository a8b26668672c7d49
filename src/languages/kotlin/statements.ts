/** Declarations and statements in order, loops, and `try`. */
import { call, type Expr, first, NOTHING, union } from "../../model/expr.ts";
import { elementOf } from "../java/expressions.ts";
import { impliedMethod } from "../jvm/functions.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readClass, readEnumEntry, readTypeAlias } from "./classes.ts";
import { assume, visitCondition } from "./conditions.ts";
import { visitExpression } from "./expressions.ts";
import { readConstructor, readFunction } from "./functions.ts";
import { childAfter, type KotlinFile } from "./kotlin-file.ts";
import { bindVariable, readProperty, visitInitializer } from "./properties.ts";

const READERS = new Map<string, (file: KotlinFile, node: SyntaxNode) => unknown>([
  ["function_declaration", (file, node) => readFunction(file, node)],
  ["property_declaration", (file, node) => readProperty(file, node)],
  ["class_declaration", (file, node) => readClass(file, node)],
  ["object_declaration", (file, node) => readClass(file, node)],
  ["companion_object", (file, node) => readClass(file, node)],
  ["secondary_constructor", (file, node) => readConstructor(file, node)],
  ["enum_entry", (file, node) => readEnumEntry(file, node)],
  ["type_alias", (file, node) => readTypeAlias(file, node)],
]);

/** Of a file or a class. */
export function readMembers(file: KotlinFile, nodes: readonly SyntaxNode[]): void {
  for (const node of nodes) {
    const read = READERS.get(node.type);
    if (read) read(file, node);
    else visitInitializer(file, () => visitExpression(file, node));
  }
}

/** Gives the value of the last. */
export function visitStatements(file: KotlinFile, nodes: readonly SyntaxNode[], context?: Context): Expr {
  let value = NOTHING;
  for (const node of nodes) {
    const read = READERS.get(node.type);
    const asserted = assertedBy(node);
    if (read) read(file, node);
    else if (asserted) assume(file, visitCondition(file, asserted).holds);
    value = read || asserted ? NOTHING : visitExpression(file, node, node === nodes.at(-1) ? context : undefined);
  }
  return value;
}

/** The type test in `require(x is T)` or `check(x is T)`, which holds from there on. */
function assertedBy(node: SyntaxNode): SyntaxNode | undefined {
  const [callee, list] = node.type === "call_expression" ? node.children : [];
  const test = list?.children.length === 1 ? list.children[0]?.child("is_expression") : undefined;
  return test && (callee?.text === "require" || callee?.text === "check") ? test : undefined;
}

export function visitLoop(file: KotlinFile, node: SyntaxNode): void {
  const { facts } = file;
  facts.countBranch();
  const variable = node.child("variable_declaration") ?? node.child("multi_variable_declaration");
  const head = node.type === "while_statement" ? node.field("condition") : variable && childAfter(node, "in");
  const visitBody = (): undefined => {
    if (variable) {
      const source = visitExpression(file, head);
      const iterator = call(impliedMethod(file, source, "iterator"));
      bindVariable(file, variable, first(elementOf(source), call(impliedMethod(file, iterator, "next"))));
    } else if (head) assume(file, visitCondition(file, head).holds);
    const rest = node.children.filter((child) => child.start >= (head?.end ?? 0));
    // The condition of `do … while` sees the locals of the body.
    visitStatements(
      file,
      rest.flatMap((child) => (child.type === "block" ? child.children : child)),
    );
  };
  facts.locals.scope(() => facts.locals.branch([visitBody, () => true]));
}

export function visitTry(file: KotlinFile, node: SyntaxNode): Expr {
  const values = node.children.map((part) => {
    if (part.type !== "catch_block") {
      const value = visitExpression(file, part);
      return part.type === "block" ? value : NOTHING;
    }
    file.facts.countBranch();
    return file.facts.locals.scope(() => {
      bindVariable(file, part, NOTHING);
      return visitExpression(file, part.child("block"));
    });
  });
  return union(values);
}
