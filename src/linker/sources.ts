/** Where a value was made. `evaluate` says what a value is; this finds the expressions that it was copied from. */
import { type Expr, Meaning } from "../model/expr.ts";
import { type Def, Flag } from "../model/facts.ts";
import { isPrelude } from "../model/paths.ts";
import { hitsOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { hasMeaning } from "./definitions.ts";
import { evaluate } from "./evaluate.ts";
import { concrete } from "./members.ts";
import { ownMembers, spaceMembers } from "./modules.ts";
import { isTyped, optionsOf, type Value } from "./values.ts";

export interface Source {
  readonly expr: Expr;
  /** The last variable, or function's result, on the way to it. */
  readonly via: Def | undefined;
}

/** Each question gets this many steps, which ends cycles and bounds the branching of unions. */
const MAX_STEPS = 600;
const MAX_WILDCARD_MODULES = 64;

/** One question's search. */
export class SourceSearch {
  readonly cx: Context;
  private steps = 0;
  private readonly open = new Set<Def>();

  constructor(cx: Context) {
    this.cx = cx;
  }

  /** The likeliest first. */
  sourcesOf(expr: Expr, via?: Def): Source[] {
    if (++this.steps > MAX_STEPS) return [];
    const here = [{ expr, via }];
    switch (expr.op) {
      case "name":
      case "member":
      case "module":
      case "definition":
        return this.through(this.definitionsOf(expr)) ?? here;
      case "call":
        return this.resultsOf(expr) ?? here;
      case "union":
        return expr.args.flatMap((option) => this.sourcesOf(option, via));
      case "first":
        // Earlier choices try a protocol on the value, and the last is the value itself.
        return expr.args.toReversed().flatMap((choice) => this.sourcesOf(choice, via));
      case "unwrap":
        return this.sourcesOf(expr.of as Expr, via).flatMap((source) => {
          const [content] = elementsOf(source.expr);
          return content ? this.sourcesOf(content, source.via) : [source];
        });
      case "item":
      case "keyword":
      case "specialize":
        return this.sourcesOf(expr.of as Expr, via);
      default:
        return here;
    }
  }

  /** Undefined if the definitions are values themselves, as functions and classes are. */
  private through(defs: readonly Def[]): Source[] | undefined {
    if (defs.length === 0 || !defs.every(standsForAnother)) return undefined;
    const declared = defs.find((def) => def.has(Flag.Declared));
    return (declared ? [declared] : defs).flatMap((def) => this.contentsOf(def));
  }

  private contentsOf(def: Def): Source[] {
    if (this.open.has(def)) return [];
    this.open.add(def);
    const values = def.kind === "variable" ? [def.implied, def.type] : [def.type];
    const sources = values.flatMap((value) => (value ? this.sourcesOf(value, def) : []));
    this.open.delete(def);
    return sources;
  }

  private resultsOf(call: Expr): Source[] | undefined {
    const callee = concrete(this.cx, evaluate(this.cx, call.of as Expr));
    const def = callee.kind === "function" ? callee.overloads[0]?.def : undefined;
    return def && !isPrelude(def.file.path) ? this.contentsOf(def) : undefined;
  }

  private definitionsOf(expr: Expr): readonly Def[] {
    const { cx } = this;
    if (expr.op === "definition") return [cx.project.touch(expr.def as Def)];
    if (expr.op === "module") return wholeExports(cx, evaluate(cx, expr));
    const defs =
      expr.op === "name" ? namedInScope(cx, expr) : namedIn(cx, evaluate(cx, expr.of as Expr), expr.name, new Set());
    return defs.filter((def) => hasMeaning(def, expr.index as Meaning) && !isPrelude(def.file.path));
  }
}

function standsForAnother(def: Def): boolean {
  return def.kind === "variable" || def.kind === "alias" || def.kind === "typeAlias" || def.has(Flag.Getter);
}

/** The type arguments of a standard container, as a literal is written. */
export function elementsOf(expr: Expr): readonly Expr[] {
  return expr.op === "instance" && expr.of?.op === "builtin" ? expr.args : [];
}

function wholeExports(cx: Context, module: Value): readonly Def[] {
  const name = cx.rules.wholeExport;
  return name && module.kind === "module" ? module.defs.flatMap((def) => cx.project.membersNamed(def, name)) : [];
}

function namedInScope(cx: Context, { def, name, index }: Expr): readonly Def[] {
  for (let scope = def; scope; scope = scope.container) {
    let found: readonly Def[] = [];
    if (scope.kind === "module") found = namedInModule(cx, scope, name, new Set());
    else if (cx.rules.implicitSelf && scope.isType && index !== Meaning.Type) found = namedInType(cx, scope, name);
    if (found.length > 0) return found;
  }
  return [];
}

function namedInType(cx: Context, type: Def, name: string): readonly Def[] {
  return hitsOf(cx, type, name)[0]?.defs ?? [];
}

function namedInModule(cx: Context, module: Def, name: string, seen: Set<Def>): readonly Def[] {
  if (seen.has(module) || seen.size > MAX_WILDCARD_MODULES) return [];
  seen.add(module);
  let found = ownMembers(cx, cx.project.touch(module), name);
  for (const wildcard of module.bases) if (found.length === 0) found = namedIn(cx, evaluate(cx, wildcard), name, seen);
  return found;
}

function namedIn(cx: Context, owner: Value, name: string, seen: Set<Def>): readonly Def[] {
  for (const option of optionsOf(owner)) {
    let found: readonly Def[] = [];
    if (option.kind === "module") {
      found = option.defs.flatMap((def) => namedInModule(cx, def, name, seen));
      if (found.length === 0 && option.space !== undefined) found = spaceMembers(cx, option.space, name);
      if (found.length === 0 && name === "default") found = wholeExports(cx, option);
    }
    const value = found.length === 0 ? concrete(cx, option) : undefined;
    if (value && isTyped(value)) found = namedInType(cx, value.def, name);
    if (found.length > 0) return found;
  }
  return [];
}
