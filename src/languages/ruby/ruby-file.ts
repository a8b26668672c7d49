/** The file being read, and what `self`, `def` and local names mean at the current place. */
import { classOf, type Expr, NOTHING, self } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { isPrelude } from "../../model/paths.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";

/** The space of top-level constants and methods. That of `A::B` is `::A::B`. */
export const TOP_SPACE = "::";

export function spaceWithin(space: string, name: string): string {
  return space === TOP_SPACE ? space + name : `${space}::${name}`;
}

/** The body of a class, module or singleton class, or the top level. */
export interface Body {
  /** Receives methods and instance variables. */
  readonly owner: Def;
  /** Whether a plain `def` makes a method of the class itself. */
  readonly isSingleton: boolean;
  readonly superclass: Expr | undefined;
  /** Set by a bare `private`, `public` or `module_function`. */
  mode: string;
}

export interface Method {
  readonly def: Def;
  readonly returns: Expr[];
  /** The type of its block, made at the first `yield`. */
  block: Def | undefined;
  blockName: string | undefined;
}

export interface Place {
  readonly body: Body;
  /** The classes and modules written around this place, innermost first. */
  readonly nesting: readonly Def[];
  /** Undefined at the top level. */
  readonly self: Expr | undefined;
  readonly method: Method | undefined;
  /** Takes the values of `return`: a method's, or a lambda's. */
  readonly returns: Expr[] | undefined;
  readonly inBlock: boolean;
  /** Keeps apart the locals of bodies and methods, which do not see those around them. */
  readonly localPrefix: string;
}

export class RubyFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  readonly isPrelude: boolean;
  readonly emptyArray: Expr;
  /** Instance variables that start as `[]`, and learn their elements from `<<`. */
  readonly arrayFields = new Set<string>();
  /** The methods of each owner by side and name, for `private :name` and the like. */
  readonly methods = new Map<Def, Map<string, Def>>();
  readonly topFields = new Map<string, Expr>();
  place: Place;
  private gates = 0;

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    this.facts = facts;
    this.tree = tree;
    this.isPrelude = isPrelude(facts.root.file.path);
    this.emptyArray = facts.builtinValue("Array");
    const body = { owner: facts.root, isSingleton: false, superclass: undefined, mode: "public" };
    const outside = { self: undefined, method: undefined, returns: undefined };
    this.place = { ...outside, body, nesting: [], inBlock: false, localPrefix: "" };
  }

  at<T>(changes: Partial<Place>, read: () => T): T {
    const outer = this.place;
    this.place = { ...outer, ...changes };
    const result = read();
    this.place = outer;
    return result;
  }

  /** Reads the inside of a class or method, where no outer local is visible. */
  inside<T>(def: Def, changes: Partial<Place>, read: () => T): T {
    const fresh = { method: undefined, returns: undefined, inBlock: false, localPrefix: `${++this.gates} ` };
    return this.at({ ...fresh, ...changes }, () => this.facts.within(def, read));
  }

  /** `self` in a method of the current body. */
  selfOn(isStatic: boolean): Expr | undefined {
    const { owner } = this.place.body;
    if (!owner.isType) return undefined;
    return isStatic ? classOf(self(owner)) : self(owner);
  }

  get sideFlag(): number {
    return this.place.body.isSingleton ? Flag.Static : 0;
  }

  local(name: string): Expr | undefined {
    return this.facts.locals.lookUp(this.place.localPrefix + name);
  }

  bind(name: string, value: Expr): void {
    this.facts.locals.bind(this.place.localPrefix + name, value);
  }

  /** The first assignment declares the local, which is nil on the ways around it. */
  assign(name: string, value: Expr): void {
    if (!this.local(name)) this.bind(name, NOTHING);
    this.facts.locals.assign(this.place.localPrefix + name, value);
  }

  narrow(node: SyntaxNode | undefined, type: Expr): void {
    if (node?.type !== "identifier" || !this.local(node.text)) return;
    this.facts.locals.narrow(this.place.localPrefix + node.text, type);
  }

  docAbove(node: SyntaxNode): string {
    return docBefore(this.tree.text, this.tree.comments, node.start);
  }
}
