/**
 * Settles `#if` groups. All branches are read where each is whole statements or declarations; where they are
 * alternative halves of one construct, only the likeliest is.
 */
import { type Truth, truthOf } from "./platform.ts";
import { type Directive, isClosing, isOpening, NUMBER, type Scan } from "./tokens.ts";
import { Likeness, macroLikeness } from "./words.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Branch {
  readonly opening: Directive;
  readonly closing: Directive;
}

export interface Conditionals {
  /** Code that is not read. Both lists are in order, without overlaps. */
  readonly dropped: readonly Span[];
  /** Code whose definitions lose to their twins. */
  readonly secondary: readonly Span[];
}

export function settleConditionals(text: string, source: Scan, isCpp: boolean): Conditionals {
  const dropped: Span[] = [];
  const secondary: Span[] = [];
  const isDropped = new Uint8Array(source.code.texts.length);
  const open: Directive[][] = [];
  for (const directive of source.directives) {
    const kind = directive.tokens.texts[0] ?? "";
    if (kind.startsWith("if")) open.push([directive]);
    else if (kind.startsWith("el")) open.at(-1)?.push(directive);
    if (kind !== "endif") continue;

    const openings = open.pop() ?? [];
    const branches = openings.map((opening, i) => ({ opening, closing: openings[i + 1] ?? directive }));
    const truths = openings.map((opening): Truth => truthOf(text, opening.tokens, isCpp));
    const likeliest = truths.findIndex((truth) => truth !== false);
    const isLive = (branch: Branch): boolean => !isNeverCompiled(text, branch.opening, isCpp);
    const live = branches.filter(isLive);
    const readsAll = live.length < 2 || live.every((branch) => standsAlone(source.code.texts, isDropped, branch));
    const kept = branches[likeliest] ?? live[0];
    for (const [i, branch] of branches.entries()) {
      const span = { start: branch.opening.end, end: branch.closing.start };
      if (!isLive(branch) || (!readsAll && branch !== kept)) {
        dropped.push(span);
        isDropped.fill(1, branch.opening.position, branch.closing.position);
      } else if (i !== likeliest) secondary.push(span);
    }
  }
  return { dropped: outermost(dropped), secondary: outermost(secondary) };
}

/** `#if 0`, and in C what is meant for C++. */
function isNeverCompiled(text: string, { tokens }: Directive, isCpp: boolean): boolean {
  const isFixed = tokens.texts[1] === NUMBER || (!isCpp && tokens.texts.includes("__cplusplus"));
  return isFixed && truthOf(text, tokens, isCpp) === false;
}

const BOUNDARIES = new Set([undefined, ";", "{", "}", ":", ","]);

function standsAlone(texts: readonly string[], isDropped: Uint8Array, { opening, closing }: Branch): boolean {
  let depth = 0;
  let last: string | undefined;
  /** Whether only macros follow the last boundary, as they may with no semicolon. */
  let endsInMacros = true;
  for (let i = opening.position; i < closing.position; i++) {
    if (isDropped[i]) continue;
    if (last === undefined && texts[i] === "else") return false;
    last = texts[i] as string;
    if (depth === 0 && last !== "(") endsInMacros &&= macroLikeness(last) === Likeness.Macro;
    if (last === ";" || last === "}") endsInMacros = true;
    if (isOpening(last)) depth++;
    else if (isClosing(last) && --depth < 0) return false;
  }
  return depth === 0 && (BOUNDARIES.has(last) || (endsInMacros && BOUNDARIES.has(texts[opening.position - 1])));
}

function outermost(spans: Span[]): Span[] {
  let reached = -1;
  return spans
    .sort((a, b) => a.start - b.start)
    .filter(({ end }) => {
      const isNew = end > reached;
      reached = Math.max(reached, end);
      return isNew;
    });
}

export function covers(spans: readonly Span[], offset: number): boolean {
  let low = 0;
  for (let high = spans.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((spans[middle] as Span).end <= offset) low = middle + 1;
    else high = middle;
  }
  return (spans[low]?.start ?? Number.POSITIVE_INFINITY) <= offset;
}
