/** The texts that an expression may be, with a hole for each part that is not known. */
import type { Expr } from "../model/expr.ts";
import { Composition } from "../model/texts.ts";
import { HOLE } from "./framework.ts";
import type { SourceSearch } from "./sources.ts";

const MAX_TEXTS = 8;
const MAX_LENGTH = 500;
const PLACEHOLDER = /%%|%(?:\((\w+)\))?[-+#\d.]*[a-z]|\{(\w*)(?:[!:][^{}]*)?\}/g;

export function textsOf(search: SourceSearch, expr: Expr): string[] {
  const texts = search.sourcesOf(expr).flatMap(({ expr: source }) => {
    if (source.op === "literal") return [source.name];
    if (source.op !== "composed" || source.index === Composition.Listed) return [];
    return source.index === Composition.Joined ? joined(search, source.args) : formatted(search, source.args);
  });
  return [...new Set(texts)].filter((text) => text !== HOLE && text.length <= MAX_LENGTH).slice(0, MAX_TEXTS);
}

function joined(search: SourceSearch, parts: readonly (Expr | string | undefined)[]): string[] {
  let texts = [""];
  for (const part of parts) {
    const known = typeof part === "string" ? [part] : part ? textsOf(search, part) : [];
    const options = known.length > 0 ? known : [HOLE];
    texts = texts.flatMap((head) => options.map((tail) => head + tail)).slice(0, MAX_TEXTS);
  }
  return texts.map((text) => text.replace(/\uFFFC+/g, HOLE));
}

function formatted(search: SourceSearch, [pattern, ...args]: readonly Expr[]): string[] {
  return textsOf(search, pattern as Expr).flatMap((text) => {
    const parts: (Expr | string | undefined)[] = [];
    let [end, next] = [0, 0];
    for (const match of text.matchAll(PLACEHOLDER)) {
      const name = match[1] ?? match[2];
      parts.push(text.slice(end, match.index));
      if (match[0] === "%%") parts.push("%");
      else if (!name) parts.push(args[next++]);
      else parts.push(args[Number(name)] ?? args.find((arg) => arg.op === "keyword" && arg.name === name));
      end = match.index + match[0].length;
    }
    return joined(search, [...parts, text.slice(end)]);
  });
}
