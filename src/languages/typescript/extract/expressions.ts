/** Expressions: each visitor returns the value, and makes the references on the way. */
import type * as ast from "oxc-parser";
import {
  classOf,
  EXTERNAL,
  type Expr,
  first,
  instance,
  NOTHING,
  specialize,
  superOf,
  tuple,
  UNKNOWN,
  union,
} from "../../../model/expr.ts";
import { isText, joinedText } from "../../../model/texts.ts";
import { readAssignment } from "./assignments.ts";
import { readCall, readNew, readTaggedTemplate } from "./calls.ts";
import { readClassExpression } from "./classes.ts";
import { readFunctionExpression } from "./functions.ts";
import { commonJsValue, readDynamicImport } from "./imports.ts";
import { documentedValueType } from "./jsdoc-types.ts";
import { readJsx } from "./jsx.ts";
import { assuming } from "./narrowing.ts";
import { readObject } from "./objects.ts";
import type { Reader } from "./reader.ts";
import { keyName, pathOf, stringOf } from "./syntax.ts";
import { readType, readTypeArguments } from "./types.ts";
import { awaited, elementOf, indexed, itemAt, property } from "./values.ts";

/** Reads a value that is used as it is. `context` is the type that is expected of it. */
export function readExpression(cx: Reader, node: ast.Expression, context?: Expr): Expr {
  const value = readOperand(cx, node, context);
  if (node.type === "Identifier") {
    const isUsable = value.op === "name" || (value.op === "definition" && value.def?.name === node.name);
    if (isUsable && value.def?.kind !== "variable") cx.facts.refer("use", value, cx.line(node.start));
  } else if (node.type === "MemberExpression" && !node.computed) {
    if (value.op === "member" && value.of !== UNKNOWN) cx.facts.refer("use", value, cx.line(node.property.start));
  }
  return value;
}

/** Reads a value that is only a step to another, such as a callee or the object of a member: it counts as no use. */
export function readOperand(cx: Reader, node: ast.Expression, context?: Expr): Expr {
  switch (node.type) {
    case "Identifier":
      return node.name === "undefined" ? NOTHING : (commonJsValue(cx, node) ?? cx.valueNamed(node.name));
    case "MemberExpression":
      return readMember(cx, node);
    case "CallExpression":
      return readCall(cx, node, "call");
    case "Literal":
      return literalValue(cx, node);
    case "ThisExpression":
      return (cx.hasNarrowedPaths && cx.locals.lookUp("this")) || cx.frame.receiver.value;
    case "ArrowFunctionExpression":
    case "FunctionExpression":
      return readFunctionExpression(cx, node, context);
    case "BinaryExpression":
      return readBinary(cx, node);
    case "AssignmentExpression":
      return readAssignment(cx, node);
    case "ObjectExpression":
      return readObject(cx, node, cx.unlisted("object"), context);
    case "ArrayExpression":
      return readArray(cx, node, context);
    case "NewExpression":
      return readNew(cx, node);
    case "LogicalExpression":
      return readLogical(cx, node, context);
    case "ConditionalExpression":
      return readConditional(cx, node, context);
    case "UnaryExpression":
      readExpression(cx, node.argument);
      if (node.operator === "void") return NOTHING;
      return node.operator === "!" ? cx.boolean : node.operator === "typeof" ? cx.string : cx.number;
    case "UpdateExpression":
      readOperand(cx, node.argument);
      return cx.number;
    case "TemplateLiteral": {
      const text = stringOf(node);
      return text === undefined ? readTemplate(cx, node) : cx.facts.literal("String", text);
    }
    case "AwaitExpression":
      return awaited(readAwaited(cx, node.argument));
    case "ChainExpression":
    case "TSNonNullExpression":
      return readExpression(cx, node.expression, context);
    case "ParenthesizedExpression": {
      const cast = documentedValueType(cx, node.start);
      const value = readExpression(cx, node.expression, cast ?? context);
      return cast ?? value;
    }
    case "TSAsExpression":
    case "TSTypeAssertion":
      return readCast(cx, node, context);
    case "TSSatisfiesExpression":
      return readExpression(cx, node.expression, readType(cx, node.typeAnnotation));
    case "TSInstantiationExpression":
      return specialize(readExpression(cx, node.expression), readTypeArguments(cx, node.typeArguments));
    case "SequenceExpression":
      return node.expressions.map((part) => readExpression(cx, part, context)).pop() ?? UNKNOWN;
    case "YieldExpression": {
      const value = node.argument ? readExpression(cx, node.argument) : NOTHING;
      cx.frame.yields.push(node.delegate ? elementOf(value) : value);
      return UNKNOWN;
    }
    case "Super":
      return cx.frame.receiver.owner ? superOf(cx.frame.receiver.owner) : UNKNOWN;
    case "ClassExpression":
      return readClassExpression(cx, node);
    case "TaggedTemplateExpression":
      return readTaggedTemplate(cx, node);
    case "ImportExpression":
      return readDynamicImport(cx, node);
    case "JSXElement":
    case "JSXFragment":
      readJsx(cx, node);
      return EXTERNAL;
    case "MetaProperty":
      return node.meta.name === "import" ? cx.facts.outerName("import.meta") : EXTERNAL;
    default:
      return UNKNOWN;
  }
}

function readTemplate(cx: Reader, node: ast.TemplateLiteral): Expr {
  const parts: Expr[] = [];
  for (const [i, { value }] of node.quasis.entries()) {
    if (value.raw) parts.push(cx.facts.literal("String", value.raw));
    const hole = node.expressions[i];
    if (hole) parts.push(readExpression(cx, hole));
  }
  return joinedText(cx.string, parts);
}

