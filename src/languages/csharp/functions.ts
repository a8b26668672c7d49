/** Methods, local functions and lambdas: their parameters and their bodies. */
import { call, definition, type Expr, NOTHING, parameter, superOf, UNKNOWN, union, unwrap } from "../../model/expr.ts";
import { type Def, EXTENSION_FUNCTIONS, Flag, type Parameter } from "../../model/facts.ts";
import type { Context, Outlet } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAttributes } from "./attributes.ts";
import { visitArguments } from "./calls.ts";
import { type CSharpFile, hasModifier, nameOf } from "./csharp-file.ts";
import { operandOf, visitExpression } from "./expressions.ts";
import { visitStatements } from "./statements.ts";
import { currentOf, declareTypeParameters, genericValue, type NamedValue, visitType } from "./types.ts";

export function awaited(task: Expr): Expr {
  return unwrap(task, "__awaited");
}

/** `block` is the `extension` block around a method, which lends it its receiver and type parameters. */
export function readFunction(file: CSharpFile, def: Def, node: SyntaxNode, block?: SyntaxNode): void {
  const { facts } = file;
  const result = node.field("returns") ?? node.field("type");
  const list = node.field("parameters");
  const receiver = def.has(Flag.Static) ? undefined : block?.child("receiver_parameter");
  const [leading] = list?.children ?? [];
  if (receiver || (leading && hasModifier(leading, "this"))) def.space = EXTENSION_FUNCTIONS;
  file.markNode(def, node, { returnType: result?.text });
  facts.within(def, () => {
    readAttributes(file, node, "decorator");
    if (block) declareTypeParameters(file, def, block);
    declareTypeParameters(file, def, node);
    const type = result ? visitType(file, result) : NOTHING;
    def.type = type;
    readParameters(file, def, list, receiver);
    visitConstructorInitializer(file, node.child("constructor_initializer"));
    const context = hasModifier(node, "async") ? (): Expr => awaited(type) : (): Expr => type;
    visitBody(file, node.field("body"), { context, values: undefined });
  });
}

function visitConstructorInitializer(file: CSharpFile, node: SyntaxNode | undefined): void {
  const owner = node && file.enclosingType();
  if (!owner) return;
  const callee = node.hasToken("this") ? definition(owner) : superOf(owner);
  const list = node.child("argument_list");
  file.facts.refer("call", call(callee, visitArguments(file, callee, list)), (list ?? node).line);
}

/** Gives `def` its parameters and binds them. Returns their types as the body sees them. */
export function readParameters(
  file: CSharpFile,
  def: Def,
  list: SyntaxNode | undefined,
  receiver?: SyntaxNode,
): NamedValue[] {
  const parameters: Parameter[] = [];
  const values: NamedValue[] = [];
  const spellings: string[] = [];
  for (const node of receiver ? [receiver, ...(list?.children ?? [])] : (list?.children ?? [])) {
    // The grammar puts the type and name of a `params` parameter straight into the list.
    const isRest = node.fieldName === "name";
    if (!isRest && node.type !== "parameter" && node !== receiver) continue;
    readAttributes(file, node, "type");
    const declaration = isRest ? (list as SyntaxNode) : node;
    const [name, written] = [nameOf(declaration.field("name")), declaration.field("type")];
    const type = visitType(file, written);
    const isOptional = node.hasToken("=");
    if (isOptional) visitExpression(file, node.children.at(-1), () => type);
    // A caller may pass the whole collection in place of its elements.
    if (isRest) parameters.push({ name, type: union([currentOf(type), type]), kind: "rest" });
    else parameters.push({ name, type, kind: isOptional ? "optional" : "required" });
    values.push({ name, type });
    const isReference = hasModifier(node, "ref") || hasModifier(node, "out");
    spellings.push((isReference ? "&" : "") + (written?.text.replace(/[\s?]/g, "") ?? ""));
  }
  for (const { name, type } of values) file.facts.locals.bindTyped(name, type);
  def.parameters = parameters;
  def.parameterTypes = (def.typeParameters.length > 0 ? `<${def.typeParameters.length}>` : "") + spellings.join(",");
  return values;
}

/** A block, or an expression that is the result. */
export function visitBody(file: CSharpFile, body: SyntaxNode | undefined, outlet: Outlet): void {
  if (!body) return;
  const outer = file.returns;
  file.returns = outlet;
  if (body.type === "block") visitStatements(file, body.children);
  else {
    const value = visitExpression(
      file,
      body.type === "arrow_expression_clause" ? operandOf(body) : body,
      outlet.context,
    );
    outlet.values?.push(value);
  }
  file.returns = outer;
}

export function isLambda({ type }: SyntaxNode): boolean {
  return type === "lambda_expression" || type === "anonymous_method_expression";
}

/** A lambda that is not yet read. Its count of parameters already helps to pick the overload. */
export function defineLambda({ facts }: CSharpFile, node: SyntaxNode): Def {
  const def = facts.define("function", "", Flag.Unlisted);
  const list = node.child("parameter_list") ?? node.child("implicit_parameter");
  const declared = list?.type === "implicit_parameter" ? [list] : list?.children;
  // `delegate { }` fits any list of parameters.
  def.parameters = declared?.map((each) => ({
    name: nameOf(each.field("name") ?? each),
    type: UNKNOWN,
    kind: "required",
  })) ?? [{ name: "", type: UNKNOWN, kind: "rest" }];
  return def;
}

export function visitLambda(file: CSharpFile, node: SyntaxNode, context: Context): Expr {
  const { facts } = file;
  const def = defineLambda(file, node);
  const target = context?.() ?? UNKNOWN;
  const isAsync = hasModifier(node, "async");
  facts.within(def, () => {
    const list = node.child("parameter_list");
    if (list?.children.some((each) => each.field("type"))) readParameters(file, def, list);
    else for (const [i, { name }] of def.parameters.entries()) facts.locals.bindTyped(name, parameter(target, i));
    const values: Expr[] = [];
    const resultContext = (): Expr => (isAsync ? awaited(call(target)) : call(target));
    visitBody(file, node.field("body") ?? node.child("block"), { context: context && resultContext, values });
    const result = union(values);
    if (node.field("type")) def.type = visitType(file, node.field("type"));
    else if (!isAsync) def.type = result;
    else def.type = result === NOTHING ? facts.builtinValue("Task") : genericValue(file, "Task", result);
  });
  return definition(def);
}
