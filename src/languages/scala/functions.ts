/** Methods, their parameter lists, extensions, and values. */
import { definition, type Expr, NOTHING, UNKNOWN } from "../../model/expr.ts";
import { Flag, type Parameter } from "../../model/facts.ts";
import { withinInitializer } from "../jvm/classes.ts";
import { functionType, makeExtension } from "../jvm/functions.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { erased } from "../jvm/values.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitNew } from "./classes.ts";
import { visitFunctionOrValue } from "./lambdas.ts";
import { bindPattern } from "./patterns.ts";
import { hasKeyword, headerOf, type ScalaFile } from "./scala-file.ts";
import { readAnnotations, readTypeParameters, visitType } from "./types.ts";

interface BoundParameter extends Parameter {
  /** Its type inside the body, where a repeated parameter is a sequence. */
  readonly value: Expr;
}

export function isImplicit(list: SyntaxNode): boolean {
  return list.hasToken("implicit") || list.hasToken("using");
}

/** Binds each as a local. */
export function readParameters(file: ScalaFile, list: SyntaxNode): BoundParameter[] {
  return list.children.map((node) => {
    readAnnotations(file, node, "type");
    const [name, written, fallback] = [nameOf(node.field("name")), node.field("type"), node.field("default_value")];
    const type = visitType(file, name ? written : node);
    const isRepeated = written?.type === "repeated_parameter_type";
    const value = isRepeated ? file.standardValue("Seq", [type]) : type;
    if (fallback) visitFunctionOrValue(file, fallback, () => type);
    file.facts.locals.bindTyped(name, value);
    return { name, type, value, kind: isRepeated ? "rest" : fallback ? "optional" : "required" };
  });
}

/** A local function is in view throughout its block. */
export function declareLocalFunction(file: ScalaFile, node: SyntaxNode): void {
  const def = file.declare("function", nameOf(node.field("name")));
  file.declared.set(node, def);
  file.facts.locals.bind(def.name, definition(def));
}

/** A method with several parameter lists gives a function of the next. Implicit lists are left out. */
export function readMethod(file: ScalaFile, node: SyntaxNode): void {
  const { facts, extended } = file;
  const [name, body, result] = [nameOf(node.field("name")), node.field("body"), node.field("return_type")];
  const owner = facts.container;
  const flags = name === "this" ? Flag.Constructor : hasKeyword(node, "private") ? Flag.Private : 0;
  const def = file.declared.get(node) ?? file.declare("function", name === "this" ? owner.name : name, flags);
  const lists = node.children.filter(({ type }) => type === "parameters");
  if (!body && lists.length > 0) def.flags |= Flag.Declaration;
  file.markDeclaration(def, headerOf(node, body));
  facts.within(def, () => {
    readAnnotations(file, node, "decorator");
    readTypeParameters(file, def, node);
    const [own = [], ...later] = lists.flatMap((list) => {
      const parameters = readParameters(file, list).map(({ name, type, kind }) => ({ name, type, kind }));
      return isImplicit(list) ? [] : [parameters];
    });
    def.parameters = own;
    if (own.some(({ kind }) => kind === "optional")) def.flags |= Flag.DefaultsYield;
    const types = lists.flatMap((list) => list.children.map((each) => erased(each.field("type")?.text ?? "")));
    def.parameterTypes = (extended?.text ? [extended.text, ...types] : types).join(",");
    const declared = result && visitType(file, result);
    // An extension may call its siblings with no receiver.
    const value = file.withReceiver("", extended?.type, () =>
      withExtended(file, undefined, () =>
        body ? visitFunctionOrValue(file, body, declared && (() => declared)) : NOTHING,
      ),
    );
    const last = declared ?? (node.hasToken("=") ? value : NOTHING);
    def.type = later.reduceRight((inner, parameters) => functionType(file, parameters, inner), last);
  });
  if (extended && !def.has(Flag.Unlisted)) makeExtension(file, def, extended.type);
}

export function withExtended<T>(file: ScalaFile, extended: ScalaFile["extended"], body: () => T): T {
  const outer = file.extended;
  file.extended = extended;
  const result = body();
  file.extended = outer;
  return result;
}

export function readExtension(file: ScalaFile, node: SyntaxNode): void {
  const { facts } = file;
  facts.locals.scope(() => {
    // The type parameters belong to each of the methods, and so to what holds them all.
    const holder = facts.container;
    const outerParameters = holder.typeParameters;
    readTypeParameters(file, holder, node);
    holder.typeParameters = outerParameters;
    const lists = node.children.filter(({ type }) => type === "parameters");
    const subject = lists.find((list) => !isImplicit(list));
    const type = lists.map((list) => readParameters(file, list))[subject ? lists.indexOf(subject) : 0]?.[0]?.type;
    const text = erased(subject?.children[0]?.field("type")?.text ?? "");
    const methods = node.fields("body").flatMap((part) => (part.type.startsWith("function_") ? part : part.children));
    withExtended(file, { type: type ?? UNKNOWN, text }, () => {
      for (const method of methods) if (method.type.startsWith("function_")) readMethod(file, method);
    });
  });
}

export function defineValue(file: ScalaFile, name: string, value: Expr): void {
  if (file.isLocal) file.facts.locals.bindTyped(name, value);
  else file.declare("variable", name, Flag.Declared).type = value;
}

export function readValue(file: ScalaFile, node: SyntaxNode): void {
  readAnnotations(file, node, "type");
  const [written, initial, pattern] = [node.field("type"), node.field("value"), node.field("pattern")];
  const declared = written && visitType(file, written);
  const visit = (): Expr => {
    if (initial?.type === "instance_expression")
      return visitNew(file, initial, pattern?.type === "identifier" ? nameOf(pattern) : "");
    return initial ? visitFunctionOrValue(file, initial, declared && (() => declared)) : UNKNOWN;
  };
  const inferred = file.isLocal ? visit() : withinInitializer(file, visit);
  const define = (name: string, value: Expr): void => defineValue(file, name, value);
  for (const each of pattern?.type === "identifiers" ? pattern.children : pattern ? [pattern] : node.fields("name")) {
    if (each.type.endsWith("identifier")) define(nameOf(each), declared ?? inferred);
    else bindPattern(file, each, declared ?? inferred, define);
  }
}
