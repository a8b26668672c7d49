/** TOML's tables and keys. */
import { DOUBLE_QUOTED, Tokens, tokenPattern, unquoted } from "../scanning/tokens.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import { type Key, keyExtractor } from "./keys.ts";

const PATTERN = tokenPattern(
  ["#.*"],
  [
    String.raw`"""[\s\S]*?(?:(?<!\\)"{3,5}|$)`,
    String.raw`'''[\s\S]*?(?:'{3,5}|$)`,
    DOUBLE_QUOTED,
    "'[^'\\n]*'?",
    "[\\w-]+",
    "\\n",
  ],
);

export const extract = keyExtractor((text, list) => {
  const tokens = new Tokens(text, PATTERN);
  if (tokens.unbalancedAt !== undefined) list.note = "A bracket has no partner, so keys may be missing.";
  const children = new Map<Key | undefined, Map<string, Key>>();
  const lists = new Set<Key>();

  /** The key that a dotted name leads to, or undefined if it is inside a list or too deep. */
  const keyAt = (from: number, to: number, table: Key | undefined, docOffset: number): Key | undefined => {
    let key = table;
    for (let at = from; at < to; at += 2) {
      if ((key && lists.has(key)) || !list.entersBelow(key)) return undefined;
      const name = unquoted(tokens.text(at));
      const siblings = children.get(key) ?? new Map<string, Key>();
      children.set(key, siblings);
      key = siblings.get(name) ?? list.add(name, tokens.start(at), key);
      siblings.set(name, key);
    }
    if (key) key.doc ||= docBefore(text, tokens.comments, docOffset);
    return key;
  };

  /** Returns the token after the pair. */
  const readPair = (from: number, limit: number, table: Key | undefined): number => {
    const end = tokens.find(["\n", ","], from, limit);
    const equals = tokens.find(["="], from, end);
    const key = equals > from && equals < end ? keyAt(from, equals, table, tokens.start(from)) : undefined;
    if (table && end > from) table.end = tokens.end(end - 1);
    if (!key) return end + 1;
    key.end = tokens.end(end - 1);
    const value = equals + 1;
    if (tokens.text(value) === "{") {
      for (let at = value + 1; at < tokens.last(value); ) at = readPair(at, tokens.last(value), key);
    } else if (tokens.text(value) !== "[") key.value = text.slice(tokens.start(value), key.end);
    return end + 1;
  };

  let table: Key | undefined;
  let isSkipped = false;
  for (let at = 0; at < tokens.length; ) {
    if (tokens.text(at) !== "[") {
      at = isSkipped ? tokens.last(at) + 1 : readPair(at, tokens.length, table);
      continue;
    }
    if (at === 0 || tokens.text(at - 1) === "\n") {
      const open = tokens.text(at + 1) === "[" ? at + 1 : at;
      table = keyAt(open + 1, tokens.last(open), undefined, tokens.start(at));
      if (table && open > at) lists.add(table);
      isSkipped = !table;
    }
    at = tokens.last(at) + 1;
  }
});
