/** What a file takes from outside its project, read from its stored facts. */
import { ancestryOf, constructorsOf } from "../../linker/ancestry.ts";
import type { Context } from "../../linker/context.ts";
import { evaluate, locate } from "../../linker/evaluate.ts";
import { packageOf } from "../../linker/origins.ts";
import { SourceSearch } from "../../linker/sources.ts";
import { isOwn, isTyped } from "../../linker/values.ts";
import { calleeOf, type Expr } from "../../model/expr.ts";
import type { Def, Reference } from "../../model/facts.ts";
import { isPrelude } from "../../model/paths.ts";
import type { Ecosystem } from "./ecosystems.ts";

/** The step of a chain that calls a function, or makes a value of a type. */
export const CALLED = "()";
/** A module, then the steps from it: `["shop.cart", "Cart", "()", "total"]`. */
export type Chain = readonly [module: string, ...steps: string[]];

const KINDS = {
  call: "call",
  asyncCall: "call",
  use: "use",
  type: "type",
  decorator: "call",
  import: "import",
  inherits: "inherits",
  implements: "inherits",
  declares: "overrides",
} as const;

export interface OutsideUse {
  readonly chain: Chain;
  readonly kind: (typeof KINDS)[keyof typeof KINDS];
  readonly line: number;
  /** The definition that holds it, unless that is the file. */
  readonly in?: string | undefined;
}

const MAX_STEPS = 12;
const MAX_CHAINS = 8;

function extended(chains: readonly Chain[], step: string): Chain[] {
  return chains.filter(({ length }) => length < MAX_STEPS).map((chain) => [...chain, step]);
}

/** Follows one expression back to the outside modules that it may come from. */
class Tracer {
  private readonly cx: Context;
  private readonly ecosystem: Ecosystem;
  private readonly search: SourceSearch;

  constructor(cx: Context, ecosystem: Ecosystem) {
    this.cx = cx;
    this.ecosystem = ecosystem;
    this.search = new SourceSearch(cx);
  }

  chainsOf(expr: Expr): Chain[] {
    return this.search
      .sourcesOf(expr)
      .flatMap((source) => this.chainsAt(source.expr))
      .slice(0, MAX_CHAINS);
  }

  /** Values of the outside types that a type of the project extends. */
  basesOf(type: Def): Chain[] {
    const parts = ancestryOf(this.cx, type).ancestors.filter(({ part }) => !isPrelude(part.file.path));
    const outside = parts.flatMap(({ part }) => part.bases).filter((base) => !isOwn(evaluate(this.cx, base)));
    return outside.flatMap((base) => this.chainsOf(base));
  }

  /** A class of the project with no constructor of its own runs that of its outside base. */
  callsOf(callee: Expr): Chain[] {
    const value = evaluate(this.cx, callee);
    const type = value.kind === "super" ? value.self : value.kind === "type" ? value : undefined;
    if (!type?.def.isType) return isOwn(value) ? [] : extended(this.chainsOf(callee), CALLED);
    const isInherited =
      value.kind === "super" || constructorsOf(this.cx, type.def).every(({ def }) => isPrelude(def.file.path));
    return isInherited ? this.basesOf(type.def) : [];
  }

  private chainsAt(expr: Expr): Chain[] {
    switch (expr.op) {
      case "module":
        return evaluate(this.cx, expr).kind === "module" ? [] : [[packageOf(this.cx, expr)]];
      case "space":
        return [[expr.name]];
      case "name":
        return isOwn(evaluate(this.cx, expr)) ? [] : this.undeclared(expr);
      case "member":
        return isOwn(locate(this.cx, expr) ?? { kind: "unknown" }) ? [] : this.member(expr.of as Expr, expr.name);
      case "call":
      case "new":
      case "instance":
        return extended(this.chainsOf(expr.op === "instance" ? (expr.of as Expr) : calleeOf(expr)), CALLED);
      default:
        return [];
    }
  }

  private member(of: Expr, name: string): Chain[] {
    if (of.op === "module" && of.name === this.ecosystem.packageList) return [[name]];
    const value = evaluate(this.cx, of);
    const owner = value.kind === "super" ? value.self : value;
    return extended(isTyped(owner) && owner.def.isType ? this.basesOf(owner.def) : this.chainsOf(of), name);
  }

  /** A name that nothing declares comes by a wildcard import, or is a package's own. */
  private undeclared({ name, def }: Expr): Chain[] {
    const { boundName, packageList } = this.ecosystem;
    const chains: Chain[] = packageList ? [[name]] : [];
    for (let scope = def; scope; scope = scope.container) {
      for (const base of scope.kind === "module" ? scope.bases : []) {
        if (boundName && base.op === "member") {
          chains.push(...this.chainsOf(base.of as Expr).filter(([module]) => boundName(module) === name));
        } else if (base.op !== "space") chains.push(...extended(this.chainsOf(base), name));
        else chains.push([base.name, name]);
      }
    }
    return chains;
  }
}

/** A chain that is given ends in a call only where the reference is that call. */
function chainsOf(tracer: Tracer, { kind, holder, target }: Reference): Chain[] {
  if (kind === "declares") {
    const isMethod = holder.kind === "function" && holder.container?.isType;
    return isMethod ? extended(tracer.basesOf(holder.container as Def), holder.name) : [];
  }
  if (target.op === "call" || target.op === "new") return tracer.callsOf(calleeOf(target));
  return tracer.chainsOf(target.op === "instance" ? (target.of as Expr) : target).filter((it) => it.at(-1) !== CALLED);
}

function nameOf({ name, container }: Def): string | undefined {
  return container && (container.isType ? `${container.name}.${name}` : name);
}

/** The first use of each chain in each definition. `defs` are those of the file's surface. */
export function outsideUses(
  cx: Context,
  ecosystem: Ecosystem,
  defs: readonly (Def | undefined)[],
  references: readonly Reference[],
): OutsideUse[] {
  const uses = new Map<string, OutsideUse>();
  const add = (reference: Reference): void => {
    const { kind, holder, line } = reference;
    if (kind === "load") return;
    cx.tracker.attempt(() => {
      for (const chain of chainsOf(new Tracer(cx, ecosystem), reference)) {
        const use = { chain, kind: KINDS[kind], line, in: nameOf(holder) };
        const key = JSON.stringify([chain, use.in]);
        if (line < (uses.get(key)?.line ?? Number.POSITIVE_INFINITY)) uses.set(key, use);
      }
    });
  };
  for (const reference of references) add(reference);
  // Some imports refer only to their module, and leave the names to aliases.
  const imports = new Map(references.filter(({ kind }) => kind === "import").map((it) => [it.target.name, it]));
  for (const def of defs) {
    const module = def?.kind === "alias" && def.type?.op === "member" ? def.type.of : undefined;
    const reference = module?.op === "module" ? imports.get(module.name) : undefined;
    if (reference?.target.op === "module") add({ ...reference, target: def?.type as Expr });
  }
  const all = [...uses.values()];
  const named = new Set(all.filter(({ chain }) => chain.length > 1).map(({ chain }) => chain[0]));
  return all.filter(({ chain, kind }) => chain.length > 1 || (kind === "import" && !named.has(chain[0])));
}
