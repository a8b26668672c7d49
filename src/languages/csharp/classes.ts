/** Classes, structs, records, interfaces, enums and delegates. */
import { call, definition, instance, superOf } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAttributes } from "./attributes.ts";
import { visitArguments } from "./calls.ts";
import { type CSharpFile, hasModifier, nameOf } from "./csharp-file.ts";
import { visitExpression } from "./expressions.ts";
import { readParameters } from "./functions.ts";
import { readMembers } from "./members.ts";
import { qualify, withArity } from "./names.ts";
import { addDeconstructor, declareTypeParameters, typeParameterNames, visitType } from "./types.ts";

export const TYPE_KINDS: ReadonlyMap<string, DefKind> = new Map([
  ["class_declaration", "class"],
  ["struct_declaration", "class"],
  ["record_declaration", "class"],
  ["delegate_declaration", "class"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
]);

export function readTypeDeclaration(file: CSharpFile, node: SyntaxNode): void {
  const { facts } = file;
  const outer = facts.container;
  const def = defineType(file, node);
  const isDelegate = node.type === "delegate_declaration";
  file.markNode(def, node, isDelegate ? { label: "CodeType" } : undefined);
  facts.within(def, () => {
    // A type's members are not in scope in its header.
    facts.container = outer;
    declareTypeParameters(file, def, node);
    if (def.kind === "enum") def.bases = [facts.builtinValue("Enum")];
    else readBaseTypes(file, def, node);
    facts.container = def;
    readAttributes(file, node, "decorator");

    if (isDelegate) readDelegate(file, def, node);
    else if (def.kind === "enum") readEnumMembers(file, def, node);
    else {
      if (node.child("parameter_list")) readPrimaryConstructor(file, def, node);
      readMembers(file, node.field("body"));
    }
  });
}

function defineType(file: CSharpFile, node: SyntaxNode): Def {
  const { facts } = file;
  const name = nameOf(node.field("name"));
  const parameters = typeParameterNames(node);
  const isGeneric = parameters.length > 0;
  const def = facts.define(TYPE_KINDS.get(node.type) as DefKind, name, isGeneric ? Flag.Unlisted : 0);
  def.parameterTypes = parameters.join(",");
  const listed = isGeneric ? facts.defineAs("alias", withArity(name, parameters.length), definition(def)) : def;
  if (hasModifier(node, "file")) return def;
  listed.space = facts.container.opens;
  if (hasModifier(node, "partial")) {
    def.flags |= Flag.Partial;
    // The parts meet in a space; for a nested or generic type, in one that no name lookup searches.
    def.space ??= `${fullNameOf(facts.container)}\`${parameters.length}`;
  }
  return def;
}

function fullNameOf(def: Def): string {
  if (!def.container || def.opens !== undefined) return def.opens ?? "";
  return qualify(fullNameOf(def.container), withArity(def.name, def.typeParameters.length));
}

/** Only the linker can tell a base class from an interface. */
function readBaseTypes(file: CSharpFile, def: Def, declaration: SyntaxNode): void {
  for (const entry of declaration.child("base_list")?.children ?? []) {
    if (entry.type === "argument_list") continue;
    const type = entry.type === "primary_constructor_base_type" ? entry.field("type") : entry;
    file.facts.addBase(def, visitType(file, type, true), entry.line);
  }
}

function readDelegate(file: CSharpFile, def: Def, node: SyntaxNode): void {
  def.bases = [file.facts.builtinValue("Delegate")];
  const invoke = file.facts.define("function", "Invoke");
  invoke.type = visitType(file, node.field("type"));
  readParameters(file, invoke, node.field("parameters"));
}

function readEnumMembers(file: CSharpFile, def: Def, node: SyntaxNode): void {
  const value = instance(definition(def));
  for (const constant of node.field("body")?.children ?? []) {
    readAttributes(file, constant, "type");
    file.facts.defineAs("variable", nameOf(constant.field("name")), value, Flag.Declared | Flag.Static);
    visitExpression(file, constant.field("value"));
  }
}

/** Its parameters are in scope in the whole type, as a record's properties are. */
function readPrimaryConstructor(file: CSharpFile, def: Def, node: SyntaxNode): void {
  const { facts } = file;
  const primary = facts.define("function", def.name, Flag.Constructor);
  facts.locals.scope(() => {
    const values = readParameters(file, primary, node.child("parameter_list"));
    for (const { name, type } of values) facts.defineAs("variable", name, type, Flag.Declared);
    if (node.type === "record_declaration") addDeconstructor(file, def, values);
    const bases = node.child("base_list");
    const list = (bases?.child("primary_constructor_base_type") ?? bases)?.child("argument_list");
    if (list) facts.refer("call", call(superOf(def), visitArguments(file, superOf(def), list)), list.line);
  });
}
