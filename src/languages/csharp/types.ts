/** Types as written, to the values that they describe. */
import {
  call,
  definition,
  EXTERNAL,
  type Expr,
  instance,
  intersection,
  Meaning,
  member,
  NO_EXPRS,
  NOTHING,
  parameter,
  UNKNOWN,
} from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import { localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type CSharpFile, childrenOfType, nameOf } from "./csharp-file.ts";
import { typeKeyOf, typeNamedBy, withArity } from "./names.ts";
import { ARRAY_TYPE, KEYWORD_TYPES } from "./simple-types.ts";

export interface NamedValue {
  readonly name: string;
  readonly type: Expr;
}

/** A value of the type. Every class that it names gets a reference, but a base type, whose own edge says more. */
export function visitType(file: CSharpFile, node: SyntaxNode | undefined, isBase = false): Expr {
  const { facts } = file;
  switch (node?.type) {
    case "predefined_type": {
      const name = KEYWORD_TYPES.get(node.text);
      return name ? facts.builtinValue(name) : NOTHING;
    }
    case "identifier":
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name": {
      const key = typeKeyOf(node.field("name") ?? node);
      if (key === "dynamic" || key === "var") return UNKNOWN;
      const typeArguments = visitTypeArguments(file, node);
      // An expression tree takes the lambdas that its delegate does, and a nullable value has its own members.
      if (key === "Expression`1" || key === "Nullable`1") return typeArguments[0] ?? EXTERNAL;
      const type = typeNamedBy(file, node);
      if (!isBase && type.def?.kind !== "typeParameter") facts.refer("type", type, node.line);
      return instance(type, typeArguments);
    }
    case "array_type":
      return genericValue(file, ARRAY_TYPE, visitType(file, node.field("type")));
    case "nullable_type":
    case "pointer_type":
    case "ref_type":
    case "scoped_type":
      return visitType(file, node.field("type"));
    case "tuple_type":
      return tupleOf(
        file,
        node.children.map((each) => ({ name: nameOf(each.field("name")), type: visitType(file, each.field("type")) })),
      );
    case "function_pointer_type":
      return EXTERNAL;
    default:
      return UNKNOWN;
  }
}

/** Those of the last part of a name. */
export function visitTypeArguments(file: CSharpFile, name: SyntaxNode): readonly Expr[] {
  const list = (name.field("name") ?? name).child("type_argument_list");
  return list ? list.children.map((child) => visitType(file, child)) : NO_EXPRS;
}

export function genericValue({ facts }: CSharpFile, typeName: string, ...typeArguments: Expr[]): Expr {
  return facts.builtinValue(withArity(typeName, typeArguments.length), typeArguments);
}

/** Whether a declaration leaves its type to its value. */
export function isImplicit(type: SyntaxNode | undefined): boolean {
  return !type || type.type === "implicit_type" || type.field("type")?.type === "implicit_type";
}

/** What `foreach` takes from a value. */
export function currentOf(source: Expr, enumeratorMethod = "GetEnumerator"): Expr {
  return member(call(member(source, enumeratorMethod, Meaning.Function)), "Current");
}

/** What deconstruction takes from a value. */
export function componentOf(source: Expr, index: number): Expr {
  return parameter(member(source, "Deconstruct", Meaning.Function), index);
}

export function addDeconstructor({ facts }: CSharpFile, owner: Def, components: readonly NamedValue[]): void {
  const def = facts.define("function", "Deconstruct", 0, owner);
  def.parameters = components.map(({ name, type }) => ({ name, type, kind: "required" }));
  def.type = NOTHING;
}

/** A tuple or an anonymous object. Its items go by their names and by their places. */
export function tupleOf(file: CSharpFile, items: readonly NamedValue[]): Expr {
  const { facts } = file;
  const def = facts.define("object", "", Flag.Unlisted);
  for (const [i, { name, type }] of items.entries()) {
    facts.defineAs("variable", `Item${i + 1}`, type, Flag.Declared, def);
    if (name) facts.defineAs("variable", name, type, Flag.Declared, def);
  }
  addDeconstructor(file, def, items);
  return definition(def);
}

export function typeParameterNames(declaration: SyntaxNode): string[] {
  return declaration.child("type_parameter_list")?.children.map((each) => nameOf(each.field("name"))) ?? [];
}

export function declareTypeParameters(file: CSharpFile, owner: Def, declaration: SyntaxNode): void {
  for (const name of typeParameterNames(declaration)) file.facts.defineTypeParameter(owner, name, localTypeKey(name));
  for (const clause of childrenOfType(declaration, "type_parameter_constraints_clause")) {
    const def = owner.typeParameters.find(({ name }) => name === nameOf(clause.children[0]));
    const bounds = clause.children.flatMap((constraint) =>
      constraint.fields("type").map((type) => visitType(file, type)),
    );
    if (def && bounds.length > 0) def.type = bounds.length > 1 ? intersection(bounds) : bounds[0];
  }
}
