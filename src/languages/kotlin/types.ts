/** Types as written, to the values that they describe. */
import { type Expr, instance, intersection, NO_EXPRS, UNKNOWN } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import { functionType, required } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { typeAtPath } from "../jvm/lookup.ts";
import { platformType, usedType } from "../jvm/values.ts";
import { localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { childAfter, identifiersIn, type KotlinFile } from "./kotlin-file.ts";

export function isType(node: SyntaxNode): boolean {
  return node.type.endsWith("_type");
}

/** A value of the type. Every class that it names gets a reference. */
export function visitType(file: KotlinFile, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  if (node.type === "function_type") return visitFunctionType(file, node);
  if (node.type !== "user_type") return visitType(file, node.children.find(isType));
  return usedType(file, visitSupertype(file, node), node.line);
}

/** Makes no reference to the class itself. */
export function visitSupertype(file: KotlinFile, node: SyntaxNode): Expr {
  if (node.type !== "user_type") return visitType(file, node);
  return namedType(file, identifiersIn(node).map(nameOf), visitTypeArguments(file, node.children.at(-1)));
}

function namedType(file: KotlinFile, parts: readonly string[], typeArguments = NO_EXPRS): Expr {
  const platform = parts.length === 1 ? platformType(file, parts[0] as string) : undefined;
  return platform ?? instance(typeAtPath(file, parts), typeArguments);
}

export function visitTypeArguments(file: KotlinFile, list: SyntaxNode | undefined): readonly Expr[] {
  if (list?.type !== "type_arguments") return NO_EXPRS;
  const isMasked = list.children[0]?.hasToken("*") && list.children[0].text !== "*";
  if (isMasked) return [usedType(file, namedType(file, list.text.slice(1, -1).split(".")), list.line)];
  const types = list.children.map((projection) => visitType(file, projection));
  // A parameter that is left unbound acts as its bound, which is what `*` means.
  return types.slice(0, types.findLastIndex((type) => type !== UNKNOWN) + 1);
}

function visitFunctionType(file: KotlinFile, node: SyntaxNode): Expr {
  const list = node.child("function_type_parameters");
  const receiver = list && node.children.find((child) => isType(child) && child.start < list.start);
  const parameters = (list?.children ?? []).map((each) => required(visitType(file, each)));
  return functionType(file, parameters, visitType(file, childAfter(node, "->")), receiver && visitType(file, receiver));
}

export function readTypeParameters(file: KotlinFile, owner: Def, declaration: SyntaxNode): void {
  const parameters = declaration.child("type_parameters")?.children ?? [];
  const clauses = [...parameters, ...(declaration.child("type_constraints")?.children ?? [])];
  const names = clauses.map((clause) => nameOf(clause.child("identifier")));
  const defs = new Map(
    names
      .slice(0, parameters.length)
      .map((name) => [name, file.facts.defineTypeParameter(owner, name, localTypeKey(name))]),
  );
  for (const [i, clause] of clauses.entries()) {
    const def = defs.get(names[i] as string);
    const bound = visitType(file, clause);
    if (def && bound !== UNKNOWN) def.type = def.type ? intersection([def.type, bound]) : bound;
  }
}
