/** The tables, types and functions that a stretch of SQL names. */
import type { Def } from "../../model/facts.ts";
import type { Outline } from "../scanning/outline.ts";
import { type Name, SqlTokens } from "./statements.ts";

const BEFORE_TABLE = new Set([
  "from",
  "join",
  "into",
  "update",
  "references",
  "table",
  "truncate",
  "using",
  "inherits",
  "like",
  "setof",
]);
const BEFORE_ROUTINE = new Set(["call", "exec", "execute"]);
const MODIFIERS = new Set(["only", "lateral", "if", "not", "exists", "table"]);
const QUERY_START = /^(?:select|with|values)$/;
/** Functions in whose arguments `FROM` comes before a value. */
const TAKES_FROM = new Set(["extract", "substring", "trim", "overlay"]);
/** Words that a bracket often follows, and that are no function of a project. */
const KEYWORD =
  /^(?:and|or|not|in|as|on|values|select|where|exists|check|key|unique|over|when|then|else|any|all|set|by|if|return|returns|varchar|char|numeric|decimal|int|count|sum|min|max|coalesce|cast)$/;

/** A name with no schema may be found through the search path, in any schema. */
function keysToFind(namespace: string, { key }: Name): string[] {
  return key.includes(".") ? [`${namespace} ${key}`] : [`${namespace} ${key}`, `${namespace} *.${key}`];
}

export function keysToPublish(namespace: string, { key }: Name): string[] {
  return [`${namespace} ${key}`, `${namespace} ${key.replace(/^[^.]*\./, "*.")}`];
}

/** `isOnTable` is for a statement in which `ON` comes before a table, as in an index or a trigger. */
export function readReferences(
  outline: Outline,
  tokens: SqlTokens,
  from: number,
  to: number,
  holder: Def,
  isOnTable = false,
): void {
  /** The names of common table expressions, which hide tables. */
  const local = new Set<string>();
  const hasBody = holder.kind === "function" || tokens.word(from) === "do";
  let valueFromUntil = -1;
  for (let at = from; at < to; at++) {
    const [token, word] = [tokens.text(at), tokens.word(at)];
    if (hasBody && token.length > 3 && token.startsWith("$")) {
      const tag = token.indexOf("$", 1) + 1;
      const body = new SqlTokens(token.slice(tag, -tag), tokens.start(at) + tag);
      readReferences(outline, body, 0, body.length, holder);
    } else if (word === "values" && !hasBody) {
      // Rows of data.
      while (tokens.text(at + 1) === "(" || tokens.text(at + 1) === ",") at = tokens.last(at + 1);
    } else if (BEFORE_TABLE.has(word) || (word === "on" && isOnTable)) {
      const isValue = word === "from" && (at < valueFromUntil || tokens.word(at - 1) === "distinct");
      if (!isValue && !(word === "update" && /^(?:on|before|after|or|for|do)$/.test(tokens.word(at - 1))))
        at = readTables(at);
    } else {
      const name = tokens.nameAt(at);
      if (!name) continue;
      const [previous, next] = [tokens.word(at - 1), name.last + 1];
      const afterColumns = tokens.text(next) === "(" ? tokens.last(next) + 1 : next;
      if (
        tokens.word(afterColumns) === "as" &&
        /^(?:with|recursive|,)$/.test(previous) &&
        /^(?:\(|not|materialized)$/.test(tokens.word(afterColumns + 1))
      ) {
        local.add(name.key);
      } else if (TAKES_FROM.has(word)) valueFromUntil = tokens.last(next);
      else if (BEFORE_ROUTINE.has(previous) || (tokens.text(next) === "(" && !KEYWORD.test(word))) {
        // `GRANT … ON FUNCTION f()` only names it, and `EXECUTE FUNCTION f()` runs it.
        const isNamed = /^(?:function|procedure|exists)$/.test(previous) && tokens.word(at - 2) !== "execute";
        if (!isNamed) outline.mention("call", keysToFind("routine", name), tokens.start(name.last), holder);
      } else if (
        previous === ":" ||
        previous === "returns" ||
        (/^[(,]$/.test(tokens.text(at - 2)) && tokens.nameAt(at - 1) && !KEYWORD.test(previous))
      ) {
        outline.mention("type", keysToFind("type", name), tokens.start(name.last), holder);
      }
      at = name.last;
    }
  }

  /** Reads the names after a keyword, and returns the last token that it took. */
  function readTables(keyword: number): number {
    const word = tokens.word(keyword);
    const maySelect = word === "from" || word === "join" || word === "using";
    let at = keyword + (word === "inherits" ? 2 : 1);
    for (;;) {
      // Dumps put brackets around joins.
      while (MODIFIERS.has(tokens.word(at)) || (word !== "using" && maySelect && tokens.text(at) === "(")) at++;
      const name = QUERY_START.test(tokens.word(at)) ? undefined : tokens.nameAt(at);
      if (!name || (maySelect && tokens.text(name.last + 1) === "(") || /^(?:function|procedure)$/.test(name.key))
        return at - 1;
      if (!local.has(name.key)) outline.mention("use", keysToFind("table", name), tokens.start(name.last), holder);
      let next = name.last + 1;
      if (tokens.word(next) === "as") next++;
      if (tokens.text(next) !== "," && tokens.nameAt(next)) next++;
      if (word !== "from" || tokens.text(next) !== ",") return name.last;
      at = next + 1;
    }
  }
}
