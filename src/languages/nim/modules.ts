/** The Nim file being read, and its imports and exports. */
import { definition, type Expr, first, Meaning, member } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import { fileNameOf } from "../../model/paths.ts";
import { addWildcard, includerOf, shareWithIncluded, viewHiding } from "../outline/links.ts";
import { EXPORTS } from "../outline/resolution.ts";
import { Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";

/** The export through which an including file sees the private names too. */
const EVERYTHING = "all names";

export class NimFile extends Walker {
  readonly exports: Def = this.facts.define("module", EXPORTS);
  /** By the name that qualifies their members. */
  readonly modules = new Map<string, Expr>();
  /** The file's own top-level types. */
  readonly types = new Map<string, Def>();
  /** The top-level routines of each name. */
  readonly routines = new Map<string, Def[]>();
  private readonly exported = new Set<string>();

  /** An included file also sees the names of the one that includes it. */
  name(name: string, meaning: Meaning = Meaning.Any): Expr {
    const { facts } = this;
    return facts.locals.lookUp(name) ?? first(facts.outerName(name, meaning), member(includerOf(facts), name, meaning));
  }

  export(name: string): void {
    if (this.exported.has(name)) return;
    this.exported.add(name);
    this.facts.defineAs("alias", name, this.facts.outerName(name, Meaning.Any, this.facts.root), 0, this.exports);
  }

  showToIncluders(): void {
    this.facts.defineAs("alias", EVERYTHING, definition(this.facts.root), 0, this.exports);
  }
}

/** Without backticks or an export mark. */
export function nameOf(node: SyntaxNode | undefined): string {
  return node?.type === "exported_symbol" ? nameOf(node.children[0]) : (node?.text.replaceAll("`", "") ?? "");
}

/** Each path in `a/b`, `"a/b"` or `a/[b, c as d]`, with the name that it is bound to. */
function pathsIn(node: SyntaxNode): { path: string; name: string }[] {
  const text = node.text
    .replace(/#.*/g, "")
    .replace(/\s+as\s+/g, "=")
    .replace(/[\s"]/g, "");
  const [, prefix = "", list = text] = /^(.*)\[(.*)\]$/.exec(text) ?? [];
  return list.split(",").flatMap((entry) => {
    const [written, alias] = entry.split("=");
    const path = prefix + (written ?? "").replace(/\.nim$/, "");
    return written ? [{ path, name: alias ?? fileNameOf(path) }] : [];
  });
}

function listed(node: SyntaxNode | undefined): readonly SyntaxNode[] {
  return node?.child("expression_list")?.children ?? node?.children.slice(0, 1) ?? [];
}

function importModules(w: NimFile, node: SyntaxNode): Expr[] {
  return pathsIn(node).map(({ path, name }) => {
    const module = w.imports(w.facts.module(path), node);
    w.modules.set(name, module);
    return module;
  });
}

function withoutExcepted(w: NimFile, module: Expr, statement: SyntaxNode): Expr {
  const hidden = listed(statement.child("except_clause")).map(nameOf);
  return hidden.length > 0 ? viewHiding(w.facts, module, hidden) : module;
}

export function readImport(w: NimFile, node: SyntaxNode): void {
  for (const module of listed(node).flatMap((entry) => importModules(w, entry))) {
    addWildcard(w.facts.root, withoutExcepted(w, module, node));
  }
}

export function readFromImport(w: NimFile, node: SyntaxNode): void {
  for (const module of node.fields("module").flatMap((entry) => importModules(w, entry))) {
    for (const name of listed(node).map(nameOf)) w.facts.defineAs("alias", name, member(module, name), 0, w.facts.root);
  }
}

export function readInclude(w: NimFile, node: SyntaxNode): void {
  for (const { path } of listed(node).flatMap(pathsIn)) {
    const module = w.imports(w.facts.module(path), node);
    addWildcard(w.facts.root, member(module, EVERYTHING));
    addWildcard(w.exports, module);
    shareWithIncluded(w.facts, `${path}.nim`, "beside");
  }
}

export function readExport(w: NimFile, node: SyntaxNode): void {
  for (const entry of listed(node)) {
    const name = nameOf(entry.field("right") ?? entry);
    const module = w.modules.get(name);
    if (module) addWildcard(w.exports, withoutExcepted(w, module, node));
    else w.export(name);
  }
}
