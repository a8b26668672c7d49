/** Types written where values stand: aliases in their several forms, `TypeVar`, `NewType` and `Box[Item]`. */
import { type Expr, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { formOf, readAnnotation, readingHeaderOf, readTypeParameters, readTypes, syntaxOf } from "./annotations.ts";
import type { Reader } from "./reader.ts";
import { specialForm } from "./standard-names.ts";
import type { TypeSyntax } from "./type-syntax.ts";

const TYPE_LIKE_NAME = /^_*[A-Z](?:\w*[a-z]|$)/;
const BUILT_IN_TYPES = new Set("None int float bool str bytes list dict set frozenset tuple type".split(" "));

/** `type Name[T] = ...`. The grammar also takes `type(x).a = 1` for one; then this returns false. */
export function readTypeStatement(reader: Reader, node: SyntaxNode): boolean {
  const left = node.field("left")?.children[0];
  const name = left?.type === "generic_type" ? left.children[0] : left;
  if (name?.type !== "identifier") return false;
  defineAlias(reader, node, name, node.field("right"), left?.child("type_parameter"));
  return true;
}

/** Returns false, having done nothing, if the assignment is an ordinary one. */
export function readTypeAssignment(reader: Reader, node: SyntaxNode, name: SyntaxNode, right: SyntaxNode): boolean {
  if (right.type === "call") return readTypeCall(reader, node, name, right);
  const annotation = node.field("type");
  const mayBeType = !reader.scope.isFunction && (right.type === "subscript" || right.type === "binary_operator");
  const isAlias = annotation
    ? annotation.text.endsWith("TypeAlias") && formOf(reader, syntaxOf(reader, annotation)) === "TypeAlias"
    : mayBeType && looksLikeType(reader, syntaxOf(reader, right), TYPE_LIKE_NAME.test(name.text));
  if (isAlias) defineAlias(reader, node, name, right);
  return isAlias;
}

/** `A | B` and `A[B]` may be values too, so outside `typing` only the names tell. */
function looksLikeType(reader: Reader, syntax: TypeSyntax, hasTypeName: boolean): boolean {
  if (syntax.kind === "union") return syntax.parts.every((part) => looksLikeType(reader, part, hasTypeName));
  if (syntax.kind !== "name") return false;
  const form = formOf(reader, syntax);
  if (BUILT_IN_TYPES.has(form) || TYPE_LIKE_NAME.test(form)) return true;
  return hasTypeName && TYPE_LIKE_NAME.test(syntax.path[syntax.path.length - 1] as string);
}

/** The types in `Box[Item]` where it stands as a value; undefined for an ordinary subscript. */
export function readTypeArguments(reader: Reader, node: SyntaxNode, owner: Expr): Expr[] | undefined {
  const name = owner.def?.kind === "class" ? owner.def.name : owner.name;
  if (!TYPE_LIKE_NAME.test(name) && !BUILT_IN_TYPES.has(name) && owner.op !== "builtin") return undefined;
  // `Color["Red"]` looks a member up.
  if (node.children[1]?.type === "string") return undefined;
  const { parts } = syntaxOf(reader, node);
  return parts[0] && looksLikeType(reader, parts[0], true) ? readTypes(reader, parts) : undefined;
}

function readTypeCall(reader: Reader, node: SyntaxNode, name: SyntaxNode, right: SyntaxNode): boolean {
  const form = specialForm(reader.fullNameOfNode(right.children[0]));
  if (form !== "NewType" && form !== "TypeVar" && form !== "ParamSpec" && form !== "TypeVarTuple") return false;
  const args = right.field("arguments")?.children.slice(1) ?? [];
  if (form === "NewType") {
    defineAlias(reader, node, name, args[0]);
    return true;
  }
  const bounds = args.flatMap((arg) => {
    if (arg.type !== "keyword_argument") return [arg];
    return arg.field("name")?.text === "bound" ? arg.fields("value") : [];
  });
  // Each class or function that names the variable gets a type parameter whose bound is this alias.
  const type = bounds.length > 0 ? union(bounds.map((bound) => readAnnotation(reader, bound))) : UNKNOWN;
  reader.declare("typeAlias", name.text).type = type;
  reader.typeVariables.add(name.text);
  return true;
}

function defineAlias(
  reader: Reader,
  node: SyntaxNode,
  name: SyntaxNode,
  target: SyntaxNode | undefined,
  typeParameters?: SyntaxNode,
): void {
  const def = reader.declare("typeAlias", name.text);
  const exported = !reader.scope.isFunction && !def.name.startsWith("_");
  reader.facts.markNode(def, {
    line: name.line,
    startLine: node.line,
    endLine: node.endLine,
    signature: node.text,
    exported,
  });
  reader.facts.within(def, () => {
    readTypeParameters(reader, def, typeParameters);
    def.type = target ? readingHeaderOf(reader, def, () => readAnnotation(reader, target)) : UNKNOWN;
  });
}
