/** Assignments, which in JavaScript also declare: fields, prototype methods, statics and CommonJS exports. */
import type * as ast from "oxc-parser";
import { definition, type Expr, member, self, UNKNOWN, union } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { setterName } from "./classes.ts";
import { readCommonJsExport } from "./exports.ts";
import { memberOf, readExpression, readOperand } from "./expressions.ts";
import { documentedValueType } from "./jsdoc-types.ts";
import { literalIn, readLiteral } from "./named-values.ts";
import { widen } from "./narrowing.ts";
import type { Site } from "./nodes.ts";
import { readObject } from "./objects.ts";
import { localDefinition, type Owner, ownerOf, prototypeOwner } from "./owners.ts";
import { destructure } from "./patterns.ts";
import type { Reader } from "./reader.ts";
import { keyName, pathOf, uncast } from "./syntax.ts";
import { property } from "./values.ts";

const STORING_OPERATORS = new Set(["=", "||=", "??=", "&&="]);

export function readAssignment(cx: Reader, node: ast.AssignmentExpression): Expr {
  const { left, right } = node;
  if (left.type === "ObjectPattern" || left.type === "ArrayPattern") {
    const value = readExpression(cx, right);
    assignTo(cx, left, value);
    return value;
  }
  const target = uncast(left);
  if (!STORING_OPERATORS.has(node.operator)) {
    readExpression(cx, right);
    return readExpression(cx, target);
  }
  if (node.operator !== "=") cx.facts.countBranch();
  const value =
    target.type === "MemberExpression"
      ? (readCommonJsExport(cx, target, node) ?? readMemberAssignment(cx, target, node))
      : readVariableAssignment(cx, target, node);
  return node.operator === "=" || !pathOf(target) ? value : union([readOperand(cx, target), value]);
}

/** Assigns a value that has been read already. */
export function assignTo(cx: Reader, target: ast.AssignmentTarget, value: Expr): void {
  destructure(cx, target, value, (leaf, part) => {
    if (leaf.type === "Identifier") assignVariable(cx, leaf.name, part);
    else readOperand(cx, leaf);
  });
}

function readVariableAssignment(cx: Reader, target: ast.Expression, node: ast.AssignmentExpression): Expr {
  if (target.type !== "Identifier") return readExpression(cx, node.right);
  const literal = literalIn(node.right);
  const context = cx.valueNamed(target.name);
  const site = { span: node, name: target };
  const value = literal
    ? readLiteral(cx, literal, cx.unlisted(literal.kind, target.name), site, context)
    : readExpression(cx, node.right, context);
  assignVariable(cx, target.name, value);
  return value;
}

/** As in the compiler, a variable keeps the type that it was declared with, unless it was declared with none. */
export function assignVariable(cx: Reader, name: string, value: Expr): void {
  widen(cx, name);
  const variable = localDefinition(cx, name);
  if (variable && cx.openVariables.has(variable)) variable.type = union([variable.type ?? value, value]);
  else if (value.op === "new" && cx.locals.lookUp(name) === UNKNOWN) cx.locals.assign(name, value);
}

function readMemberAssignment(cx: Reader, target: ast.MemberExpression, node: ast.AssignmentExpression): Expr {
  const isPlainKey = !target.computed || target.property.type === "Literal";
  const isSymbol = target.computed && pathOf(target.property)?.startsWith("Symbol.");
  const name = isPlainKey || isSymbol ? keyName(target.property, target.computed) : undefined;
  const literal = literalIn(node.right);
  const prototype = name === "prototype" ? prototypeOwner(cx, target.object) : undefined;
  if (prototype) {
    readPrototype(cx, node.right, prototype);
    return self(prototype);
  }

  const object = readOperand(cx, target.object);
  if (name === undefined) return readExpression(cx, node.right, memberOf(cx, object, target));
  if (object !== UNKNOWN) cx.facts.refer("use", member(object, setterName(name)), cx.line(target.property.start));
  const owner = name === "constructor" ? undefined : ownerOf(cx, target.object, literal?.kind === "function");
  const site = { span: node, name: target.property };
  let value: Expr;
  if (owner) value = declareMember(cx, owner, name, node, site);
  else if (literal?.kind === "function") {
    value = readLiteral(cx, literal, cx.unlisted("function", name), site, property(object, name), { value: object });
  } else value = readExpression(cx, node.right, property(object, name));
  if (cx.hasNarrowedPaths) widen(cx, pathOf(target) ?? "");
  return value;
}

/** What is assigned to `Shape.prototype`: the members, a parent, or both through `Object.assign`. */
function readPrototype(cx: Reader, expression: ast.Expression, owner: Def): void {
  const node = uncast(expression);
  const callee = node.type === "CallExpression" ? pathOf(node.callee) : undefined;
  if (node.type === "ObjectExpression") readObject(cx, node, owner);
  else if (node.type === "CallExpression" && (callee === "Object.assign" || callee === "Object.create")) {
    for (const [index, part] of node.arguments.entries()) {
      if (part.type === "SpreadElement") readExpression(cx, part.argument);
      else if (callee === "Object.create" && index > 0) readExpression(cx, part);
      else readPrototype(cx, part, owner);
    }
  } else cx.facts.addBase(owner, readExpression(cx, node), cx.line(node.start));
}

/** Enough assignments to one field to know what it holds. */
const MAX_NAMESAKES = 6;

function declareMember(cx: Reader, owner: Owner, name: string, node: ast.AssignmentExpression, site: Site): Expr {
  const { def: container, flags } = owner;
  const namesakes = cx.membersNamed(container, name).filter((def) => (def.flags & Flag.Static) === flags);
  // `this.run = this.run.bind(this)` declares nothing, and neither does assigning through a setter.
  const isTaken =
    namesakes.length >= MAX_NAMESAKES ||
    namesakes.some((def) => def.kind === "function" || def.has(Flag.Declared)) ||
    cx.membersNamed(container, setterName(name)).length > 0;
  const declared = documentedValueType(cx, node.start);
  const literal = literalIn(node.right);
  if (literal && (literal.kind !== "object" || !declared)) {
    const isOnly = !isTaken && (literal.kind !== "object" || namesakes.length === 0);
    const def = cx.facts.define(literal.kind, name, isOnly ? flags : flags | Flag.Unlisted, container);
    const isOnClass = flags !== 0;
    const receiver = {
      value: isOnClass ? definition(container) : self(container),
      owner: container,
      isStatic: isOnClass,
    };
    return readLiteral(cx, literal, def, site, declared, receiver);
  }
  const value = readExpression(cx, node.right, declared);
  if (!isTaken)
    cx.facts.defineAs("variable", name, declared ?? value, flags | (declared ? Flag.Declared : 0), container);
  return declared ?? value;
}
