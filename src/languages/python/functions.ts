/** Function definitions and lambdas. */
import {
  classOf,
  definition,
  EXTERNAL,
  type Expr,
  NOTHING,
  parameter,
  self,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import {
  formOf,
  isTypeVariable,
  readingHeaderOf,
  readType,
  readTypeParameters,
  syntaxOf,
  typeParameterKey,
} from "./annotations.ts";
import { boundNames } from "./bound-names.ts";
import { type Decorator, markDefinition } from "./decorators.ts";
import { readExpression } from "./expressions.ts";
import { elementOf } from "./protocols.ts";
import { knownUnion, type Reader, Scope } from "./reader.ts";
import { readBlock } from "./statements.ts";
import type { TypeSyntax } from "./type-syntax.ts";

const GETTER = /property$|^(?:reify|lazy_?attribute|declared_attr|getter)$/i;
const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

interface WrittenParameter {
  readonly name: string;
  readonly kind: Parameter["kind"];
  readonly annotation: TypeSyntax | undefined;
  readonly defaultValue: Expr | undefined;
}

interface Signature {
  readonly parameters: readonly WrittenParameter[];
  readonly result: TypeSyntax | undefined;
  readonly resultText: string | undefined;
}

/** `next` is the statement after this one. */
export function readFunction(
  reader: Reader,
  node: SyntaxNode,
  decorators: readonly Decorator[],
  next?: SyntaxNode,
): void {
  const name = node.field("name")?.text;
  if (!name) return;
  const { facts } = reader;
  const has = (decoratorName: string): boolean => decorators.some((decorator) => decorator.name === decoratorName);
  const owner = reader.scope.def.kind === "class" ? reader.scope.def : undefined;
  const takesClass = has("classmethod") || has("classproperty") || IMPLICIT_CLASS_METHODS.has(name);
  let receiver = owner && !has("staticmethod") ? self(owner) : undefined;
  if (receiver && takesClass) receiver = classOf(receiver);

  let flags = reader.isStub || has("overload") ? Flag.Declaration : 0;
  if (owner) {
    if (name === "__init__") flags |= Flag.Constructor;
    if (takesClass || !receiver) flags |= Flag.Static;
    if (decorators.some((decorator) => GETTER.test(decorator.name))) flags |= Flag.Getter;
    // The name goes on meaning the getter.
    if (has("setter") || has("deleter")) flags |= Flag.Unlisted;
  }
  const signature = readSignature(reader, node, receiver !== undefined);
  const def = reader.declare("function", name, flags);
  // Of overloads, the implementation is the node; failing that, the last signature.
  if (!has("overload") || (next?.field("definition") ?? next)?.field("name")?.text !== name) {
    markDefinition(reader, def, node, decorators).returnType = signature.resultText;
  }

  const scope = new Scope(def, reader.scope);
  const body = node.field("body");
  inClosure(reader, def, () => {
    readTypeParameters(reader, def, node.field("type_parameters"));
    const { types, result } = readingHeaderOf(reader, def, () => readHeader(reader, def, signature, receiver));
    scope.declaredResult = result ?? UNKNOWN;
    reader.inScope(scope, () => {
      for (const [index, written] of signature.parameters.entries())
        bindParameter(reader, written, types[index] as Expr);
      const { names, globals, nonlocals } = boundNames(body);
      scope.globals = globals;
      for (const local of names) {
        if (!scope.locals.has(local) && !globals?.has(local) && !nonlocals?.has(local)) reader.declareLocal(local);
      }
      readBlock(reader, body);
    });
    const isManager = has("contextmanager") || has("asynccontextmanager");
    const value = resultOf(reader, scope, result, node.hasToken("async") && !isManager);
    def.type = isManager ? facts.builtinValue("ContextManager", [elementOf(value)]) : value;
  });
}

/** A body may run later or never, so what it assigns and proves is only a possibility afterwards. */
function inClosure(reader: Reader, def: Def, read: () => void): void {
  const { facts, fallbackFlag } = reader;
  reader.fallbackFlag = 0;
  if (reader.scope.isFunction) facts.locals.branch([() => void facts.within(def, read), () => true]);
  else facts.within(def, read);
  reader.fallbackFlag = fallbackFlag;
}

function resultOf(reader: Reader, scope: Scope, declared: Expr | undefined, isAsync: boolean): Expr {
  const { facts } = reader;
  if (scope.yields.length > 0)
    return declared ?? facts.builtinValue("Generator", [knownUnion(scope.yields), UNKNOWN, knownUnion(scope.returns)]);
  const result = declared ?? knownUnion(scope.returns);
  return isAsync ? facts.builtinValue("Awaitable", [result]) : result;
}

/** Default values are read here, since they belong to the scope around the function. */
function readParameters(reader: Reader, list: SyntaxNode | undefined): WrittenParameter[] {
  const parameters: WrittenParameter[] = [];
  for (const node of list?.children ?? []) {
    const pattern = node.type.endsWith("parameter") ? node.children[0] : node;
    const name = pattern?.type.endsWith("splat_pattern") ? pattern.children[0] : pattern;
    if (name?.type !== "identifier") continue;
    const value = node.field("value");
    const isOnOwnLine = reader.typeComments.size > 0 && list?.line !== list?.endLine;
    const span = node.field("type") ?? (isOnOwnLine ? reader.typeComments.get(node.endLine) : undefined);
    const isSignatureComment = span && /^\s*\(.*->/.test(reader.tree.text.slice(span.start, span.end));
    const plainKind = value ? "optional" : "required";
    parameters.push({
      name: name.text,
      kind: pattern === name ? plainKind : pattern?.type === "list_splat_pattern" ? "rest" : "keywords",
      annotation: span && !isSignatureComment ? syntaxOf(reader, span) : undefined,
      defaultValue: value && readExpression(reader, value),
    });
  }
  return parameters;
}

function readSignature(reader: Reader, node: SyntaxNode, hasReceiver: boolean): Signature {
  const list = node.field("parameters");
  const parameters = readParameters(reader, list);
  const result = node.field("return_type");
  if (result || !list || reader.typeComments.size === 0) {
    return { parameters, result: result && syntaxOf(reader, result), resultText: result?.text };
  }
  // `# type: (A, B) -> C`, on the header's last line or the one below.
  const comment = reader.typeComments.get(list.endLine) ?? reader.typeComments.get(list.endLine + 1);
  const text = comment ? reader.tree.text.slice(comment.start, comment.end) : "";
  const arrow = text.indexOf("->");
  if (!comment || arrow === -1) return { parameters, result: undefined, resultText: undefined };
  const inputs = syntaxOf(reader, { start: comment.start, end: comment.start + arrow });
  const types = inputs.kind === "list" ? inputs.parts : inputs.kind === "ellipsis" ? [] : [inputs];
  const skipped = hasReceiver && types.length < parameters.length ? 1 : 0;
  return {
    parameters: parameters.map((written, index) => ({
      ...written,
      annotation: written.annotation ?? types[index - skipped],
    })),
    result: syntaxOf(reader, { start: comment.start + arrow + 2, end: comment.end }),
    resultText: text.slice(arrow + 2),
  };
}

function readHeader(
  reader: Reader,
  def: Def,
  { parameters, result }: Signature,
  receiver: Expr | undefined,
): { types: Expr[]; result: Expr | undefined } {
  const hasReceiver = receiver !== undefined && parameters[0]?.kind === "required";
  const types = parameters.map(({ annotation, defaultValue }, index) => {
    if (hasReceiver && index === 0) return receiverType(reader, annotation, receiver);
    if (annotation) return readType(reader, annotation);
    if (!defaultValue || defaultValue === NOTHING || defaultValue === EXTERNAL) return UNKNOWN;
    return union([defaultValue, UNKNOWN]);
  });
  def.parameters = parameters
    .map(
      ({ name, kind, annotation }, index): Parameter => ({
        name,
        kind,
        type: annotation ? (types[index] as Expr) : UNKNOWN,
      }),
    )
    .slice(hasReceiver ? 1 : 0);
  const form = result ? formOf(reader, result) : "";
  if (form !== "TypeGuard" && form !== "TypeIs") return { types, result: result && readType(reader, result) };
  def.implied = readType(reader, result?.parts[0]);
  return { types, result: EXTERNAL };
}

/** `self: T` and `cls: type[T]` are the older way to write `Self`; any other annotation says what a mixin needs. */
function receiverType(reader: Reader, annotation: TypeSyntax | undefined, receiver: Expr): Expr {
  if (!annotation) return receiver;
  const isClass = receiver.op === "classOf";
  const name = (isClass ? annotation.parts[0] : annotation)?.path[0];
  if (name === undefined) return receiver;
  const { locals } = reader.facts;
  if (isTypeVariable(reader, name) || locals.has(typeParameterKey(name))) {
    locals.bind(typeParameterKey(name), isClass ? (receiver.of as Expr) : receiver);
    return receiver;
  }
  return name === reader.scope.def.name || name === "Self" ? receiver : readType(reader, annotation);
}

function bindParameter(reader: Reader, { name, kind, annotation }: WrittenParameter, type: Expr): void {
  let value = type;
  if (kind === "rest") value = reader.facts.builtinValue("tuple", [type]);
  else if (kind === "keywords") value = reader.facts.builtinValue("dict", [reader.text, type]);
  const local = reader.declareLocal(name);
  if (annotation && value !== UNKNOWN) local.declared = value;
  reader.assignLocal(name, value);
}

export function readLambda(reader: Reader, node: SyntaxNode, context: Context): Expr {
  const parameters = readParameters(reader, node.field("parameters"));
  const expectedType = parameters.length > 0 ? context?.() : undefined;
  const def = reader.facts.define("function", "", Flag.Unlisted);
  def.parameters = parameters.map(({ name, kind }): Parameter => ({ name, kind, type: UNKNOWN }));
  inClosure(reader, def, () => {
    reader.inScope(new Scope(def, reader.scope), () => {
      for (const [index, written] of parameters.entries()) {
        const isExpected = expectedType && written.kind === "required";
        bindParameter(reader, written, isExpected ? parameter(expectedType, index) : (written.defaultValue ?? UNKNOWN));
      }
      def.type = readExpression(reader, node.field("body"));
    });
  });
  return definition(def);
}
