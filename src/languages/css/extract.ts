/** CSS, SCSS and Less: rules, mixins, functions, keyframes and imports. */
import { type Expr, first, member } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { extensionOf, fileNameOf } from "../../model/paths.ts";
import { localPathOf } from "../scanning/file-links.ts";
import { type Entry, noteLimit, Outline } from "../scanning/outline.ts";
import { BLOCK_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED, Tokens, tokenPattern, unquoted } from "../scanning/tokens.ts";

const PATTERN = tokenPattern(
  [BLOCK_COMMENT, "(?<!:)//.*"],
  [DOUBLE_QUOTED, SINGLE_QUOTED, String.raw`url\([^()"'\n]*\)`, String.raw`(?:[#@]\{[^{}\n]*\}|[\w@$%.#&-]|\\.)+`],
);
const INTERPOLATED_CALL = /(?<=#\{|[(, ])([a-z_][\w.-]*)\((?=[^{}]{0,200}\})/gi;
const MAX_RULES = 300;
/** `@import` makes names global, so a partial uses what only the file that imports it brings in. */
const GLOBAL = "<global>";
const CALLABLE = new Map([
  ["@mixin", "mixin"],
  ["@function", "function"],
]);

class Stylesheet {
  private readonly outline: Outline;
  private readonly tokens: Tokens;
  private readonly dialect: string;
  private readonly namespaces = new Map<string, Expr>();
  private rules = 0;

  constructor(outline: Outline) {
    this.outline = outline;
    this.tokens = outline.adopt(new Tokens(outline.text, PATTERN));
    this.dialect = extensionOf(outline.facts.root.file.path);
  }

  read(): void {
    const { facts } = this.outline;
    // What a file imports comes before the global names, so it does not open their space.
    facts.root.opens = undefined;
    this.readBody(0, this.tokens.length, facts.root);
    if (this.rules > MAX_RULES) noteLimit(facts, `Only the first ${MAX_RULES} of its rules are indexed.`);
    this.outline.finish((key) => {
      const [, kind, namespace, name] = /^(mixin|function) ([\w-]+)\.(.+)/.exec(key) ?? [];
      if (namespace === undefined) return first(facts.outerName(key), member(facts.space(GLOBAL), key));
      return first(member(this.namespaces.get(namespace) ?? facts.outerName(namespace), `${kind} ${name}`));
    });
  }

  private readBody(from: number, to: number, holder: Def): void {
    const { tokens } = this;
    for (let at = from; at < to; ) {
      const stop = tokens.find([";", "{"], at, to);
      const hasBody = stop < to && tokens.text(stop) === "{";
      const def = hasBody && stop > at ? this.define(at, stop, holder) : undefined;
      if (!def) this.readStatement(at, stop, holder);
      // The steps of an animation are no rules.
      if (hasBody && !tokens.text(at).endsWith("keyframes")) this.readBody(stop + 1, tokens.last(stop), def ?? holder);
      at = tokens.last(stop) + 1;
    }
  }

  /** Undefined for a block that is no node, such as `@media`. */
  private define(at: number, open: number, container: Def): Def | undefined {
    const { tokens, outline } = this;
    const [keyword, next] = [tokens.text(at), tokens.text(at + 1)];
    const start = tokens.start(at);
    const signature = outline.text.slice(start, tokens.end(open - 1)).replace(/\s+/g, " ");
    const add = (kind: Entry["kind"], name: string, keys: string[]): Def =>
      outline.add({ kind, name, keys, signature, start, end: tokens.end(tokens.last(open)), container });
    const callable = CALLABLE.get(keyword);
    if (callable) return add("function", next, [keyOf(callable, next)]);
    if (keyword.endsWith("keyframes") && keyword.startsWith("@")) return add("resource", next, [`keyframes ${next}`]);
    if (/^@(?!\{)/.test(keyword) || tokens.text(open - 1) === ":") return undefined;
    if (this.dialect === "less" && /^[.#]/.test(keyword) && next === "(")
      return add("function", keyword, [`rule ${keyword}`]);
    // What a mixin writes is part of that mixin.
    if (container.kind === "function" || ++this.rules > MAX_RULES) return container;
    const isExtendable = this.dialect !== "css" && open === at + 1 && !container.container;
    return add("resource", signature, isExtendable ? [`rule ${keyword}`] : []);
  }

  private readStatement(at: number, stop: number, holder: Def): void {
    const { tokens, outline, dialect } = this;
    const [keyword, next, start] = [tokens.text(at), tokens.text(at + 1), tokens.start(at)];
    if (at >= stop) return;
    if (keyword === "@import" || keyword === "@use" || keyword === "@forward") {
      this.readImport(at, stop);
      return;
    }
    if (keyword === "@include") outline.mention("call", [keyOf("mixin", next)], start, holder);
    else if (keyword === "@extend") outline.mention("use", [`rule ${next}`], start, holder);
    else if (dialect === "less" && /^[.#]/.test(keyword)) outline.mention("call", [`rule ${keyword}`], start, holder);
    const namesAnimation = /animation(?:-name)?$/.test(keyword);
    for (let part = at + (keyword === "@include" ? 2 : 1); part < stop; part++) {
      const word = tokens.text(part);
      for (const [, called = ""] of word.includes("#{") ? word.matchAll(INTERPOLATED_CALL) : []) {
        outline.mention("call", [keyOf("function", called)], tokens.start(part), holder);
      }
      const isCall = tokens.text(part + 1) === "(";
      if ((isCall ? dialect !== "scss" : !namesAnimation) || !/^-?[a-z_]/i.test(word)) continue;
      outline.mention(
        isCall ? "call" : "use",
        [isCall ? keyOf("function", word) : `keyframes ${word}`],
        tokens.start(part),
        holder,
      );
    }
  }

  private readImport(at: number, stop: number): void {
    const { tokens, outline } = this;
    const keyword = tokens.text(at);
    for (let part = at + 1; part < (keyword === "@import" ? stop : at + 2); part++) {
      const token = tokens.text(part);
      const path = /^(?:["']|url\()/.test(token) && localPathOf(unquoted(token.replace(/^url\((.*)\)$/, "$1")));
      if (!path) continue;
      const renamed = tokens.text(at + 2) === "as" ? tokens.text(at + 3) : undefined;
      if (keyword !== "@use" || renamed === "*") outline.include(path, tokens.start(part));
      else
        this.namespaces.set(
          renamed ?? fileNameOf(path).replace(/^_|\..*/g, ""),
          outline.link(path, tokens.start(part)),
        );
    }
  }
}

/** Sass takes hyphens and underscores in a name as the same. */
function keyOf(kind: string, name: string): string {
  const own = name.indexOf(".") + 1;
  return `${kind} ${name.slice(0, own)}${name.slice(own).replaceAll("_", "-")}`;
}

export const extract: Extractor = (text, facts) => new Stylesheet(new Outline(facts, text, GLOBAL)).read();
