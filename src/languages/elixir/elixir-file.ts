/** The Elixir file being read: its lexical aliases and imports, and the shapes of its syntax. */
import { definition, type Expr, first, member } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import { firstOf, moduleNamed } from "../outline/links.ts";
import { Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";

export interface ElixirModule {
  readonly def: Def;
  /** By name and arity; one with default arguments has several keys. */
  readonly functions: Map<string, Def>;
  readonly behaviours: [Expr, number][];
  readonly isProtocol: boolean;
  /** What `use` of this module brings in, once its `__using__` has been read. */
  injected?: Def;
}

export class ElixirFile extends Walker {
  module: ElixirModule = { def: this.facts.root, functions: new Map(), behaviours: [], isProtocol: false };
  /** Innermost last. */
  readonly imported: Expr[] = [];
  private readonly aliases: [short: string, full: string][] = [];
  /** The attributes that wait for the next function. */
  doc: string | undefined;
  spec: SyntaxNode | undefined;
  inType = false;
  /** Set inside `__using__`. */
  injecting: Def | undefined;

  /** Ends the variables, aliases and imports of `body` with it. */
  scope(body: () => void): void {
    const [imports, aliases] = [this.imported.length, this.aliases.length];
    this.facts.locals.scope(body);
    this.imported.length = imports;
    this.aliases.length = aliases;
  }

  alias(short: string, full: string): void {
    this.aliases.push([short, full]);
  }

  /** The full name of the module that `node` names, if it names one. */
  moduleName(node: SyntaxNode | undefined): string | undefined {
    if (node?.type === "atom") return node.text.slice(1);
    if (node?.type === "identifier") return node.text === "__MODULE__" ? this.module.def.name : undefined;
    if (node?.type === "dot" && node.field("right")?.type === "alias") {
      const left = this.moduleName(node.field("left"));
      return left && `${left}.${node.field("right")?.text}`;
    }
    if (node?.type !== "alias") return undefined;
    const [head, ...rest] = node.text.split(".");
    if (head === "Elixir") return rest.join(".");
    return [this.aliases.findLast(([short]) => short === head)?.[1] ?? head, ...rest].join(".");
  }

  moduleAt(node: SyntaxNode | undefined): Expr | undefined {
    const name = this.moduleName(node);
    return name === undefined ? undefined : moduleNamed(this.facts, name);
  }

  functionNamed(key: string): Expr {
    const own = this.module.functions.get(key);
    if (own) return definition(own);
    const choices = this.imported.map((module) => member(module, key)).reverse();
    // Kernel's functions are found in no import, and must not count as open calls.
    return choices.length === 1 ? first(...choices) : firstOf(choices);
  }
}

export function argumentsOf(call: SyntaxNode | undefined): readonly SyntaxNode[] {
  return call?.child("arguments")?.children ?? [];
}

export function operatorOf(node: SyntaxNode | undefined): string | undefined {
  return node?.field("operator")?.type;
}

/** The value of a key in a call's trailing keyword list. */
export function optionOf(call: SyntaxNode, key: string): SyntaxNode | undefined {
  const pairs = call.child("arguments")?.child("keywords")?.children ?? [];
  return pairs.find((pair) => keyOfPair(pair) === key)?.field("value");
}

export function keyOfPair(pair: SyntaxNode): string {
  return pair.field("key")?.text.replace(/:\s*$/, "") ?? "";
}

/** `name(parameters)`, without a guard or a result type. */
export function headOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const operator = operatorOf(node);
  return operator === "when" || operator === "::" ? headOf(node?.field("left")) : node;
}
