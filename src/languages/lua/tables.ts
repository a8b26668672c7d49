/** Lua's tables, which serve as modules and classes, and the places to which a value can be assigned. */
import { definition, type Expr, member, UNKNOWN, union } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { RETURNED } from "./index.ts";

export const GLOBALS = "_G";

/** Where a value is put. Without an `owner` it is a local, or has no name that code could find it by. */
export interface Place {
  readonly name: string;
  readonly owner: Def | undefined;
  readonly at: SyntaxNode;
  readonly whole: SyntaxNode;
}

export class LuaFile extends Walker {
  /** Paths such as `M.util`, as written, on which the file defines functions. */
  readonly owners = new Set<string>();
  /** What the function being read returns. */
  results: Expr[] = [];
  private readonly places = new Map<Def, Place>();
  private readonly inner = new Map<Def, Map<string, Def>>();
  private readonly baseLines: [Def, Expr, number][] = [];

  define(kind: DefKind, { name, owner }: Place): Def {
    const def = this.facts.define(kind, name, owner ? 0 : Flag.Unlisted, owner);
    def.space = owner?.opens;
    return def;
  }

  defineTable(place: Place): Def {
    const table = this.define("object", place);
    this.places.set(table, place);
    const { owner, name } = place;
    if (!owner) return table;
    // Any file may add to a global table.
    if (owner.opens !== undefined) table.opens = `${owner.opens}.${name}`;
    this.inner.set(owner, (this.inner.get(owner) ?? new Map<string, Def>()).set(name, table));
    return table;
  }

  /** The table of this file that a path names. With `create`, one is made for a table that comes from elsewhere. */
  tableAt(path: SyntaxNode | undefined, create: boolean): Def | undefined {
    if (!path) return undefined;
    if (path.type === "identifier") {
      const local = this.facts.locals.lookUp(path.text);
      if (local) return tableIn(local);
      if (path.text === GLOBALS) return this.facts.root;
    }
    const place = this.placeOf(path, path, create);
    if (!place?.owner) return undefined;
    const known = this.inner.get(place.owner)?.get(place.name);
    return known ?? (create ? this.defineTable(place) : undefined);
  }

  placeOf(target: SyntaxNode, whole: SyntaxNode, create: boolean): Place | undefined {
    if (target.type === "identifier") {
      const name = target.text;
      return { name, owner: this.facts.locals.has(name) ? undefined : this.facts.root, at: target, whole };
    }
    const key = keyOf(target);
    return key && { name: key.text, owner: this.tableAt(target.field("table"), create), at: key, whole };
  }

  /** A local that is assigned later, perhaps after a function has used it. */
  declareEmpty(name: string): void {
    this.facts.locals.bind(name, definition(this.facts.defineAs("variable", name, UNKNOWN, Flag.Unlisted)));
  }

  assignLocal(name: string, value: Expr): void {
    const before = this.facts.locals.lookUp(name) ?? UNKNOWN;
    const { def } = before;
    if (before.op === "definition" && def?.kind === "variable") def.type = union([def.type ?? UNKNOWN, value]);
    if (def?.kind !== "variable" || value.op === "definition") this.facts.locals.assign(name, value);
  }

  inherit(table: Def, parent: Expr, at: SyntaxNode): void {
    const base = parent.op === "module" ? member(parent, RETURNED) : parent;
    table.bases = [...table.bases, base];
    this.baseLines.push([table, base, at.line]);
  }

  /** A table with methods is a class. */
  markClass(table: Def, method: SyntaxNode): void {
    const place = this.places.get(table);
    if (!place?.name || place.whole === place.at) return;
    const signature = place.whole.text.split("\n", 1)[0] as string;
    this.mark(table, place.at, place.whole, undefined, { label: "CodeClass", signature });
    this.mark(table, place.at, method);
  }

  /** Only at the end of the file is it known which tables are classes. */
  linkClasses(): void {
    for (const [table, base, line] of this.baseLines) {
      if (this.facts.detailsOf(table)) this.facts.refer("inherits", base, line, table);
    }
  }

  /** What a name or a chain of fields stands for. */
  path(node: SyntaxNode | undefined): Expr {
    if (node?.type === "identifier") return this.facts.name(node.text);
    const key = node && keyOf(node);
    if (!node || !key) return this.visit(node);
    const table = node.field("table");
    return table?.text === GLOBALS ? this.facts.outerName(key.text) : member(this.path(table), key.text);
  }

  override docAbove(node: SyntaxNode): string {
    return super.docAbove(node).replace(/^\[=*\[|(?:--)?\]=*\]$/g, "");
  }
}

export function tableIn(value: Expr): Def | undefined {
  return (value.op === "definition" || value.op === "self") && value.def?.kind === "object" ? value.def : undefined;
}

/** The `b` of `a.b`, `a:b` or `a["b"]`. */
export function keyOf(node: SyntaxNode): SyntaxNode | undefined {
  if (node.type === "bracket_index_expression") return node.field("field")?.field("content");
  return node.type.endsWith("index_expression") ? (node.field("field") ?? node.field("method")) : undefined;
}
