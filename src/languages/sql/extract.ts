/** SQL by a tolerant scan, since no one grammar takes the dialects: what each `CREATE` makes, and what it names. */
import type { Def } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { type Entry, Outline } from "../scanning/outline.ts";
import { docBefore } from "../syntax/doc-comments.ts";
import { keysToPublish, readReferences } from "./references.ts";
import { SqlTokens } from "./statements.ts";

const OBJECTS = new Map<string, { readonly kind: Entry["kind"]; readonly namespace: string }>([
  ["table", { kind: "resource", namespace: "table" }],
  ["view", { kind: "resource", namespace: "table" }],
  ["trigger", { kind: "resource", namespace: "trigger" }],
  ["function", { kind: "function", namespace: "routine" }],
  ["procedure", { kind: "function", namespace: "routine" }],
  ["proc", { kind: "function", namespace: "routine" }],
  ["type", { kind: "typeAlias", namespace: "type" }],
  ["domain", { kind: "typeAlias", namespace: "type" }],
]);
/** What else `CREATE` makes, and what ends the search for its object. */
const OTHER_OBJECT =
  /^(?:index|policy|rule|publication|cast|operator|aggregate|sequence|schema|extension|role|user|temp|temporary|on|for|as|\(|;)$/;
/** As in `CREATE OR REPLACE ALGORITHM = MERGE DEFINER = a @ b SQL SECURITY INVOKER VIEW`. */
const MAX_MODIFIERS = 16;
const HEADER_END = /^(?:as|is|begin|language|\$.+)$/s;

/** The token that says what the statement at `at` creates, if that is a node. */
function objectAfter(tokens: SqlTokens, at: number): number | undefined {
  if (tokens.word(at) !== "create") return undefined;
  for (let object = at + 1; object <= at + MAX_MODIFIERS && !OTHER_OBJECT.test(tokens.word(object)); object++) {
    if (OBJECTS.has(tokens.word(object))) return object;
  }
  return undefined;
}

export const extract: Extractor = (text, facts) => {
  const outline = new Outline(facts, text, "");
  const tokens = new SqlTokens(text);
  const tables = new Map<string, Def>();
  for (let at = 0; at < tokens.length; ) {
    if (tokens.text(at) === ";") {
      at++;
      continue;
    }
    const object = objectAfter(tokens, at);
    const keyword = object === undefined ? "" : tokens.word(object);
    const made = OBJECTS.get(keyword);
    const name = object && tokens.nameAt(object + (tokens.word(object + 1) === "if" ? 4 : 1));
    const end =
      made && (made.kind === "function" || keyword === "trigger") ? tokens.routineEnd(at) : tokens.statementEnd(at);
    if (made && name) {
      let headerEnd = name.last + 1;
      while (made.kind === "function" && headerEnd < end && !HEADER_END.test(tokens.text(headerEnd).toLowerCase())) {
        headerEnd = tokens.last(headerEnd) + 1;
      }
      const start = tokens.start(at);
      const def = outline.add(
        {
          kind: tokens.word(name.last + 2) === "enum" && keyword === "type" ? "enum" : made.kind,
          name: name.text,
          start,
          end: tokens.end(end - 1),
          signature: text.slice(start, tokens.end(headerEnd - 1)),
          doc: docBefore(text, tokens.comments, start),
          keys: keysToPublish(made.namespace, name),
        },
        tokens.start(name.last),
      );
      if (keyword === "table") tables.set(name.key, def);
      readReferences(outline, tokens, name.last + 1, end, def, keyword === "trigger");
    } else if (tokens.word(end - 3) !== "owner") {
      const holder = tables.get(alteredTable(tokens, at) ?? "") ?? facts.root;
      const isOnTable = [0, 1, 2].some((i) => /^(?:index|policy|grant|revoke)$/.test(tokens.word(at + i)));
      readReferences(outline, tokens, at, end, holder, isOnTable);
    }
    at = end;
  }
  outline.finish();
};

/** Dumps add a table's foreign keys later, by `ALTER TABLE`. */
function alteredTable(tokens: SqlTokens, at: number): string | undefined {
  if (tokens.word(at) !== "alter" || tokens.word(at + 1) !== "table") return undefined;
  let name = at + 2;
  while (/^(?:only|if|exists)$/.test(tokens.word(name))) name++;
  return tokens.nameAt(name)?.key;
}
