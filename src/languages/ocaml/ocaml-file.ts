/** The OCaml file being read. A name means its latest binding, unless a module opened since then has it too. */
import { definition, type Expr, first, Meaning, member, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";

/** Values, types and modules each have their own names; module types and classes count as types. */
export type Namespace = "value" | "type" | "module";
const MEANINGS = { value: Meaning.Function, type: Meaning.Type, module: Meaning.Value } as const;

export class OcamlFile extends Walker {
  /** Whether definitions are members of a structure, rather than locals of an expression. */
  inStructure = true;
  private readonly opened: Expr[] = [];
  /** For each binding, how many modules were open when it was made. */
  private readonly openedBefore = new WeakMap<Expr, number>();
  private readonly listed = new Map<Def, Map<string, Def>>();

  scope<T>(body: () => T): T {
    const count = this.opened.length;
    const result = this.facts.locals.scope(body);
    this.opened.length = count;
    return result;
  }

  /** Reads `body` as the inside of `def`. */
  inside<T>(def: Def, isStructure: boolean, body: () => T): T {
    const outer = this.inStructure;
    this.inStructure = isStructure;
    const result = this.facts.within(def, () => this.scope(body));
    this.inStructure = outer;
    return result;
  }

  open(module: Expr): void {
    this.opened.push(module);
  }

  bind(namespace: Namespace, name: string, value: Expr): void {
    // A copy, since one expression may be bound at several depths.
    const binding = { ...value };
    this.openedBefore.set(binding, this.opened.length);
    this.facts.locals.bind(`${namespace} ${name}`, binding);
  }

  /** A member replaces an earlier one of its name for everyone outside. */
  define(namespace: Namespace, kind: DefKind, name: string): Def {
    const { container } = this.facts;
    const def = this.facts.define(kind, name, this.inStructure ? 0 : Flag.Unlisted);
    if (!this.inStructure) return def;
    const members = this.listed.get(container) ?? new Map<string, Def>();
    const hidden = members.get(`${namespace} ${name}`);
    if (hidden) hidden.flags |= Flag.Unlisted;
    this.listed.set(container, members.set(`${namespace} ${name}`, def));
    return def;
  }

  declare(namespace: Namespace, def: Def): void {
    this.bind(namespace, def.name, definition(def));
  }

  dropHiddenMembers(): void {
    for (const container of this.listed.keys())
      container.members = container.members.filter((def) => !def.has(Flag.Unlisted));
  }

  lookUp(namespace: Namespace, name: string, at: SyntaxNode): Expr {
    const local = this.facts.locals.lookUp(`${namespace} ${name}`);
    const opened = this.opened.slice(local ? this.openedBefore.get(local) : 0).reverse();
    const choices = opened.map((module) => member(module, name, MEANINGS[namespace]));
    if (local) choices.push(local);
    else if (namespace === "module") choices.push(this.facts.module(name));
    const [only = UNKNOWN] = choices;
    const found = choices.length > 1 || only.op === "member" ? first(...choices) : only;
    if (namespace === "module" && !local) this.imports(found, at);
    return found.op === "unknown" ? UNKNOWN : found;
  }

  /** What a path such as `A.B.name` stands for. */
  path(namespace: Namespace, node: SyntaxNode): Expr {
    const last = node.children.at(-1) ?? node;
    const prefix = node.children.length > 1 ? node.children[0] : undefined;
    if (!prefix) return this.lookUp(namespace, nameOf(last), node);
    const found = member(this.path("module", prefix), nameOf(last), MEANINGS[namespace]);
    return namespace === "module" ? this.imports(found, node) : found;
  }

  /** A doc comment stands above its item, or in an interface often below it. */
  override docAbove(node: SyntaxNode): string {
    const { text } = this.tree;
    const below = /^[ \t]*\n?[ \t]*(\(\*\*[\s\S]*?\*\))/.exec(text.slice(node.end, node.end + 2000))?.[1];
    const comment = super.docAbove(node) || (node.type === "value_specification" && below) || "";
    return comment.replace(/^\(\*+|\*\)$/g, "").replace(/^[ \t]+/gm, "");
  }
}

/** Without the brackets around an operator. */
export function nameOf(node: SyntaxNode): string {
  return (node.type === "parenthesized_operator" ? (node.children[0] ?? node) : node).text;
}
