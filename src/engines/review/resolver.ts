/** Asks the linker about single references, where the graph has only lines and no edge for what is missing. */
import { rulesOf } from "../../languages/index.ts";
import { linkCall } from "../../linker/call-sites.ts";
import { Context } from "../../linker/context.ts";
import { EdgeList } from "../../linker/edge-list.ts";
import { locate } from "../../linker/evaluate.ts";
import type { Value } from "../../linker/values.ts";
import { calledBy } from "../../linker/written-names.ts";
import type { Expr } from "../../model/expr.ts";
import type { Def, Reference } from "../../model/facts.ts";
import { decodeBody } from "../../model/facts-decoder.ts";
import type { EdgeType, Strategy } from "../../model/graph.ts";
import type { LinkRules } from "../../model/language.ts";
import type { LinkSource } from "../../model/link-source.ts";

/** A place that the change has left behind. */
export interface StaleSite {
  readonly file: string;
  readonly line: number;
  /** What it names: a qualified name, or a file. */
  readonly symbol: string;
  readonly problem: string;
  /** False where it takes a person, or a compiler, to tell. */
  readonly certain: boolean;
}

export interface Resolution {
  /** Of the name or member that is written, without its call or type arguments. */
  readonly named: Expr;
  readonly value: Value | undefined;
  readonly callees: readonly { readonly def: Def; readonly strategy: Strategy }[];
  /** Every key that was looked up on the way, found or not. */
  readonly lookups: Int32Array;
}

class CalleeList extends EdgeList {
  readonly callees: { def: Def; strategy: Strategy }[] = [];

  override add(_type: EdgeType, _from: Def, def: Def, _line: number, strategy: Strategy): void {
    this.callees.push({ def, strategy });
  }
}

export class Resolver {
  private readonly source: LinkSource;
  private readonly contexts = new Map<LinkRules, Context>();

  constructor(source: LinkSource) {
    this.source = source;
  }

  contextOf(language: string): Context {
    const rules = rulesOf(language);
    const cx = this.contexts.get(rules) ?? new Context(this.source, rules);
    this.contexts.set(rules, cx);
    return cx;
  }

  referencesIn(path: string): readonly Reference[] {
    const file = this.source.file(path);
    return file ? decodeBody(this.source.body(file), this.contextOf(file.language).project.surfaceOf(file)) : [];
  }

  /** Undefined where the linker gives up, as on very deep chains. */
  resolve(reference: Reference): Resolution | undefined {
    const cx = this.contextOf(reference.holder.file.language);
    let named = calledBy(reference.target);
    while (named.op === "instance" || named.op === "specialize") named = named.of as Expr;
    const list = new CalleeList(cx);
    let value: Value | undefined;
    cx.tracker.beginFile();
    const finished = cx.tracker.attempt(() => {
      value = locate(cx, named);
      if (isCall(reference)) linkCall(cx, reference, list);
    });
    const lookups = cx.tracker.collectLookups();
    return finished ? { named, value, callees: list.callees, lookups } : undefined;
  }
}

export function isCall({ kind }: Reference): boolean {
  return kind === "call" || kind === "asyncCall";
}
