/** Classes and their members. */
import type * as ast from "oxc-parser";
import { definition, type Expr, instance, self, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { telltale } from "../../../model/texts.ts";
import { readExpression, readOperand } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { documentedValueType, readDocumentedClass } from "./jsdoc-types.ts";
import { literalIn, readLiteral } from "./named-values.ts";
import { markNode, markOverloads, type Overload, readDecorators, type Site } from "./nodes.ts";
import { localTypeName, type Reader, type Receiver } from "./reader.ts";
import { readBlock } from "./statements.ts";
import { keyName } from "./syntax.ts";
import { readIndexSignature } from "./type-members.ts";
import { readAnnotation, readTypeArguments, readTypeParameters, typeNameOf } from "./types.ts";

/** The name under which an assignment finds a setter. */
export function setterName(name: string): string {
  return `${name}=`;
}

/** Reading a property finds its getter only, so a setter is listed under a name of its own. */
export function defineMethod(cx: Reader, owner: Def, name: string, kind: string, flags: number): Def {
  if (kind === "set") {
    const setter = cx.facts.define("function", name, flags | Flag.Unlisted, owner);
    cx.facts.defineAs("alias", setterName(name), definition(setter), flags & Flag.Static, owner);
    return setter;
  }
  const role = kind === "get" ? Flag.Getter : kind === "constructor" ? Flag.Constructor : 0;
  return cx.facts.define("function", name, flags | role, owner);
}

export function markClass(cx: Reader, node: ast.Class, def: Def, site: Site): void {
  markNode(cx, def, { ...site, decorators: node.decorators }, node.body.start);
}

export function readClassExpression(cx: Reader, node: ast.Class): Expr {
  const def = cx.unlisted("class", node.id?.name);
  if (node.id) markClass(cx, node, def, { span: node, name: node.id });
  return readClass(cx, node, def, node.start);
}

export function readClass(cx: Reader, node: ast.Class, def: Def, docOffset: number): Expr {
  const value = definition(def);
  readDecorators(cx, node.decorators, def);
  cx.facts.within(def, () => {
    if (node.type === "ClassExpression" && node.id) {
      cx.locals.bind(node.id.name, value);
      cx.locals.bind(localTypeName(node.id.name), value);
    }
    readTypeParameters(cx, node.typeParameters, def);
    readHeritage(cx, node, def, docOffset);
    readMembers(cx, node.body.body, def);
  });
  return value;
}

function readHeritage(cx: Reader, node: ast.Class, def: Def, docOffset: number): void {
  const { facts } = cx;
  // An interface merged into the class may have given it bases already, and the superclass must come first.
  const merged = def.bases;
  def.bases = [];
  const documented = readDocumentedClass(cx, docOffset, def);
  if (node.superClass) {
    const typeArguments = documented?.base?.args ?? readTypeArguments(cx, node.superTypeArguments);
    facts.addBase(def, instance(readOperand(cx, node.superClass), typeArguments), cx.line(node.superClass.start));
  }
  for (const { expression, typeArguments, start } of node.implements ?? []) {
    const base = instance(typeNameOf(cx, expression), readTypeArguments(cx, typeArguments));
    facts.addBase(def, base, cx.line(start), "implements");
  }
  for (const base of documented?.interfaces ?? []) facts.addBase(def, base, cx.line(node.start), "implements");
  def.bases = [...def.bases, ...merged];
}

function isMethod(node: ast.ClassElement): node is ast.MethodDefinition {
  return node.type === "MethodDefinition" || node.type === "TSAbstractMethodDefinition";
}

function notePrivacy(cx: Reader, node: ast.MethodDefinition | ast.PropertyDefinition | ast.AccessorProperty, def: Def) {
  if (node.accessibility === "private" || node.key.type === "PrivateIdentifier") cx.privateDefs.add(def);
}

function readMembers(cx: Reader, members: readonly ast.ClassElement[], owner: Def): void {
  const onInstance: Receiver = { value: self(owner), owner };
  const onClass: Receiver = { value: definition(owner), owner, isStatic: true };
  const methods: Overload[] = [];
  for (const node of members) {
    if (!isMethod(node)) continue;
    const name = keyName(node.key, node.computed) ?? `[${cx.source(node.key)}]`;
    const flags = (node.static ? Flag.Static : 0) | (node.value.body ? 0 : Flag.Declaration);
    const def = defineMethod(cx, owner, name, node.kind, flags);
    notePrivacy(cx, node, def);
    cx.hoisted.set(node, def);
    methods.push({ def, site: { span: node, name: node.key, decorators: node.decorators }, signature: node.value });
  }
  markOverloads(cx, methods);

  for (const node of members) {
    if (node.type === "TSIndexSignature") readIndexSignature(cx, node, owner);
    else if (node.type === "StaticBlock") cx.withReceiver(onClass, () => readBlock(cx, node.body));
    else {
      const receiver = node.static ? onClass : onInstance;
      if (node.computed) readExpression(cx, node.key as ast.Expression);
      if (isMethod(node)) {
        const def = cx.hoisted.get(node) as Def;
        readDecorators(cx, node.decorators, def);
        readFunction(cx, node.value, def, { receiver, docOffset: node.start });
      } else cx.withReceiver(receiver, () => readField(cx, node, owner));
    }
  }
}

function readField(cx: Reader, node: ast.PropertyDefinition | ast.AccessorProperty, owner: Def): void {
  const name = keyName(node.key, node.computed) ?? `[${cx.source(node.key)}]`;
  const flags = node.static ? Flag.Static : 0;
  const declared = readAnnotation(cx, node.typeAnnotation) ?? documentedValueType(cx, node.start);
  const literal = literalIn(node.value);
  if (literal && (literal.kind !== "object" || !declared)) {
    const def = cx.facts.define(literal.kind, name, flags, owner);
    notePrivacy(cx, node, def);
    const site = { span: node, name: node.key, decorators: node.decorators };
    readLiteral(cx, literal, def, site, declared, cx.frame.receiver);
    readDecorators(cx, node.decorators, def);
    return;
  }
  readDecorators(cx, node.decorators);
  const value = node.value ? readExpression(cx, node.value, declared) : undefined;
  // A bare field in JavaScript gets its value from assignments.
  if (!declared && !value && cx.isJavaScript) return;
  const field = cx.facts.defineAs(
    "variable",
    name,
    declared ?? value ?? UNKNOWN,
    flags | (declared ? Flag.Declared : 0),
    owner,
  );
  if (declared) field.implied = telltale(value);
}
