/** A template's expressions, written out as a program with the template's lines and read as any other code. */
import type { Expr } from "../../model/expr.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { lineFinder } from "../syntax/lines.ts";
import { Reader } from "../typescript/extract/reader.ts";
import { readStatements } from "../typescript/extract/statements.ts";
import { type Dialect, parseWithOxc } from "../typescript/oxc.ts";

interface Piece {
  readonly offset: number;
  readonly code: string;
  readonly role: "statement" | "opens" | "closes";
}

const PATH = /^\s*[\w$]+(?:\??\.[\w$]+)*\s*$/;

export class Template {
  readonly lineAt: (offset: number) => number;
  private readonly pieces: Piece[] = [];
  private openScopes = 0;

  constructor(text: string) {
    this.lineAt = lineFinder(text);
  }

  /** A line comment at the end of an expression would swallow the bracket after it. */
  private add(role: Piece["role"], offset: number, before: string, code: string, after: string): void {
    this.pieces.push({ offset, role, code: before + code.replace(/(^|\s)\/\/[^\n"'`]*$/, "$1") + after });
  }

  expression(code: string, offset: number): void {
    if (code.trim()) this.add("statement", offset, "(", code, ");");
  }

  statements(code: string, offset: number): void {
    this.add("statement", offset, "", code, ";");
  }

  /** A function that is named as a handler is called by the template. */
  handler(code: string, offset: number): void {
    if (PATH.test(code)) this.statements(`${code}()`, offset);
    else if (/^\s*(?:async\s+)?function\b/.test(code)) this.expression(code, offset);
    else this.add("statement", offset, "() => {", code, "};");
  }

  /** Opens a scope in which `names` are an element of `list`, then its key or position. */
  loop(names: string, list: string, offset: number): void {
    const [, element, positions] = /^(.*?)((?:,\s*[\w$]+\s*){0,2})$/s.exec(names.trim()) as RegExpExecArray;
    const declarations = positions ? `let ${positions.slice(1)};` : "";
    this.open(`for (const ${element} of (${list})) {${declarations}`.replace(/\n(?=.*of \()/g, " "), offset);
  }

  /** Opens a scope with names whose values are not known. */
  scope(parameters: string, offset: number): void {
    this.open(`(${parameters}) => {`, offset);
  }

  private open(code: string, offset: number): void {
    this.openScopes++;
    this.pieces.push({ offset, code, role: "opens" });
  }

  close(): void {
    if (this.openScopes === 0) return;
    this.openScopes--;
    this.pieces.push({ offset: 0, code: "};", role: "closes" });
  }

  /** Reads the code in the current container. `valueNamed` may say what a free name stands for. */
  read(facts: FactsBuilder, dialect: Dialect, valueNamed?: (name: string) => Expr | undefined): void {
    while (this.openScopes > 0) this.close();
    if (this.pieces.length === 0) return;
    let text = this.programOf(this.pieces);
    let parsed = parseWithOxc(text, dialect, "module");
    if (parsed.errors.length > 0) {
      text = this.programOf(this.pieces.map((piece) => this.sound(piece, facts, dialect)));
      parsed = parseWithOxc(text, dialect, "module");
      if (parsed.errors.length > 0) facts.report("syntax error; the template was read only in part", 1);
    }
    for (const name of valueNamed ? new Set(text.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu)) : []) {
      const value = valueNamed?.(name);
      if (value) facts.locals.bind(name, value);
    }
    const { body } = parsed.program;
    readStatements(new Reader({ text, body, comments: [], dialect }, facts), body);
  }

  /** The piece, or an empty stand-in if it does not parse. */
  private sound(piece: Piece, facts: FactsBuilder, dialect: Dialect): Piece {
    const opens = piece.role === "opens";
    if (piece.role === "closes") return piece;
    if (parseWithOxc(`${piece.code}${opens ? "}" : ""}`, dialect, "module").errors.length === 0) return piece;
    facts.report("syntax error in a template expression; the rest was read", this.lineAt(piece.offset));
    return { ...piece, code: opens ? "{" : "" };
  }

  /** A piece that must come before one above it, as a loop does before its element's other attributes, goes there. */
  private programOf(pieces: readonly Piece[]): string {
    let program = "";
    let line = 1;
    for (const { offset, code } of pieces) {
      const gap = Math.max(0, this.lineAt(offset) - line);
      program += "\n".repeat(gap) + code;
      line += gap + code.split("\n").length - 1;
    }
    return program;
  }
}
