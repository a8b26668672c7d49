/** Repairs to source text. None moves a character, so offsets and lines stay those of the file. */

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

export function conflictAt(text: string): number | undefined {
  return /^<{7}(?: |$)/m.exec(text)?.index;
}

/** Blanks the markers, the common ancestor's lines, and the second side unless it is kept. */
export function withoutConflicts(text: string, keepsSecondSide: boolean): string {
  let isKept = true;
  return text.replace(/^.+/gm, (line) => {
    const marker = /^([<|=>])\1{6}(?: |$)/.exec(line)?.[1];
    if (marker) isKept = marker === "<" || marker === ">" || (marker === "=" && keepsSecondSide);
    return marker || !isKept ? blank(line) : line;
  });
}

/** Where Flow differs from TypeScript by a mark that can simply be dropped. */
const FLOW_MARKS = [
  /(?<=\{)\|(?!\|)|\|(?=\})/, // exact objects
  /(?<=^import )typeof\b/,
  /\bopaque(?= type )/,
  /^declare(?= export )/,
  /%checks\b/,
  /(?<=[:<|=,] ?)\?(?=[\w({[])/, // maybe types
  /(?<=^[ \t]{0,40}(?:static )?|[{<,] ?)[+-](?=[\w$]+\??:|\[[\w$]+:|[A-Z]\w*[,>])/, // variance
  /\.\.\.(?=\s{0,40}\})/, // inexact objects
];
const FLOW_MARK = new RegExp(FLOW_MARKS.map(({ source }) => source).join("|"), "gm");

export function withoutFlowSyntax(text: string): string {
  return text.replace(FLOW_MARK, blank);
}

const DEFINES =
  /\b(?:function|class|interface|enum|type|namespace|import|export|require)\b|=>|\)[^(){]{0,200}\{|^(?:const|let|var)\b/;

/** Blanks the line that an error blames. Undefined if that would lose a definition. */
export function withoutBrokenLine(text: string, offset: number): string | undefined {
  // An unfinished line is noticed only at the first token of the next.
  const lastWritten = text.slice(0, offset).trimEnd().length - 1;
  const isUnfinished = lastWritten >= 0 && !";{}".includes(text[lastWritten] as string);
  const blamed = isUnfinished ? lastWritten : offset;
  const start = text.lastIndexOf("\n", blamed - 1) + 1;
  const lineEnd = text.indexOf("\n", blamed);
  const end = lineEnd === -1 ? text.length : lineEnd;
  const line = text.slice(start, end);
  return line.trim() === "" || DEFINES.test(line) ? undefined : text.slice(0, start) + blank(line) + text.slice(end);
}

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
/** Comments and strings, which hide brackets, and the brackets themselves. */
const BRACKET_OR_TEXT =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`|[()[\]{}]/g;

/** What would close the brackets that a text leaves open. Without them, no parser sees a declaration at all. */
export function missingClosers(text: string): string {
  const open: string[] = [];
  for (const [token] of text.matchAll(BRACKET_OR_TEXT)) {
    const closer = token.length === 1 ? CLOSERS[token] : undefined;
    if (closer) open.push(closer);
    else if (token === "}") while (open.length > 0 && open.pop() !== "}");
    else if (token === open[open.length - 1]) open.pop();
  }
  return open.reverse().join("");
}
