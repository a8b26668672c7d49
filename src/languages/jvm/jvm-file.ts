/** What Kotlin and Scala files have beyond Java's: top-level members, implicit receivers and extension functions. */
import { type Expr, instance, Meaning, member, NO_EXPRS } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { JavaFile } from "../java/java-file.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";

/** A value whose members need no qualifier. */
export interface Receiver {
  /** The class, function or lambda that brings it in. */
  readonly label: string;
  readonly value: Expr;
}

/** What else a name may be when a dot follows it. */
export interface Qualifier {
  readonly packages: readonly string[];
  /** The class itself, where the name's value is its companion. */
  readonly type: Expr | undefined;
}

export interface Header {
  readonly node: SyntaxNode;
  readonly name: SyntaxNode | undefined;
  readonly body: SyntaxNode | undefined;
  /** Where the signature starts. */
  readonly start: number;
  readonly annotations: readonly SyntaxNode[];
  /** Where the annotations start, if that is before the node. */
  readonly top: number;
  readonly isHidden: boolean;
  readonly result?: SyntaxNode | undefined;
}

export class JvmFile extends JavaFile {
  /** The package of the language's own prelude. */
  readonly standardPackage: string;
  /** Innermost last. */
  readonly receivers: Receiver[] = [];
  readonly qualifiers = new Map<Expr, Qualifier>();
  /** What a package's name may be relative to, each with its dot. */
  packagePrefixes = [""];
  /** Packages that were imported by name. */
  readonly importedPackages = new Map<string, readonly string[]>();
  /** The module that holds the imports and the top-level definitions. */
  scope: Def;
  /** Its `bases` are the packages whose extension functions are in view. */
  extensionScope: Def;
  /** Extension functions that were imported one by one, by the name that they have here. */
  readonly importedExtensions = new Map<string, { readonly name: string; readonly scope: Def }>();

  constructor(facts: FactsBuilder, tree: SyntaxTree, standardPackage: string) {
    super(facts, tree);
    this.standardPackage = standardPackage;
    this.scope = facts.root;
    this.extensionScope = facts.define("module", "", Flag.Unlisted);
    facts.root.bases = [facts.space(standardPackage), facts.space("java.lang")];
  }

  standardValue(typeName: string, typeArguments = NO_EXPRS): Expr {
    return instance(member(this.facts.space(this.standardPackage), typeName, Meaning.Type), typeArguments);
  }

  /** The prelude keeps the whole standard library in one package. */
  package(name: string): Expr {
    return this.facts.space(name.startsWith(`${this.standardPackage}.`) ? this.standardPackage : name);
  }

  withReceiver<T>(label: string, value: Expr | undefined, body: () => T): T {
    if (!value) return body();
    this.receivers.push({ label, value });
    const result = body();
    this.receivers.pop();
    return result;
  }

  /** Whether a definition made now is local to a function or an initialiser. */
  get isLocal(): boolean {
    const { container } = this.facts;
    return container.kind === "function" || (container.kind === "module" && container.has(Flag.Unlisted));
  }

  /** A definition that others find through its class or package, unless it is local or private to the file. */
  declare(kind: Def["kind"], name: string, flags = 0): Def {
    const { container } = this.facts;
    const def = this.facts.define(kind, name, flags | (this.isLocal ? Flag.Unlisted : 0));
    if (container.kind === "module" && !def.has(Flag.Unlisted | Flag.Private)) def.space = container.opens;
    return def;
  }

  markDeclaration(def: Def, { node, name, body, start, annotations, top, isHidden, result }: Header): void {
    const { text, comments } = this.tree;
    const owner = def.container as Def;
    const isInView = owner.kind === "module" ? !owner.has(Flag.Unlisted) : this.facts.detailsOf(owner)?.exported;
    this.facts.markNode(def, {
      line: (name ?? node).line,
      startLine: this.tree.lineAt(top),
      endLine: node.endLine,
      signature: text.slice(start, body?.start ?? node.end).replace(/[=:]\s{0,200}$/, ""),
      exported: !isHidden && owner.kind !== "function" && isInView === true,
      doc: docBefore(text, comments, top),
      returnType: result?.text,
      decorators: annotations.map((annotation) => annotation.text.replace(/^@/, "")),
    });
  }
}

/** Backticks only quote a name. */
export function nameOf(node: SyntaxNode | undefined): string {
  const text = node?.text ?? "";
  return text.startsWith("`") ? text.slice(1, -1) : text;
}
