/** Cuts the exact source of one symbol to a number of tokens, around the lines that are shown already. */
import type { GraphNode } from "../../store/reader.ts";
import { COMMENT_LINE } from "../search/passages.ts";
import { freeStretches, type Span, Windows } from "./windows.ts";

/** Where cutting starts. Code that is denser than this is measured, and cut again. */
const CHARACTERS_PER_TOKEN = 4;
/** A part of a function is not worth its row with less room than this. */
const MIN_PART_TOKENS = 70;
/** A longer comment would crowd out the code. */
const MAX_COMMENT_LINES = 8;
const IMPORT_LINE =
  /^(?:import\b|from\s+\S+\s+import\b|(?:pub\s+)?us(?:e|ing)\s.*[;{]\s*$|#\s*include\b)|\bfrom\s+["'][^"']+["'];?\s*$/;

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
  costOf(code: string): number;
}

export interface PartOptions {
  /** What the symbol holds. They and their comments are left out, to be quoted under their own names. */
  readonly members: readonly GraphNode[];
  readonly words: readonly string[];
  /** Whether a part will do even if it holds no word of the task. */
  readonly anyPart: boolean;
}

function spanOf({ node, lines }: SliceRequest): Span {
  return { startLine: Math.max(1, node.startLine), endLine: Math.min(lines.length, Math.max(1, node.endLine)) };
}

function codeOf(lines: readonly string[], { startLine, endLine }: Span): string {
  return lines.slice(startLine - 1, endLine).join("\n");
}

function withComment({ node, lines }: SliceRequest, span: Span): Span {
  let { startLine } = span;
  while (node.language !== "markdown" && COMMENT_LINE.test(lines[startLine - 2] ?? "")) startLine--;
  return span.startLine - startLine <= MAX_COMMENT_LINES ? { ...span, startLine } : span;
}

/** A file's imports name much and explain nothing. One that opens a bracket runs to the line that closes it. */
function importsIn({ node, lines }: SliceRequest): Span[] {
  if (node.label !== "CodeFile" || node.language === "markdown") return [];
  return lines.flatMap((line, position) => {
    if (!IMPORT_LINE.test(line)) return [];
    let last = position;
    if (/[({]\s*$/.test(line)) while (last + 1 < lines.length && !/[)}]/.test(lines[last] ?? "")) last++;
    return { startLine: position + 1, endLine: last + 1 };
  });
}

/** All of the symbol, with the comment above it if that fits too. */
export function wholeSlice(request: SliceRequest, maxTokens: number): Slice | undefined {
  const { lines, taken, costOf } = request;
  const bare = spanOf(request);
  for (const span of [withComment(request, bare), bare]) {
    if (taken.some(({ startLine, endLine }) => startLine <= span.endLine && span.startLine <= endLine)) continue;
    const code = codeOf(lines, span);
    if (code.trim() === "" || code.length > maxTokens * CHARACTERS_PER_TOKEN) continue;
    const tokens = costOf(code);
    if (tokens <= maxTokens) return { ...span, code, tokens, isWhole: true };
  }
  return undefined;
}

export function partSlice(
  request: SliceRequest,
  maxTokens: number,
  { members, words, anyPart }: PartOptions,
): Slice | undefined {
  if (maxTokens < MIN_PART_TOKENS) return undefined;
  const { lines, taken, costOf } = request;
  const whole = spanOf(request);
  const closed = [...taken, ...importsIn(request), ...members.map((member) => withComment(request, member))];
  const windows = freeStretches(whole, closed).map((stretch) => new Windows(lines, stretch, words));
  for (let characters = maxTokens * CHARACTERS_PER_TOKEN; ; ) {
    const [best] = windows.flatMap((it) => it.best(characters) ?? []).sort((a, b) => b.relevance - a.relevance);
    if (!best || (best.relevance === 0 && !anyPart)) return undefined;
    const { startLine, endLine } = best;
    const code = codeOf(lines, best);
    const tokens = costOf(code);
    const isWhole = startLine === whole.startLine && endLine === whole.endLine;
    if (tokens <= maxTokens) return /\p{L}/u.test(code) ? { startLine, endLine, code, tokens, isWhole } : undefined;
    characters = Math.floor((code.length * maxTokens) / tokens);
  }
}
