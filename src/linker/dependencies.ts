/** Collects what one file needs of others: its imports, where imported names come from, and whom its edges reach. */
import { type FileDependencies, Manner, Use } from "../model/dependencies.ts";
import type { Expr } from "../model/expr.ts";
import { type Def, Flag, type Reference } from "../model/facts.ts";
import { type Edge, type EdgeType, fileKeyOf } from "../model/graph.ts";
import { folderOf, resolvePath } from "../model/paths.ts";
import type { Context } from "./context.ts";
import { evaluate } from "./evaluate.ts";
import type { Module } from "./values.ts";

const USE_OF_EDGE: Partial<Record<EdgeType, number>> = {
  CALLS: Use.Value,
  ASYNC_CALLS: Use.Value,
  USAGE: Use.Value,
  DECORATES: Use.Value,
  MEMBER_OF: Use.Value,
  INHERITS: Use.Value | Use.Implements,
  IMPLEMENTS: Use.Type | Use.Implements,
  USES_TYPE: Use.Type,
};

export class DependencyList {
  private readonly imports: [line: number, manner: number, files: number[]][] = [];
  private readonly uses = new Map<number, number>();
  private readonly computed = new Set<string | null>();
  private readonly named = new Set<string>();

  addImport({ line, manner, target }: Reference, files: number[]): void {
    if (files.length === 0) return;
    this.imports.push([line, manner, files]);
    if (manner & Manner.Named) this.named.add(target.name);
  }

  addUse(file: number, use: number): void {
    this.uses.set(file, (this.uses.get(file) ?? 0) | use);
  }

  /** `start` is the part of the specifier that is written out. */
  addComputed(importer: string, start: string): void {
    const folder = /^\.\.?\//.test(start) ? resolvePath(folderOf(importer), folderOf(start)) : undefined;
    this.computed.add(folder ?? null);
  }

  finish(cx: Context, root: Def, edges: readonly Edge[]): FileDependencies {
    const own = root.file.id;
    for (const { type, source, target, strategy } of edges) {
      const use = USE_OF_EDGE[type];
      const other = fileKeyOf(type === "DECORATES" ? source : target);
      if (use === undefined || other === own) continue;
      this.addUse(other, strategy === "scope" && use & Use.Value ? use | Use.Unimported : use);
    }
    for (const { kind, type } of this.named.size > 0 ? root.members : []) {
      if (kind === "alias" && isImportedName(type) && this.named.has(type.of.name)) {
        cx.tracker.attempt(() => this.traceImport(cx, type, new Set()));
      }
    }
    this.uses.delete(own);
    return { imports: this.imports, uses: [...this.uses], computed: [...this.computed], inert: root.has(Flag.Inert) };
  }

  /** A name that cannot be traced may be anything that its module exports. */
  private traceImport(cx: Context, { of, name }: ImportedName, seen: Set<string>): void {
    const module = evaluate(cx, of);
    if (module.kind === "module" && !this.trace(cx, module, name, seen)) this.addWhole(cx, module);
  }

  private addWhole(cx: Context, { target }: Module): void {
    for (const path of target?.files ?? []) {
      const file = cx.project.fileAt(path);
      if (file) this.addUse(file.id, Use.Exports);
    }
  }

  private trace(cx: Context, module: Module, name: string, seen: Set<string>): boolean {
    return module.defs.some((exports) => {
      const step = `${exports.file.id} ${name}`;
      if (seen.has(step)) return false;
      seen.add(step);
      const own = cx.project.membersNamed(cx.project.touch(exports), name);
      for (const def of own) this.traceExport(cx, def, seen);
      if (own.length > 0) return true;
      return exports.bases.some((wildcard) => {
        const source = wildcard.op === "module" ? evaluate(cx, wildcard) : undefined;
        return source?.kind === "module" && this.trace(cx, source, name, seen);
      });
    });
  }

  private traceExport(cx: Context, def: Def, seen: Set<string>): void {
    const { type } = cx.project.touch(def);
    const whole = type?.op === "module" ? evaluate(cx, type) : undefined;
    // A file that runs code as it loads may hand on something else than it was given.
    if (whole || isImportedName(type)) {
      if (!cx.project.touch(def.root).has(Flag.Inert)) this.addUse(def.file.id, Use.Origin);
    }
    if (whole?.kind === "module") this.addWhole(cx, whole);
    else if (isImportedName(type)) this.traceImport(cx, type, seen);
    else {
      const locals = type?.op === "name" ? cx.project.membersNamed(def.root, type.name) : [];
      const isType = locals.length > 0 && locals.every(({ kind }) => kind === "interface" || kind === "typeAlias");
      this.addUse(def.file.id, isType ? Use.Type : Use.Origin);
    }
  }
}

type ImportedName = Expr & { readonly of: Expr };

function isImportedName(expr: Expr | undefined): expr is ImportedName {
  return expr?.op === "member" && expr.of?.op === "module";
}
