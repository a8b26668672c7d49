/** Assignments, and all else that binds a value to a target. */
import { definition, type Expr, instance, NOTHING, self, UNKNOWN } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import { isText, telltale } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readType, syntaxOf } from "./annotations.ts";
import { emptyContainer, noteElement } from "./containers.ts";
import { readExpression, readOwner } from "./expressions.ts";
import { readExportList } from "./imports.ts";
import { described, elementOf, itemAt } from "./protocols.ts";
import type { Reader } from "./reader.ts";
import { wordIn } from "./texts.ts";
import { readTypeAssignment } from "./type-aliases.ts";

const CLASS_NAME = /(?:^|\.)_*[A-Z]\w*[a-z]\w*$/;

export function readAssignment(reader: Reader, node: SyntaxNode): Expr {
  const left = node.field("left");
  const right = node.field("right");
  if (!left) return UNKNOWN;
  if (right && left.type === "identifier") {
    if (extendsExports(reader, left, right) || readTypeAssignment(reader, node, left, right)) return UNKNOWN;
  }
  const annotation =
    node.field("type") ?? (reader.typeComments.size > 0 ? reader.typeComments.get(node.endLine) : undefined);
  const syntax = annotation && syntaxOf(reader, annotation);
  // A bare `Final` or `ClassVar` leaves the type to the value.
  const isBare = syntax?.parts.length === 0 && /^(?:Final|ClassVar)$/.test(syntax.path.at(-1) ?? "");
  const declared = syntax && !isBare ? readType(reader, syntax) : undefined;

  let value = right ? readExpression(reader, right, declared && (() => declared)) : UNKNOWN;
  if (value === reader.text && right && !reader.scope.isFunction) value = wordIn(reader, right);
  if (right && !declared) value = emptyContainer(reader, left, right) ?? value;
  if (declared) declareTarget(reader, left, declared, telltale(value));
  // Only a new object is surely no vaguer than the declared type.
  const isExact = right?.type === "call" ? isConstruction(reader, right) : declared === reader.text && isText(value);
  if (declared && !isExact) value = declared;
  if (left.type === "identifier") assignName(reader, left.text, value, isExact);
  else assignTarget(reader, left, value);
  const path = isExact && left.type === "attribute" ? reader.keyOfNode(left) : undefined;
  // On `self`, the field's own definition says as much.
  if (path && !ownClassOf(reader, left)) reader.facts.locals.narrow(path, value);
  return value;
}

function isConstruction(reader: Reader, call: SyntaxNode): boolean {
  const callee = call.children[0];
  if (!callee || callee.end - callee.start > 100 || !CLASS_NAME.test(callee.text)) return false;
  return !reader.standIn(reader.fullNameOfNode(callee)) && reader.scope.def.kind !== "class";
}

export function extendsExports(reader: Reader, target: SyntaxNode | undefined, names: SyntaxNode | undefined): boolean {
  if (reader.scope !== reader.module || target?.type !== "identifier" || target.text !== "__all__" || !names)
    return false;
  readExportList(reader, names);
  readExpression(reader, names);
  return true;
}

function declareTarget(reader: Reader, target: SyntaxNode, type: Expr, initial: Expr | undefined): void {
  const { scope, facts } = reader;
  if (target.type === "identifier") {
    const name = target.text;
    if (scope.isFunction) {
      const local = reader.localNamed(name);
      if (local) local.declared = type;
      return;
    }
    const value = scope === reader.module ? type : described(type, self(scope.def));
    const def = facts.defineAs("variable", name, value, Flag.Declared | reader.fallbackFlag, scope.def);
    def.implied = initial;
    scope.defs.set(name, def);
    return;
  }
  const owner = ownClassOf(reader, target);
  const name = target.children[1]?.text;
  if (owner && name && !owner.defs.get(name)?.has(Flag.Declared | Flag.Getter)) {
    const def = facts.defineAs("variable", name, type, Flag.Declared, owner.def);
    def.implied = initial;
    owner.defs.set(name, def);
  }
}

