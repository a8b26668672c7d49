/** Functions, methods, closures and arrow functions. */
import {
  call,
  definition,
  type Expr,
  first,
  Meaning,
  member,
  parameter,
  superOf,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { defineProperty, readAttributeGroups } from "./classes.ts";
import { visitExpression } from "./expressions.ts";
import type { Frame, PhpFile } from "./php-file.ts";
import { type Tag, taggedTypes, tagsOf } from "./phpdoc.ts";
import { visitStatement } from "./statements.ts";
import { declareTemplates, sharpest, visitType } from "./types.ts";

/** A method, or a function, which belongs to the namespace wherever it stands. */
export function readNamedFunction(file: PhpFile, node: SyntaxNode): void {
  const { facts, owner } = file;
  const name = node.field("name")?.text;
  if (!name) return;
  const isMethod = node.type === "method_declaration" && owner !== undefined;
  const def = facts.define("function", name, isMethod ? methodFlags(node, name) : 0, isMethod ? owner.def : file.scope);
  if (!isMethod) def.space = file.scope.opens;
  const doc = file.docOf(node);
  file.markNode(def, node, doc, node.field("return_type")?.text);
  const mayOverride = isMethod && owner.def.bases.length > 0 && !def.has(Flag.Constructor | Flag.Private);
  const overridden = mayOverride ? member(superOf(owner.def), name, Meaning.Callable) : undefined;
  if (!isMethod) file.owner = undefined;
  inFrame(file, def, `${node.start}`, () => {
    readAttributeGroups(file, node, "decorator");
    readSignatureAndBody(file, def, node, tagsOf(doc), overridden);
  });
  file.owner = owner;
}

function methodFlags(node: SyntaxNode, name: string): number {
  if (name.toLowerCase() === "__construct") return Flag.Constructor;
  const isPrivate = node.child("visibility_modifier")?.text.toLowerCase() === "private";
  const isStatic = node.child("static_modifier") !== undefined;
  return (isPrivate ? Flag.Private : 0) | (isStatic ? Flag.Static : 0) | (node.field("body") ? 0 : Flag.Declaration);
}

function inFrame(file: PhpFile, def: Def, key: string, body: () => void): void {
  const { frame, hints } = file;
  file.frame = { key, returned: [], yielded: [] };
  file.hints = undefined;
  file.facts.within(def, body);
  file.frame = frame;
  file.hints = hints;
}

/** `model` is what the function stands in for, and lends it the types that it lacks: a callback's type, or an overridden method. */
function readSignatureAndBody(
  file: PhpFile,
  def: Def,
  node: SyntaxNode,
  tags: readonly Tag[],
  model: Expr | undefined,
): void {
  const { line } = node.field("name") ?? node;
  declareTemplates(file, def, tags, line);
  const documented = taggedTypes(file, tags, "param", line);
  def.parameters = (node.field("parameters")?.children ?? []).map((each, i) =>
    readParameter(file, each, documented, model && parameter(model, i)),
  );
  const result = sharpest(taggedTypes(file, tags, "return", line).get(""), visitType(file, node.field("return_type")));
  const body = node.field("body");
  if (node.type === "arrow_function") file.frame.returned.push(visitExpression(file, body));
  else visitStatement(file, body);

  const inherited = model && def.name ? call(model) : undefined;
  const inferred = body ? resultOf(file, file.frame) : UNKNOWN;
  if (result === UNKNOWN) def.type = inherited ? first(inherited, inferred) : inferred;
  else def.type = holdsUnknownValues(file, result) ? union([result, inherited ?? result, inferred]) : result;
}

function resultOf({ facts }: PhpFile, { returned, yielded }: Frame): Expr {
  return yielded.length > 0 ? facts.builtinValue("Generator", [UNKNOWN, union(yielded)]) : union(returned);
}

/** A bare `array`, `iterable` or `Generator`. */
function holdsUnknownValues(file: PhpFile, type: Expr): boolean {
  if (type.op !== "instance" || type.args.length > 0) return false;
  const named = type.of?.op === "first" ? type.of.args[0] : type.of;
  return type === file.array || named?.name === "Traversable" || named?.name === "Generator";
}

function readParameter(
  file: PhpFile,
  node: SyntaxNode,
  documented: Map<string, Expr>,
  modelled: Expr | undefined,
): Parameter {
  readAttributeGroups(file, node, "type");
  const written = node.field("name");
  const name = (written?.type === "by_ref" ? written.children[0] : written)?.text ?? "";
  const isPromoted = node.type === "property_promotion_parameter";
  const own = isPromoted ? taggedTypes(file, tagsOf(file.docOf(node)), "var", node.line) : undefined;
  const type = sharpest(documented.get(name) ?? own?.get(name) ?? own?.get(""), visitType(file, node.field("type")));
  const fallback = node.field("default_value");
  visitExpression(file, fallback);
  if (isPromoted) {
    defineProperty(file, name, type);
    readHooks(file, node, type);
  }
  const isRest = node.type === "variadic_parameter";
  const isOpen = modelled && (type === UNKNOWN || holdsUnknownValues(file, type));
  // Older comments describe the whole array of a variadic parameter.
  const isWhole = isRest && documented.get(name)?.of === file.array.of;
  const value = isOpen ? union([type, modelled]) : type;
  file.declare(name, isRest && !isWhole ? file.arrayOf(value) : value);
  return { name: name.slice(1), type, kind: isRest ? "rest" : fallback ? "optional" : "required" };
}

/** The calls in a property's hooks count as its class's. */
export function readHooks(file: PhpFile, property: SyntaxNode, type: Expr): void {
  for (const hook of property.child("property_hook_list")?.children ?? []) {
    inFrame(file, file.facts.define("function", "", Flag.Unlisted), `${hook.start}`, () => {
      file.declare("$value", type);
      for (const each of hook.field("parameters")?.children ?? []) readParameter(file, each, new Map(), type);
      visitStatement(file, hook.field("body"));
    });
  }
}

export function visitClosure(file: PhpFile, node: SyntaxNode, context: Context): Expr {
  const def = file.facts.define("function", "", Flag.Unlisted);
  const captured = (node.child("anonymous_function_use_clause")?.children ?? []).map((each) => {
    const { text } = each.type === "by_ref" ? (each.children[0] ?? each) : each;
    return { name: text, value: file.variable(text) ?? UNKNOWN };
  });
  const model = context?.();
  inFrame(file, def, node.type === "arrow_function" ? file.frame.key : `${node.start}`, () => {
    for (const { name, value } of captured) file.declare(name, value);
    readSignatureAndBody(file, def, node, tagsOf(file.docOf(node)), model);
  });
  return definition(def);
}
