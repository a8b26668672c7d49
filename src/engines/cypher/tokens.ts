/** Splits a Cypher query into tokens. Comments are dropped here, so no engine ever sees one. */
import { LodegraphError } from "../../model/errors.ts";
import { KNOWN_LABELS } from "./vocabulary.ts";

export interface Token {
  readonly kind: "word" | "quoted" | "string" | "number" | "parameter" | "mark";
  readonly text: string;
  readonly start: number;
  /** A word or quoted name without its backticks; otherwise empty. */
  readonly name: string;
  /** What a name stands for, where its place alone says so. */
  readonly role: "property" | "key" | "label" | "type" | undefined;
  /** A mark, or in capitals a word that may be a keyword; otherwise empty. */
  readonly syntax: string;
  /** How many brackets are open around it. A bracket is outside itself. */
  readonly depth: number;
}

const MAX_DEPTH = 40;
const PIECES = {
  space: /\s+|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//uy,
  word: /[\p{L}_][\p{L}\p{N}_]*/uy,
  quoted: /`[^`]*`/y,
  string: /'(?:[^'\\]|\\[\s\S])*'|"(?:[^"\\]|\\[\s\S])*"/y,
  // A number that runs into letters is refused, since lexers disagree on where it ends.
  number: /(?:0x[\da-f]+|0o[0-7]+|(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)(?![\p{L}\p{N}_])/iuy,
  parameter: /\$\w+/y,
  mark: /\.\.|\/(?!\*)|[-+*%^=<>!~|&:;,.()[\]{}]/y,
} as const;
const CLOSERS: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };
/** Before a brace, these open a subquery and not a map. */
const SUBQUERIES = new Set(["CALL", "COUNT", "EXISTS", "COLLECT"]);

type Piece = Pick<Token, "kind" | "text" | "start">;

export function positionOf(query: string, offset: number): string {
  const lines = query.slice(0, offset).split(/\r\n?|\n/);
  return `line ${lines.length}, column ${[...(lines.at(-1) ?? "")].length + 1}`;
}

export function invalidQuery(query: string, offset: number | undefined, reason: string, advice = ""): LodegraphError {
  const place = offset === undefined ? "" : ` at ${positionOf(query, offset)}`;
  const hint = `${advice} The labels are ${KNOWN_LABELS.join(", ")}.`.trim();
  return new LodegraphError("CYPHER_INVALID", `Invalid Cypher${place}: ${reason}.`, hint);
}

function pieceAt(query: string, start: number): { kind: keyof typeof PIECES; text: string } {
  for (const [kind, pattern] of Object.entries(PIECES)) {
    pattern.lastIndex = start;
    const text = pattern.exec(query)?.[0];
    if (text) return { kind: kind as keyof typeof PIECES, text };
  }
  const first = String.fromCodePoint(query.codePointAt(start) as number);
  if ("'\"`/".includes(first)) throw invalidQuery(query, start, "this quotation or comment is never closed");
  throw invalidQuery(query, start, /\d/.test(first) ? "this number is malformed" : `${first} is not expected`);
}

function piecesOf(query: string): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0; start < query.length; ) {
    const { kind, text } = pieceAt(query, start);
    if (kind !== "space") pieces.push({ kind, text, start });
    start += text.length;
  }
  return pieces;
}

interface Bracket {
  readonly piece: Piece;
  readonly holds: "map" | "relationship" | "other";
}

function roleOf(before: readonly Token[], next: Piece | undefined, around: Bracket | undefined): Token["role"] {
  const [earlier, previous] = [before.at(-2), before.at(-1)?.syntax];
  if (previous === ".") return next?.text === "(" ? undefined : "property";
  if (around?.holds === "map" && (previous === "{" || previous === ",") && next?.text === ":") return "key";
  if (previous === ":" && earlier?.role !== "key") return around?.holds === "relationship" ? "type" : "label";
  return previous === "|" && earlier?.role === "type" ? "type" : undefined;
}

function bracketOf(piece: Piece, before: readonly Token[]): Bracket {
  const previous = before.at(-1)?.syntax ?? "";
  if (piece.text === "{") return { piece, holds: SUBQUERIES.has(previous) ? "other" : "map" };
  return { piece, holds: piece.text === "[" && previous === "-" ? "relationship" : "other" };
}

export function tokenize(query: string): Token[] {
  const pieces = piecesOf(query);
  const tokens: Token[] = [];
  const open: Bracket[] = [];
  for (const [i, piece] of pieces.entries()) {
    const { kind, text, start } = piece;
    if (kind === "mark" && ")]}".includes(text) && CLOSERS[open.pop()?.piece.text ?? ""] !== text) {
      throw invalidQuery(query, start, `this ${text} closes nothing`);
    }
    const name = kind === "word" ? text : kind === "quoted" ? text.slice(1, -1) : "";
    const role = name ? roleOf(tokens, pieces[i + 1], open.at(-1)) : undefined;
    const syntax = kind === "mark" || (kind === "word" && !role) ? text.toUpperCase() : "";
    const depth = open.length;
    if (kind === "mark" && text in CLOSERS) open.push(bracketOf(piece, tokens));
    if (open.length > MAX_DEPTH) throw invalidQuery(query, start, `brackets nest more than ${MAX_DEPTH} deep`);
    tokens.push({ ...piece, name, role, syntax, depth });
  }
  const unclosed = open.pop()?.piece;
  if (unclosed) throw invalidQuery(query, unclosed.start, `this ${unclosed.text} is never closed`);
  return tokens;
}

/** The position of the bracket that closes the one at `opener`. */
export function closerOf(tokens: readonly Token[], opener: number): number {
  return tokens.findIndex((token, i) => i > opener && token.depth === tokens[opener]?.depth);
}

/** Whether the token names a call of this function, given in capitals. */
export function isCallOf(tokens: readonly Token[], i: number, name: string): boolean {
  return tokens[i]?.syntax === name && tokens[i + 1]?.syntax === "(" && tokens[i - 1]?.syntax !== ".";
}
