/** Constants: found by lexical nesting, then in the ancestors, then at the top level, whatever was required. */
import { classOf, type Expr, first, member, self, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type RubyFile, spaceWithin, TOP_SPACE } from "./ruby-file.ts";

/** `A::B` as `["A", "B"]`, and `::A` as `["", "A"]`. Undefined for anything else. */
export function constantPath(node: SyntaxNode | undefined): string[] | undefined {
  if (node?.type === "constant") return [node.text];
  if (node?.type !== "scope_resolution") return undefined;
  const scope = node.field("scope");
  const outer = scope ? constantPath(scope) : [""];
  return outer && [...outer, node.field("name")?.text ?? ""];
}

/** `inherited` is false for a mixin's name, since the ancestors are what it helps to work out. */
export function constantAt(file: RubyFile, path: readonly string[], inherited = true): Expr {
  const { facts } = file;
  const nesting = path[0] === "" ? [] : file.place.nesting;
  const names = path[0] === "" ? path.slice(1) : path;
  const name = names[names.length - 1];
  if (name === undefined) return UNKNOWN;
  // Going by spaces also serves a namespace that only the autoloader or a gem defines.
  const from = (space: string): Expr => member(facts.space(names.slice(0, -1).reduce(spaceWithin, space)), name);
  const choices = nesting.map((outer) => from(outer.opens as string));
  if (names.length > 1) {
    return first(...choices, from(TOP_SPACE), member(constantAt(file, path.slice(0, -1), inherited), name));
  }
  if (inherited && nesting[0]) choices.push(member(classOf(self(nesting[0])), name));
  return first(...choices, from(TOP_SPACE), facts.builtin(name));
}

/** The space in which a definition of that path lands. */
function spaceOfDefinition(file: RubyFile, path: readonly string[]): string {
  const { nesting } = file.place;
  const outer = path.slice(0, -1);
  if (outer[0] === "") return outer.slice(1).reduce(spaceWithin, TOP_SPACE);
  // In `module A; class A::B`, the path starts from the enclosing module of that name.
  const named = nesting.find((def) => def.name === outer[0]);
  if (named) return outer.slice(1).reduce(spaceWithin, named.opens as string);
  return outer.reduce(spaceWithin, nesting[0]?.opens ?? TOP_SPACE);
}

export function defineConstant(file: RubyFile, kind: "class" | "variable", path: readonly string[]): Def {
  const { facts, place } = file;
  const def = facts.define(kind, path[path.length - 1] ?? "", Flag.Static, place.nesting[0] ?? facts.root);
  def.space = spaceOfDefinition(file, path);
  return def;
}
