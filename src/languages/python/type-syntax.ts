/**
 * Parses the small language of annotations from text. The grammar gives no tree for a quoted annotation or a type
 * comment, and two different trees for the rest; this reads them all alike.
 */

export interface TypeSyntax {
  /** `list` is `[A, B]` or `(A, B)`; `other` is anything that is no type. */
  readonly kind: "name" | "string" | "union" | "list" | "ellipsis" | "other";
  /** The parts of a dotted name, or the text of a string in `Literal[...]`. */
  readonly path: readonly string[];
  /** Type arguments, options or items. */
  readonly parts: readonly TypeSyntax[];
  readonly offset: number;
}

const NAME = /[\p{L}_][\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*)*/uy;
const NONE: readonly never[] = [];

export function parseType(text: string, start: number, end: number): TypeSyntax {
  const items = new TypeParser(text, start, end).items();
  return items.length === 1 ? (items[0] as TypeSyntax) : { kind: "list", path: NONE, parts: items, offset: start };
}

class TypeParser {
  private readonly text: string;
  private readonly end: number;
  private at: number;

  constructor(text: string, start: number, end: number) {
    this.text = text;
    this.at = start;
    this.end = end;
  }

  /** Reads up to and including the closing bracket. Items from `typeCount` on are values. */
  items(typeCount = Number.POSITIVE_INFINITY): TypeSyntax[] {
    const items: TypeSyntax[] = [];
    for (;;) {
      if (items.length >= typeCount) items.push(this.skipItem());
      else if (!this.isAtItemEnd()) {
        const item = this.union();
        items.push(this.isAtItemEnd() ? item : this.skipItem());
      }
      const next = this.peek();
      this.at++;
      if (next !== ",") return items;
    }
  }

  private union(): TypeSyntax {
    const head = this.primary();
    if (this.peek() !== "|") return head;
    const parts = [head];
    while (this.peek() === "|") {
      this.at++;
      parts.push(this.primary());
    }
    return { kind: "union", path: NONE, parts, offset: head.offset };
  }

  private primary(): TypeSyntax {
    const next = this.peek();
    const offset = this.at;
    if (next === "[" || next === "(") {
      this.at++;
      const parts = this.items();
      return next === "(" && parts.length === 1
        ? (parts[0] as TypeSyntax)
        : { kind: "list", path: NONE, parts, offset };
    }
    if (next === "." && this.text.startsWith("...", offset)) {
      this.at += 3;
      return { kind: "ellipsis", path: NONE, parts: NONE, offset };
    }
    NAME.lastIndex = offset;
    const name = next ? NAME.exec(this.text)?.[0] : undefined;
    if (!name) return { kind: "other", path: NONE, parts: NONE, offset };
    this.at += name.length;
    const path = name.split(".");
    if (this.text[this.at] !== "[") return { kind: "name", path, parts: NONE, offset };
    this.at++;
    const last = path[path.length - 1];
    return {
      kind: "name",
      path,
      parts: this.items(last === "Literal" ? 0 : last === "Annotated" ? 1 : undefined),
      offset,
    };
  }

  private isAtItemEnd(): boolean {
    const next = this.peek();
    return next === "" || next === "," || next === "]" || next === ")";
  }

  /** The next character that matters. Quotes do not: a forward reference means what it would without them. */
  private peek(): string {
    for (; this.at < this.end; this.at++) {
      const char = this.text[this.at] as string;
      if (char === "#") this.skipTo("\n");
      else if (!" \t\n\"'\\*".includes(char)) return char;
    }
    return "";
  }

  private skipItem(): TypeSyntax {
    const offset = this.at;
    for (let depth = 0; this.at < this.end; this.at++) {
      const char = this.text[this.at] as string;
      if (char === '"' || char === "'") this.skipTo(char);
      else if (char === "#") this.skipTo("\n");
      else if ("([{".includes(char)) depth++;
      else if (depth === 0 && ",)]".includes(char)) break;
      else if (")]}".includes(char)) depth--;
    }
    const string = /^\s*(["'])(.*)\1\s*$/.exec(this.text.slice(offset, this.at))?.[2];
    if (string !== undefined) return { kind: "string", path: [string], parts: NONE, offset };
    return { kind: "other", path: NONE, parts: NONE, offset };
  }

  private skipTo(char: string): void {
    do this.at += this.text[this.at] === "\\" ? 2 : 1;
    while (this.at < this.end && this.text[this.at] !== char);
  }
}
