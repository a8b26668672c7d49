/** The text that the parser gets: the source with parts blanked or overwritten, and every offset kept. */
import { isClosing, isOpening, type Tokens } from "./tokens.ts";
import { CPP_ONLY_WORDS } from "./words.ts";

/** A macro call that stands where a declaration should. Its bounds are token positions. */
export interface MacroCall {
  readonly name: number;
  readonly close: number;
}

/** A declaration that holds no others. Its bounds are token positions. */
export interface Leaf {
  readonly from: number;
  readonly to: number;
  /** Where a function's body opens. */
  readonly body: number | undefined;
  readonly isMember: boolean;
}

const OPENING_OF: Record<string, string> = { ")": "(", "}": "{", "]": "[" };

export class Mask {
  readonly source: string;
  readonly tokens: Tokens;
  /** The tokens' texts. In C, the keywords of C++ are altered so that they pass for the names that they are. */
  readonly texts: readonly string[];
  readonly isCpp: boolean;
  /** The offset of the first bracket that has no partner. */
  unbalancedAt: number | undefined;
  /** Blanked calls such as `REGISTER(handler);`, whose arguments still mention names. */
  readonly macroStatements: MacroCall[] = [];
  /** Calls such as `TEST(Suite, Name)` that head a function body, by their offset. */
  readonly macroHeads = new Map<number, MacroCall>();
  /** From the offset of a token to that of the blanked annotation right before it. */
  readonly annotationBefore = new Map<number, number>();
  readonly leaves: Leaf[] = [];
  private readonly partners: Int32Array;
  private readonly buffer: Buffer;
  private readonly chars: Uint16Array;

  constructor(source: string, tokens: Tokens, isCpp: boolean) {
    this.source = source;
    this.tokens = tokens;
    this.texts = isCpp ? tokens.texts : tokens.texts.map((text) => (CPP_ONLY_WORDS.has(text) ? `${text}_` : text));
    this.isCpp = isCpp;
    this.chars = new Uint16Array(source.length);
    this.buffer = Buffer.from(this.chars.buffer);
    this.buffer.write(source, "utf16le");
    this.partners = new Int32Array(tokens.texts.length);
    this.pairBrackets();
  }

  /** The bracket that closes the one at `open`; the end of the file if there is none. */
  closeOf(open: number): number {
    return this.partners[open] || this.texts.length;
  }

  openOf(close: number): number {
    return this.partners[close] as number;
  }

  /** The position after a token, or after the whole group that it opens. */
  after(at: number): number {
    return (isOpening(this.texts[at]) ? this.closeOf(at) : at) + 1;
  }

  blankText(start: number, end: number): void {
    this.chars.fill(32, start, end);
  }

  /** Blanks the tokens from `from` up to, but not including, `to`. */
  blank(from: number, to: number): void {
    const { starts, ends } = this.tokens;
    const [start, end, next] = [starts[from], ends[to - 1], starts[to]];
    if (from >= to || start === undefined || end === undefined) return;
    this.blankText(start, end);
    if (next !== undefined && /^[ \t]*\n?[ \t]*$/.test(this.source.slice(end, next))) {
      this.annotationBefore.set(next, start);
    }
  }

  /** Writes over the text from the start of a token on. */
  overwrite(at: number, text: string): void {
    const start = this.tokens.starts[at] ?? this.chars.length;
    for (let i = 0; i < text.length; i++) this.chars[start + i] = text.charCodeAt(i);
  }

  /** Puts one character after a token, if there is room. */
  append(at: number, char: string): void {
    const end = this.tokens.ends[at] as number;
    if (end !== this.tokens.starts[at + 1]) this.chars[end] = char.charCodeAt(0);
  }

  /** Makes one name of the tokens from the keyword `operator` up to `to`: `operator[]` becomes `operator__`. */
  joinOperatorName(keyword: number, to: number): void {
    const length = (this.tokens.ends[to - 1] as number) - (this.tokens.starts[keyword] as number);
    this.overwrite(keyword, "operator".padEnd(length, "_"));
  }

  endsLine(at: number): boolean {
    return this.source.slice(this.tokens.ends[at], this.tokens.starts[at + 1]).includes("\n");
  }

  toString(): string {
    return this.buffer.toString("utf16le");
  }

  private pairBrackets(): void {
    const { texts, starts } = this.tokens;
    const open: number[] = [];
    const openText = (): string | undefined => texts[open[open.length - 1] ?? -1];
    for (let i = 0; i < texts.length; i++) {
      const text = texts[i] as string;
      if (isOpening(text)) open.push(i);
      if (!isClosing(text)) continue;
      // Braces are trusted over other brackets, so that one stray `(` spoils no more than its block.
      while (text === "}" && open.length > 0 && openText() !== "{") {
        const stray = open.pop() as number;
        this.unbalancedAt ??= starts[stray];
        this.partners[stray] = i - 1;
      }
      if (openText() === OPENING_OF[text]) {
        const partner = open.pop() as number;
        this.partners[partner] = i;
        this.partners[i] = partner;
      } else this.unbalancedAt ??= starts[i];
    }
    if (open.length > 0) this.unbalancedAt ??= starts[open[open.length - 1] as number];
  }
}
