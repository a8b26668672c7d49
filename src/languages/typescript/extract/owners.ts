/** Finds the definition to which an assignment such as `Shape.prototype.area = …` adds a member. */
import type * as ast from "oxc-parser";
import { instance } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { commonJsValue } from "./imports.ts";
import type { Reader } from "./reader.ts";
import { keyName, uncast } from "./syntax.ts";

export interface Owner {
  readonly def: Def;
  /** `Flag.Static` or 0. */
  readonly flags: number;
}

function isValue(def: Def): boolean {
  return def.kind !== "interface" && def.kind !== "typeAlias" && def.kind !== "extension";
}

/** The definition that a name stands for, if it is in this file and has been met. */
export function localDefinition(cx: Reader, name: string): Def | undefined {
  const local = cx.locals.lookUp(name);
  if (local && local.op !== "name") return local.op === "definition" ? local.def : undefined;
  return cx.membersNamed(cx.module, name).findLast(isValue) ?? cx.membersNamed(cx.facts.root, name).findLast(isValue);
}

/** Follows a variable that plainly holds a literal, as in `var app = (exports = {})`. */
function held(def: Def | undefined): Def | undefined {
  const value = def?.kind === "variable" || def?.kind === "alias" ? def.type : undefined;
  return value?.op === "definition" || value?.op === "self" ? value.def : def;
}

function definitionAt(cx: Reader, expression: ast.Expression): Def | undefined {
  const node = uncast(expression);
  if (node.type === "Identifier") return commonJsValue(cx, node)?.def ?? held(localDefinition(cx, node.name));
  if (node.type !== "MemberExpression" || node.computed) return undefined;
  const exported = commonJsValue(cx, node);
  if (exported) return exported.def;
  const container = definitionAt(cx, node.object);
  return container && held(cx.membersNamed(container, keyName(node.property, false) as string).findLast(isValue));
}

/** The constructor whose prototype is being written. One from another file gets an extension. */
export function prototypeOwner(cx: Reader, constructorName: ast.Expression): Def | undefined {
  const def = definitionAt(cx, constructorName);
  if (def?.kind === "function" || def?.kind === "class") return def;
  if (def?.kind !== "alias" || !def.type) return undefined;
  let extension = cx.extensions.get(def);
  if (!extension) {
    const isRenamed = def.type.op === "member" && def.type.name !== "default";
    extension = cx.facts.define("extension", isRenamed ? def.type.name : def.name, 0, cx.facts.root);
    extension.type = instance(def.type);
    cx.extensions.set(def, extension);
  }
  return extension;
}

/** `this`, or a variable that holds an instance: `var self = this`, or `var proto = Shape.prototype`. */
function instanceOwner(cx: Reader, node: ast.Expression, assignsFunction: boolean): Def | undefined {
  const { receiver } = cx.frame;
  if (node.type === "ThisExpression") return receiver.isStatic ? undefined : receiver.owner;
  if (node.type !== "Identifier") return undefined;
  const variable = localDefinition(cx, node.name);
  const value = variable?.kind === "variable" ? variable.type : cx.locals.lookUp(node.name);
  if (value?.op === "self") return value.def;
  const type = assignsFunction && value?.op === "instance" ? value.of : undefined;
  const def = type?.op === "name" ? localDefinition(cx, type.name) : type?.op === "definition" ? type.def : undefined;
  return def?.kind === "function" ? def : undefined;
}

/** In TypeScript, assignments declare only functions on functions and on prototypes. */
export function ownerOf(cx: Reader, object: ast.Expression, assignsFunction: boolean): Owner | undefined {
  if (!cx.isJavaScript && !assignsFunction) return undefined;
  const node = uncast(object);
  if (node.type === "MemberExpression" && !node.computed && node.property.name === "prototype") {
    const def = prototypeOwner(cx, node.object);
    return def && { def, flags: 0 };
  }
  const instanceOf = instanceOwner(cx, node, assignsFunction);
  if (instanceOf) return cx.isJavaScript ? { def: instanceOf, flags: 0 } : undefined;
  const def = node.type === "ThisExpression" ? cx.frame.receiver.owner : definitionAt(cx, node);
  if (def?.kind === "function" || (cx.isJavaScript && def?.kind === "class")) return { def, flags: Flag.Static };
  return cx.isJavaScript && def?.kind === "object" ? { def, flags: 0 } : undefined;
}
