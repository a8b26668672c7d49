/** A tolerant scanner for HTML, XML and component templates. Each opening tag gets a closing event. */
import type { Span } from "./tokens.ts";

export interface Attribute {
  /** Empty for a bare expression, as in Svelte's `{...rest}`. */
  readonly name: string;
  readonly start: number;
  readonly value: string;
  readonly valueStart: number;
  /** What stands between braces in the value, in a syntax that has `braces`. */
  readonly holes: readonly Span[];
}

export interface Tag extends Span {
  readonly type: "open";
  readonly name: string;
  readonly attributes: readonly Attribute[];
  /** The number of elements around it. */
  readonly depth: number;
  /** The text of a raw element. */
  content?: Span;
}

export type TagEvent = Tag | (Span & { readonly type: "close" | "expression" });

export interface TagSyntax {
  /** How expressions are written in text: `{{ a }}`, or `{a}`, which also holds for attributes. */
  readonly expressions?: "mustaches" | "braces";
  /** Whether the element has no end tag. */
  isVoid(name: string): boolean;
  /** Whether the element's content is not markup. */
  isRaw(tag: Tag): boolean;
}

const NO_HOLES: readonly Span[] = [];
const TAG_START = /<\/?[A-Za-z_][^\s/<>{]*/y;
const BETWEEN_ATTRIBUTES = /(?:\s|\/(?!>))*/y;
const ATTRIBUTE_NAME = /(?:[^\s/<>=]|\/(?=[^\s<>]))+/y;
const EQUALS = /\s*=\s*/y;
const SKIPPED = [
  ["<!--", "-->"],
  ["<![CDATA[", "]]>"],
] as const;

export function attributeOf(tag: Tag, name: string): Attribute | undefined {
  return tag.attributes.find((attribute) => attribute.name.toLowerCase() === name);
}

/** Where a sticky pattern ends, or `at` if it does not match there. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

function offsetOf(text: string, wanted: string, from: number): number {
  const at = text.indexOf(wanted, from);
  return at === -1 ? text.length : at;
}

export function* scanTags(text: string, syntax: TagSyntax): Generator<TagEvent> {
  const open: string[] = [];
  const openCounts = new Map<string, number>();
  const mark = { mustaches: /<|\{\{/g, braces: /[<{]/g, none: /</g }[syntax.expressions ?? "none"];
  for (let found = mark.exec(text); found; found = mark.exec(text)) {
    const start = found.index;
    if (found[0] !== "<") {
      const inside = mark.lastIndex;
      const end = found[0] === "{" ? closingBrace(text, start) : offsetOf(text, "}}", inside);
      mark.lastIndex = end;
      yield { type: "expression", start: inside, end };
      continue;
    }
    const nameEnd = endOf(TAG_START, text, start);
    if (nameEnd === start) {
      const skipped = SKIPPED.find(([opener]) => text.startsWith(opener, start));
      if (skipped) mark.lastIndex = offsetOf(text, skipped[1], start);
    } else if (text[start + 1] === "/") {
      const name = text.slice(start + 2, nameEnd).toLowerCase();
      for (let closed = ""; closed !== name && openCounts.get(name); ) {
        closed = open.pop() as string;
        openCounts.set(closed, (openCounts.get(closed) as number) - 1);
        yield { type: "close", start, end: nameEnd };
      }
    } else {
      const { attributes, end } = readAttributes(text, nameEnd, syntax.expressions === "braces");
      const tag: Tag = {
        type: "open",
        name: text.slice(start + 1, nameEnd),
        start,
        end,
        attributes,
        depth: open.length,
      };
      const isEmpty = text.startsWith("/>", end - 2) || syntax.isVoid(tag.name);
      const name = tag.name.toLowerCase();
      if (!isEmpty && syntax.isRaw(tag)) tag.content = { start: end, end: endTagOf(text, name, end) };
      mark.lastIndex = tag.content?.end ?? end;
      yield tag;
      if (isEmpty) yield { type: "close", start: end, end };
      else {
        open.push(name);
        openCounts.set(name, (openCounts.get(name) ?? 0) + 1);
      }
    }
  }
  for (const _ of open) yield { type: "close", start: text.length, end: text.length };
}

function endTagOf(text: string, name: string, from: number): number {
  let at = offsetOf(text, "</", from);
  while (at < text.length && text.slice(at + 2, at + 2 + name.length).toLowerCase() !== name) {
    at = offsetOf(text, "</", at + 2);
  }
  return at;
}

function readAttributes(text: string, from: number, hasBraces: boolean): { attributes: Attribute[]; end: number } {
  const attributes: Attribute[] = [];
  for (let at = from; ; ) {
    const start = endOf(BETWEEN_ATTRIBUTES, text, at);
    if (start >= text.length || text[start] === "<") return { attributes, end: start };
    if (text[start] === ">" || text[start] === "/") return { attributes, end: text.indexOf(">", start) + 1 };
    const isBare = hasBraces && text[start] === "{";
    const nameEnd = isBare ? start : endOf(ATTRIBUTE_NAME, text, start);
    const name = text.slice(start, nameEnd);
    at = endOf(EQUALS, text, nameEnd);
    if (at === nameEnd && !isBare) {
      attributes.push({ name, start, value: "", valueStart: at, holes: NO_HOLES });
      continue;
    }
    const quote = text[at] === '"' || text[at] === "'" ? text[at++] : undefined;
    const valueStart = at;
    const holes: Span[] = [];
    for (; at < text.length && (quote ? text[at] !== quote : !endsBareValue(text, at, hasBraces)); at++) {
      if (!hasBraces || text[at] !== "{") continue;
      const hole = { start: at + 1, end: closingBrace(text, at) };
      holes.push(hole);
      at = hole.end;
    }
    attributes.push({ name, start, value: text.slice(valueStart, at), valueStart, holes });
    at = Math.min(quote ? at + 1 : at, text.length);
  }
}

function endsBareValue(text: string, at: number, hasBraces: boolean): boolean {
  return text.charCodeAt(at) <= 32 || text[at] === ">" || (hasBraces && text.startsWith("/>", at));
}

/** Strings, comments and regular expressions of JavaScript, and the marks that nest. */
const SCRIPT_MARK =
  /[{}`]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(?<=[(,=] ?)\/(?:[^/\\\n]|\\.)+\//g;
const TEMPLATE_MARK = /`|\$\{|\\./g;

/** The brace that closes the JavaScript expression that opens at `start`, or the end of the text. */
function closingBrace(text: string, start: number): number {
  const nesting: string[] = [];
  for (let at = start; ; ) {
    const inTemplate = nesting.at(-1) === "`";
    const pattern = inTemplate ? TEMPLATE_MARK : SCRIPT_MARK;
    pattern.lastIndex = at;
    const found = pattern.exec(text);
    if (!found) return text.length;
    const [mark] = found;
    at = pattern.lastIndex;
    if (mark === "}" || (mark === "`" && inTemplate)) nesting.pop();
    else if (mark === "{" || mark === "${" || mark === "`") nesting.push(mark);
    if (nesting.length === 0) return found.index;
  }
}
