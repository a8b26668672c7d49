/** Doc comments, for any language that puts them above a definition. */

interface Span {
  readonly start: number;
  readonly end: number;
}

/** The comments that end on the line above `offset`, or before it on its line, without their markers. */
export function docBefore(text: string, comments: readonly Span[], offset: number): string {
  let low = 0;
  for (let high = comments.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((comments[middle] as Span).end <= offset) low = middle + 1;
    else high = middle;
  }
  const parts: string[] = [];
  for (let next = offset, i = low - 1; i >= 0; i--) {
    const { start, end } = comments[i] as Span;
    // Some grammars count the line end as part of a line comment.
    const gapStart = text[end - 1] === "\n" ? end - 1 : end;
    if (next - gapStart > 200 || !/^[ \t]*\n?[ \t]*$/.test(text.slice(gapStart, next))) break;
    if (!startsLine(text, start)) break;
    parts.push(stripMarkers(text.slice(start, end)));
    if (text.startsWith("/*", start)) break;
    next = start;
  }
  return parts.reverse().join("\n");
}

function startsLine(text: string, offset: number): boolean {
  let at = offset - 1;
  while (text[at] === " " || text[at] === "\t") at--;
  return at < 0 || text[at] === "\n";
}

export function stripMarkers(comment: string): string {
  if (!comment.startsWith("/*")) return comment.replace(/^(?:\/\/[/!]?|#+'?|--+|;+|%+) ?/, "").trimEnd();
  const inner = comment.slice(2, comment.endsWith("*/") ? -2 : undefined);
  return inner.replace(/^[ \t]*(?:[*!]+ ?)?/gm, "").trim();
}
