/** Protocol Buffers: messages, enums and services, with the types that they name. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { type Entry, Outline } from "../scanning/outline.ts";
import { BLOCK_COMMENT, DOUBLE_QUOTED, SINGLE_QUOTED, Tokens, tokenPattern, unquoted } from "../scanning/tokens.ts";

const PATTERN = tokenPattern(["//.*", BLOCK_COMMENT], [DOUBLE_QUOTED, SINGLE_QUOTED, "[\\w.]+"]);
const KINDS = new Map<string, Entry["kind"]>([
  ["message", "class"],
  ["enum", "enum"],
  ["service", "resource"],
]);
const SCALAR =
  /^(?:double|float|bool|string|bytes|[us]?int\d+|s?fixed\d+|map|stream|repeated|optional|required|returns)$/;

export const extract: Extractor = (text, facts) => {
  const outline = new Outline(facts, text);
  const tokens = outline.adopt(new Tokens(text, PATTERN));

  /** A name is looked for in each scope around it, innermost first. */
  const useTypes = (from: number, to: number, scope: readonly string[], holder: Def): void => {
    for (let at = from; at < to; at++) {
      const name = tokens.text(at);
      if (!/^[\w.]/.test(name) || SCALAR.test(name)) continue;
      const keys = name.startsWith(".")
        ? [`type ${name.slice(1)}`]
        : [...scope, ""].map((_, up) => `type ${[...scope.slice(0, scope.length - up), name].join(".")}`);
      outline.mention("type", keys, tokens.start(at), holder);
    }
  };

  const readBody = (from: number, to: number, outerScope: readonly string[], container: Def): void => {
    let scope = outerScope;
    for (let at = from; at < to; ) {
      const stop = tokens.find([";", "{"], at, to);
      const last = tokens.last(stop);
      const [keyword, name] = [tokens.text(at), tokens.text(at + 1)];
      const kind = tokens.text(stop) === "{" ? KINDS.get(keyword) : undefined;
      const [start, end] = [tokens.start(at), tokens.end(last)];
      const entry = { name, start, end, container, signature: text.slice(start, tokens.start(stop)) };
      if (kind) {
        const keys = kind === "resource" ? [] : [`type ${[...scope, name].join(".")}`];
        const def = outline.add({ ...entry, kind, keys }, tokens.start(at + 1));
        if (kind !== "enum") readBody(stop + 1, last, [...scope, name], def);
      } else if (keyword === "rpc" && tokens.text(at + 2) === "(") {
        const method = outline.add(
          { ...entry, kind: "function", returnType: tokens.text(stop - 2) },
          tokens.start(at + 1),
        );
        useTypes(at + 2, stop, scope, method);
      } else if (keyword === "package") scope = name.split(".");
      else if (keyword === "import") outline.include(unquoted(tokens.text(stop - 1)), start);
      else if (tokens.text(stop) === "{" && keyword !== "option") {
        if (keyword === "extend") useTypes(at + 1, stop, scope, container);
        readBody(stop + 1, last, scope, container);
      } else if (keyword !== "option") {
        const equals = tokens.find(["="], at, stop);
        if (equals < stop) useTypes(at, equals - 1, scope, container);
      }
      at = Math.max(last, at) + 1;
    }
  };
  readBody(0, tokens.length, [], facts.root);
  outline.finish();
};
