/** Cuts the exact source of one symbol to a number of tokens, around the lines that are shown already. */
import type { GraphNode } from "../../store/reader.ts";
import { freeStretches, type Span, Windows } from "./windows.ts";

/** Where cutting starts. Code that is denser than this is measured, and cut again. */
const CHARACTERS_PER_TOKEN = 4;
/** A part of a symbol that is shorter than this is not worth its row. */
const MIN_PART_LINES = 3;

export interface Slice extends Span {
  readonly code: string;
  readonly tokens: number;
  readonly isWhole: boolean;
}

export interface SliceRequest {
  readonly node: GraphNode;
  /** Of its file. */
  readonly lines: readonly string[];
  readonly taken: readonly Span[];
  readonly words: readonly string[];
  readonly maxTokens: number;
  /** Whether a part will do even if it holds no word of the task. */
  readonly anyPart: boolean;
  costOf(code: string): number;
}

export function sliceOf({ node, lines, taken, words, maxTokens, anyPart, costOf }: SliceRequest): Slice | undefined {
  const whole = { startLine: Math.max(1, node.startLine), endLine: Math.min(lines.length, Math.max(1, node.endLine)) };
  const stretches = freeStretches(whole, taken);
  const codeOf = ({ startLine, endLine }: Span): string => lines.slice(startLine - 1, endLine).join("\n");
  const coversAll = (span: Span): boolean => span.startLine === whole.startLine && span.endLine === whole.endLine;
  let characters = maxTokens * CHARACTERS_PER_TOKEN;

  if (stretches.some(coversAll)) {
    const code = codeOf(whole);
    const tokens = code.length <= characters ? costOf(code) : undefined;
    if (tokens !== undefined && tokens <= maxTokens) return { ...whole, code, tokens, isWhole: true };
  }
  const windows = stretches.map((stretch) => new Windows(lines, stretch, words));
  for (;;) {
    const [best] = windows
      .flatMap((it) => it.best(characters) ?? [])
      .filter(({ startLine, endLine }) => endLine - startLine + 1 >= MIN_PART_LINES)
      .sort((a, b) => b.relevance - a.relevance);
    if (!best || (best.relevance === 0 && !anyPart)) return undefined;
    const code = codeOf(best);
    const tokens = costOf(code);
    const { startLine, endLine } = best;
    if (tokens <= maxTokens) return { startLine, endLine, code, tokens, isWhole: coversAll(best) };
    characters = Math.floor((code.length * maxTokens) / tokens);
  }
}
