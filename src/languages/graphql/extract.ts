/** GraphQL: a schema's types and root fields, and the operations and fragments that use them. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { type Entry, Outline } from "../scanning/outline.ts";
import { DOUBLE_QUOTED, Tokens, tokenPattern } from "../scanning/tokens.ts";

const PATTERN = tokenPattern(
  ["#.*"],
  [String.raw`"""[\s\S]*?(?:(?<!\\)"""|$)`, DOUBLE_QUOTED, String.raw`[$@]?\w+`, "\\.{3}"],
);
const KINDS = new Map<string, Entry["kind"]>([
  ["type", "class"],
  ["input", "class"],
  ["interface", "interface"],
  ["enum", "enum"],
  ["union", "typeAlias"],
  ["scalar", "typeAlias"],
  ["query", "function"],
  ["mutation", "function"],
  ["subscription", "function"],
  ["fragment", "function"],
]);
const STARTERS = [...KINDS.keys(), "extend", "schema", "directive"];
const ROOT_TYPE = /^(?:Root)?(Query|Mutation|Subscription)(?:Root|Type)?$/;
const NAME = /^[A-Za-z_]/;

class Document {
  readonly outline: Outline;
  readonly tokens: Tokens;
  /** What `schema { query: Root }` says: each root type's operation. */
  private readonly roots = new Map<string, string>();

  constructor(outline: Outline) {
    this.outline = outline;
    this.tokens = outline.adopt(new Tokens(outline.text, PATTERN));
    const { tokens } = this;
    for (let at = 0; at < tokens.length; at = tokens.last(at) + 1) {
      if (tokens.text(at) !== "schema" || tokens.text(at + 1) !== "{") continue;
      for (let part = at + 2; part < tokens.last(at + 1); part++) {
        if (tokens.text(part) === ":") this.roots.set(tokens.text(part + 1), tokens.text(part - 1));
      }
    }
  }

  private operationOf(type: string): string | undefined {
    return this.roots.get(type) ?? ROOT_TYPE.exec(type)?.[1]?.toLowerCase();
  }

  /** Returns the token after the definition. */
  readDefinition(at: number): number {
    const { tokens, outline } = this;
    const from = tokens.text(at - 1) === "extend" ? at - 1 : at;
    const keyword = tokens.text(at);
    const isNamed = NAME.test(tokens.text(at + 1));
    const stop = tokens.find(["{", ...STARTERS], at + (isNamed ? 2 : 1), tokens.length);
    const hasBody = tokens.text(stop) === "{";
    const headerEnd = !hasBody && tokens.text(stop - 1).startsWith('"') ? stop - 1 : stop;
    const last = hasBody ? tokens.last(stop) : headerEnd - 1;
    const kind = KINDS.get(keyword) as Entry["kind"];
    const name = isNamed ? tokens.text(at + 1) : keyword;
    const key = keyword === "fragment" ? `fragment ${name}` : `type ${name}`;
    const keys = from < at || (kind === "function" && keyword !== "fragment") ? [] : [key];
    const def = outline.add(
      { ...this.entry(from, headerEnd, last), kind, name, keys },
      tokens.start(at + Number(isNamed)),
    );

    if (from < at) this.useType(at + 1, def);
    if (keyword === "union" || tokens.text(at + 2) === "implements" || keyword === "fragment") {
      for (let part = at + 3; part < headerEnd; part = tokens.last(part) + 1) {
        if (!NAME.test(tokens.text(part))) continue;
        const relation = tokens.text(at + 2) === "implements" ? "implements" : "type";
        outline.mention(relation, [`type ${tokens.text(part)}`], tokens.start(part), def);
      }
    }
    if (kind === "function") {
      this.useDeclaredTypes(at + 1, headerEnd, def);
      if (hasBody) this.readSelections(stop, keyword, def);
    } else if (hasBody && kind !== "enum") {
      const operation = keyword === "type" ? this.operationOf(name) : undefined;
      if (operation) this.readRootFields(stop, operation, def);
      else this.useDeclaredTypes(stop, last, def);
    }
    return last + 1;
  }

  private entry(from: number, headerEnd: number, last: number) {
    const { tokens } = this;
    const description = tokens.text(from - 1);
    return {
      start: tokens.start(from),
      end: tokens.end(last),
      signature: this.outline.text.slice(tokens.start(from), tokens.end(headerEnd - 1)),
      doc: description.startsWith('"') ? description.replace(/^"{1,3}|"{1,3}$|^[ \t]+/gm, "") : undefined,
    };
  }

  private useType(at: number, holder: Def): void {
    this.outline.mention("type", [`type ${this.tokens.text(at)}`], this.tokens.start(at), holder);
  }

  /** The types after colons, but not the values of directives' arguments. */
  private useDeclaredTypes(from: number, to: number, holder: Def): void {
    const { tokens } = this;
    for (let at = from; at < to; at++) {
      if (tokens.text(at).startsWith("@") && tokens.text(at + 1) === "(") at = tokens.last(at + 1);
      else if (tokens.text(at) === "=") at = tokens.last(at + 1);
      else if (tokens.text(at) === ":") {
        while (tokens.text(at + 1) === "[") at++;
        this.useType(at + 1, holder);
      }
    }
  }

  private readRootFields(open: number, operation: string, container: Def): void {
    const { tokens } = this;
    const close = tokens.last(open);
    const names: number[] = [];
    for (let at = open + 1; at < close; at = tokens.last(at) + 1) {
      const next = tokens.text(at + 1);
      if (NAME.test(tokens.text(at)) && (next === ":" || next === "(")) names.push(at);
    }
    for (const [i, at] of names.entries()) {
      let end = names[i + 1] ?? close;
      while (/^[",]/.test(tokens.text(end - 1))) end--;
      const name = tokens.text(at);
      const keys = [`${operation} ${name}`];
      this.useDeclaredTypes(
        at,
        end,
        this.outline.add({ ...this.entry(at, end, end - 1), kind: "function", name, keys, container }),
      );
    }
  }

  readSelections(open: number, keyword: string, holder: Def): void {
    const { tokens, outline } = this;
    const close = tokens.last(open);
    for (let at = open; at < close; at++) {
      if (tokens.text(at) !== "...") continue;
      if (tokens.text(at + 1) === "on") this.useType(at + 2, holder);
      else outline.mention("use", [`fragment ${tokens.text(at + 1)}`], tokens.start(at), holder);
    }
    for (let at = open + 1; at < close && keyword !== "fragment"; at = tokens.last(at) + 1) {
      const isField = NAME.test(tokens.text(at)) && tokens.text(at + 1) !== ":" && tokens.text(at - 1) !== "...";
      if (isField) outline.mention("call", [`${keyword} ${tokens.text(at)}`], tokens.start(at), holder);
    }
  }
}

export const extract: Extractor = (text, facts) => {
  const outline = new Outline(facts, text, "");
  const document = new Document(outline);
  const { tokens } = document;
  for (let at = 0; at < tokens.length; ) {
    // A bare selection is a query with no name.
    if (tokens.text(at) === "{" && (at === 0 || tokens.text(at - 1) === "}"))
      document.readSelections(at, "query", facts.root);
    at = KINDS.has(tokens.text(at)) ? document.readDefinition(at) : tokens.last(at) + 1;
  }
  for (const { 1: path = "", index } of text.matchAll(/^# ?import\b[^"'\n]*["']([^"'\n]+)/gm))
    outline.link(path, index);
  outline.finish();
};
