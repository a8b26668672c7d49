/** Spends a budget on the source of the best candidates. No line is shown twice. */

import { holdsSettings } from "../../languages/settings/secrets.ts";
import { LodegraphError } from "../../model/errors.ts";
import type { GraphReader } from "../../store/reader.ts";
import type { SourceLines } from "../source.ts";
import { isCallable, isEnvironmentVariable, membersOf } from "../structure.ts";
import type { Candidate, Candidates } from "./candidates.ts";
import { type Calls, callsOf } from "./neighbours.ts";
import { partSlice, type Slice, wholeSlice } from "./slices.ts";
import { covers } from "./windows.ts";

const MAX_SYMBOLS = 40;
/** The share of the budget that the code of the first symbol may take, and that of each later one. */
const FIRST_SHARE = 0.22;
const LATER_SHARE = 0.1;
/** However small the budget, a symbol may take this much of it. */
const MIN_ALLOWANCE = 110;
/** A symbol comes whole even at this many times its allowance, rather than lose its last few lines. */
const WHOLE_SLACK = 1.4;
/** A class or file is better shown by its members, which are candidates themselves. */
const CONTAINER_ALLOWANCE = 300;
/** With less room than this, hardly a row fits. */
const MIN_ROW_TOKENS = 100;
/** One more caller and callee is named for each so many tokens of budget. */
const TOKENS_PER_NEIGHBOUR = 2000;
const MAX_NEIGHBOURS = 20;
/** Once this many candidates were too large for the room that is left, the rest are not tried. */
const MAX_MISFITS = 4;

export interface CoreSymbol extends Calls {
  readonly nodeId: string;
  readonly symbolName: string;
  readonly file: string;
  readonly startLine: number;
  readonly endLine: number;
  /** The first and last line of the whole symbol, where `code` is only a part of it. */
  readonly partOf: readonly [number, number] | undefined;
  readonly code: string;
  readonly pprScore: number;
}

export interface FillOptions {
  readonly graph: GraphReader;
  readonly source: SourceLines;
  readonly words: readonly string[];
  /** The whole pack's, which sets each symbol's allowance. */
  readonly budget: number;
  /** What a value adds to the answer. */
  costOf(value: unknown): number;
}

interface Entry {
  readonly candidate: Candidate;
  readonly calls: Calls;
  slice: Slice;
}

export function significant(score: number): number {
  return Number(score.toPrecision(3));
}

function rowOf({ candidate: { node, pprScore }, calls, slice }: Entry): CoreSymbol {
  const { startLine, endLine, code, isWhole } = slice;
  const partOf = isWhole ? undefined : ([node.startLine, node.endLine] as const);
  const place = { file: node.file, startLine, endLine, partOf };
  return { nodeId: node.id, symbolName: node.name, ...place, code, pprScore: significant(pprScore), ...calls };
}

export class CoreSymbols {
  /** Files that the index names, but that are gone or unreadable now. */
  readonly unreadable = new Set<string>();
  private readonly entries: Entry[] = [];
  private readonly options: FillOptions;

  constructor(options: FillOptions) {
    this.options = options;
  }

  get rows(): CoreSymbol[] {
    return this.entries.map(rowOf);
  }

  get chosen(): Candidate[] {
    return this.entries.map(({ candidate }) => candidate);
  }

  /** Whether the start of a candidate is in some slice. */
  shows({ node }: Candidate): boolean {
    return this.entries.some(
      ({ candidate, slice }) =>
        candidate.node === node || (candidate.node.file === node.file && covers(slice, node.line)),
    );
  }

  /** Adds candidates in their order, for at most `tokens`. `costElsewhere` is what one adds outside its own row. */
  fill({ ranked, scores }: Candidates, tokens: number, costElsewhere: (candidate: Candidate) => number): void {
    const { graph, budget, costOf } = this.options;
    const neighbours = Math.min(MAX_NEIGHBOURS, Math.ceil(budget / TOKENS_PER_NEIGHBOUR));
    let room = tokens;
    let misfits = 0;
    for (const candidate of ranked) {
      const isFirst = this.entries.length === 0;
      if ((room < MIN_ROW_TOKENS && !isFirst) || misfits === MAX_MISFITS || this.entries.length === MAX_SYMBOLS) return;
      const share = Math.max(MIN_ALLOWANCE, budget * (isFirst ? FIRST_SHARE : LATER_SHARE));
      const allowance = isCallable(candidate.node) ? share : Math.min(share, CONTAINER_ALLOWANCE);
      const slice = this.cut(candidate, allowance, room);
      if (!slice) continue;
      const entry = { candidate, slice, calls: callsOf(graph, candidate.node, scores, neighbours) };
      const frame =
        costOf(rowOf({ ...entry, slice: { ...slice, code: "", isWhole: false } })) + costElsewhere(candidate);
      const fitted = frame + slice.tokens <= room ? slice : this.cut(candidate, allowance, room - frame);
      if (fitted) {
        this.entries.push({ ...entry, slice: fitted });
        room -= frame + fitted.tokens;
      } else misfits++;
    }
  }

  /** Spends `tokens` on the functions that are shown in part, the best first. */
  widen(tokens: number): void {
    let room = tokens;
    for (const entry of this.entries) {
      if (room <= 0) return;
      if (entry.slice.isWhole || !isCallable(entry.candidate.node)) continue;
      const wider = this.cut(entry.candidate, Number.POSITIVE_INFINITY, entry.slice.tokens + room);
      if (!wider || wider.tokens <= entry.slice.tokens) continue;
      room -= wider.tokens - entry.slice.tokens;
      entry.slice = wider;
    }
  }

  private cut(candidate: Candidate, allowance: number, room: number): Slice | undefined {
    const { node, isSeed } = candidate;
    const { graph, words, costOf } = this.options;
    if (holdsSettings(node.language) || isEnvironmentVariable(node)) return undefined;
    const lines = this.linesOf(node.file);
    if (!lines) return undefined;
    const taken = this.entries
      .filter((entry) => entry.candidate !== candidate && entry.candidate.node.file === node.file)
      .map(({ slice }) => slice);
    const request = { node, lines, taken, costOf };
    const whole = wholeSlice(request, Math.min(allowance * WHOLE_SLACK, room));
    if (whole) return whole;
    const members = isCallable(node) ? [] : membersOf(graph, node).filter(({ file }) => file === node.file);
    // Where another slice has its start, the rest is worth a row only for the task's words.
    const anyPart = isSeed && isCallable(node) && !taken.some((span) => covers(span, node.line));
    return partSlice(request, Math.min(allowance, room), { members, words, anyPart });
  }

  private linesOf(file: string): readonly string[] | undefined {
    try {
      return this.options.source.of(file);
    } catch (error) {
      if (!(error instanceof LodegraphError)) throw error;
      this.unreadable.add(file);
      return undefined;
    }
  }
}
