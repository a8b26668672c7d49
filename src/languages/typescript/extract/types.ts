/** Type annotations, as the expressions for values of those types. */

import type * as ast from "oxc-parser";
import { Manner } from "../../../model/dependencies.ts";
import {
  call,
  construct,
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
  self,
  tuple,
  UNKNOWN,
  union,
} from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { CONSTRUCT_SIGNATURE, INDEXED } from "../names.ts";
import { readFunction } from "./functions.ts";
import { importedModule } from "./imports.ts";
import { documentedType } from "./jsdoc-types.ts";
import { localTypeName, type Reader } from "./reader.ts";
import { stringOf } from "./syntax.ts";
import { readTypeMembers } from "./type-members.ts";
import { awaited, elementOf, indexed, itemAt, property } from "./values.ts";

/** Utility types that compute. Those that only pass their argument on are aliases in the prelude. */
const TYPE_FUNCTIONS = new Map<string, (argument: Expr) => Expr>([
  ["ReturnType", (callable) => call(callable)],
  ["InstanceType", (type) => construct(type)],
  ["Awaited", awaited],
  ["Parameters", (callable) => tuple([0, 1, 2, 3].map((index) => parameter(callable, index)))],
]);

export function readAnnotation(cx: Reader, annotation: ast.TSTypeAnnotation | null | undefined): Expr | undefined {
  return annotation ? readType(cx, annotation.typeAnnotation) : undefined;
}

export function readType(cx: Reader, node: ast.TSTupleElement): Expr {
  switch (node.type) {
    case "TSTypeReference":
      return readTypeReference(cx, node);
    case "TSStringKeyword":
    case "TSTemplateLiteralType":
      return cx.string;
    case "TSNumberKeyword":
      return cx.number;
    case "TSBooleanKeyword":
      return cx.boolean;
    case "TSBigIntKeyword":
    case "TSSymbolKeyword":
      return EXTERNAL;
    case "TSVoidKeyword":
    case "TSNullKeyword":
    case "TSUndefinedKeyword":
    case "TSNeverKeyword":
      return NOTHING;
    case "TSLiteralType": {
      const text = stringOf(node.literal);
      if (text !== undefined) return cx.facts.literal("String", text);
      return node.literal.type === "Literal" && typeof node.literal.value === "boolean" ? cx.boolean : cx.number;
    }
    case "TSArrayType":
      return cx.facts.builtinValue("Array", [readType(cx, node.elementType)]);
    case "TSUnionType":
      return readUnion(cx, node);
    case "TSIntersectionType":
      return intersection(node.types.map((part) => readType(cx, part)));
    case "TSTupleType":
      return tuple(node.elementTypes.map((element) => readType(cx, element)));
    case "TSNamedTupleMember":
      return readType(cx, node.elementType);
    case "TSRestType":
      return elementOf(readType(cx, node.typeAnnotation));
    case "TSOptionalType":
    case "TSParenthesizedType":
    case "TSJSDocNullableType":
    case "TSJSDocNonNullableType":
      return readType(cx, node.typeAnnotation);
    case "TSTypeOperator": {
      const operand = readType(cx, node.typeAnnotation);
      return node.operator === "keyof" ? cx.string : operand;
    }
    case "TSFunctionType":
      return definition(readFunction(cx, node, cx.unlisted("function")));
    case "TSConstructorType": {
      const type = cx.unlisted("object");
      readFunction(cx, node, cx.facts.define("function", CONSTRUCT_SIGNATURE, Flag.Declaration, type));
      return definition(type);
    }
    case "TSTypeLiteral": {
      const type = cx.unlisted("object");
      readTypeMembers(cx, node.members, type, false);
      return definition(type);
    }
    case "TSThisType":
      return cx.frame.receiver.owner ? self(cx.frame.receiver.owner) : UNKNOWN;
    case "TSTypeQuery":
      return readTypeQuery(cx, node);
    case "TSImportType":
      return referToType(cx, importedName(cx, node, Meaning.Type), node.start, node.typeArguments);
    case "TSIndexedAccessType":
      return readIndexedAccess(cx, readType(cx, node.objectType), node.indexType);
    case "TSConditionalType":
      return cx.locals.scope(() => {
        readType(cx, node.checkType);
        readType(cx, node.extendsType);
        return union([readType(cx, node.trueType), readType(cx, node.falseType)]);
      });
    case "TSInferType":
      cx.locals.bind(localTypeName(node.typeParameter.name.name), UNKNOWN);
      return UNKNOWN;
    case "TSMappedType":
      return cx.locals.scope(() => readMappedType(cx, node));
    case "TSTypePredicate":
      readAnnotation(cx, node.typeAnnotation);
      return cx.boolean;
    default:
      return UNKNOWN;
  }
}

const MAX_LITERAL_OPTIONS = 6;

function readUnion(cx: Reader, node: ast.TSUnionType): Expr {
  const options = node.types.map((option) => readType(cx, option));
  if (options.length <= MAX_LITERAL_OPTIONS) return union(options);
  // A union keeps only so many options, and a long list of strings must not crowd out the rest.
  return union(options.map((option) => (option.op === "literal" ? cx.string : option)));
}

