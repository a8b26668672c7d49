/** Functions, secondary constructors, and their parameters. */
import { definition, type Expr, NOTHING, superOf } from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import { arrayOf } from "../java/types.ts";
import { anonymousFunction, applyTo, makeExtension } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { erased } from "../jvm/values.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAnnotations } from "./annotations.ts";
import { argumentsIn } from "./calls.ts";
import { visitExpression } from "./expressions.ts";
import { childAfter, hasModifier, type KotlinFile } from "./kotlin-file.ts";
import { isType, readTypeParameters, visitType } from "./types.ts";

export interface WrittenParameter extends Parameter {
  readonly node: SyntaxNode;
  /** Its type inside the body, where a `vararg` is an array. */
  readonly value: Expr;
}

/** The keys among the locals of a local function, and of a local extension function. */
export function localFunctionKey(name: string, isExtension: boolean): string {
  return `${isExtension ? "." : "fun "}${name}`;
}

/** Binds each as a local. A function's modifiers and defaults stand beside its parameters, a class's inside them. */
export function readParameters(file: KotlinFile, list: SyntaxNode | undefined): WrittenParameter[] {
  const parameters: WrittenParameter[] = [];
  const nodes = list?.children ?? [];
  for (const [i, node] of nodes.entries()) {
    if (!node.type.endsWith("parameter")) continue;
    const modifiers = nodes[i - 1]?.type === "parameter_modifiers" ? nodes[i - 1] : node.child("modifiers");
    const next = nodes[i + 1];
    const fallback = childAfter(node, "=") ?? (next && !next.type.includes("parameter") ? next : undefined);
    readAnnotations(file, modifiers ?? node, "type");
    const name = nameOf(node.child("identifier"));
    const type = visitType(file, node);
    const isVariadic = modifiers?.text.includes("vararg") === true;
    const value = isVariadic ? arrayOf(file, type) : type;
    visitExpression(file, fallback, () => type);
    file.facts.locals.bindTyped(name, value);
    parameters.push({ name, type, kind: isVariadic ? "rest" : fallback ? "optional" : "required", node, value });
  }
  return parameters;
}

function bindParameters(file: KotlinFile, def: Def, declaration: SyntaxNode, receiver?: SyntaxNode): void {
  const written = readParameters(file, declaration.child("function_value_parameters"));
  def.parameters = written.map(({ name, type, kind }) => ({ name, type, kind }));
  const types = written.map(({ node }) => erased(node.children.find(isType)?.text ?? ""));
  // Extensions may differ just in their receivers' type arguments.
  def.parameterTypes = (receiver ? [receiver.text.replace(/\s+/g, ""), ...types] : types).join(",");
}

/** The type before the name of an extension function or property. */
export function receiverOf(declaration: SyntaxNode, name: SyntaxNode | undefined): SyntaxNode | undefined {
  return name && declaration.children.find((child) => isType(child) && child.start < name.start);
}

export function readFunction(file: KotlinFile, node: SyntaxNode): Expr {
  const { facts } = file;
  const name = node.field("name");
  const [body, result] = [node.child("function_body"), childAfter(node, ":")];
  const flags = (hasModifier(node, "private") ? Flag.Private : 0) | (hasModifier(node, "suspend") ? Flag.Suspends : 0);
  const def = name ? file.declare("function", nameOf(name), flags) : anonymousFunction(file);
  if (!body && (facts.container.kind === "interface" || hasModifier(node, "abstract"))) def.flags |= Flag.Declaration;
  const written = receiverOf(node, node.child("function_value_parameters"));
  if (name) file.markDeclaration(def, file.headerOf(node, name, body, result));
  if (name && def.has(Flag.Unlisted)) facts.locals.bind(localFunctionKey(def.name, !!written), definition(def));
  facts.within(def, () => {
    readAnnotations(file, node, "decorator");
    readTypeParameters(file, def, node);
    const receiver = written && visitType(file, written);
    file.withReceiver(def.name, receiver, () => {
      bindParameters(file, def, node, written);
      const declared = result && visitType(file, result);
      const value = visitBody(file, body, declared && (() => declared));
      def.type = declared ?? value;
    });
    if (receiver && !def.has(Flag.Unlisted)) makeExtension(file, def, receiver);
  });
  return definition(def);
}

/** The value of `= expression`. A block gives nothing, unless its result is declared. */
export function visitBody(file: KotlinFile, body: SyntaxNode | undefined, context: Context): Expr {
  let value = NOTHING;
  file.withReturns({ context, values: undefined }, () => {
    const result = visitExpression(file, body?.children[0], body?.hasToken("=") ? context : undefined);
    if (body?.hasToken("=")) value = result;
  });
  return value;
}

export function readConstructor(file: KotlinFile, node: SyntaxNode): void {
  const { facts } = file;
  const owner = facts.container;
  const def = facts.define("function", owner.name, Flag.Constructor);
  const delegation = node.child("constructor_delegation_call");
  file.markDeclaration(def, file.headerOf(node, undefined, delegation ?? node.child("block")));
  facts.within(def, () => {
    readAnnotations(file, node, "decorator");
    bindParameters(file, def, node);
    if (delegation) {
      const callee = delegation.hasToken("this") ? definition(owner) : superOf(owner);
      facts.refer("call", applyTo(callee, argumentsIn(file, delegation.child("value_arguments"))), delegation.line);
    }
    visitExpression(file, node.child("block"));
  });
}
