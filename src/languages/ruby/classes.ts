/** Classes, modules and singleton classes, written out or made by `Class.new` and its kin. */
import { classOf, definition, type Expr, instance, keyword, NOTHING, self, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { constantAt, constantPath, defineConstant } from "./constants.ts";
import { visit, visitSequence } from "./expressions.ts";
import { nameIn } from "./literals.ts";
import { defineAttribute } from "./macros.ts";
import { type RubyFile, spaceWithin, TOP_SPACE } from "./ruby-file.ts";
import { tagsOf, yardType } from "./yard.ts";

const CLASS_MAKERS = new Set(["Class.new", "Module.new", "Struct.new", "Data.define"]);

/** The constant on which a call such as `Struct.new(:a)` makes a class. */
export function classMakerOf(node: SyntaxNode | undefined): string | undefined {
  const receiver = node?.type === "call" ? node.field("receiver") : undefined;
  if (receiver?.type !== "constant") return undefined;
  return CLASS_MAKERS.has(`${receiver.text}.${node?.field("method")?.text}`) ? receiver.text : undefined;
}

function declareClass(
  file: RubyFile,
  path: readonly string[],
  node: SyntaxNode,
  header: string,
  isModule: boolean,
): Def {
  const def = defineConstant(file, "class", path);
  def.flags |= Flag.Partial;
  def.opens = spaceWithin(def.space as string, def.name);
  // Top-level methods and constants belong to Object.
  if (def.opens === `${TOP_SPACE}Object`) def.opens = TOP_SPACE;
  file.facts.markNode(def, {
    line: node.line,
    startLine: node.line,
    endLine: node.endLine,
    signature: header,
    exported: true,
    doc: file.docAbove(node),
    label: isModule ? "CodeModule" : "CodeClass",
  });
  return def;
}

export function visitClass(file: RubyFile, node: SyntaxNode): Expr {
  const { facts } = file;
  const [name, parent, body] = [node.field("name"), node.field("superclass"), node.field("body")];
  const path = constantPath(name) ?? [name?.field("name")?.text ?? ""];
  const header = file.tree.text.slice(node.start, (parent ?? name ?? node).end);
  const outer = file.place.body.owner;
  const def = declareClass(file, path, node, header, node.type === "module");
  const statements = body?.children ?? [];
  if (!parent && statements.length > 0 && statements.every(isNamespaceContent)) {
    // Thousands of files may wrap their classes in one module, and what they hold is found through its space.
    if (node.type === "module") [def.flags, def.space] = [Flag.Static, undefined];
    else def.flags |= Flag.Secondary;
  }
  // By a convention as old as `included`, whoever includes the outer module is extended with this one.
  if (def.name === "ClassMethods" && outer.isType) outer.bases = [...outer.bases, definition(def)];
  const superclass = parent && readSuperclass(file, def, parent.children[0]);
  file.at({ nesting: [def, ...file.place.nesting] }, () =>
    readBody(file, def, superclass, () => {
      const tags = tagsOf(facts.detailsOf(def)?.doc ?? "");
      for (const tag of tags) if (tag.tag === "generic") facts.defineTypeParameter(def, tag.name, `<${tag.name}>`);
      // Only the prelude says with which type arguments a module is included.
      if (file.isPrelude)
        def.bases = tags.filter(({ tag }) => tag === "include").map((tag) => yardType(file, tag.type));
      visitSequence(file, statements);
    }),
  );
  return NOTHING;
}

function isNamespaceContent({ type, children }: SyntaxNode): boolean {
  return type === "class" || (type === "module" && children[0]?.text !== "ClassMethods");
}

function readSuperclass(file: RubyFile, def: Def, node: SyntaxNode | undefined): Expr | undefined {
  if (!node) return undefined;
  const path = constantPath(node);
  // In `module Admin; class User < User`, the class does not exist yet.
  const nesting = path?.length === 1 && path[0] === def.name ? file.place.nesting.slice(1) : file.place.nesting;
  const superclass = path ? file.at({ nesting }, () => constantAt(file, path)) : undefined;
  if (!superclass && classMakerOf(node)) {
    readBody(file, def, undefined, () => readMadeMembers(file, node));
    return undefined;
  }
  const type = superclass ?? visit(file, node);
  file.facts.addBase(def, instance(type), node.line);
  return type;
}

function readBody(file: RubyFile, owner: Def, superclass: Expr | undefined, read: () => void): void {
  const body = { owner, isSingleton: false, superclass, mode: "public" };
  file.inside(owner, { body, self: classOf(self(owner)) }, read);
}

/** A class made by a call. `assignment` gives it to the constant at `path`; otherwise it has no name. */
export function visitMadeClass(file: RubyFile, node: SyntaxNode, assignment?: SyntaxNode, path?: string[]): Expr {
  const maker = classMakerOf(node);
  const def =
    assignment && path
      ? declareClass(file, path, assignment, assignment.textBefore(node.field("block")), maker === "Module")
      : file.facts.define("class", "", Flag.Unlisted);
  const superclass = maker === "Class" ? readSuperclass(file, def, node.field("arguments")?.children[0]) : undefined;
  // The block sees the locals around it.
  const { localPrefix } = file.place;
  readBody(file, def, superclass, () => file.at({ localPrefix }, () => readMadeMembers(file, node)));
  return definition(def);
}

function readMadeMembers(file: RubyFile, node: SyntaxNode): void {
  const maker = classMakerOf(node);
  if (maker === "Struct" || maker === "Data") {
    const { owner } = file.place.body;
    owner.bases = [...owner.bases, file.facts.builtinValue(maker)];
    for (const field of node.field("arguments")?.children ?? []) {
      if (field.type !== "simple_symbol") continue;
      defineAttribute(file, maker === "Struct" ? "attr_accessor" : "attr_reader", nameIn(field) as string, field, node);
    }
  }
  visit(file, node.field("block")?.field("body"));
}

/** `class << self`. The methods of another object's singleton class belong to no class of the project. */
export function visitSingletonClass(file: RubyFile, node: SyntaxNode): Expr {
  const { body } = file.place;
  const value = node.field("value");
  const isOwn = body.owner.isType && (value?.type === "self" || value?.text === body.owner.name);
  if (isOwn) readSingletonBody(file, node.field("body"));
  else readForeignBody(file, node.field("body"), visit(file, value));
  return UNKNOWN;
}

export function readSingletonBody(file: RubyFile, statements: SyntaxNode | undefined): void {
  const body = { ...file.place.body, isSingleton: true, mode: "public" };
  file.inside(body.owner, { body, self: file.selfOn(true) }, () => visit(file, statements));
}

function readForeignBody(file: RubyFile, statements: SyntaxNode | undefined, object: Expr): void {
  const def = file.facts.define("class", "", Flag.Unlisted);
  def.bases = [object];
  readBody(file, def, undefined, () => visit(file, statements));
}

/** `Name.class_eval do ... end` reopens the class. */
export function reopenClass(file: RubyFile, path: readonly string[], block: SyntaxNode): void {
  const def = file.facts.define("class", path[path.length - 1] ?? "", Flag.Unlisted);
  def.bases = [instance(constantAt(file, path))];
  const { localPrefix } = file.place;
  readBody(file, def, undefined, () => file.at({ localPrefix }, () => visit(file, block.field("body"))));
}

/** `include`, `prepend` or `extend`. The module mixed in last is searched first. */
export function mixIn(file: RubyFile, how: string, modules: readonly SyntaxNode[]): void {
  const { facts } = file;
  const { owner, isSingleton } = file.place.body;
  for (const node of [...modules].reverse()) {
    const path = constantPath(node);
    const type = path ? constantAt(file, path, false) : node.type === "self" ? definition(owner) : visit(file, node);
    const value = instance(type);
    const base = how === "extend" || isSingleton ? classOf(value) : how === "prepend" ? keyword(how, value) : value;
    owner.bases = [owner.isType ? base : value, ...owner.bases];
    if (facts.detailsOf(owner)) facts.refer("inherits", value, node.line, owner);
    else facts.refer("use", type, node.line);
  }
}

/** In `def self.included(base)`, what is mixed into `base` comes with the module itself. Returns whether the call is such. */
export function readHook(file: RubyFile, receiver: SyntaxNode, how: string, modules: readonly SyntaxNode[]): boolean {
  const hook = file.place.method?.def;
  if ((how !== "include" && how !== "extend") || hook?.name !== "included" || !hook.has(Flag.Static)) return false;
  if (receiver.type !== "identifier" || !file.local(receiver.text)) return false;
  file.at({ body: { ...file.place.body, isSingleton: false } }, () => mixIn(file, how, modules));
  return true;
}
