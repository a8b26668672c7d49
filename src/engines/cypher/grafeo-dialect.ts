/** Writes a query as Grafeo needs it, and reads Grafeo's errors back in terms of the query as it was given. */
import type { LodegraphError } from "../../model/errors.ts";
import { endOf, isNamed, namedColumns, returnedItems } from "./columns.ts";
import { closerOf, invalidQuery, isCallOf, type Token } from "./tokens.ts";

const ARROW = /^(?:<-|-[-[])/;

export class GrafeoStatement {
  readonly text: string;
  private readonly query: string;
  private readonly tokens: readonly Token[];
  /** Where each token starts in `text`. */
  private readonly starts: number[] = [];

  constructor(query: string, tokens: readonly Token[]) {
    this.query = query;
    this.tokens = tokens;
    // Grafeo takes a name such as `set` or `in` for a keyword, wherever it stands.
    const texts = tokens.map(({ role, name, text }) => (role ? `\`${name}\`` : text));
    for (const i of tokens.keys()) {
      if (isCallOf(tokens, i, "LABELS")) {
        // Its own function sorts the labels, and the lxDIG label must come first.
        texts[i] = "";
        texts[closerOf(tokens, i + 1)] = ").`labels`";
      } else if (isCallOf(tokens, i, "SIZE") || isCallOf(tokens, i, "LENGTH")) {
        if (!startsPattern(tokens, i + 2)) continue;
        // The size of a pattern would be null.
        texts.splice(i, 2, "COUNT ", "{");
        texts[closerOf(tokens, i + 1)] = "}";
      }
    }
    // It gives all subqueries one column name, and then refuses the repeat. The sides of a UNION must keep theirs.
    const hasUnion = tokens.some(({ syntax }) => syntax === "UNION");
    for (const [column, item] of (hasUnion ? [] : returnedItems(tokens)).entries()) {
      const first = tokens.indexOf(item[0] as Token);
      const isSubquery = /^(?:COUNT|EXISTS) ?\{/i.test(texts.slice(first, first + 2).join(""));
      if (isSubquery && !isNamed(item)) texts[first + item.length - 1] += ` AS \`column ${column}\``;
    }
    let text = "";
    for (const [i, token] of tokens.entries()) {
      const previous = tokens[i - 1];
      if (previous && endOf(previous) < token.start) text += " ";
      this.starts.push(text.length);
      text += texts[i];
    }
    this.text = text;
  }

  columnsFor(given: readonly string[]): readonly string[] {
    return namedColumns(this.query, this.tokens, given);
  }

  explain(message: string): LodegraphError {
    const reason = (message.split("\n")[0] as string).replace(/^.*?GRAFEO-\w+: (?:\w+ error: )?(?:\[Cypher\] )?/, "");
    const at = this.tokenAt(message, reason);
    const token = this.tokens[at ?? -1];
    const help = /help: (.*)/.exec(message)?.[1];
    const isChoice = token?.syntax === "|" && this.tokens[(at as number) - 1]?.role === "label";
    const advice = isChoice ? "For either of two labels, write WHERE n:A OR n:B." : help;
    const offset = at === undefined ? undefined : (token?.start ?? this.query.length);
    return invalidQuery(this.query, offset, token ? `${reason} (near ${token.text})` : reason, advice);
  }

  /** A syntax error has a position, and other errors may quote a name. One past the last token is the query's end. */
  private tokenAt(message: string, reason: string): number | undefined {
    const place = /--> query:(\d+):(\d+)/.exec(message);
    if (!place) {
      const quoted = /'([^']+)'|(\$\w+)/.exec(reason)?.slice(1).find(Boolean);
      const at = this.tokens.findIndex(
        ({ role, name, text }) => !role && quoted && (name === quoted || text === quoted || text === `'${quoted}'`),
      );
      return at < 0 ? undefined : at;
    }
    const lines = this.text.split("\n").slice(0, Number(place[1]));
    lines.push([...(lines.pop() ?? "")].slice(0, Number(place[2]) - 1).join(""));
    const offset = lines.join("\n").length;
    return offset >= this.text.length ? this.tokens.length : this.starts.findLastIndex((start) => start <= offset);
  }
}

function startsPattern(tokens: readonly Token[], i: number): boolean {
  if (tokens[i]?.syntax !== "(") return false;
  const after = closerOf(tokens, i) + 1;
  return ARROW.test(`${tokens[after]?.syntax}${tokens[after + 1]?.syntax}`);
}
