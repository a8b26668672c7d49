/** Which lines of a symbol to show when it cannot come whole: the run that says most about the task. */

/** Lines count from 1, and both ends are included. */
export interface Span {
  readonly startLine: number;
  readonly endLine: number;
}

/** The start of a symbol tells what it is, so it wins over a run that is only a little better. */
const HEAD_ADVANTAGE = 1.5;
const ENDING = /(?<=.{4})(?:ations?|ing|ed|es|ly|[esy])$/;
const IMPORT_LINE = /^\s*(?:import|from|use|using|#\s*include)\s|\bfrom\s+["']/;

/** A word weighs less on each line the more lines have it, and a line with several words weighs more than their sum. */
function relevanceOf(lines: readonly string[], words: readonly string[]): number[] {
  const lower = lines.map((line) => (IMPORT_LINE.test(line) ? "" : line.toLowerCase()));
  const sums = lines.map(() => 0);
  const counts = lines.map(() => 0);
  for (const stem of new Set(words.map((word) => word.replace(ENDING, "")))) {
    const holders = [...lower.keys()].filter((position) => lower[position]?.includes(stem));
    for (const position of holders) {
      sums[position] = (sums[position] ?? 0) + 1 / Math.sqrt(holders.length);
      counts[position] = (counts[position] ?? 0) + 1;
    }
  }
  return sums.map((sum, position) => sum * (counts[position] ?? 0));
}

/** Cuts windows from one stretch of a file. */
export class Windows {
  private readonly firstLine: number;
  private readonly lines: readonly string[];
  private readonly relevance: readonly number[];

  constructor(fileLines: readonly string[], stretch: Span, words: readonly string[]) {
    this.firstLine = stretch.startLine;
    this.lines = fileLines.slice(stretch.startLine - 1, stretch.endLine);
    this.relevance = relevanceOf(this.lines, words);
  }

  /** The best run of whole lines within so many characters, with its matches in the middle. */
  best(characters: number): (Span & { readonly relevance: number }) | undefined {
    let best: { first: number; last: number; worth: number } | undefined;
    let [first, size, sum] = [0, 0, 0];
    for (let last = 0; last < this.lines.length; last++) {
      size += this.sizeOf(last);
      sum += this.relevance[last] ?? 0;
      for (; size > characters; first++) {
        size -= this.sizeOf(first);
        sum -= this.relevance[first] ?? 0;
      }
      const worth = sum * (first === 0 ? HEAD_ADVANTAGE : 1);
      if (first <= last && (!best || worth > best.worth + 1e-9)) best = { first, last, worth };
    }
    if (!best) return undefined;
    // The run ends on its last match. Unless it has the head, it starts on its first one too, and grows both ways.
    while (best.first > 0 && best.first < best.last && !this.relevance[best.first]) best.first++;
    return { ...this.grown(best.first, best.last, characters), relevance: best.worth };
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
