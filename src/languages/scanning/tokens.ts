/** Tokens from one regular expression, for languages whose outline needs no grammar. */

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** Parts of token patterns. Each closer is optional, so that an unclosed one is not searched for again and again. */
export const BLOCK_COMMENT = String.raw`/\*[\s\S]*?(?:\*/|$)`;
export const DOUBLE_QUOTED = String.raw`"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?`;
export const SINGLE_QUOTED = String.raw`'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?`;

/** Any other character that is not white space is a token of its own. */
export function tokenPattern(comments: readonly string[], tokens: readonly string[]): RegExp {
  return new RegExp(`(${comments.join("|")})|${tokens.join("|")}|\\S`, "gu");
}

const OPENER_OF = new Map([
  [")", "("],
  ["]", "["],
  ["}", "{"],
]);

export class Tokens {
  readonly texts: string[] = [];
  readonly comments: Span[] = [];
  /** The offset of the first bracket that has no partner. */
  unbalancedAt: number | undefined;
  private readonly starts: number[] = [];
  private readonly closers = new Map<number, number>();

  /** `offset` is where `text` stands in its file. */
  constructor(text: string, pattern: RegExp, offset = 0) {
    const open: number[] = [];
    pattern.lastIndex = 0;
    for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
      const [token, comment] = found;
      const start = offset + found.index;
      if (comment !== undefined) {
        this.comments.push({ start, end: start + token.length });
        continue;
      }
      const index = this.texts.push(token) - 1;
      this.starts.push(start);
      if (token === "(" || token === "[" || token === "{") open.push(index);
      else if (token.length === 1 && OPENER_OF.has(token)) {
        if (this.text(open.at(-1) ?? -1) === OPENER_OF.get(token)) this.closers.set(open.pop() as number, index);
        else this.unbalancedAt ??= start;
      }
    }
    for (const index of open) this.closers.set(index, this.length - 1);
    if (open[0] !== undefined) this.unbalancedAt ??= this.start(open[0]);
  }

  get length(): number {
    return this.texts.length;
  }

  /** Empty outside the tokens. */
  text(index: number): string {
    return this.texts[index] ?? "";
  }

  start(index: number): number {
    return this.starts[Math.min(index, this.length - 1)] ?? 0;
  }

  end(index: number): number {
    return this.start(index) + this.text(Math.min(index, this.length - 1)).length;
  }

  /** The last token of the bracketed group that opens at `index`; for any other token, itself. */
  last(index: number): number {
    return this.closers.get(index) ?? index;
  }

  /** The first of the `wanted` tokens outside any group that opens on the way, or else `to`. */
  find(wanted: readonly string[], from: number, to: number): number {
    let at = from;
    while (at < to && !wanted.includes(this.text(at))) at = this.last(at) + 1;
    return Math.min(at, to);
  }
}

export function unquoted(token: string): string {
  return /^["'`]/.test(token) ? token.slice(1, token.endsWith(token.charAt(0)) ? -1 : undefined) : token;
}
