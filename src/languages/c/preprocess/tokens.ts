/** Splits source text into tokens, comments and directives. */
import type { Comment } from "../../syntax/syntax-node.ts";
import { isWordStart } from "./words.ts";

export const NUMBER = "0";
export const STRING = '"';

/** Parallel lists. Literals are `NUMBER` or `STRING`; of the operators, only `::`, `->` and `##` are kept whole. */
export class Tokens {
  readonly texts: string[] = [];
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  add(text: string, start: number, end: number): void {
    this.texts.push(text);
    this.starts.push(start);
    this.ends.push(end);
  }
}

export interface Directive {
  readonly start: number;
  end: number;
  /** Those after the `#`. */
  readonly tokens: Tokens;
  /** How many tokens of code precede it. */
  readonly position: number;
}

export interface Scan {
  readonly code: Tokens;
  readonly directives: readonly Directive[];
  readonly comments: readonly Comment[];
}

const [NEWLINE, SPACE, QUOTE, HASH, APOSTROPHE, STAR, DOT, SLASH, BACKSLASH] = [10, 32, 34, 35, 39, 42, 46, 47, 92];
const RAW_STRING_OPENING = /"([^\s()\\]{0,16})\(/y;
const STRING_PREFIX = /^(?:u8|[uUL])?R?$/;

export function scan(text: string): Scan {
  const code = new Tokens();
  const directives: Directive[] = [];
  const comments: Comment[] = [];
  let directive: Directive | undefined;
  let startsLine = true;
  for (let at = 0; at < text.length; ) {
    const start = at;
    const char = text.charCodeAt(at++);
    if (char === NEWLINE) {
      if (directive) directive.end = start;
      directive = undefined;
      startsLine = true;
    }
    if (char <= SPACE) continue;
    const next = text.charCodeAt(at);
    if (char === BACKSLASH && next === NEWLINE) at++;
    else if (char === SLASH && (next === SLASH || next === STAR)) {
      at = next === STAR ? endOf(text, "*/", at + 1) : lineEnd(text, at);
      comments.push({ start, end: at });
    } else if (char === HASH && startsLine) {
      directive = { start, end: text.length, tokens: new Tokens(), position: code.texts.length };
      directives.push(directive);
      startsLine = false;
    } else {
      at = readToken(text, start, directive ? directive.tokens : code);
      startsLine = false;
    }
  }
  return { code, directives, comments };
}

function readToken(text: string, start: number, into: Tokens): number {
  const char = text.charCodeAt(start);
  let end = start + 1;
  let token: string;
  if (isWordStart(char)) {
    while (isWordPart(text.charCodeAt(end))) end++;
    token = text.slice(start, end);
    if (text.charCodeAt(end) === QUOTE && STRING_PREFIX.test(token)) {
      end = (token.endsWith("R") && rawStringEnd(text, end)) || quotedEnd(text, end);
      token = STRING;
    }
  } else if (char >= 48 && char <= 57) {
    while (continuesNumber(text, end)) end++;
    token = NUMBER;
  } else if (char === QUOTE || char === APOSTROPHE) {
    end = quotedEnd(text, start);
    token = char === QUOTE ? STRING : NUMBER;
  } else {
    token = text[start] as string;
    const next = text[end];
    if (token === ":" && next === ":") token = "::";
    else if (token === "-" && next === ">") token = "->";
    else if (token === "#" && next === "#") token = "##";
    end = start + token.length;
  }
  into.add(token, start, end);
  return end;
}

function isWordPart(char: number): boolean {
  return isWordStart(char) || (char >= 48 && char <= 57);
}

function continuesNumber(text: string, at: number): boolean {
  const char = text.charCodeAt(at);
  return isWordPart(char) || char === DOT || (char === APOSTROPHE && isWordPart(text.charCodeAt(at + 1)));
}

function endOf(text: string, closing: string, from: number): number {
  const at = text.indexOf(closing, from);
  return at === -1 ? text.length : at + closing.length;
}

function lineEnd(text: string, from: number): number {
  let at = text.indexOf("\n", from);
  while (at !== -1 && text.charCodeAt(at - 1) === BACKSLASH) at = text.indexOf("\n", at + 1);
  return at === -1 ? text.length : at;
}

/** An unclosed quote ends with its line, as the apostrophe in `#error don't` must. */
function quotedEnd(text: string, opening: number): number {
  const quote = text.charCodeAt(opening);
  for (let at = opening + 1; at < text.length; at++) {
    const char = text.charCodeAt(at);
    if (char === BACKSLASH) at++;
    else if (char === quote) return at + 1;
    else if (char === NEWLINE) return at;
  }
  return text.length;
}

function rawStringEnd(text: string, opening: number): number | undefined {
  RAW_STRING_OPENING.lastIndex = opening;
  const match = RAW_STRING_OPENING.exec(text);
  return match ? endOf(text, `)${match[1]}"`, opening) : undefined;
}

export function isOpening(token: string | undefined): boolean {
  return token === "(" || token === "{" || token === "[";
}

export function isClosing(token: string | undefined): boolean {
  return token === ")" || token === "}" || token === "]";
}
