/** Interfaces, type aliases, enums and namespaces. */
import type * as ast from "oxc-parser";
import { definition, instance, Meaning, member, union } from "../../../model/expr.ts";
import { Def, Flag } from "../../../model/facts.ts";
import { telltale } from "../../../model/texts.ts";
import { GLOBAL_SPACE, INDEXED } from "../names.ts";
import { readExpression } from "./expressions.ts";
import { markNode } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { readModuleBody } from "./statements.ts";
import { keyName } from "./syntax.ts";
import { readTypeMembers } from "./type-members.ts";
import { readType, readTypeArguments, readTypeParameters, typeNameOf } from "./types.ts";

export function readInterface(cx: Reader, node: ast.TSInterfaceDeclaration, def: Def): void {
  cx.facts.within(def, () => {
    readTypeParameters(cx, node.typeParameters, def);
    for (const { expression, typeArguments, start } of node.extends) {
      cx.facts.addBase(def, instance(typeNameOf(cx, expression), readTypeArguments(cx, typeArguments)), cx.line(start));
    }
    readTypeMembers(cx, node.body.body, def, true);
  });
}

export function readTypeAlias(cx: Reader, node: ast.TSTypeAliasDeclaration, def: Def): void {
  cx.facts.within(def, () => {
    readTypeParameters(cx, node.typeParameters, def);
    if (node.typeAnnotation.type !== "TSTypeLiteral") def.type = readType(cx, node.typeAnnotation);
    else {
      const object = cx.unlisted("object");
      readTypeMembers(cx, node.typeAnnotation.members, object, true);
      def.type = definition(object);
      // `Table[Key]` may be any of its properties.
      const fields = object.members.flatMap(({ kind, type }) =>
        kind === "variable" && type?.op === "instance" && type.of?.op !== "builtin" ? type : [],
      );
      if (fields.length > 0) cx.facts.defineAs("variable", INDEXED, union(fields), 0, object);
    }
  });
}

export function readEnum(cx: Reader, node: ast.TSEnumDeclaration, def: Def): void {
  const value = instance(definition(def));
  cx.facts.within(def, () => {
    for (const { id, initializer } of node.body.members) {
      const initial = initializer ? readExpression(cx, initializer) : undefined;
      const constant = cx.facts.defineAs("variable", keyName(id, false) ?? "", value, Flag.Static | Flag.Declared);
      constant.implied = telltale(initial);
    }
  });
}

export function readNamespace(cx: Reader, node: ast.TSModuleDeclaration | ast.TSGlobalDeclaration, span: ast.Span) {
  const { id, body } = node;
  if (!body) return;
  const read = (def: Def): void => readInside(cx, def, node.declare, () => readModuleBody(cx, body.body));
  if (node.global) {
    const globals = cx.facts.define("module", "", 0, cx.facts.root);
    cx.exportedDefs.add(globals);
    read(globals);
    publish(globals, GLOBAL_SPACE);
  } else if (id.type === "Literal") {
    const def = cx.facts.define("module", `"${id.value}"`);
    markNode(cx, def, { span, name: id }, body.start);
    cx.exportedDefs.add(def);
    read(def);
    augment(cx, id.value, def);
  } else {
    const open = (names: readonly ast.IdentifierName[], isInner: boolean): void => {
      const [name, ...inner] = names as [ast.IdentifierName];
      const namesakes = cx.membersNamed(cx.module, name.name);
      const merged = namesakes.find((def) => def.kind === "module");
      const def = merged ?? cx.facts.define("module", name.name);
      if (!merged) markNode(cx, def, { span, name }, body.start);
      if (isInner) cx.exportedDefs.add(def);
      if (inner.length > 0) readInside(cx, def, node.declare, () => open(inner, true));
      else read(def);
    };
    open(namesIn(id), false);
  }
}

/** Beside a constant of its name a namespace holds only types. Listed through an alias, it cannot hide the constant. */
export function demoteTypeNamespaces(cx: Reader): void {
  const { module } = cx;
  module.members = module.members.map((def) => {
    if (def.kind !== "module") return def;
    if (!cx.membersNamed(module, def.name).some(({ kind }) => kind === "variable" || kind === "object")) return def;
    def.flags |= Flag.Unlisted;
    const alias = new Def("alias", def.name, def.file, module);
    alias.type = definition(def);
    return alias;
  });
}

function namesIn(id: ast.TSTypeName | ast.BindingIdentifier | ast.IdentifierName): ast.IdentifierName[] {
  if (id.type === "TSQualifiedName") return [...namesIn(id.left), id.right];
  return id.type === "Identifier" ? [id as ast.IdentifierName] : [];
}

function readInside(cx: Reader, namespace: Def, isDeclared: boolean, body: () => void): void {
  const { module, isAmbient } = cx;
  cx.module = namespace;
  cx.isAmbient ||= isDeclared;
  cx.facts.within(namespace, body);
  if (cx.isAmbient) for (const def of namespace.members) cx.exportedDefs.add(def);
  cx.module = module;
  cx.isAmbient = isAmbient;
}

/** Puts a container's members in a shared space. Namespaces and interfaces of one name merge across files there. */
export function publish(container: Def, space: string): void {
  for (const def of container.members) {
    if (def.kind === "extension" || def.name === "" || def.name.startsWith("<")) continue;
    def.space = space;
    if (def.kind !== "module" && def.kind !== "interface") continue;
    def.opens = `${space}.${def.name}`;
    publish(def, def.opens);
  }
}

/** An interface in `declare module "x"` adds its members to that module's type of the same name. */
function augment(cx: Reader, specifier: string, block: Def): void {
  for (const def of block.members) {
    if (def.kind !== "interface") continue;
    const extension = cx.facts.define("extension", def.name, 0, cx.facts.root);
    extension.type = instance(member(cx.facts.module(specifier), def.name, Meaning.Type));
    extension.bases = [instance(definition(def))];
  }
}
