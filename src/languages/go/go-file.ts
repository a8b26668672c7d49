/** The file being read: its package, its names, and how its definitions become nodes. */
import { definition, EXTERNAL, type Expr, first, Meaning, member } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { fileNameOf } from "../../model/paths.ts";
import type { NodeDetails } from "../../model/symbol-nodes.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { PRELUDE } from "./prelude.ts";

const BASIC_TYPES = new Set(
  `any bool byte comparable complex64 complex128 float32 float64 int int8 int16 int32 int64 rune string uint uint8
  uint16 uint32 uint64 uintptr`.split(/\s+/),
);
const STAND_INS = new Set(PRELUDE.match(/(?<=^(?:type|func) )[a-z]+_\w+/gm));
/** Lines for tools, such as `//go:noinline`, which are no part of a doc comment. */
const DIRECTIVE = /^(?:[a-z0-9]+:[a-z0-9].*|nolint|export \w+)(?:\n|$)/gm;

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

export function lineOfName(node: SyntaxNode): number {
  return (node.type === "selector_expression" ? (node.field("field") ?? node) : node).line;
}

export class GoFile {
  readonly facts: FactsBuilder;
  readonly tree: SyntaxTree;
  /** The space of the file's package. */
  readonly space: string;
  /** Names under which packages of the standard library are imported, and their paths. */
  readonly standardImports = new Map<string, string>();
  /** By the receiver's type as written. */
  readonly extensions = new Map<string, Def>();
  /** What the file declares at its top level, and so hides of Go's predeclared names. */
  private readonly ownNames: ReadonlySet<string>;
  private readonly outerNames = new Map<string, Expr>();
  private readonly lastMentioners = { type: new Map<Expr, Def>(), use: new Map<Expr, Def>() };
  private scopeNames: Set<string> | undefined;

  constructor(facts: FactsBuilder, tree: SyntaxTree, space: string, ownNames: ReadonlySet<string>) {
    this.facts = facts;
    this.tree = tree;
    this.space = space;
    this.ownNames = ownNames;
  }

  /** Types and values share one namespace, and no type opens a scope of its own. */
  name(name: string): Expr {
    const known = this.facts.locals.lookUp(name) ?? this.outerNames.get(name);
    if (known) return known;
    if (BASIC_TYPES.has(name) && !this.ownNames.has(name)) return EXTERNAL;
    const outer = this.facts.outerName(name, Meaning.Any, this.facts.root);
    this.outerNames.set(name, outer);
    return outer;
  }

  /** Whether the file has used that name for something that is no local. */
  usesName(name: string): boolean {
    return this.outerNames.has(name);
  }

  declares(name: string): boolean {
    return this.facts.locals.has(name) || this.ownNames.has(name);
  }

  /** `pkg.Name`, or else the prelude's stand-in for it. Anything else comes back as it is. */
  withStandIn(target: Expr): Expr {
    const path = target.op === "member" && target.of?.op === "name" && this.standardImports.get(target.of.name);
    if (!path) return target;
    const standIn = `${fileNameOf(path)}_${target.name}`;
    return STAND_INS.has(standIn) ? first(target, this.facts.builtin(standIn)) : target;
  }

  /** `owner.name`. Each `pkg.Name` is made once, so that `mention` knows it again. */
  select(owner: Expr, name: string): Expr {
    if (owner.op !== "name") return member(owner, name);
    const key = `${owner.name}.${name}`;
    let selected = this.outerNames.get(key);
    if (!selected) {
      selected = member(owner, name);
      this.outerNames.set(key, selected);
    }
    return selected;
  }

  /** Only a definition's first mention of something makes an edge, so a table's rows need not repeat it. */
  mention(kind: "type" | "use", target: Expr, node: SyntaxNode): void {
    const { container } = this.facts;
    if (this.lastMentioners[kind].get(target) === container) return;
    this.lastMentioners[kind].set(target, container);
    this.facts.refer(kind, target, lineOfName(node));
  }

  get atTopLevel(): boolean {
    return this.facts.container === this.facts.root;
  }

  /** A definition that the whole package sees. Nothing can refer to `_` or `init`, and a file may have many. */
  defineInPackage(kind: DefKind, name: string, flags = 0): Def {
    const isNameless = name === "_" || name === "init";
    const def = this.facts.define(kind, name, isNameless ? flags | Flag.Unlisted : flags, this.facts.root);
    if (!isNameless) def.space = this.space;
    return def;
  }

  defineLocal(kind: DefKind, name: string): Def {
    const def = this.facts.define(kind, name, Flag.Unlisted);
    this.bind(name, definition(def));
    return def;
  }

  /** A local's type is fixed where it is declared. */
  bind(name: string, value: Expr): void {
    if (name === "_") return;
    this.facts.locals.bindTyped(name, value);
    this.scopeNames ??= new Set();
    this.scopeNames.add(name);
  }

  /** `:=` only assigns to a name that the same scope has already declared. */
  declare(name: string, value: Expr): void {
    if (!this.scopeNames?.has(name)) this.bind(name, value);
  }

  /** Lets `:=` hide the current scope's names, as if a new scope began. */
  allowRedeclaration(): void {
    this.scopeNames = undefined;
  }

  scope(body: () => void): void {
    const outer = this.scopeNames;
    this.scopeNames = undefined;
    this.facts.locals.scope(body);
    this.scopeNames = outer;
  }

  within(def: Def, body: () => void): void {
    this.facts.within(def, () => this.scope(body));
  }

  /** `whole` is the declaration, which the doc comment stands above. */
  markNode(def: Def, name: SyntaxNode, whole: SyntaxNode, signature: string, returnType?: string): void {
    const details: NodeDetails = {
      line: name.line,
      startLine: whole.line,
      endLine: whole.endLine,
      signature,
      exported: isExported(def.name) && !def.has(Flag.Unlisted),
      doc: this.docAbove(whole),
      returnType,
    };
    this.facts.markNode(def, details);
  }

  docAbove(node: SyntaxNode): string {
    return docBefore(this.tree.text, this.tree.comments, node.start).replace(DIRECTIVE, "");
  }
}
