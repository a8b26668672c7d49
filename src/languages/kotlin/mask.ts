/**
 * Prepares text for the grammar, which takes some annotated declarations for expressions, and some names for
 * modifiers, and needs a line end before the `}` of a class.
 * Annotations are cut out, and parsed apart at their own offsets.
 */

export interface AnnotationSpan {
  /** The `@`. */
  readonly start: number;
  readonly nameStart: number;
  readonly end: number;
  /** The first code after it that is no annotation. */
  target: number;
}

export interface Masked {
  readonly code: string;
  /** Each annotation as a statement, and nothing else. */
  readonly annotations: string;
  readonly spans: readonly AnnotationSpan[];
}

const ANNOTATION = /@(\w+:\s*)?[\p{L}_][\p{L}\d_]*(?:\.[\p{L}_][\p{L}\d_]*)*/uy;
const QUOTED = /'(?:\\.[0-9a-fA-F]{0,4}|[^\n])'|`[^`\n]*`/y;
/** A modifier that is used as a name. */
const SOFT_KEYWORD =
  /(?:inline|open|final|data|value|inner|enum|sealed|annotation|external|operator|infix|const|actual|expect|override|internal|public|abstract|suspend(?!\s*\())(?= ?[=.?,)[({]|!!)/y;
const WORD = /[\p{L}\d_`]/u;

const blank = (text: string): string => " ".repeat(text.length);

/** Syntax that the grammar lacks, and the nearest that it has. */
const REWRITES: readonly (readonly [RegExp, (text: string) => string])[] = [
  // A primary constructor on a line of its own.
  [
    /\bclass \w+(?:<[^{}()\n]*>)?\s+(?:(?:private|internal|protected|public|actual)\s+){0,2}constructor/g,
    (text) => text.replaceAll("\n", " "),
  ],
  // `f<A>(b)` would be two comparisons. `visitTypeArguments` reads the name from the source.
  [/(?<=\w)<(?<!(?:class|interface) \w+<)[A-Z][\w.]*>(?=\(| ?\{)/g, (text) => `${"<*".padEnd(text.length - 1)}>`],
  // The guard of a `when` branch becomes one more condition.
  [/^[ \t]*!?is [\w.<>*?]+ if /gm, (text) => `${text.slice(0, -3)},  `],
  [/\bcontext\([^()\n]*\)(?=\s+(?:[a-z]+ ){0,4}(?:fun|val|var|class) )/g, blank],
  [/(?<=[\s(])\$\$+(?=")/g, blank],
  [/;(?= (?:private|internal|protected) set\b)/g, () => "\n"],
];

export function mask(text: string): Masked {
  const spans: AnnotationSpan[] = [];
  const pieces: string[] = [];
  let copied = 0;
  const paint = (start: number, replacement: string): void => {
    pieces.push(text.slice(copied, start), replacement);
    copied = start + replacement.length;
  };
  let waiting = 0;
  for (let at = 0; at < text.length; ) {
    const char = text[at] as string;
    const next = endOfToken(text, at);
    const span = char === "@" && !WORD.test(text[at - 1] ?? "") ? annotationAt(text, at) : undefined;
    if (span) {
      spans.push(span);
      paint(at, " ".repeat(span.end - at));
    } else if (char > " " && !(char === "/" && next > at + 1)) {
      for (; waiting < spans.length; waiting++) (spans[waiting] as AnnotationSpan).target = at;
      if (char === "}" && text[at - 1] === " " && copied < at) paint(at - 1, "\n");
      SOFT_KEYWORD.lastIndex = at;
      if (text.charCodeAt(at - 1) <= 40 && SOFT_KEYWORD.test(text)) paint(at, "_");
    }
    at = span?.end ?? next;
  }
  let end = 0;
  const statements = spans.map((span) => {
    const gap = " ".repeat(span.nameStart - end - 1);
    const separator = end === 0 ? " " : ";";
    end = span.end;
    return separator + gap + text.slice(span.nameStart, span.end);
  });
  const code = REWRITES.reduce(
    (all, [form, rewrite]) => all.replace(form, rewrite),
    pieces.join("") + text.slice(copied),
  );
  return { code, annotations: `${statements.join("")}\n`, spans };
}

function annotationAt(text: string, start: number): AnnotationSpan | undefined {
  ANNOTATION.lastIndex = start;
  const match = ANNOTATION.exec(text);
  if (!match) return undefined;
  const nameEnd = ANNOTATION.lastIndex;
  const end = text[nameEnd] === "(" ? endOfGroup(text, nameEnd, "(", ")") : nameEnd;
  return { start, nameStart: start + 1 + (match[1]?.length ?? 0), end, target: text.length };
}

function endOfGroup(text: string, start: number, open: string, close: string): number {
  let depth = 0;
  for (let at = start; at < text.length; at = endOfToken(text, at)) {
    if (text[at] === open) depth++;
    else if (text[at] === close && --depth === 0) return at + 1;
  }
  return text.length;
}

/** The end of the comment, string or quoted text that starts here; else of the character. */
function endOfToken(text: string, at: number): number {
  const char = text[at];
  if (char === '"') return endOfString(text, at);
  if (char === "'" || char === "`") {
    QUOTED.lastIndex = at;
    return QUOTED.test(text) ? QUOTED.lastIndex : at + 1;
  }
  if (char !== "/") return at + 1;
  if (text[at + 1] === "/") return text.indexOf("\n", at) + 1 || text.length;
  if (text[at + 1] !== "*") return at + 1;
  let end = at + 2;
  for (let depth = 1; depth > 0 && end < text.length; end++) {
    const step = text.startsWith("/*", end) ? 1 : text.startsWith("*/", end) ? -1 : 0;
    depth += step;
    if (step !== 0) end++;
  }
  return end;
}

function endOfString(text: string, start: number): number {
  const quote = text.startsWith('"""', start) ? '"""' : '"';
  let at = start + quote.length;
  while (at < text.length && !(text.startsWith(quote, at) && (quote === '"' || text[at + 3] !== '"'))) {
    if (quote === '"' && text[at] === "\n") return at;
    if (text.startsWith("${", at)) at = endOfGroup(text, at + 1, "{", "}");
    else at += quote === '"' && text[at] === "\\" ? 2 : 1;
  }
  return at + quote.length;
}
