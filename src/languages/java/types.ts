/** Types as written, to the values that they describe. */
import { EXTERNAL, type Expr, instance, intersection, NO_EXPRS, NOTHING, UNKNOWN } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import { localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { isAnnotation } from "./annotations.ts";
import type { JavaFile } from "./java-file.ts";
import { dottedType, typeName } from "./names.ts";
import { arrayStandInFor, type Primitive } from "./primitives.ts";

/** A value of the type. Every class that it names gets a reference. */
export function visitType(file: JavaFile, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
      return file.primitives[node.text as Primitive] ?? EXTERNAL;
    case "void_type":
      return NOTHING;
    case "type_identifier":
    case "scoped_type_identifier":
    case "generic_type":
    case "identifier": {
      const type = classNamedBy(file, node);
      referToType(file, type, node.line);
      return instance(type, visitTypeArguments(file, node.child("type_arguments")));
    }
    case "array_type":
      return withDimensions(file, visitType(file, node.field("element")), node);
    case "annotated_type":
    case "wildcard":
      // `? super T` counts as T too: that is what a lambda in its place receives.
      return visitType(file, typeAmong(node));
    default:
      return UNKNOWN;
  }
}

/** A supertype, whose own edge makes a second reference needless. */
export function visitSupertype(file: JavaFile, node: SyntaxNode): Expr {
  const type = node.type === "annotated_type" ? (typeAmong(node) ?? node) : node;
  return instance(classNamedBy(file, type), visitTypeArguments(file, type.child("type_arguments")));
}

export function referToType(file: JavaFile, type: Expr, line: number): void {
  if (type.def?.kind !== "typeParameter") file.facts.refer("type", type, line);
}

/** The child that is a type, in a node that gives it no field. */
export function typeAmong(node: SyntaxNode): SyntaxNode | undefined {
  return node.children.find((child) => child.type !== "modifiers" && child.type !== "super" && !isAnnotation(child));
}

/** `var` is no keyword, so the grammar reads it as a type's name. */
export function isInferred(type: SyntaxNode | undefined): boolean {
  return type === undefined || (type.end - type.start === 3 && type.text === "var");
}

/** The class itself, without its type arguments. */
export function classNamedBy(file: JavaFile, node: SyntaxNode): Expr {
  return node.children.length === 0 ? typeName(file, node.text) : dottedType(file, namesIn(node));
}

function namesIn(type: SyntaxNode): string[] {
  if (type.children.length === 0) return [type.text];
  return type.children.flatMap((child) =>
    child.type === "type_arguments" || isAnnotation(child) ? [] : namesIn(child),
  );
}

/** A parameter that is left unbound acts as its bound, which is what `?` means. */
export function visitTypeArguments(file: JavaFile, list: SyntaxNode | undefined): readonly Expr[] {
  if (!list) return NO_EXPRS;
  const types = list.children.map((child) => visitType(file, child));
  while (types[types.length - 1] === UNKNOWN) types.pop();
  return types;
}

export function arrayOf(file: JavaFile, element: Expr): Expr {
  const primitive = file.primitiveOf(element);
  return primitive ? file.facts.builtinValue(arrayStandInFor(primitive)) : file.facts.builtinValue("$Array", [element]);
}

function dimensionsOf(node: SyntaxNode): number {
  let count = 0;
  for (const child of node.children) {
    if (child.type === "dimensions_expr") count++;
    else if (child.type === "dimensions") count += child.text.split("[").length - 1;
  }
  return count;
}

/** Applies the brackets that are children of `node`, as in `int[]`, `int counts[]` and `new int[3]`. */
export function withDimensions(file: JavaFile, element: Expr, node: SyntaxNode): Expr {
  let type = element;
  for (let count = dimensionsOf(node); count > 0; count--) type = arrayOf(file, type);
  return type;
}

/** The type as written, without type arguments and annotations: overloads must differ in what is left. */
export function erasureOf(type: SyntaxNode | undefined, declarator?: SyntaxNode): string {
  if (!type) return "";
  const brackets = declarator ? "[]".repeat(dimensionsOf(declarator)) : "";
  if (type.type === "array_type") return erasureOf(type.field("element"), type) + brackets;
  return namesIn(type).join(".") + brackets;
}

export function readTypeParameters(file: JavaFile, owner: Def, declaration: SyntaxNode): void {
  const parameters = declaration.field("type_parameters")?.children;
  if (!parameters) return;
  // A bound may name any parameter of the list.
  const defs = parameters.map((parameter) => {
    const name = parameter.child("type_identifier")?.text ?? "";
    return file.facts.defineTypeParameter(owner, name, localTypeKey(name));
  });
  for (const [i, def] of defs.entries()) {
    const bounds = parameters[i]?.child("type_bound")?.children.map((bound) => visitType(file, bound));
    if (bounds) def.type = bounds.length > 1 ? intersection(bounds) : bounds[0];
  }
}