function literalValue(cx: Reader, node: Extract<ast.Expression, { type: "Literal" }>): Expr {
  const { value } = node;
  if (typeof value === "string") return cx.facts.literal("String", value);
  if (typeof value === "boolean") return cx.boolean;
  if ("regex" in node) return cx.facts.builtinValue("RegExp");
  return node.raw === "null" ? NOTHING : cx.number;
}

function readAwaited(cx: Reader, argument: ast.Expression): Expr {
  const node = argument.type === "ChainExpression" ? argument.expression : argument;
  return node.type === "CallExpression" ? readCall(cx, node, "asyncCall") : readExpression(cx, node);
}

const MAX_TUPLE_LENGTH = 8;

function readMember(cx: Reader, node: ast.MemberExpression): Expr {
  if (cx.hasNarrowedPaths) {
    const path = pathOf(node);
    const narrowed = path && cx.locals.lookUp(path);
    if (narrowed) return narrowed;
  }
  return commonJsValue(cx, node) ?? noteVariable(cx, memberOf(cx, readOperand(cx, node.object), node), node);
}

/** A member of `env` may be an environment variable, whose every read counts: indexed, destructured or passed through. */
export function noteVariable(cx: Reader, value: Expr, at: ast.Span): Expr {
  if (value.op === "member" && value.of?.name === "env") cx.facts.refer("use", value, cx.line(at.start));
  return value;
}

/** The member that `node` reads, given the value of its object. */
export function memberOf(cx: Reader, object: Expr, node: ast.MemberExpression): Expr {
  const key = node.property;
  if (!node.computed) {
    const name = keyName(key, false) as string;
    if (name === "constructor") return classOf(object);
    return name === "prototype" && object.op !== "unknown" ? instance(object) : property(object, name);
  }
  if (key.type === "Literal") {
    if (typeof key.value !== "number") return property(object, String(key.value));
    return Number.isInteger(key.value) && key.value < MAX_TUPLE_LENGTH ? itemAt(object, key.value) : indexed(object);
  }
  const keyValue = readExpression(cx, key as ast.Expression);
  if (object.op === "unknown") return UNKNOWN;
  // A constant of the module may be a symbol that names a member.
  const isConstant = keyValue.op === "name" || (keyValue.op === "member" && keyValue.of?.name === "Symbol");
  const name = isConstant ? keyName(key, true) : undefined;
  return name ? first(property(object, name), indexed(object)) : indexed(object);
}

const ARITHMETIC = new Set(["-", "*", "/", "%", "**", "<<", ">>", ">>>", "|", "^", "&"]);

/** Loops down the left side, where generated code has thousands of operands. */
function readBinary(cx: Reader, node: ast.BinaryExpression | ast.PrivateInExpression): Expr {
  const operands: Expr[] = [];
  let rest: ast.Expression | ast.PrivateIdentifier = node;
  for (; rest.type === "BinaryExpression"; rest = rest.left) operands.push(readExpression(cx, rest.right));
  if (rest.type !== "PrivateIdentifier") operands.push(readExpression(cx, rest));
  if (node.operator === "+") {
    const isString = operands.some((value) => value === cx.string || isText(value));
    return joinedText(isString ? cx.string : EXTERNAL, operands.reverse());
  }
  return ARITHMETIC.has(node.operator) ? cx.number : cx.boolean;
}

function readLogical(cx: Reader, node: ast.LogicalExpression, context: Expr | undefined): Expr {
  cx.facts.countBranch();
  const left = readExpression(cx, node.left, context);
  if (node.operator === "&&") return assuming(cx, node.left, true, () => readExpression(cx, node.right, context));
  return union([left, assuming(cx, node.left, false, () => readExpression(cx, node.right, context ?? left))]);
}

function readConditional(cx: Reader, node: ast.ConditionalExpression, context: Expr | undefined): Expr {
  cx.facts.countBranch();
  readExpression(cx, node.test);
  return union([
    assuming(cx, node.test, true, () => readExpression(cx, node.consequent, context)),
    assuming(cx, node.test, false, () => readExpression(cx, node.alternate, context)),
  ]);
}

export function isConstAssertion(type: ast.TSType): boolean {
  return type.type === "TSTypeReference" && type.typeName.type === "Identifier" && type.typeName.name === "const";
}

function readCast(cx: Reader, node: ast.TSAsExpression | ast.TSTypeAssertion, context: Expr | undefined): Expr {
  if (isConstAssertion(node.typeAnnotation)) return readExpression(cx, node.expression, context);
  const type = readType(cx, node.typeAnnotation);
  const value = readExpression(cx, node.expression, type === UNKNOWN ? undefined : type);
  // `as any` silences the compiler, and leaves the value what it was.
  return type === UNKNOWN ? value : type;
}

/** A long array is data, and its first elements stand for all. */
const SAMPLED_ELEMENTS = 3;

function readArray(cx: Reader, node: ast.ArrayExpression, context: Expr | undefined): Expr {
  const { elements } = node;
  const kept = elements.length <= MAX_TUPLE_LENGTH ? MAX_TUPLE_LENGTH : SAMPLED_ELEMENTS;
  const elementContext = context && elementOf(context);
  const values: Expr[] = [];
  let isTuple = elements.length > 1 && elements.length <= MAX_TUPLE_LENGTH;
  for (const element of elements) {
    if (element?.type === "Literal" && values.length >= kept) continue;
    let value = NOTHING;
    if (element?.type === "SpreadElement") {
      isTuple = false;
      value = elementOf(readExpression(cx, element.argument, context));
    } else if (element) value = readExpression(cx, element, elementContext);
    if (values.length < kept) values.push(value);
  }
  if (isTuple) return tuple(values);
  return cx.facts.builtinValue("Array", [values.length > 0 ? union(values) : UNKNOWN]);
}
