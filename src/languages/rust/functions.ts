/** Functions, methods and closures. */
import { definition, EXTERNAL, type Expr, parameter, UNKNOWN, union, unwrap } from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Attributes } from "./attributes.ts";
import { visitValue } from "./expressions.ts";
import { bindPattern, positionalPatterns } from "./patterns.ts";
import { POINTEE } from "./protocols.ts";
import { isPublic, nameOf, type RustFile } from "./rust-file.ts";
import { readGenerics, requiredParameter, visitType } from "./types.ts";

export function readFunction(file: RustFile, node: SyntaxNode, attributes: Attributes): Def | undefined {
  const { facts } = file;
  const name = node.field("name");
  if (!name) return undefined;
  const owner = facts.container;
  const body = node.field("body");
  const parameters = (node.field("parameters")?.children ?? []).filter(({ type }) => type !== "attribute_item");
  let flags = owner.kind !== "module" && !parameters.some(isReceiver) ? Flag.Static : 0;
  // The prelude leaves all bodies out, and no body in the project stands in for them.
  if (!body && !file.isPrelude) flags |= Flag.Declaration;

  const def = file.define("function", nameOf(name), attributes, flags);
  // Rust has no overloads: methods of one name and type differ in the trait that they implement.
  def.parameterTypes = owner.parameterTypes;
  const exported =
    owner.kind === "interface" ? facts.detailsOf(owner)?.exported : isPublic(node) || !!owner.parameterTypes;
  file.markNode(def, node, attributes, node.textBefore(body), exported);
  file.within(def, { isInactive: false }, () => {
    readGenerics(file, def, node);
    def.parameters = parameters.flatMap((parameterNode) => readParameter(file, parameterNode) ?? []);
    const returnType = node.field("return_type");
    const result = returnType ? visitType(file, returnType) : EXTERNAL;
    def.type = node.child("function_modifiers")?.hasToken("async") ? facts.builtinValue("Future", [result]) : result;
    file.place = { ...file.place, result, returned: undefined };
    visitValue(file, body, result);
  });
  return def;
}

function isReceiver(node: SyntaxNode): boolean {
  return node.type === "self_parameter" || node.field("pattern")?.type === "self";
}

function readParameter(file: RustFile, node: SyntaxNode): Parameter | undefined {
  if (node.type === "variadic_parameter") return { name: "", type: UNKNOWN, kind: "rest" };
  if (isReceiver(node)) {
    const type = node.field("type");
    file.facts.locals.bindTyped("self", type ? visitType(file, type) : file.place.receiver);
    return undefined;
  }
  // In the 2015 edition, a trait's method may leave its parameters unnamed.
  if (node.type !== "parameter") return requiredParameter("", visitType(file, node));
  const type = visitType(file, node.field("type"));
  const pattern = node.field("pattern");
  bindPattern(file, pattern, type);
  return requiredParameter(pattern?.type === "identifier" ? nameOf(pattern) : "", type);
}

/** `context` is the type that the closure must have, such as the bound of the parameter that takes it. */
export function visitClosure(file: RustFile, node: SyntaxNode, context: Expr | undefined): Expr {
  const def = file.facts.define("function", "", Flag.Unlisted);
  const returnType = node.field("return_type");
  const result = returnType && visitType(file, returnType);
  const returned: Expr[] = [];
  const wanted = context && unwrap(context, POINTEE);
  file.within(def, { result, returned }, () => {
    def.parameters = positionalPatterns(node.field("parameters")).map((parameterNode, i) => {
      const isTyped = parameterNode.type === "parameter";
      const inferred = wanted ? parameter(wanted, i) : UNKNOWN;
      const type = isTyped ? visitType(file, parameterNode.field("type")) : inferred;
      bindPattern(file, isTyped ? parameterNode.field("pattern") : parameterNode, type);
      return requiredParameter("", isTyped ? type : UNKNOWN);
    });
    const value = visitValue(file, node.field("body"), result);
    def.type = result ?? union([value, ...returned]);
  });
  return definition(def);
}
