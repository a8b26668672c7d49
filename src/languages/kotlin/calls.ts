/** Names, members and calls, with their arguments and lambdas. */
import {
  definition,
  type Expr,
  first,
  guarded,
  instance,
  LAST_PARAMETER,
  Meaning,
  member,
  NO_EXPRS,
  NOTHING,
  oneOf,
  parameter,
  read,
  reference,
  specialize,
  spread,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { targetOf } from "../java/java-file.ts";
import { typeName } from "../java/names.ts";
import { type Argument, anonymousFunction, applyTo } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { candidatesFor, methodOn, readName, type Spelling, writtenName } from "../jvm/lookup.ts";
import { type Context, isCapitalized, localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { pathOf } from "./conditions.ts";
import { visitExpression } from "./expressions.ts";
import { localFunctionKey } from "./functions.ts";
import type { KotlinFile } from "./kotlin-file.ts";
import { rebindSuffixes } from "./precedence.ts";
import { accessorName, bindVariable, IN_INITIALIZER } from "./properties.ts";
import { visitStatements } from "./statements.ts";
import { visitTypeArguments } from "./types.ts";

/** Standard functions whose lambda has no parameter, and so leaves the `it` around it in view. */
const TAKE_NOTHING = new Set(
  "apply run with runCatching lazy synchronized buildString buildList getOrPut launch async withContext".split(" "),
);

export function localNamed({ facts: { locals } }: KotlinFile, name: string): Expr | undefined {
  return locals.lookUp(name) ?? (locals.has(IN_INITIALIZER) ? locals.lookUp(IN_INITIALIZER + name) : undefined);
}

/** A property, which may be a Java getter; or a class or an object. */
export function visitName(
  file: KotlinFile,
  owner: Expr | undefined,
  node: SyntaxNode,
  use: "load" | "store" = "load",
): Expr {
  const name = nameOf(node);
  const local = owner ? undefined : (localNamed(file, name) ?? file.facts.locals.lookUp(localTypeKey(name)));
  if (local) return local;
  const getter: Spelling[] = isCapitalized(name) || use === "store" ? [] : [[accessorName(name), Meaning.Callable]];
  const value = readName(file, owner, [...getter, [name, Meaning.Property]]);
  file.facts.refer("call", value, node.line);
  return value;
}

/** Walks `a.b().c` from its start, in a loop, since a builder's chain may have thousands of links. */
export function visitChain(file: KotlinFile, outermost: SyntaxNode, context: Context): Expr {
  const links: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = outermost;
  for (; head?.type === "call_expression" || head?.type === "navigation_expression"; head = head.children[0])
    links.push(head);
  const operation = head && rebindSuffixes(head, links);
  if (operation) return visitExpression(file, operation, context);
  const isCall = (): boolean => links.at(-1)?.type === "call_expression";
  // The grammar makes two calls of `f(a) { b }`.
  const takeCall = (): SyntaxNode[] => {
    const parts = (links.pop() as SyntaxNode).children.slice(1);
    const isLambdaNext = isCall() && links.at(-1)?.children[1]?.type === "annotated_lambda";
    return isLambdaNext && parts.at(-1)?.type !== "annotated_lambda" ? [...parts, ...takeCall()] : parts;
  };
  let value =
    head?.type === "identifier" && isCall()
      ? visitCall(file, undefined, head, takeCall())
      : visitExpression(file, head);
  while (links.length > 0) {
    if (isCall()) {
      const { line } = links.at(-1)?.children.at(-1) ?? outermost;
      value = finishCall(file, oneOf(value, [methodOn(file, value, "invoke", Meaning.Callable)]), takeCall(), line, "");
      continue;
    }
    const link = links.pop() as SyntaxNode;
    const name = link.children.at(-1) as SyntaxNode;
    if (link.hasToken("::")) value = visitReference(file, value, name, link === outermost ? context : undefined);
    else if (isCall()) value = visitCall(file, value, name, takeCall());
    else {
      value = visitName(file, value, name);
      if (file.facts.locals.hasPaths) value = file.facts.locals.lookUp(pathOf(link) ?? "") ?? value;
    }
  }
  return value;
}

/** `parts` are the type arguments, the arguments and the trailing lambda, or for an infix call its one argument. */
export function visitCall(
  file: KotlinFile,
  owner: Expr | undefined,
  node: SyntaxNode,
  parts: readonly SyntaxNode[],
): Expr {
  const { locals } = file.facts;
  const name = nameOf(node);
  const spellings: Spelling[] = [[name, Meaning.Callable]];
  // A function may share the name of a class, and stand in for a constructor.
  if (isCapitalized(name)) spellings.push([name, Meaning.Function]);
  const local = localNamed(file, name);
  const keys = owner ? [] : [localFunctionKey(name, false), localTypeKey(name)];
  const nearest = [...keys, localFunctionKey(name, true)].flatMap((key) => locals.lookUp(key) ?? []);
  // A property may hold a function, or a value that has `invoke`.
  const property = writtenName(file, owner, name, Meaning.Property);
  const held = (!owner && local) || read(property, [property]);
  const invoke = methodOn(file, held, "invoke", Meaning.Callable);
  const declared = candidatesFor(file, owner, spellings);
  let candidates = [...nearest, ...(local ? [local, invoke] : []), ...declared, ...(local ? [] : [invoke, property])];
  if (owner)
    candidates = [...declared, ...nearest, invoke, ...(local ? [local] : []), ...(name === "invoke" ? [owner] : [])];
  if (owner) candidates.push(property);
  return finishCall(file, oneOf(writtenName(file, owner, name, Meaning.Callable), candidates), parts, node.line, name);
}

function finishCall(file: KotlinFile, target: Expr, parts: readonly SyntaxNode[], line: number, name: string): Expr {
  const types = visitTypeArguments(file, parts[0]);
  const list = parts.flatMap((part): readonly Argument[] => {
    if (part.type === "type_arguments") return [];
    if (part.type === "value_arguments") return argumentsIn(file, part, name);
    if (part.type !== "annotated_lambda") return [argumentOf(file, part, name)];
    const lambda = argumentOf(file, part.children.at(-1) as SyntaxNode, part.child("label")?.text.slice(0, -1) ?? name);
    if (!isCapitalized(name)) return [{ ...lambda, name: LAST_PARAMETER }];
    // `Listener { … }` makes a value of a functional interface.
    const functional = instance(typeName(file, name), types);
    const visit = (context: Context): Expr => lambda.visit(() => first(context?.() ?? UNKNOWN, functional));
    return [{ ...lambda, name: LAST_PARAMETER, visit }];
  });
  const result = applyTo(types === NO_EXPRS ? target : specialize(target, types), list);
  file.facts.refer("call", result, line);
  return result;
}

export function argumentsIn(file: KotlinFile, list: SyntaxNode | undefined, label = ""): readonly Argument[] {
  return (list?.children ?? []).map((node) => ({
    ...argumentOf(file, node.children.at(-1) ?? node, label),
    name: node.hasToken("=") ? nameOf(node.children[0]) : undefined,
  }));
}

function argumentOf(file: KotlinFile, node: SyntaxNode, label: string): Argument {
  if (node.type === "spread_expression") return { visit: () => spread(visitExpression(file, node.children[0])) };
  if (node.type !== "lambda_literal") return { visit: (context) => visitExpression(file, node, context) };
  const outline = definition(anonymousFunction(file, node.child("lambda_parameters")?.children.length));
  return { outline, visit: (context) => visitLambda(file, node, context, label) };
}

export function visitLambda(file: KotlinFile, node: SyntaxNode, context: Context, label = ""): Expr {
  const { facts } = file;
  const def = anonymousFunction(file);
  const target = context?.();
  const list = node.child("lambda_parameters");
  const typeAt = (i: number): Expr => (target ? parameter(target, i) : UNKNOWN);
  const results: Expr[] = [];
  facts.within(def, () => {
    if (list) def.parameters = list.children.map((each, i) => bindVariable(file, each, typeAt(i)));
    else if (!TAKE_NOTHING.has(label)) facts.locals.bindTyped("it", typeAt(0));
    file.lambdas.push({ label, results });
    const run = (): undefined => {
      results.push(
        file.withReceiver(label, target && guarded(target), () =>
          visitStatements(file, node.children.slice(list ? 1 : 0)),
        ),
      );
    };
    facts.locals.branch([run, () => true]);
    file.lambdas.pop();
  });
  def.type = union(results) === NOTHING ? UNKNOWN : union(results);
  return definition(def);
}

/** `Type::member`, `value::member` or `::function`. */
export function visitReference(file: KotlinFile, owner: Expr | undefined, node: SyntaxNode, context: Context): Expr {
  const name = nameOf(node);
  const type = owner && file.qualifiers.get(owner)?.type;
  if (name === "class") return file.standardValue("KClass", [type ? instance(type) : (owner ?? UNKNOWN)]);
  const local = owner ? undefined : file.facts.locals.lookUp(localFunctionKey(name, false));
  const overloads = local ?? (owner ? member(type ?? owner, name) : file.facts.outerName(name));
  const target = targetOf(context);
  let method = target ? reference(overloads, target) : overloads;
  if (owner && type) method = first(method, member(owner, name));
  file.facts.refer("use", method, node.line);
  return method;
}
