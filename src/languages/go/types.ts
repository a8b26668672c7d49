/** Types, as expressions for a value of each. A pointer is the same as what it points to. */
import {
  definition,
  EXTERNAL,
  type Expr,
  instance,
  makeExpr,
  NO_EXPRS,
  NOTHING,
  tuple,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { isPackageLevel, visitValue } from "./expressions.ts";
import type { GoFile } from "./go-file.ts";
import { signatureKey } from "./signature-key.ts";

export function visitType(file: GoFile, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  const { facts } = file;
  switch (node.type) {
    case "type_identifier":
    case "qualified_type":
    case "identifier":
      return namedType(file, node, NO_EXPRS);
    case "selector_expression":
      return node.children[0]?.type === "identifier" ? namedType(file, node, NO_EXPRS) : visitValue(file, node);
    case "generic_type":
      return namedType(file, node.field("type"), visitTypeArguments(file, node.field("type_arguments")));
    case "index_expression":
    case "type_instantiation_expression":
      return indexedType(file, node);
    case "pointer_type":
    case "parenthesized_type":
    case "negated_type":
    case "unary_expression":
      return visitType(file, node.children[0]);
    case "type_elem":
    case "type_constraint":
      return union(node.children.map((term) => visitType(file, term)));
    case "array_type":
    case "slice_type":
    case "implicit_length_array_type":
      visitValue(file, node.field("length"));
      return sliceOf(file, visitType(file, node.field("element")));
    case "map_type":
      return facts.builtinValue("__Map", [visitType(file, node.field("key")), visitType(file, node.field("value"))]);
    case "channel_type":
      return facts.builtinValue("__Chan", [visitType(file, node.field("value"))]);
    case "function_type": {
      const def = facts.define("function", "", Flag.Unlisted);
      file.scope(() => readSignature(file, def, node));
      return definition(def);
    }
    case "struct_type":
    case "interface_type":
      return anonymousType(file, node);
    default:
      return visitValue(file, node);
  }
}

function visitTypeArguments(file: GoFile, list: SyntaxNode | undefined): readonly Expr[] {
  return list ? list.children.map((argument) => visitType(file, argument)) : NO_EXPRS;
}

/** What a plain or qualified name stands for. The grammar cannot always tell a type's name from a value's. */
export function nameIn(file: GoFile, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  const [qualifier, name] = node.children;
  return qualifier && name ? file.select(file.name(qualifier.text), name.text) : file.name(node.text);
}

function namedType(file: GoFile, node: SyntaxNode | undefined, typeArguments: readonly Expr[]): Expr {
  const type = nameIn(file, node);
  if (!node || type === EXTERNAL || type === UNKNOWN) return type;
  if (mayBeNode(type)) file.mention("type", type, node);
  return instance(file.withStandIn(type), typeArguments);
}

/** `G[T]` in an expression's syntax, as among the type arguments of a call. */
function indexedType(file: GoFile, node: SyntaxNode): Expr {
  const [head, ...indexes] = node.children;
  if (!isPackageLevel(file, head)) return visitValue(file, node);
  return namedType(
    file,
    head,
    indexes.map((index) => visitType(file, index)),
  );
}

function mayBeNode({ op, name, def }: Expr): boolean {
  return op === "definition" ? def?.kind !== "typeParameter" : op === "member" || (op === "name" && name !== "error");
}

function sliceOf(file: GoFile, element: Expr): Expr {
  return file.facts.builtinValue("__Slice", [element]);
}

function anonymousType(file: GoFile, node: SyntaxNode): Expr {
  const isStruct = node.type === "struct_type";
  if (!(isStruct ? node.children[0] : node)?.children.length) return EXTERNAL;
  const def = file.facts.define(isStruct ? "object" : "interface", "", Flag.Unlisted);
  readMembers(file, def, node);
  return isStruct ? definition(def) : instance(definition(def));
}

/** Gives `owner` the fields of a struct type or the methods of an interface type. */
export function readMembers(file: GoFile, owner: Def, type: SyntaxNode): void {
  for (const item of (type.child("field_declaration_list") ?? type).children) {
    if (item.type === "field_declaration") readField(file, owner, item);
    else if (item.type === "method_elem") readInterfaceMethod(file, owner, item);
    else if (item.type === "type_elem") readInterfaceTerms(file, owner, item);
  }
}

function readField(file: GoFile, owner: Def, field: SyntaxNode): void {
  const typeNode = field.field("type");
  const type = visitType(file, typeNode);
  const names = field.fields("name").map((name) => name.text);
  if (names.length === 0 && typeNode) {
    file.facts.addBase(owner, type, typeNode.line);
    const named = typeNode.field("type") ?? typeNode;
    names.push((named.field("name") ?? named).text);
  }
  for (const name of names) if (name !== "_") file.facts.defineAs("variable", name, type, Flag.Declared, owner);
}

function readInterfaceMethod(file: GoFile, owner: Def, method: SyntaxNode): void {
  const name = method.field("name");
  if (!name) return;
  const def = file.facts.define("function", name.text, Flag.Declaration, owner);
  def.parameterTypes = signatureKey(method, owner.typeParameters, file.space);
  file.markNode(def, name, method, method.text, method.field("result")?.text);
  file.within(def, () => readSignature(file, def, method));
}

/** One name embeds an interface. Other terms limit a constraint to certain types, whose shape its values have. */
function readInterfaceTerms(file: GoFile, owner: Def, terms: SyntaxNode): void {
  const type = visitType(file, terms);
  const isEmbedding =
    terms.children.length === 1 &&
    /^(?:type_identifier|qualified_type|generic_type)$/.test(terms.children[0]?.type ?? "");
  if (isEmbedding) file.facts.addBase(owner, type, terms.line);
  else if (terms.children.length === 1) owner.bases = [...owner.bases, type];
}

/** Binds them all before it reads a constraint, which may name any of them. */
export function readTypeParameters(file: GoFile, owner: Def, list: SyntaxNode | undefined): void {
  if (!list) return;
  const groups = list.children.map((group) => ({
    constraint: group.field("type"),
    defs: group.fields("name").map((name) => file.facts.defineTypeParameter(owner, name.text)),
  }));
  for (const { constraint, defs } of groups) {
    const bound = visitType(file, constraint);
    for (const def of defs) def.type = bound;
  }
}

/** Sets a function's parameters and result, and binds their names in the current scope. */
export function readSignature(file: GoFile, def: Def, node: SyntaxNode): void {
  const result = node.field("result");
  const parameters = readParameters(file, node.field("parameters"));
  const results: readonly Parameter[] =
    !result || result.type === "parameter_list"
      ? readParameters(file, result)
      : [{ name: "", type: visitType(file, result), kind: "required" }];
  def.parameters = parameters;
  def.type = results.length > 1 ? tuple(results.map(({ type }) => type)) : (results[0]?.type ?? NOTHING);
  // Only now, since in `func(url *url.URL) *url.URL` a parameter hides no package.
  for (const { name, type, kind } of parameters)
    if (name) file.bind(name, kind === "rest" ? sliceOf(file, type) : type);
  for (const { name, type } of results) if (name) file.bind(name, type);
}

function readParameters(file: GoFile, list: SyntaxNode | undefined): Parameter[] {
  const parameters: Parameter[] = [];
  for (const group of list?.children ?? []) {
    const type = visitType(file, group.field("type"));
    const kind = group.type === "variadic_parameter_declaration" ? "rest" : "required";
    const before = parameters.length;
    for (const part of group.children) if (part.fieldName === "name") parameters.push({ name: part.text, type, kind });
    if (parameters.length === before) parameters.push({ name: "", type, kind });
  }
  return parameters.length > 1 ? parameters.map(toldApart) : parameters;
}

/** Two parameters of one imported type, such as two groups of routes, would otherwise be one expression. */
function toldApart(parameter: Parameter, index: number, all: readonly Parameter[]): Parameter {
  const { op, of, args } = parameter.type;
  const isRepeat = op === "instance" && of?.op === "member" && all.findIndex(({ type }) => type.of === of) < index;
  return isRepeat ? { ...parameter, type: makeExpr("instance", of, args, "", index) } : parameter;
}
