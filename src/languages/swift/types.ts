/** Types as written, and generic parameters. An optional is read as the type that it wraps. */
import {
  classOf,
  definition,
  type Expr,
  first,
  instance,
  intersection,
  Meaning,
  member,
  NO_EXPRS,
  NOTHING,
  self,
  UNKNOWN,
} from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { EXTENDED_TYPES } from "./modules.ts";
import { identifierOf, type SwiftFile } from "./swift-file.ts";

export function isType({ type }: SyntaxNode): boolean {
  return type.endsWith("_type") || type === "metatype";
}

/** The type among a node's children. The grammar's field names for it are not reliable. */
export function typeIn(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.children.find(isType);
}

export function visitType(file: SwiftFile, node: SyntaxNode | undefined): Expr {
  const { facts } = file;
  const inner = (): Expr[] => node?.children.filter(isType).map((child) => visitType(file, child)) ?? [];
  switch (node?.type) {
    case undefined:
      return UNKNOWN;
    case "user_type":
      return visitNamedType(file, node, true);
    case "array_type":
      return facts.builtinValue("Array", inner());
    case "dictionary_type":
      return facts.builtinValue("Dictionary", inner());
    case "protocol_composition_type":
      return intersection(inner());
    case "metatype":
      return classOf(visitType(file, typeIn(node)));
    case "tuple_type":
      return tupleOf(
        file,
        node.children.map((item) => ({ label: item.child("simple_identifier"), value: visitItem(file, item) })),
      );
    case "function_type":
      return visitFunctionType(file, node);
    default:
      return visitType(file, typeIn(node));
  }
}

function visitItem(file: SwiftFile, item: SyntaxNode): Expr {
  return visitType(file, isType(item) ? item : typeIn(item));
}

/** The name under which a tuple has the item at that position. */
export function itemName(index: number | string): string {
  return `$${index}`;
}

/** A tuple is an object, because its items go by label as well as by position. */
export function tupleOf({ facts }: SwiftFile, items: readonly { label: SyntaxNode | undefined; value: Expr }[]): Expr {
  if (items.length < 2) return items[0]?.value ?? NOTHING;
  const def = facts.define("object", "", Flag.Unlisted);
  for (const [i, { label, value }] of items.entries()) {
    facts.defineAs("variable", itemName(i), value, Flag.Declared, def);
    if (label) facts.defineAs("variable", identifierOf(label), value, Flag.Declared, def);
  }
  return definition(def);
}

function visitFunctionType(file: SwiftFile, node: SyntaxNode): Expr {
  const def = file.facts.define("function", "", Flag.Unlisted);
  const list = node.field("params");
  const items = list?.type === "tuple_type" ? list.children : list ? [list] : [];
  def.parameters = items.map((item) => ({ name: "", type: visitItem(file, item), kind: "required" }));
  def.type = visitType(file, node.children.findLast(isType));
  return definition(def);
}

/** The names in a dotted type, without the standard module that may lead them. */
export function namesOf(type: SyntaxNode): string[] {
  const names = type.children.filter((child) => child.type === "type_identifier").map(identifierOf);
  return names.length > 1 && (names[0] === "Swift" || names[0] === "Foundation") ? names.slice(1) : names;
}

/** The space of the stand-in for an outside type, which may be nested in others. */
export function standInSpace(names: readonly string[]): string {
  return [EXTENDED_TYPES, ...names.slice(0, -1)].join(".");
}

export function visitNamedType(file: SwiftFile, node: SyntaxNode, isUse: boolean): Expr {
  const { facts } = file;
  const names = namesOf(node);
  const isMetatype = names.length > 1 && (names.at(-1) === "Type" || names.at(-1) === "Protocol");
  if (isMetatype) names.pop();
  const [head = "", ...rest] = names;
  let typeArguments = NO_EXPRS;
  for (const child of node.children) {
    if (child.type === "type_arguments") typeArguments = child.children.map((each) => visitItem(file, each));
  }
  if (rest.length === 0 && head === "Void") return NOTHING;
  if (rest.length === 0 && head === "Optional" && typeArguments[0]) return typeArguments[0];

  const { owner } = file.place;
  let type: Expr;
  if (head === "Self" && owner) type = classOf(self(owner));
  else if (node.text.startsWith("Swift.")) type = facts.builtin(head);
  else type = rest.length > 0 ? file.qualifier(head, Meaning.Type) : file.name(head, Meaning.Type);
  for (const name of rest) type = member(type, name, Meaning.Type);
  if (isUse && head !== "Self") facts.refer("type", type, node.line);
  if (rest.length > 0) type = first(type, member(facts.space(standInSpace(names)), rest.at(-1) as string));
  const value = instance(type, typeArguments);
  return isMetatype ? classOf(value) : value;
}

export interface Constraint {
  readonly subject: string;
  readonly type: Expr;
  readonly isEquality: boolean;
}

export function readConstraints(file: SwiftFile, declaration: SyntaxNode): Constraint[] {
  return (declaration.child("type_constraints")?.children ?? []).flatMap(({ children: [constraint] }) => {
    const subject = constraint?.field("constrained_type")?.text;
    if (!constraint || subject === undefined) return [];
    const type = visitType(file, constraint.children.findLast(isType));
    return [{ subject, type, isEquality: constraint.type === "equality_constraint" }];
  });
}

export function addBound(parameter: Def, bound: Expr): void {
  parameter.type = parameter.type ? intersection([parameter.type, bound]) : bound;
}

/** Declares the generic parameters of a type, alias or function, with their bounds. */
export function readGenerics(file: SwiftFile, owner: Def, declaration: SyntaxNode): void {
  const written = declaration.child("type_parameters")?.children.filter(({ type }) => type === "type_parameter") ?? [];
  const parameters = written.map((node) =>
    file.facts.defineTypeParameter(owner, (node.child("type_identifier") ?? node).text),
  );
  for (const [i, node] of written.entries()) {
    const bound = typeIn(node);
    if (bound) addBound(parameters[i] as Def, visitType(file, bound));
  }
  for (const { subject, type } of readConstraints(file, declaration)) {
    const parameter = parameters.find(({ name }) => name === subject);
    if (parameter) addBound(parameter, type);
  }
}
