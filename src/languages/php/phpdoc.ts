/** The tags of a PHPDoc comment, and the types in them, in the dialect of PHPStan and Psalm. */
import { classOf, definition, EXTERNAL, type Expr, intersection, tuple, UNKNOWN, union } from "../../model/expr.ts";
import { Flag, type Parameter } from "../../model/facts.ts";
import type { PhpFile } from "./php-file.ts";
import { keyMember, namedType } from "./types.ts";

export interface Tag {
  /** Without `@` and a tool's prefix. */
  readonly name: string;
  readonly text: string;
}

const NO_TAGS: readonly Tag[] = [];
const MAX_TAG_LENGTH = 2000;
const MAX_NESTING = 16;

/** A tool's own tags say more than the plain ones, so they come last and win. */
export function tagsOf(doc: string): readonly Tag[] {
  if (!doc.includes("@")) return NO_TAGS;
  const [plain, precise]: [Tag[], Tag[]] = [[], []];
  for (const part of doc.split(/^@/m).slice(1)) {
    const [head = "", tool, name = ""] =
      /^(phpstan-|psalm-|template-(?=extends|implements))?([\w-]*)\s*/.exec(part) ?? [];
    (tool ? precise : plain).push({ name, text: part.slice(head.length, MAX_TAG_LENGTH) });
  }
  return [...plain, ...precise];
}

/** The types of all tags of one name, by the variable that each names, or by `""`. */
export function taggedTypes(file: PhpFile, tags: readonly Tag[], name: string, line: number): Map<string, Expr> {
  const types = new Map<string, Expr>();
  for (const tag of tags) {
    if (tag.name !== name) continue;
    // Some write the variable first.
    const leading = name === "return" ? "" : (/^\$\w+/.exec(tag.text)?.[0] ?? "");
    if (leading && name !== "var") continue;
    const reader = new TypeReader(file, tag.text.slice(leading.length), line);
    const type = reader.readType();
    const variable = name === "return" ? "" : leading || (reader.take(/[\s&.]*(\$[\w\u0080-\uffff]+)/y) ?? "");
    if (type !== UNKNOWN) types.set(variable, type);
  }
  return types;
}

/** Reads as far as the text is a type. What it cannot read is unknown. */
export class TypeReader {
  private readonly file: PhpFile;
  private readonly text: string;
  private readonly line: number;
  private at = 0;
  private depth = 0;

  constructor(file: PhpFile, text: string, line: number) {
    this.file = file;
    this.text = text;
    this.line = line;
  }

  /** Consumes a sticky pattern, and gives its first group or else all of it. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match ? (match[1] ?? match[0]) : undefined;
  }

  readType(): Expr {
    if (this.depth >= MAX_NESTING) return UNKNOWN;
    this.depth++;
    const options = this.readList(() => {
      const parts = this.readList(() => this.readArrays(), /\s*&(?!\s*[$.])/y);
      return parts.length > 1 ? intersection(parts) : (parts[0] as Expr);
    }, /\s*\|/y);
    this.depth--;
    // In the older `Collection|Item[]`, the array only says what the collection holds; a union serves both readings.
    return union(options);
  }

  private readList<T>(readOne: () => T, separator = /\s*,(?!\s*[})>])/y): T[] {
    const items = [readOne()];
    while (this.take(separator)) items.push(readOne());
    return items;
  }

  private readArrays(): Expr {
    let type = this.readAtom();
    while (this.take(/\[\]/y)) type = this.file.arrayOf(type);
    return type;
  }

  private readAtom(): Expr {
    this.take(/\s*\??(?:(?:co|contra)variant )?/y);
    if (this.take(/\(/y)) return this.readGroup();
    if (this.take(/'[^']*'|"[^"]*"|-?\d[\d.]*|[\w\\]+::[\w*]+/y)) return EXTERNAL;
    const name = this.take(/\$this\b|[\w\\\u0080-\uffff][\w\\\u0080-\uffff-]*/y);
    if (!name) {
      this.take(/\*/y);
      return UNKNOWN;
    }
    if (this.take(/\{/y)) return this.readShape();
    if (/^\\?(?:pure-)?(?:callable|Closure)$/.test(name) && this.take(/\(/y)) return this.readCallable();
    const typeArguments = this.take(/</y) ? this.readList(() => this.readType()) : [];
    if (typeArguments.length > 0) this.take(/\s*,?\s*>/y);
    if (name === "class-string") return typeArguments[0] ? classOf(typeArguments[0]) : UNKNOWN;
    return namedType(this.file, name, this.line, typeArguments);
  }

  /** `(A|B)`, or the conditional `($x is A ? B : C)`, which may be either. */
  private readGroup(): Expr {
    let type = this.take(/\s*(?:\$\w+|\w+) is [^?]*\?/y) ? undefined : this.readType();
    type ??= union(this.readList(() => this.readType(), /\s*:/y));
    this.take(/\s*\)/y);
    return type;
  }

  private readShape(): Expr {
    const { facts } = this.file;
    const entries = this.readList(() => {
      const key = this.take(/\s*['"]?([\w-]+)['"]?\??:(?!:)/y);
      return { key, type: this.readType() };
    });
    this.take(/[\s,.]*\}/y);
    const types = entries.map(({ type }) => type);
    if (entries.every(({ key }, i) => key === undefined || key === String(i))) return tuple(types);
    const def = facts.define("object", "", Flag.Unlisted);
    def.bases = [this.file.arrayOf(union(types))];
    for (const { key, type } of entries) facts.defineAs("variable", keyMember(key ?? ""), type, Flag.Declared, def);
    return definition(def);
  }

  private readCallable(): Expr {
    const def = this.file.facts.define("function", "", Flag.Unlisted);
    if (!this.take(/\s*\)/y)) {
      def.parameters = this.readList((): Parameter => {
        const type = this.readType();
        this.take(/[\s&.]*(?:\$\w+)?=?/y);
        return { name: "", type, kind: "optional" };
      });
      this.take(/\s*\)/y);
    }
    def.type = this.take(/\s*:/y) ? this.readType() : UNKNOWN;
    return definition(def);
  }
}
