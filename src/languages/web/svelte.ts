/** Svelte's components. */
import { definition, instance } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Extractor } from "../../model/language.ts";
import { scanTags, type Tag, type TagSyntax } from "../scanning/tags.ts";
import { Reader } from "../typescript/extract/reader.ts";
import { extractScript } from "../typescript/extractor.ts";
import { defineComponent } from "./component.ts";
import { HTML_ELEMENTS } from "./elements.ts";
import { dialectOf, scriptText } from "./scripts.ts";
import { Template } from "./template.ts";

const SYNTAX: TagSyntax = { ...HTML_ELEMENTS, expressions: "braces" };

export const extract: Extractor = async (text, facts) => {
  const template = new Template(text);
  const scripts: Tag[] = [];
  /** For each open element, whether it opened a scope. */
  const scopes: boolean[] = [];
  for (const event of scanTags(text, SYNTAX)) {
    if (event.type === "open") {
      const isScript = event.name === "script" && event.depth === 0;
      if (isScript) scripts.push(event);
      scopes.push(!isScript && readTag(event, text, template));
    } else if (event.type === "expression") readBraces(text.slice(event.start, event.end), event.start, template);
    else if (scopes.pop()) template.close();
  }
  const dialect = dialectOf(scripts);
  bindRunes(facts);
  await extractScript(scriptText(text, scripts), facts, dialect);
  const cx = new Reader({ text: "", body: [], comments: [], dialect }, facts);
  facts.within(defineComponent(cx, template.lineAt(text.length - 1)), () => template.read(facts, dialect));
};

/** `$state(value)` and `$derived(value)` give that value. */
function bindRunes(facts: FactsBuilder): void {
  const rune = facts.define("function", "", Flag.Unlisted);
  rune.type = instance(definition(facts.locals.scope(() => facts.defineTypeParameter(rune, "T"))));
  rune.parameters = [{ name: "value", type: rune.type, kind: "optional" }];
  for (const name of ["$state", "$derived"]) facts.locals.bind(name, definition(rune));
}

/** Returns whether the element opens a scope, as `let:item` does. */
function readTag(tag: Tag, text: string, template: Template): boolean {
  if (/^[A-Z][\w$]*$|^[\w$]+(?:\.[\w$]+)+$/.test(tag.name)) template.expression(tag.name, tag.start);
  const slotNames: string[] = [];
  for (const { name, start, holes } of tag.attributes) {
    const [, directive, subject = ""] = /^(\w+):([\w$.]+)/.exec(name) ?? [];
    const codes = holes.map((hole) => ({ code: text.slice(hole.start, hole.end), offset: hole.start }));
    if (directive === "let") {
      slotNames.push(codes[0]?.code ?? subject);
      continue;
    }
    if (directive && /^(?:use|transition|in|out|animate)$/.test(directive)) template.handler(subject, start);
    for (const { code, offset } of codes) {
      if (/^on(?::|[a-z]+$)/.test(name) || (!name && /^on[a-z]+$/.test(code))) template.handler(code, offset);
      else template.expression(code.replace(/^(\s*)(?:\.\.\.|@attach\b)/, "$1"), offset);
    }
  }
  if (slotNames.length > 0) template.scope(slotNames.join(", "), tag.start);
  return slotNames.length > 0;
}

/** `{value}`, or a tag such as `{#if test}`. Each block, and each further arm of it, is a scope. */
function readBraces(inside: string, offset: number, template: Template): void {
  const [, keyword = "", code = ""] = /^(?:\s*([#:/@][a-z]+))?(.*)$/s.exec(inside) as RegExpExecArray;
  if (keyword.startsWith("/") || keyword.startsWith(":")) template.close();
  switch (keyword) {
    case "#each": {
      const [, list = code, names = "_", key = ""] = /^(.*)\sas\s(.*?)(?:\s\((.*)\))?\s*$/s.exec(code) ?? [];
      template.loop(names, list, offset);
      template.expression(key, offset);
      break;
    }
    case "#await": {
      const [, promise = code, names = ""] = /^(.*)\s(?:then|catch)(\s.*)?$/s.exec(code) ?? [];
      template.expression(`await ${promise}`, offset);
      template.scope(names, offset);
      break;
    }
    case "#snippet":
      template.scope(code.slice(code.indexOf("(") + 1, code.lastIndexOf(")")), offset);
      break;
    case ":then":
    case ":catch":
      template.scope(code, offset);
      break;
    case "@const":
      template.statements(`const ${code}`, offset);
      break;
    default:
      template.expression(keyword === ":else" ? code.replace(/^\s*if\b/, "") : code, offset);
      if (/^[#:]/.test(keyword)) template.scope("", offset);
  }
}