function readTypeReference(cx: Reader, node: ast.TSTypeReference): Expr {
  const { typeName, typeArguments } = node;
  if (typeName.type === "Identifier") {
    const argument = typeArguments?.params[0];
    const compute = argument && !cx.topNames.has(typeName.name) && TYPE_FUNCTIONS.get(typeName.name);
    if (compute) return compute(readType(cx, argument));
    if (cx.commentLine !== undefined) {
      const documented = documentedType(cx, typeName.name, typeArguments);
      if (documented) return documented;
    }
  }
  return referToType(cx, typeNameOf(cx, typeName), node.start, typeArguments);
}

export function readTypeArguments(cx: Reader, list: ast.TSTypeParameterInstantiation | null | undefined) {
  return list ? list.params.map((argument) => readType(cx, argument)) : NO_EXPRS;
}

export function referToType(cx: Reader, type: Expr, offset: number, list: ast.TSTypeParameterInstantiation | null) {
  if (type.op === "unknown") return UNKNOWN;
  if (type.op !== "definition" || type.def?.kind !== "typeParameter") cx.facts.refer("type", type, cx.line(offset));
  return list ? instance(type, readTypeArguments(cx, list)) : cx.plainInstance(type);
}

/** A dotted name in a type position, or after `extends` and `implements`. */
export function typeNameOf(cx: Reader, node: ast.Node): Expr {
  if (node.type === "Identifier") return cx.typeNamed(node.name);
  if (node.type === "TSQualifiedName") return member(typeNameOf(cx, node.left), node.right.name, Meaning.Type);
  if (node.type !== "MemberExpression" || node.computed) return UNKNOWN;
  return member(typeNameOf(cx, node.object), node.property.name, Meaning.Type);
}

/** A dotted name that stands for a value. */
export function valueNameOf(cx: Reader, node: ast.TSTypeName): Expr {
  if (node.type === "TSQualifiedName") return property(valueNameOf(cx, node.left), node.right.name);
  return node.type === "Identifier" && node.name !== "this" ? cx.valueNamed(node.name) : cx.frame.receiver.value;
}

export function importedName(cx: Reader, node: ast.TSImportType, meaning: Meaning): Expr {
  const qualify = (name: ast.TSImportTypeQualifier | null): Expr => {
    if (!name) return importedModule(cx, node.source.value, node.start, Manner.TypeOnly);
    if (name.type === "Identifier") return member(qualify(null), name.name, meaning);
    return member(qualify(name.left), name.right.name, meaning);
  };
  return qualify(node.qualifier);
}

function readTypeQuery(cx: Reader, { exprName, start }: ast.TSTypeQuery): Expr {
  const value =
    exprName.type === "TSImportType" ? importedName(cx, exprName, Meaning.Value) : valueNameOf(cx, exprName);
  if (value.op === "name" || value.op === "member") cx.facts.refer("use", value, cx.line(start));
  return value;
}

function readIndexedAccess(cx: Reader, object: Expr, index: ast.TSType): Expr {
  if (index.type === "TSUnionType") return union(index.types.map((key) => readIndexedAccess(cx, object, key)));
  if (index.type === "TSLiteralType" && index.literal.type === "Literal") {
    const key = index.literal.value;
    return typeof key === "number" && Number.isInteger(key) && key < 256
      ? itemAt(object, key)
      : property(object, String(key));
  }
  readType(cx, index);
  return indexed(object);
}

function readMappedType(cx: Reader, { key, constraint, nameType, typeAnnotation }: ast.TSMappedType): Expr {
  const mapsKeysOf = constraint.type === "TSTypeOperator" && constraint.operator === "keyof";
  const source = readType(cx, mapsKeysOf ? constraint.typeAnnotation : constraint);
  cx.locals.bind(localTypeName(key.name), UNKNOWN);
  const value = typeAnnotation ? readType(cx, typeAnnotation) : UNKNOWN;
  // `{ [K in keyof T]: … }` has the members of T, whatever it does to their types.
  if (mapsKeysOf && !nameType) return source;
  const type = cx.unlisted("object");
  cx.facts.defineAs("variable", INDEXED, value, Flag.Declared, type);
  return definition(type);
}

/** A merged declaration shares the type parameters of the first. */
export function readTypeParameters(cx: Reader, list: ast.TSTypeParameterDeclaration | null | undefined, owner: Def) {
  if (!list) return;
  for (const [index, { name }] of list.params.entries()) {
    const shared = owner.typeParameters[index];
    if (shared) cx.locals.bind(localTypeName(name.name), definition(shared));
    else cx.facts.defineTypeParameter(owner, name.name, localTypeName(name.name));
  }
  for (const [index, node] of list.params.entries()) {
    const def = owner.typeParameters[index] as Def;
    if (node.constraint) def.type = readType(cx, node.constraint);
    if (node.default) def.implied = readType(cx, node.default);
  }
}
