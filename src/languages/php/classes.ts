/** Classes, interfaces, traits and enums, named or not. */
import { call, definition, type Expr, instance, Meaning, member, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitArguments } from "./calls.ts";
import { visitExpression } from "./expressions.ts";
import { readHooks, readNamedFunction } from "./functions.ts";
import { classNamed, isName, lastPart } from "./names.ts";
import type { PhpFile } from "./php-file.ts";
import { type Tag, TypeReader, taggedTypes, tagsOf } from "./phpdoc.ts";
import { MIXIN } from "./rules.ts";
import { visitStatement } from "./statements.ts";
import { declareTemplates, sharpest, visitType } from "./types.ts";

export const CLASS_KINDS: ReadonlyMap<string, DefKind> = new Map([
  ["class_declaration", "class"],
  ["trait_declaration", "class"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
]);

/** More assignments than these add little to an untyped property's type. */
const MAX_ASSIGNMENTS = 8;

/** Wherever it stands, a named class belongs to the namespace. */
export function readNamedClass(file: PhpFile, node: SyntaxNode): void {
  const def = file.facts.define(CLASS_KINDS.get(node.type) as DefKind, node.field("name")?.text ?? "", 0, file.scope);
  def.space = file.scope.opens;
  const doc = file.docOf(node);
  file.markNode(def, node, doc);
  readClass(file, def, node, tagsOf(doc));
}

/** The class is no node, but its methods are. */
export function visitAnonymousClass(file: PhpFile, node: SyntaxNode): Expr {
  const def = file.facts.define("class", "", Flag.Unlisted);
  visitArguments(file, definition(def), node.child("arguments"));
  for (const name of [node.child("base_clause"), node.child("class_interface_clause")].flatMap(
    (list) => list?.children ?? [],
  )) {
    file.facts.refer("type", classNamed(file, name.text), name.line);
  }
  readClass(file, def, node, []);
  return instance(definition(def));
}

function readClass(file: PhpFile, def: Def, node: SyntaxNode, tags: readonly Tag[]): void {
  const outer = file.owner;
  file.owner = { def, isTrait: node.type === "trait_declaration", parent: undefined, allowances: new Map() };
  file.facts.within(def, () => {
    const members = node.field("body")?.children ?? [];
    readAttributeGroups(file, node, "decorator");
    declareTemplates(file, def, tags, node.line);
    // A trait's method wins over an inherited one.
    for (const each of members) if (each.type === "use_declaration") useTraits(file, def, each);
    readSupertypeClauses(file, def, node, tags);
    readMagicMembers(file, tags, node.line);
    for (const each of members) if (each.type !== "method_declaration") readDataMember(file, def, each);
    for (const each of members) if (each.type === "method_declaration") readNamedFunction(file, each);
  });
  file.owner = outer;
}

/** A tag such as `@extends Repository<User>` gives the type arguments. */
function supertype(file: PhpFile, name: SyntaxNode, tags: readonly Tag[]): Expr {
  const shortName = lastPart(name.text);
  const tag = tags.findLast(
    ({ name: kind, text }) =>
      /^(?:extends|implements|use)$/.test(kind) && lastPart(text.split("<", 1)[0] ?? "") === shortName,
  );
  return instance(classNamed(file, name.text), tag && new TypeReader(file, tag.text, name.line).readType().args);
}

function readSupertypeClauses(file: PhpFile, def: Def, node: SyntaxNode, tags: readonly Tag[]): void {
  const { facts, owner } = file;
  for (const name of node.child("base_clause")?.children ?? []) {
    const base = supertype(file, name, tags);
    facts.addBase(def, base, name.line);
    if (owner) owner.parent ??= base;
  }
  for (const name of node.child("class_interface_clause")?.children ?? []) {
    facts.addBase(def, supertype(file, name, tags), name.line, "implements");
  }
  if (def.kind === "enum") def.bases = [...def.bases, facts.builtinValue("BackedEnum")];
}

function useTraits(file: PhpFile, def: Def, node: SyntaxNode): void {
  const { facts } = file;
  const names = node.children.filter(isName);
  for (const name of names) facts.addBase(def, supertype(file, name, tagsOf(file.docOf(node))), name.line);
  for (const rule of node.child("use_list")?.children ?? []) {
    const [source] = rule.children;
    const method = (source?.children[1] ?? source)?.text;
    const alias = rule.type === "use_as_clause" ? rule.children.slice(1).find(isName)?.text : method;
    if (!method || !alias) continue;
    const traits = source?.children[0] ? [source.children[0]] : names;
    for (const trait of traits)
      facts.defineAs("alias", alias, member(classNamed(file, trait.text), method, Meaning.Callable));
  }
}

/** `@property`, `@method` and `@mixin` have no code to lead to, but carry types. */
function readMagicMembers(file: PhpFile, tags: readonly Tag[], line: number): void {
  const { facts } = file;
  for (const kind of ["property", "property-read"]) {
    for (const [name, type] of taggedTypes(file, tags, kind, line)) defineProperty(file, name, type);
  }
  for (const { name: kind, text } of tags) {
    const reader = new TypeReader(file, text, line);
    if (kind === "mixin") facts.defineAs("variable", MIXIN, reader.readType());
    if (kind !== "method") continue;
    reader.take(/static\s+(?!\w+\()/y);
    const type = reader.readType();
    const name = reader.take(/\s+(\w+)\s*\(/y);
    // A tag may also sharpen the result of an inherited method, which calls must still reach.
    if (name && file.owner?.def.bases.length === 0) facts.define("function", name).type = type;
  }
}

function readDataMember(file: PhpFile, def: Def, node: SyntaxNode): void {
  const { facts } = file;
  readAttributeGroups(file, node, "type");
  switch (node.type) {
    case "property_declaration": {
      const declared = visitType(file, node.field("type"));
      const documented = taggedTypes(file, tagsOf(file.docOf(node)), "var", node.line);
      for (const element of node.children) {
        const name = element.type === "property_element" ? element.field("name")?.text : undefined;
        if (!name) continue;
        const type = sharpest(documented.get(name) ?? documented.get(""), declared);
        defineProperty(file, name, type);
        visitExpression(file, element.field("default_value"));
        readHooks(file, node, type);
      }
      break;
    }
    case "const_declaration":
      for (const { type, children } of node.children) {
        if (type === "const_element")
          facts.defineAs("variable", children[0]?.text ?? "", visitExpression(file, children[1]));
      }
      break;
    case "enum_case":
      facts.defineAs("variable", node.field("name")?.text ?? "", instance(definition(def)), Flag.Declared);
      break;
    case "use_declaration":
      break;
    default:
      visitStatement(file, node);
  }
}

/** `name` has its `$`. Where the type says little, assignments add to it. */
export function defineProperty(file: PhpFile, name: string, type: Expr): void {
  const { facts, owner } = file;
  if (!owner) return;
  const isOpen = type === UNKNOWN || type === file.array;
  facts.defineAs("variable", name, type, isOpen ? 0 : Flag.Declared, owner.def);
  if (!isOpen) owner.allowances.set(name, 0);
}

export function noteAssignment({ facts, owner }: PhpFile, name: string, value: Expr): void {
  const allowance = owner?.allowances.get(name) ?? MAX_ASSIGNMENTS;
  if (!owner || allowance === 0 || value.op === "unknown" || value.op === "nothing") return;
  owner.allowances.set(name, allowance - 1);
  facts.defineAs("variable", name, value, 0, owner.def);
}

/** Properties and parameters are no nodes, so their attributes count as types that their holder uses. */
export function readAttributeGroups(file: PhpFile, declaration: SyntaxNode, role: "decorator" | "type"): void {
  for (const attribute of declaration.field("attributes")?.children.flatMap((group) => group.children) ?? []) {
    const type = classNamed(file, attribute.children[0]?.text ?? "");
    const args = visitArguments(file, type, attribute.field("parameters"));
    file.facts.refer(role, role === "decorator" ? call(type, args) : type, attribute.line);
  }
}
