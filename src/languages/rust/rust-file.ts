/** The file being read: where in it the reader is, and how its definitions become nodes. */
import { definition, type Expr, first, type Meaning, member, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { isPrelude } from "../../model/paths.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import type { Parse } from "../syntax/tree-sitter.ts";
import type { Attributes } from "./attributes.ts";
import { CRATE_BY_PLACE, likelyPackageFolder, PARENT_BY_PLACE } from "./modules.ts";

/** The member of each file that holds the macros of its package. Macros have a namespace of their own. */
export const MACROS = "macros!";

/** What differs from one part of a file to another. */
export interface Place {
  /** The module that `self::` means. */
  readonly module: Def;
  /** Where names are looked up: that module, or a block with items of its own. */
  readonly scope: Def;
  readonly parent: Expr;
  readonly inlineFolders: readonly string[];
  /** A value of the type `Self`, and the `self` of its methods. */
  readonly selfType: Expr;
  readonly receiver: Expr;
  /** The associated types of the trait or impl block, each as a value of that type. */
  readonly associatedTypes: ReadonlyMap<string, Expr> | undefined;
  /** What the function or closure returns, if that is written out. */
  readonly result: Expr | undefined;
  /** Collects what a closure returns early. */
  readonly returned: Expr[] | undefined;
  /** Inside an item that `cfg` leaves out of the usual build. */
  readonly isInactive: boolean;
}

/** The shared namespace through which the `mod` item that declares a file tells it its parent and its crate. */
export function declarationSpace(path: string): string {
  return `mod ${path}`;
}

export class RustFile {
  readonly facts: FactsBuilder;
  readonly parse: Parse;
  readonly isPrelude: boolean;
  readonly crate: Expr;
  readonly macros: Def;
  place: Place;
  /** The path that each imported name stands for, anywhere in the file so far. */
  readonly imports = new Map<string, readonly string[]>();
  /** For a renamed import or a type alias, the name of the type behind it. */
  readonly originalNames = new Map<string, string>();
  /** The names of the structs and enums read so far. */
  readonly dataTypes = new Set<string>();
  /** Initial values, such as `Vec::new()`, that leave their type to a later statement; with their prelude type. */
  readonly openValues = new Map<Expr, string>();
  /** Collects the values with which the innermost `loop` ends. */
  breakValues: Expr[] = [];
  /** How many macro calls around the reader were parsed again. */
  macroDepth = 0;
  /** The `macro_rules!` definitions so far whose bodies hold items. */
  readonly itemMacros = new Map<string, SyntaxNode>();
  /** The call whose expansion is being read. */
  macroCall: { readonly line: number; readonly args: readonly string[] } | undefined;
  expandedLength = 0;
  private readonly linesAbove = new Map<SyntaxTree, number>();

  constructor(facts: FactsBuilder, parse: Parse) {
    const { root } = facts;
    const declaration = facts.space(declarationSpace(root.file.path));
    this.facts = facts;
    this.parse = parse;
    this.isPrelude = isPrelude(root.file.path);
    this.crate = first(member(declaration, "crate"), facts.module(CRATE_BY_PLACE));
    this.macros = facts.define("module", "", Flag.Unlisted);
    this.macros.opens = `macros ${likelyPackageFolder(root.file.path)}`;
    facts.defineAs("alias", MACROS, definition(this.macros));
    this.place = {
      module: root,
      scope: root,
      parent: first(member(declaration, "super"), facts.module(PARENT_BY_PLACE)),
      inlineFolders: [],
      selfType: UNKNOWN,
      receiver: UNKNOWN,
      associatedTypes: undefined,
      result: undefined,
      returned: undefined,
      isInactive: false,
    };
    // So that `super::super` finds its way from a child.
    facts.defineAs("alias", "super::", this.place.parent);
  }

  /** Runs `body` inside `def`, with some of the place changed. */
  within<T>(def: Def, changes: Partial<Place>, body: () => T): T {
    const outer = this.place;
    this.place = { ...outer, ...changes };
    const result = this.facts.within(def, body);
    this.place = outer;
    return result;
  }

  /** An item's name, as opposed to a local's or a type parameter's. */
  itemName(name: string, meaning: Meaning): Expr {
    return this.facts.outerName(name, meaning, this.place.scope);
  }

  /** Parses a piece of text whose first line is `line` of the file. */
  parseFragment(text: string, line: number): SyntaxTree {
    const tree = this.parse(text);
    this.linesAbove.set(tree, line - 1);
    return tree;
  }

  /** Lets go of a fragment's tree. */
  forget(tree: SyntaxTree): void {
    this.linesAbove.delete(tree);
  }

  lineOf(node: SyntaxNode, offset = node.start): number {
    return node.tree.lineAt(offset) + (this.linesAbove.get(node.tree) ?? 0);
  }

  define(kind: DefKind, name: string, attributes: Attributes, flags = 0, container = this.facts.container): Def {
    const isInactive = attributes.isInactive || this.place.isInactive;
    return this.facts.define(kind, name, isInactive ? flags | Flag.Secondary : flags, container);
  }

  markNode(def: Def, node: SyntaxNode, attributes: Attributes, signature: string, exported = isPublic(node)): void {
    const callLine = this.macroCall?.args.includes(def.name) ? this.macroCall.line : undefined;
    this.facts.markNode(def, {
      line: callLine ?? this.lineOf(node.field("name") ?? node),
      startLine: callLine ?? this.lineOf(attributes.nodes[0] ?? node),
      endLine: callLine ?? this.lineOf(node, node.end - 1),
      signature: signature.replace(/;$/, ""),
      exported,
      doc: attributes.docOf(node),
      returnType: node.field("return_type")?.text,
      decorators: attributes.texts(),
    });
  }
}

export function isPublic(item: SyntaxNode): boolean {
  const visibility = item.child("visibility_modifier");
  return visibility !== undefined && !visibility.child("self");
}

/** `r#type` is the name `type`. */
export function nameOf(node: SyntaxNode): string {
  const { text } = node;
  return text.startsWith("r#") ? text.slice(2) : text;
}

/** By a convention that the compiler warns about, this tells types, variants and constants from all else. */
export function isCapitalised(name: string): boolean {
  const code = name.charCodeAt(0);
  if (code >= 97 && code <= 122) return false;
  return (code >= 65 && code <= 90) || /^_*\p{Lu}/u.test(name);
}
