/** The file being read: its namespace and imports, its variables, and how its definitions become nodes. */
import { type Expr, NOTHING, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { ARRAY_CLASS } from "./rules.ts";

/** The body of a function, which has variables of its own. */
export interface Frame {
  /** Sets its variables apart from those of the code around it. An arrow function shares that code's. */
  readonly key: string;
  readonly returned: Expr[];
  readonly yielded: Expr[];
  jumps?: Jumps | undefined;
}

/** A loop or a `switch`, to whose end `break` and `continue` carry the values that variables have. */
export interface Jumps {
  readonly assigned: Set<string>;
  readonly carried: Map<string, Expr>;
}

/** Bounds the work at each jump. */
const MAX_CARRIED_VARIABLES = 32;

export interface ClassScope {
  readonly def: Def;
  readonly isTrait: boolean;
  parent: Expr | undefined;
  /** How many more assignments may add to what is known of each property. */
  readonly allowances: Map<string, number>;
}

export class PhpFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  /** The namespace declaration, or the file. */
  scope: Def;
  /** Full names by their aliases, in lower case. */
  readonly classAliases = new Map<string, string>();
  readonly functionAliases = new Map<string, string>();
  owner: ClassScope | undefined;
  frame: Frame = { key: "", returned: [], yielded: [] };
  /** What `@var` comments say of the statement being read, by variable; `""` where they name none. */
  hints: ReadonlyMap<string, Expr> | undefined;
  readonly hasVarTags: boolean;
  readonly array: Expr;

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    this.facts = facts;
    this.tree = tree;
    this.scope = facts.root;
    this.hasVarTags = /[@-]var\s/.test(tree.text);
    this.array = facts.builtinValue(ARRAY_CLASS);
  }

  arrayOf(element: Expr): Expr {
    return element === UNKNOWN || element === NOTHING ? this.array : this.facts.builtinValue(ARRAY_CLASS, [element]);
  }

  /** `name` has its `$`, and may be a path such as `$this->item`. */
  variable(name: string): Expr | undefined {
    return this.facts.locals.lookUp(this.frame.key + name);
  }

  declare(name: string, value: Expr): void {
    this.facts.locals.bind(this.frame.key + name, value);
  }

  assign(name: string, value: Expr): void {
    // It is unset on the ways that do not come by here.
    if (!this.facts.locals.has(this.frame.key + name)) this.declare(name, NOTHING);
    this.facts.locals.assign(this.frame.key + name, value);
    const assigned = this.frame.jumps?.assigned;
    if (assigned && assigned.size < MAX_CARRIED_VARIABLES) assigned.add(name);
  }

  docOf(node: SyntaxNode): string {
    return docBefore(this.tree.text, this.tree.comments, node.start);
  }

  markNode(def: Def, declaration: SyntaxNode, doc: string, returnType?: string): void {
    const attributes = declaration.field("attributes");
    const end = declaration.field("body")?.start ?? declaration.end;
    this.facts.markNode(def, {
      line: (declaration.field("name") ?? declaration).line,
      startLine: declaration.line,
      endLine: declaration.endLine,
      signature: this.tree.text.slice(attributes?.end ?? declaration.start, end).replace(/;$/, ""),
      exported: !def.has(Flag.Private) && !def.container?.has(Flag.Unlisted),
      doc,
      returnType,
      decorators: attributes?.children.flatMap((group) => group.children.map((attribute) => attribute.text)),
    });
  }
}
