/** Functions of every form, and function types: parameters, result and body. */
import type * as ast from "oxc-parser";
import { call, definition, type Expr, member, NOTHING, parameter, self, UNKNOWN, union } from "../../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../../model/facts.ts";
import { isCapitalized } from "../../syntax/conventions.ts";
import { THIS_PARAMETER } from "../names.ts";
import { hoistVars } from "./declarations.ts";
import { readExpression } from "./expressions.ts";
import { type DocumentedSignature, readDocumentedSignature } from "./jsdoc-types.ts";
import { markFunction, readDecorators, type Signature } from "./nodes.ts";
import { bindPattern, withDefault } from "./patterns.ts";
import { NO_RECEIVER, type Reader, type Receiver } from "./reader.ts";
import { readStatements } from "./statements.ts";
import type { FunctionLiteral } from "./syntax.ts";
import { readAnnotation, readTypeParameters } from "./types.ts";
import { awaited, elementOf } from "./values.ts";

export interface FunctionOptions {
  /** The function type that is expected of it. */
  readonly context?: Expr | undefined;
  /** By default that of the code around it. */
  readonly receiver?: Receiver | undefined;
  /** Where its JSDoc comment would end, if not at the function itself. */
  readonly docOffset?: number | undefined;
}

export function readFunction(cx: Reader, node: Signature, def: Def, options: FunctionOptions = {}): Def {
  const outer = cx.frame;
  cx.facts.within(def, () => readInside(cx, node, def, options), cx.overloadNodes.get(def));
  cx.frame = outer;
  return def;
}

/** A function that its declaration gives no name to. One that names itself is a node all the same. */
export function readFunctionExpression(cx: Reader, node: FunctionLiteral, context?: Expr, receiver?: Receiver): Expr {
  const id = node.id?.name === cx.wrapperName ? undefined : node.id;
  const def = cx.unlisted("function", id?.name);
  if (id) markFunction(cx, def, { span: node, name: id }, node);
  return readFunctionLiteral(cx, node, def, { context, receiver });
}

/** `options.receiver` applies unless the function is an arrow. */
export function readFunctionLiteral(cx: Reader, node: FunctionLiteral, def: Def, options: FunctionOptions): Expr {
  const value = definition(def);
  const { context, docOffset } = options;
  const receiver =
    node.type === "ArrowFunctionExpression" ? undefined : (options.receiver ?? ownReceiver(def, context));
  cx.locals.scope(() => {
    if (node.type === "FunctionExpression" && node.id) cx.locals.bind(node.id.name, value);
    readFunction(cx, node, def, { context, receiver, docOffset });
  });
  return value;
}

/** By convention, only a function with a capital is a constructor. */
function ownReceiver(def: Def, context: Expr | undefined): Receiver {
  if (isCapitalized(def.name)) return { value: self(def), owner: def };
  return context ? { value: member(context, THIS_PARAMETER) } : NO_RECEIVER;
}

function readInside(cx: Reader, node: Signature, def: Def, options: FunctionOptions): void {
  const { body } = node;
  const doc = body ? readDocumentedSignature(cx, options.docOffset ?? node.start, def) : undefined;
  const context = doc?.type ?? options.context;
  let receiver = doc?.receiver ? { value: doc.receiver } : (options.receiver ?? cx.frame.receiver);
  if (receiver !== cx.frame.receiver) cx.frame = { ...cx.frame, receiver };
  readTypeParameters(cx, node.typeParameters, def);

  let { params } = node;
  if (params[0]?.type === "Identifier" && params[0].name === "this") {
    const value = readAnnotation(cx, params[0].typeAnnotation) ?? UNKNOWN;
    // Inside a class, `this: Base` only widens what callers may pass.
    if (!receiver.owner?.isType) receiver = { value };
    if (!body) cx.facts.defineAs("variable", THIS_PARAMETER, value, Flag.Static | Flag.Declared, def);
    params = params.slice(1);
  }
  if (params.length > 0) def.parameters = params.map((param, i) => readParameter(cx, param, i, def, context, doc));
  const declared = readResult(cx, node, def) ?? doc?.result;
  if (!body) {
    def.type = declared ?? UNKNOWN;
    return;
  }

  const promised = declared ?? (context && call(context));
  const resultContext = promised && node.async ? awaited(promised) : promised;
  const frame = { receiver, returns: [] as Expr[], yields: [] as Expr[], resultContext };
  cx.frame = frame;
  if (body.type === "BlockStatement") {
    hoistVars(cx, body.body);
    readStatements(cx, body.body);
  } else frame.returns.push(readExpression(cx, body, resultContext));
  def.type = declared ?? inferredResult(cx, node, frame.returns, frame.yields);
}

function readResult(cx: Reader, { returnType }: Signature, def: Def): Expr | undefined {
  if (returnType?.typeAnnotation.type !== "TSTypePredicate") return readAnnotation(cx, returnType);
  def.implied = readAnnotation(cx, returnType.typeAnnotation.typeAnnotation);
  return cx.boolean;
}

function inferredResult(cx: Reader, node: Signature, returns: readonly Expr[], yields: readonly Expr[]): Expr {
  if (node.generator) return cx.facts.builtinValue(node.async ? "AsyncGenerator" : "Generator", [union(yields)]);
  const result = returns.length > 1 ? union(returns) : (returns[0] ?? NOTHING);
  return node.async ? cx.facts.builtinValue("Promise", [awaited(result)]) : result;
}

function readParameter(
  cx: Reader,
  node: ast.ParamPattern,
  index: number,
  def: Def,
  context: Expr | undefined,
  doc: DocumentedSignature | undefined,
): Parameter {
  readDecorators(cx, node.decorators);
  const param = node.type === "TSParameterProperty" ? node.parameter : node;
  const pattern =
    param.type === "AssignmentPattern" ? param.left : param.type === "RestElement" ? param.argument : param;
  const name = pattern.type === "Identifier" ? pattern.name : "";
  const documented = doc && (name ? doc.parameters.get(name) : doc.positions[index]);
  const declared = readAnnotation(cx, param.typeAnnotation ?? pattern.typeAnnotation) ?? documented;
  // A callback's own parameters would only echo what its caller expects.
  const ownType = (type: Expr): Expr => declared ?? (context && !def.name ? UNKNOWN : type);

  if (param.type === "RestElement") {
    const all = declared ?? cx.facts.builtinValue("Array", [context ? parameter(context, index) : UNKNOWN]);
    bindPattern(cx, pattern, all);
    return { name, type: elementOf(ownType(all)), kind: "rest" };
  }
  let type = declared ?? (context ? parameter(context, index) : UNKNOWN);
  if (param.type === "AssignmentPattern") {
    const fallback = readExpression(cx, param.right, declared);
    if (!declared) type = withDefault(type, fallback);
  }
  bindPattern(cx, pattern, type);
  if (node.type === "TSParameterProperty") cx.facts.defineAs("variable", name, type, Flag.Declared, def.container);
  const isOptional = cx.isJavaScript || param.type === "AssignmentPattern" || param.optional;
  return { name, type: ownType(type), kind: isOptional ? "optional" : "required" };
}