/** The scope of the class, if the node is an attribute of its `self` or `cls`. */
export function ownClassOf(reader: Reader, node: SyntaxNode): Reader["classScope"] {
  const object = node.type === "attribute" ? node.children[0] : undefined;
  if (object?.type !== "identifier") return undefined;
  const receiver = reader.localNamed(object.text)?.values[0];
  const value = receiver?.op === "classOf" ? receiver.of : receiver;
  if (value?.op !== "self") return undefined;
  let scope: Reader["classScope"] = reader.scope;
  while (scope && scope.def !== value.def) scope = scope.outer;
  return scope;
}

export function assignName(reader: Reader, name: string, value: Expr, isExact = false): void {
  if (!reader.bindsMember(name)) {
    const declared = reader.localNamed(name)?.declared;
    reader.assignLocal(name, declared && !isExact ? declared : value);
    return;
  }
  const scope = reader.scope.isFunction ? reader.module : reader.scope;
  const earlier = scope.defs.get(name);
  if (earlier && earlier.kind !== "variable") {
    // After `f = wrap(f)`, or `f = None` where an import fails, the name still means that definition.
    if (earlier.kind !== "alias" || value === NOTHING || reader.fallbackFlag) return;
  }
  const isDeclared = earlier?.has(Flag.Declared);
  if (!isDeclared) {
    if (scope === reader.module)
      scope.defs.set(name, reader.facts.defineAs("variable", name, value, reader.fallbackFlag, scope.def));
    else if (scope.isEnum && !name.startsWith("_")) scope.addField(name, instance(definition(scope.def)));
    else scope.addField(name, described(value, self(scope.def)));
  }
  if (scope === reader.scope)
    reader.follow(scope.prefix + name, isDeclared && !isExact ? (earlier?.type ?? value) : value);
}

type Bind = (reader: Reader, name: string, value: Expr) => void;

export function assignTarget(
  reader: Reader,
  target: SyntaxNode | undefined,
  value: Expr,
  bind: Bind = assignName,
): void {
  switch (target?.type) {
    case undefined:
      return;
    case "identifier":
      bind(reader, target.text, value);
      return;
    case "attribute":
      assignAttribute(reader, target, value);
      return;
    case "subscript":
      for (const child of target.children) readOwner(reader, child);
      if (target.children[1]?.type !== "slice") noteElement(reader, target.children[0], value);
      forgetPath(reader, target);
      return;
    case "as_pattern_target":
    case "parenthesized_expression":
      assignTarget(reader, target.children[0], value, bind);
      return;
    default:
      unpack(reader, target?.children ?? [], value, (part, partValue) => assignTarget(reader, part, partValue, bind));
  }
}

/** Gives each part of `a, b, *rest` its value. */
export function unpack(
  reader: Reader,
  parts: readonly SyntaxNode[],
  value: Expr,
  assign: (part: SyntaxNode | undefined, value: Expr) => void,
): void {
  const element = elementOf(value);
  let isAfterStar = false;
  for (const [index, part] of parts.entries()) {
    if (part.type.includes("splat")) {
      isAfterStar = true;
      assign(part.children[0], reader.facts.builtinValue("list", [element]));
    } else if (isAfterStar || value === UNKNOWN) assign(part, element);
    else assign(part, (value.op === "tuple" && value.args[index]) || itemAt(value, index, element));
  }
}

function assignAttribute(reader: Reader, target: SyntaxNode, value: Expr): void {
  const [object, attribute] = target.children;
  if (!object || !attribute) return;
  readOwner(reader, object);
  ownClassOf(reader, target)?.addField(attribute.text, value);
  forgetPath(reader, target);
}

/** What a test proved of a path ends when it is assigned. */
function forgetPath(reader: Reader, target: SyntaxNode): void {
  const key = reader.facts.locals.hasPaths ? reader.keyOfNode(target) : undefined;
  if (key) reader.facts.locals.assign(key, NOTHING);
}
