/** Types, extensions, aliases and enum cases. */
import { definition, type Expr, instance, keyword, self } from "../../model/expr.ts";
import { type Def, type DefKind, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { hasDefault, readAttributes } from "./functions.ts";
import { visitStatement } from "./statements.ts";
import { hasModifier, identifierOf, type SwiftFile } from "./swift-file.ts";
import {
  addBound,
  isType,
  namesOf,
  readConstraints,
  readGenerics,
  standInSpace,
  typeIn,
  visitNamedType,
  visitType,
} from "./types.ts";

/** After an enum's name these give its raw values, and none of their members. */
const RAW_TYPE = /^(?:String|Character|U?Int\d*|Double|Float)$/;

export function kindOf(declaration: SyntaxNode): DefKind {
  if (declaration.type === "function_declaration") return "function";
  if (declaration.type === "typealias_declaration") return "typeAlias";
  const word = declaration.field("declaration_kind")?.type;
  return word === "protocol" ? "interface" : word === "enum" || word === "extension" ? word : "class";
}

export function readType(file: SwiftFile, node: SyntaxNode): void {
  const { facts } = file;
  const name = node.field("name");
  const kind = kindOf(node);
  if (!name) return;
  if (kind === "extension") {
    readExtension(file, node, name);
    return;
  }
  const body = node.field("body");
  const def = file.define(kind, identifierOf(name), node);
  file.markNode(def, node, name, body);
  // A protocol's requirements are as visible as it is.
  const access = kind === "interface" && !def.has(Flag.Private) ? file.accessOf(node) : undefined;
  facts.within(def, () =>
    file.at({ owner: def, access }, () => {
      readAttributes(file, node, "decorator");
      readGenerics(file, def, node);
      for (const member of body?.children ?? []) {
        if (member.type === "associatedtype_declaration") readAssociatedType(file, def, member);
      }
      // Extensions and nested types name the parameters as members.
      for (const parameter of def.typeParameters) {
        facts.define("typeAlias", parameter.name).type = instance(definition(parameter));
      }
      readBasesAndMembers(file, def, node);
      if (node.hasToken("struct") && body && !body.child("init_declaration")) addMemberwiseInitialiser(file, def, body);
    }),
  );
}

/** An associated type is a type parameter that goes by name. */
function readAssociatedType(file: SwiftFile, protocol: Def, node: SyntaxNode): void {
  const name = node.child("type_identifier")?.text;
  if (name === undefined) return;
  const primary = protocol.typeParameters.find((parameter) => parameter.name === name);
  const parameter = primary ?? file.facts.defineTypeParameter(protocol, name);
  if (node.hasToken(":")) addBound(parameter, visitType(file, typeIn(node)));
}

function readBasesAndMembers(file: SwiftFile, def: Def, node: SyntaxNode): void {
  const { facts } = file;
  for (const member of node.field("body")?.children ?? []) visitStatement(file, member);
  const aliases = def.members.filter(({ kind, type }) => kind === "typeAlias" && type);
  const associatedTypes = aliases.map(({ name, type }) => keyword(name, type as Expr));
  // A base is named from outside the type, whose own members cannot be listed until its bases are known.
  facts.within(
    def.container as Def,
    () => {
      for (const specifier of node.children) {
        const written = specifier.type === "inheritance_specifier" ? typeIn(specifier) : undefined;
        if (written?.type !== "user_type" || (def.kind === "enum" && RAW_TYPE.test(written.text))) continue;
        const base = visitNamedType(file, written, false);
        const isOpen = base.op === "instance" && base.args.length === 0;
        facts.addBase(def, isOpen ? instance(base.of as Expr, associatedTypes) : base, written.line);
      }
    },
    def,
  );
}

function readExtension(file: SwiftFile, node: SyntaxNode, written: SyntaxNode): void {
  const { facts } = file;
  const isNamed = written.type === "user_type";
  const sugared =
    written.type === "array_type" ? "Array" : written.type === "dictionary_type" ? "Dictionary" : "Optional";
  const names = isNamed ? namesOf(written) : [sugared];
  const def = file.define("extension", names.at(-1) ?? "", node);
  const target = isNamed ? visitNamedType(file, written, false) : visitType(file, written);
  def.type = written.type === "optional_type" ? facts.builtinValue("Optional") : target;
  if (isNamed && file.space !== undefined) declareStandIn(file, names);

  const constraints = readConstraints(file, node);
  const bounds = constraints.filter(({ subject }) => subject !== "Self" && !subject.includes("."));
  if (bounds.length > 0 && target.op === "instance" && target.args.length === 0) {
    def.type = instance(
      target.of as Expr,
      bounds.map(({ subject, type }) => keyword(subject, type)),
    );
  }
  // With `where Self: Other`, the members of `Other` are in scope, though no conformance is declared.
  def.bases = constraints
    .filter(({ subject, isEquality }) => subject === "Self" && !isEquality)
    .map(({ type }) => type);
  facts.within(def, () =>
    file.at({ owner: def, access: file.accessOf(node) }, () => readBasesAndMembers(file, def, node)),
  );
}

/** If no file declares the extended type, this one stands for it, so that its values find the extension's members. */
function declareStandIn(file: SwiftFile, names: readonly string[]): void {
  const key = names.join(".");
  if (file.extendedTypes.has(key)) return;
  file.extendedTypes.add(key);
  const standIn = file.facts.define("class", names.at(-1) ?? "", 0, file.published);
  standIn.space = standInSpace(names);
  standIn.bases = [file.facts.builtinValue("_SdkType")];
}

/** It is no node, but says what its arguments are expected to be. */
function addMemberwiseInitialiser(file: SwiftFile, struct: Def, body: SyntaxNode): void {
  const fields = struct.members.filter((def) => def.kind === "variable" && !def.has(Flag.Static));
  const required = new Set<string | undefined>();
  for (const node of body.children) {
    const isBare = node.type === "property_declaration" && !node.hasToken("=") && !hasModifier(node, "@");
    if (isBare && typeIn(node.child("type_annotation"))?.type !== "optional_type")
      required.add(node.field("name")?.text);
  }
  file.facts.define("function", "init", Flag.Constructor | Flag.Labelled).parameters = fields.map(
    ({ name, type }): Parameter => ({ name, type: type as Expr, kind: required.has(name) ? "required" : "optional" }),
  );
}

export function readTypeAlias(file: SwiftFile, node: SyntaxNode): void {
  const name = node.child("type_identifier");
  if (!name) return;
  const def = file.define("typeAlias", identifierOf(name), node);
  file.markNode(def, node, name);
  file.facts.within(def, () => {
    readGenerics(file, def, node);
    def.type = visitType(file, typeIn(node));
  });
}

/** A case is a static value, or a static function of its payload. */
export function readEnumCases(file: SwiftFile, node: SyntaxNode): void {
  const { owner } = file.place;
  if (!owner) return;
  for (const [i, name] of node.children.entries()) {
    if (name.fieldName !== "name") continue;
    const next = node.children[i + 1];
    const payload = next?.type === "enum_type_parameters" ? next : undefined;
    const flags = Flag.Static | (payload ? Flag.Labelled : Flag.Declared);
    const def = file.facts.define(payload ? "function" : "variable", identifierOf(name), flags);
    def.type = self(owner);
    if (payload) def.parameters = payloadOf(file, payload);
  }
}

function payloadOf(file: SwiftFile, { children, tree }: SyntaxNode): Parameter[] {
  return children.flatMap((node, i): Parameter[] => {
    if (!isType(node)) return [];
    const before = children[i - 1];
    const isLabelled = before?.type === "simple_identifier" && tree.text[before.end] === ":";
    const name = isLabelled && children[i - 2]?.type !== "wildcard_pattern" ? identifierOf(before) : "";
    return [{ name, type: visitType(file, node), kind: hasDefault(node) ? "optional" : "required" }];
  });
}
