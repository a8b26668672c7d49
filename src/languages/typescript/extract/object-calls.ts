/** Standard calls that declare members or take objects apart, such as `Object.assign` and `inherits`. */
import type * as ast from "oxc-parser";
import { definition, type Expr, instance, intersection, NOTHING, self, tuple, UNKNOWN } from "../../../model/expr.ts";
import { defineMethod } from "./classes.ts";
import { exportAs, exportMembersOf } from "./exports.ts";
import { readExpression } from "./expressions.ts";
import { readFunctionLiteral } from "./functions.ts";
import { isExportsObject } from "./imports.ts";
import { markFunction } from "./nodes.ts";
import { readObject } from "./objects.ts";
import { ownerOf, prototypeOwner } from "./owners.ts";
import type { Reader } from "./reader.ts";
import { isFunctionLiteral, keyName, lastName, stringOf } from "./syntax.ts";
import { indexed } from "./values.ts";

type Arguments = readonly [ast.Expression, ...ast.Expression[]];

/** Returns undefined, having read nothing, if the call is an ordinary one. */
export function readObjectCall(cx: Reader, node: ast.CallExpression): Expr | undefined {
  const { callee } = node;
  const name = lastName(callee);
  const isOnObject =
    callee.type === "MemberExpression" && callee.object.type === "Identifier" && callee.object.name === "Object";
  if (!isOnObject && name !== "inherits" && name !== "__exportStar") return undefined;
  if (node.arguments.length === 0 || node.arguments.some(({ type }) => type === "SpreadElement")) return undefined;
  const args = node.arguments as unknown as Arguments;
  switch (name) {
    case "assign":
      return readAssign(cx, args);
    case "create": {
      const [prototype = NOTHING] = args.map((argument) => readExpression(cx, argument));
      const object = cx.unlisted("object");
      object.bases = [prototype];
      return definition(object);
    }
    case "values":
      return cx.facts.builtinValue("Array", [indexed(readExpression(cx, args[0]))]);
    case "entries":
      return cx.facts.builtinValue("Array", [tuple([cx.string, indexed(readExpression(cx, args[0]))])]);
    case "defineProperty":
      return readDefineProperty(cx, args);
    case "setPrototypeOf":
    case "inherits":
      return readInherits(cx, args, name === "inherits");
    case "__exportStar":
      exportMembersOf(cx, readExpression(cx, args[0]));
      return NOTHING;
    default:
      return undefined;
  }
}

function readAssign(cx: Reader, [target, ...sources]: Arguments): Expr {
  const parts = [readExpression(cx, target)];
  const isExports = isExportsObject(cx, target);
  const owner = isExports ? undefined : ownerOf(cx, target, false);
  for (const source of sources) {
    if (owner && source.type === "ObjectExpression") readObject(cx, source, owner.def, undefined, owner.flags);
    else {
      const value = readExpression(cx, source);
      parts.unshift(value);
      if (isExports) exportMembersOf(cx, value);
      else if (owner && !owner.flags && target.type !== "ThisExpression") owner.def.bases = [...owner.def.bases, value];
    }
  }
  return parts.length > 1 ? intersection(parts) : (parts[0] as Expr);
}

function readDefineProperty(cx: Reader, [target, key, descriptor]: Arguments): Expr | undefined {
  const name = stringOf(key);
  if (!key || name === undefined || descriptor?.type !== "ObjectExpression") return undefined;
  if (isExportsObject(cx, target)) {
    const fields = readExpression(cx, descriptor);
    const getter = fields.def?.members.find((def) => def.name === "get");
    const value = (getter ?? fields.def?.members.find((def) => def.name === "value"))?.type;
    if (name !== "__esModule") exportAs(cx, name, value ?? UNKNOWN);
    return NOTHING;
  }
  const owner = ownerOf(cx, target, false);
  if (!owner) return undefined;
  const receiver = { value: owner.flags ? definition(owner.def) : self(owner.def), owner: owner.def };
  for (const field of descriptor.properties) {
    const role = field.type === "Property" ? keyName(field.key, field.computed) : undefined;
    const value = field.type === "Property" ? field.value : field.argument;
    if (isFunctionLiteral(value)) {
      const def = defineMethod(cx, owner.def, name, role ?? "", owner.flags);
      markFunction(cx, def, { span: field, name: field }, value);
      readFunctionLiteral(cx, value, def, { receiver });
    } else if (role === "value") cx.facts.defineAs("variable", name, readExpression(cx, value), owner.flags, owner.def);
    else readExpression(cx, value);
  }
  return readExpression(cx, target);
}

/** `inherits(Child, Parent)` takes constructors, and `setPrototypeOf` their prototypes. */
function readInherits(cx: Reader, [child, parent]: Arguments, takesConstructors: boolean): Expr | undefined {
  const isPrototype = child.type === "MemberExpression" && lastName(child) === "prototype";
  const def = takesConstructors
    ? prototypeOwner(cx, child)
    : isPrototype
      ? prototypeOwner(cx, child.object)
      : undefined;
  if (!def || !parent) return undefined;
  const base = readExpression(cx, parent);
  cx.facts.addBase(def, takesConstructors ? instance(base) : base, cx.line(parent.start));
  return NOTHING;
}
