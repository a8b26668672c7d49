/** The file being read, and how its definitions become nodes. */
import type { Expr } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { EXPORTS } from "./libraries.ts";

/** The grammar leaves most expressions and types as runs of sibling nodes. */
export type Run = readonly SyntaxNode[];

export interface Owner {
  /** Receives the instance members: a class, or an extension. */
  readonly def: Def;
  /** Receives constructors and static members. */
  readonly type: Def;
  superclass: Expr | undefined;
}

export interface Outlet {
  /** The type that a returned value should have. */
  readonly context: Expr | undefined;
  readonly values: Expr[];
}

export interface Header {
  readonly name: SyntaxNode;
  readonly start: number;
  readonly signatureEnd: number;
  readonly endLine: number;
  readonly annotations: Run;
}

export class DartFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  readonly exports: Def;
  /** The modules that `import ... as` names. */
  readonly prefixes = new Map<string, Def>();
  /** Static members are bound like locals, since they are in scope in their own class alone. */
  readonly statics = new Set<Expr>();
  owner: Owner | undefined;
  outlet: Outlet | undefined;

  constructor(facts: FactsBuilder, tree: SyntaxTree) {
    this.facts = facts;
    this.tree = tree;
    this.exports = facts.define("module", EXPORTS);
  }

  markNode(def: Def, { name, start, signatureEnd, endLine, annotations }: Header): void {
    const { text } = this.tree;
    const outerStart = Math.min(start, annotations[0]?.start ?? start);
    const isHidden = def.name.startsWith("_") || def.has(Flag.Unlisted) || this.owner?.type.name.startsWith("_");
    this.facts.markNode(def, {
      line: name.line,
      startLine: this.tree.lineAt(outerStart),
      endLine,
      signature: text.slice(Math.max(start, annotations.at(-1)?.end ?? 0), signatureEnd),
      exported: !isHidden,
      doc: this.docAbove(outerStart),
      decorators: annotations.map((annotation) => annotation.text.slice(1)),
    });
  }

  docAbove(offset: number): string {
    return docBefore(this.tree.text, this.tree.comments, offset);
  }

  /** Whether only a dot stands between two nodes. */
  areJoined(before: SyntaxNode, after: SyntaxNode): boolean {
    return after.start - before.end < 80 && this.tree.text.slice(before.end, after.start).trim() === ".";
  }
}
