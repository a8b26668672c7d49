/** R's functions, and what their definitions and calls have in common. */
import { type Expr, first, Meaning, member, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { includerOf } from "../outline/links.ts";
import { parameterNamed, Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";

export class RFile extends Walker {
  /** A definition of the file's top level, which its package shares, or else a local. */
  define(kind: DefKind, name: string): Def {
    const { container, root } = this.facts;
    const def = this.facts.define(kind, name, container === root ? 0 : Flag.Unlisted);
    if (container === root) def.space = root.opens;
    return def;
  }

  /** A sourced script also sees the names of the one that sources it. */
  global(name: string, meaning: Meaning = Meaning.Any): Expr {
    const own = this.facts.outerName(name, meaning);
    return this.facts.root.opens === undefined ? first(own, member(includerOf(this.facts), name, meaning)) : own;
  }
}

/** An identifier, a name in backticks, or a string. */
export function nameOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "string") return node.field("content")?.text;
  return node?.type === "identifier" ? node.text.replaceAll("`", "") : undefined;
}

export function argumentsOf(call: SyntaxNode | undefined): SyntaxNode[] {
  return call?.field("arguments")?.fields("argument") ?? [];
}

/** The argument of that name, else the unnamed one at `position`. */
export function argumentOf(call: SyntaxNode, name: string, position = -1): SyntaxNode | undefined {
  const args = argumentsOf(call);
  const named = args.find((arg) => arg.field("name")?.text === name);
  return (named ?? args.filter((arg) => !arg.field("name"))[position])?.field("value");
}

/** Without its package. */
export function calleeName(call: SyntaxNode): string {
  const callee = call.field("function");
  return nameOf(callee?.type === "namespace_operator" ? callee.field("rhs") : callee) ?? "";
}

export function readFunction(w: RFile, def: Def, node: SyntaxNode): void {
  const parameters = node.field("parameters")?.fields("parameter") ?? [];
  def.parameters = parameters.map((parameter) => {
    const name = nameOf(parameter.field("name"));
    return name === undefined ? parameterNamed("...", "rest") : parameterNamed(name, "optional");
  });
  w.facts.within(def, () => {
    for (const { name } of def.parameters) w.facts.locals.bind(name, UNKNOWN);
    for (const parameter of parameters) w.visit(parameter.field("default"));
    def.type = w.visit(node.field("body"));
  });
}
