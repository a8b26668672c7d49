/** Closes the brackets that a file in mid-edit leaves open. Without that, no parser sees the declarations after them. */

const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
/** Comments and strings, which hide brackets; the indentation of a line; and the brackets themselves. */
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`|\n[ \t]*(?=\S)|[()[\]{}]/g;
/** A line that may stand level with the bracket that it is inside. */
const CONTINUATION = /[)\]}{>/]|case\b|default\b/y;

/**
 * A bracket must be closed where the indentation returns to that of its line. The missing closers overwrite that
 * indentation if they fit, so that no character moves, and the others follow the text.
 */
export function withBracketsClosed(text: string): string {
  const open: { closer: string; indent: number }[] = [];
  let indent = 0;
  const closed = text.replace(TOKEN, (token: string, at: number) => {
    if (token[0] === "\n") {
      indent = token.length - 1;
      CONTINUATION.lastIndex = at + token.length;
      const level = CONTINUATION.test(text) ? indent + 1 : indent;
      let closers = "";
      while (closers.length < indent && (open.at(-1)?.indent ?? -1) >= level) closers += open.pop()?.closer;
      return `\n${closers}${token.slice(closers.length + 1)}`;
    }
    const closer = token.length === 1 ? CLOSERS[token] : undefined;
    if (closer) open.push({ closer, indent });
    // After a condition that spans lines, the block belongs to the line on which the condition began.
    else if (token === open.at(-1)?.closer) indent = Math.min(indent, open.pop()?.indent ?? indent);
    return token;
  });
  return `${closed}\n${open
    .map(({ closer }) => closer)
    .reverse()
    .join("")}`;
}
