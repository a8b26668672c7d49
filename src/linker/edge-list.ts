/** Collects one file's edges and open sites, without repeats. */

import { type Def, NO_SLOT } from "../model/facts.ts";
import {
  EDGE_TYPES,
  type Edge,
  type EdgeType,
  FILE_SLOT,
  nodeId,
  type Strategy,
  type UnresolvedSite,
} from "../model/graph.ts";
import { isPrelude } from "../model/paths.ts";
import type { Context } from "./context.ts";
import { DependencyList } from "./dependencies.ts";
import { behindStub } from "./stubs.ts";

/** Undefined for a definition that is no node. */
export function nodeOf(def: Def): number | undefined {
  if (def.container && def.slot === NO_SLOT) return undefined;
  return isPrelude(def.file.path) ? undefined : nodeId(def.file.id, def.container ? def.slot : FILE_SLOT);
}

const TYPE_CODES = new Map(EDGE_TYPES.map((type, code) => [type, code]));

export class EdgeList {
  readonly edges: Edge[] = [];
  readonly unresolved: UnresolvedSite[] = [];
  readonly dependencies = new DependencyList();
  /** For each source, the last line at which it had an edge of one type to one target. */
  private readonly lines = new Map<number, Map<number, number>>();

  private readonly cx: Context;

  constructor(cx: Context) {
    this.cx = cx;
  }

  /** Calls keep every line; other edges only their first. An end that is no node makes no edge. */
  add(type: EdgeType, from: Def, to: Def, line: number, strategy: Strategy): void {
    const target = nodeOf(to.file === from.file ? to : behindStub(this.cx, to));
    if (target !== undefined) this.addTo(type, from, target, line, strategy);
  }

  addTo(type: EdgeType, from: Def, target: number, line: number, strategy: Strategy): void {
    const source = nodeOf(from);
    const isCall = type === "CALLS" || type === "ASYNC_CALLS";
    if (source === undefined || (source === target && !isCall)) return;
    let lines = this.lines.get(source);
    if (!lines) {
      lines = new Map();
      this.lines.set(source, lines);
    }
    const key = target * TYPE_CODES.size + (TYPE_CODES.get(type) as number);
    const lastLine = lines.get(key);
    if (lastLine !== undefined && (lastLine === line || !isCall)) return;
    lines.set(key, line);
    this.edges.push({ type, source, target, line, strategy });
  }

  leaveOpen(from: Def, name: string, line: number): void {
    const source = nodeOf(from);
    const last = this.unresolved[this.unresolved.length - 1];
    if (source === undefined || (last?.source === source && last.name === name && last.line === line)) return;
    this.unresolved.push({ source, name, line });
  }
}
