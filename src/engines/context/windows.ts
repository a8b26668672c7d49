/** Which lines of a symbol to show when it cannot come whole: the run that says most about the task. */
import { addAt, at } from "../graph/adjacency.ts";

/** Lines count from 1, and both ends are included. */
export interface Span {
  readonly startLine: number;
  readonly endLine: number;
}

/** The start of a symbol tells what it is, so it wins over a run that is only a little better. */
const HEAD_ADVANTAGE = 1.25;
const ENDING = /(?<=.{4})(?:ations?|ing|ed|es|ly|[esy])$/;

/** A word of the task, and the lines that have it. */
interface Term {
  readonly holders: ReadonlySet<number>;
  /** Less for a word that many lines have. */
  readonly weight: number;
}

function termsIn(lines: readonly string[], words: readonly string[]): Term[] {
  const lower = lines.map((line) => line.toLowerCase());
  return [...new Set(words.map((word) => word.replace(ENDING, "")))].flatMap((stem) => {
    const holders = new Set([...lower.keys()].filter((position) => lower[position]?.includes(stem)));
    return holders.size > 0 ? { holders, weight: holders.size ** -0.25 } : [];
  });
}

/** Cuts windows from one stretch of a file. */
export class Windows {
  private readonly firstLine: number;
  private readonly lines: readonly string[];
  private readonly terms: readonly Term[];

  constructor(fileLines: readonly string[], stretch: Span, words: readonly string[]) {
    this.firstLine = stretch.startLine;
    this.lines = fileLines.slice(stretch.startLine - 1, stretch.endLine);
    this.terms = termsIn(this.lines, words);
  }

  /** The best run of whole lines within so many characters, with its matches in the middle. */
  best(characters: number): (Span & { readonly relevance: number }) | undefined {
    let best: { first: number; last: number; worth: number } | undefined;
    let [first, size] = [0, 0];
    const counts = new Int32Array(this.terms.length);
    const tally = (line: number, change: 1 | -1): void => {
      size += change * this.sizeOf(line);
      for (const [term, { holders }] of this.terms.entries()) if (holders.has(line)) addAt(counts, term, change);
    };
    for (let last = 0; last < this.lines.length; last++) {
      tally(last, 1);
      while (size > characters) tally(first++, -1);
      // Roots, so that several words beat one that is repeated.
      const sum = this.terms.reduce((total, { weight }, term) => total + weight * Math.sqrt(at(counts, term)), 0);
      const worth = sum * (first === 0 ? HEAD_ADVANTAGE : 1);
      if (first <= last && (!best || worth > best.worth + 1e-9)) best = { first, last, worth };
    }
    if (!best) return undefined;
    // The run ends on its last match. Unless it has the head, it starts on its first one too, and grows both ways.
    while (best.first > 0 && best.first < best.last && !this.matches(best.first)) best.first++;
    return { ...this.grown(best.first, best.last, characters), relevance: best.worth };
  }

  private matches(line: number): boolean {
    return this.terms.some(({ holders }) => holders.has(line));
  }

  private grown(from: number, to: number, characters: number): Span {
    let [first, last, room] = [from, to, characters];
    for (let line = first; line <= last; line++) room -= this.sizeOf(line);
    for (let before = -1; before !== room; ) {
      before = room;
      if (this.sizeOf(first - 1) <= room) room -= this.sizeOf(--first);
      if (this.sizeOf(last + 1) <= room) room -= this.sizeOf(++last);
    }
    // Blank lines, and the closing brackets of what came before, tell nothing.
    while (first < last && /^[\s)\]};,]*$/.test(this.lines[first] ?? "")) first++;
    while (last > first && !this.lines[last]?.trim()) last--;
    return { startLine: this.firstLine + first, endLine: this.firstLine + last };
  }

  private sizeOf(position: number): number {
    return (this.lines[position]?.length ?? Number.POSITIVE_INFINITY) + 1;
  }
}

export function covers({ startLine, endLine }: Span, line: number): boolean {
  return startLine <= line && line <= endLine;
}

/** The stretches of `span` that none of `taken` covers. */
export function freeStretches(span: Span, taken: readonly Span[]): Span[] {
  const stretches: Span[] = [];
  let startLine = span.startLine;
  for (const other of taken.toSorted((a, b) => a.startLine - b.startLine)) {
    stretches.push({ startLine, endLine: Math.min(span.endLine, other.startLine - 1) });
    startLine = Math.max(startLine, other.endLine + 1);
  }
  return [...stretches, { startLine, endLine: span.endLine }].filter((it) => it.startLine <= it.endLine);
}
