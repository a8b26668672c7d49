/**
 * Types. References and pointers stand for what they point to, except where `->`, `*` or `[]` on the pointer would be
 * taken for the operator of its target; those, and arrays, are wrapped in a prelude type.
 */
import {
  call,
  definition,
  EXTERNAL,
  type Expr,
  first,
  instance,
  Meaning,
  makeExpr,
  NOTHING,
  UNKNOWN,
} from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type CFile, typeKey } from "./c-file.ts";
import { readClass } from "./classes.ts";
import { isArrayLayer, isFunctionLayer, readDeclarator } from "./declarators.ts";
import { visitPassed, visitValue } from "./expressions.ts";
import { isStandard, resolveName, splitName, templateArgumentsOf } from "./names.ts";
import { primitiveNamed } from "./primitives.ts";

/** A template takes any type, so a call on a parameter's value stays open and is not guessed. */
const FROM_ANYWHERE = call(EXTERNAL);
const HAS_OWN_ARROW = /(?:_ptr|Ptr|optional|iterator)$/;

export function visitType(file: CFile, node: SyntaxNode | undefined): Expr {
  switch (node?.type) {
    case "primitive_type":
    case "sized_type_specifier": {
      const name = primitiveNamed(node.text);
      return name ? file.primitive(name) : NOTHING;
    }
    case "type_descriptor":
      return applyLayers(file, visitType(file, node.field("type")), readDeclarator(node.field("declarator")).layers);
    case "type_identifier":
    case "qualified_identifier":
    case "template_type":
      return namedType(file, node);
    case "struct_specifier":
    case "class_specifier":
    case "union_specifier":
    case "enum_specifier":
      return node.field("body") ? readClass(file, node) : visitType(file, node.field("name"));
    case "dependent_type":
    case "trailing_return_type":
      return visitType(file, node.children[0]);
    case "decltype":
      return visitValue(file, node.children[0]);
    default:
      return UNKNOWN;
  }
}

function namedType(file: CFile, node: SyntaxNode): Expr {
  const name = splitName(node);
  const target = resolveName(file, name, Meaning.Type);
  const type = instance(target, templateArgumentsOf(file, name.last));
  if (isStandard(file, name)) return orExternal(type);
  file.mention("type", target, name.last.start);
  return type;
}

/** What the prelude lacks of the standard library is outside code all the same. */
export function orExternal(value: Expr): Expr {
  return first(value, EXTERNAL);
}

export function isDeduced(type: SyntaxNode | undefined): boolean {
  return type?.type === "placeholder_type_specifier";
}

export function applyLayers(file: CFile, base: Expr, layers: readonly SyntaxNode[]): Expr {
  let type = base;
  for (const layer of layers) {
    if (isFunctionLayer(layer)) type = functionType(file, type, layer);
    else if (isArrayLayer(layer)) {
      visitValue(file, layer.field("size"));
      type = isPrimitive(type) ? pointerTo(file, type) : file.facts.builtinValue("__Array", [type]);
    } else type = pointerTo(file, type);
  }
  return type;
}

export function isPrimitive(type: Expr): boolean {
  return type === NOTHING || (type.op === "instance" && type.of?.op === "builtin" && type.args.length === 0);
}

export function pointerTo(file: CFile, target: Expr): Expr {
  if (isPrimitive(target)) return file.primitive(target.of?.name === "__char" ? "__chars" : "__address");
  if (!file.isCpp || target.op === "unknown" || target.op === "external") return target;
  const named = target.op === "first" ? (target.args[0] as Expr) : target;
  if (HAS_OWN_ARROW.test(named.of?.name ?? "")) return file.facts.builtinValue("__Pointer", [target]);
  const pointer = makeExpr(target.op, target.of, target.args, target.name, target.index, target.def);
  file.pointers.add(pointer);
  return pointer;
}

/** What runs behind a function pointer is not known, but in C++ its result may have methods. */
function functionType(file: CFile, result: Expr, layer: SyntaxNode): Expr {
  const def = file.facts.define("function", "", Flag.Unlisted);
  def.type = result;
  file.facts.locals.scope(() => readParameters(file, def, layer));
  return file.isCpp ? definition(def) : EXTERNAL;
}

/** Also binds the parameters. `deduce` gives the type of one that is declared `auto`. */
export function readParameters(file: CFile, def: Def, layer: SyntaxNode, deduce?: (index: number) => Expr): void {
  const list = layer.field("parameters");
  const parameters: Parameter[] = [];
  for (const node of list?.children ?? []) {
    const typeNode = node.field("type");
    const { name, layers } = readDeclarator(node.type === "identifier" ? node : node.field("declarator"));
    const base = isDeduced(typeNode) ? (deduce?.(parameters.length) ?? UNKNOWN) : visitType(file, typeNode);
    if (base === NOTHING && layers.length === 0) continue;
    const type = applyLayers(file, base, layers);
    const fallback = node.field("default_value");
    visitPassed(file, fallback);
    const kind = node.type.startsWith("variadic") ? "rest" : fallback ? "optional" : "required";
    // C has no overloads to tell apart, so its surfaces can do without the types.
    parameters.push({ name: name?.text ?? "", type: file.isCpp ? type : UNKNOWN, kind });
    if (name) file.facts.locals.bindTyped(name.text, type);
  }
  if (list?.hasToken("...")) parameters.push({ name: "", type: UNKNOWN, kind: "rest" });
  def.parameters = parameters;
}

function templateParameterName(node: SyntaxNode): string {
  if (node.type === "template_template_parameter_declaration") {
    return node.children.length > 1 ? templateParameterName(node.children.at(-1) as SyntaxNode) : "";
  }
  if (!node.type.includes("type_parameter")) return readDeclarator(node.field("declarator")).name?.text ?? "";
  const [name] = node.children;
  return name && name.fieldName !== "default_type" ? name.text : "";
}

/** Value parameters count too, so that the arguments after them meet the right ones. */
export function readTemplateParameters(file: CFile, owner: Def, list: SyntaxNode | undefined): void {
  for (const node of list?.children ?? []) {
    const name = templateParameterName(node);
    const def = file.facts.defineTypeParameter(owner, name, typeKey(name));
    def.type = FROM_ANYWHERE;
    const fallback = node.field("default_type");
    if (fallback) def.implied = visitType(file, fallback);
  }
}
