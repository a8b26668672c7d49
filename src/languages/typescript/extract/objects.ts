/** Object literals. */
import type * as ast from "oxc-parser";
import { definition, type Expr, first, self } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { INDEXED } from "../names.ts";
import { defineMethod } from "./classes.ts";
import { readExpression } from "./expressions.ts";
import { documentedValueType } from "./jsdoc-types.ts";
import { literalIn, readLiteral } from "./named-values.ts";
import type { Reader, Receiver } from "./reader.ts";
import { keyName } from "./syntax.ts";
import { indexed, property } from "./values.ts";

/** Past this many properties an object is a table, and its plain data is left out of the facts. */
const MAX_DATA_PROPERTIES = 32;

/** Adds the properties to `owner`: an object, or a constructor whose prototype they make up. */
export function readObject(cx: Reader, node: ast.ObjectExpression, owner: Def, context?: Expr, flags = 0): Expr {
  const receiver = { value: self(owner), owner };
  let hasMethods = false;
  for (const part of node.properties) {
    if (part.type === "SpreadElement") {
      // The last spread wins, and bases are searched in order.
      owner.bases = [readExpression(cx, part.argument, context), ...owner.bases.slice(0, MAX_DATA_PROPERTIES)];
    } else hasMethods = readProperty(cx, part, receiver, context, flags) || hasMethods;
  }
  // With its declared type as a base, the object's methods implement that type's.
  if (hasMethods && context?.op === "instance") owner.bases = [...owner.bases, context];
  return definition(owner);
}

function isData(value: Expr): boolean {
  if (value.op === "tuple" || value.op === "union") return value.args.every(isData);
  if (value.op === "instance") return value.of?.op === "builtin" && value.args.every(isData);
  if (value.op !== "definition") return value.op === "literal" || value.op === "nothing" || value.op === "unknown";
  const def = value.def as Def;
  return def.kind === "object" && def.bases.length === 0 && def.members.every(holdsData);
}

function holdsData(def: Def): boolean {
  return def.kind === "variable" && isData(def.type as Expr);
}

/** Returns whether the property is a method. */
function readProperty(
  cx: Reader,
  node: ast.ObjectProperty | ast.ObjectMethodProperty,
  receiver: Receiver & { owner: Def },
  context: Expr | undefined,
  flags: number,
): boolean {
  const { owner } = receiver;
  const isTable = owner.members.length >= MAX_DATA_PROPERTIES;
  if (node.computed) readExpression(cx, node.key as ast.Expression);
  if (isTable && node.value.type === "Literal") return false;
  const name = keyName(node.key, node.computed) ?? INDEXED;
  const literal = name === INDEXED ? undefined : literalIn(node.value);
  const expectedType = context && node.value.type !== "Literal" ? propertyContext(context, name) : undefined;
  const site = { span: node, name: node.key };
  if (literal && literal.kind !== "object") {
    const def =
      literal.kind === "class"
        ? cx.facts.define("class", name, flags, owner)
        : defineMethod(cx, owner, name, node.kind, flags);
    readLiteral(cx, literal, def, site, node.kind === "init" ? expectedType : undefined, receiver);
    return true;
  }
  const declared = documentedValueType(cx, node.start);
  const value = literal
    ? readLiteral(cx, literal, cx.unlisted("object", name, owner), site, declared ?? expectedType)
    : readExpression(cx, node.value, declared ?? expectedType);
  if (isTable && isData(value)) return false;
  const isAlias = node.value.type === "Identifier" && value.op === "name" && !declared;
  cx.facts.defineAs(
    isAlias ? "alias" : "variable",
    name,
    declared ?? value,
    flags | (declared ? Flag.Declared : 0),
    owner,
  );
  return false;
}

function propertyContext(context: Expr, name: string): Expr {
  return first(property(context, name), indexed(context));
}
