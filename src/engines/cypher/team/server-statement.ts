/** Writes a query so that a shared server keeps it to one project's graph. */
import type { LodegraphError } from "../../../model/errors.ts";
import { PROJECTION, projectionOf, scopeOf } from "../../../store/team/graph-query.ts";
import { namedColumns } from "../columns.ts";
import { mageCalls } from "../procedures.ts";
import { closerOf, invalidQuery, isCallOf, type Token } from "../tokens.ts";
import { Patterns } from "./patterns.ts";

const INTERNAL = /^Lg[A-Z]/;
const HIDDEN = "not ";
const ESCAPES: Readonly<Record<string, string>> = { t: "\t", b: "\b", n: "\n", r: "\r", f: "\f" };

/** The first token that the server must not be given, since it could reach beyond the project. */
export function unscopable(tokens: readonly Token[]): Token | undefined {
  const procedures = new Set(mageCalls(tokens).map((opener) => opener - 1));
  const isForeign = ({ kind, name, text }: Token, i: number): boolean => {
    if (kind === "parameter") return text !== "$projectId";
    // Neo4j reads \u0060 in a name as the backtick that ends it.
    if (kind === "quoted" && (name.includes("\\") || tokens[i + 1]?.kind === "quoted")) return true;
    // A plug-in's function can run any query.
    const isCall = name !== "" && tokens[i + 1]?.syntax === "(" && !procedures.has(i);
    return isCall && (kind === "quoted" || tokens[i - 1]?.syntax === ".");
  };
  return new Patterns(tokens).unknown ?? tokens.find(isForeign);
}

function stringOf({ text }: Token): string {
  return text.slice(1, -1).replace(/\\(?:u([\da-fA-F]{4})|([\s\S]))/g, (whole, code, mark) => {
    if (code) return String.fromCharCode(Number.parseInt(code, 16));
    return ESCAPES[mark] ?? ("\\'\"".includes(mark) ? mark : whole);
  });
}

/** As in `WITH project(p) AS g CALL pagerank.get(g)`, where `p` is a path of the project. */
function hasOwnGraph(tokens: readonly Token[], call: number, opener: number): boolean {
  const variable = tokens[call - 1]?.name;
  const isPassed = variable && tokens[opener + 1]?.name === variable && /^[,)]$/.test(tokens[opener + 2]?.syntax ?? "");
  if (!isPassed || tokens[call - 2]?.syntax !== "AS" || tokens[call - 3]?.syntax !== ")") return false;
  const name = tokens.findLastIndex((token, i) => i < call - 3 && token.depth === tokens[call]?.depth) - 1;
  return isCallOf(tokens, name, "PROJECT") && /^(?:WITH|,)$/.test(tokens[name - 1]?.syntax ?? "");
}

export class ServerStatement {
  readonly text: string;
  /** Strings go as parameters, so that no server can disagree on where one ends. */
  readonly strings: Record<string, string> = {};
  private readonly query: string;
  private readonly tokens: readonly Token[];
  private readonly starts: number[] = [];

  /** For tokens in which nothing is `unscopable`. `translate` is applied to each string. */
  constructor(query: string, tokens: readonly Token[], space: string, translate: (text: string) => string) {
    this.query = query;
    this.tokens = tokens;
    const parameters = new Map<string, string>();
    const texts = tokens.map((token) => {
      const { kind, role, name, text } = token;
      if (kind === "string") {
        const parameter = parameters.get(text) ?? `text${parameters.size}`;
        parameters.set(text, parameter);
        this.strings[parameter] = translate(stringOf(token));
        return ` $${parameter} `;
      }
      if (INTERNAL.test(name)) return `\`${HIDDEN}${name}\``;
      return role ? `\`${name}\`` : text;
    });
    const patterns = new Patterns(tokens);
    for (const i of tokens.keys()) {
      if (isCallOf(tokens, i, "LABELS")) {
        texts[i] = " ";
        texts[closerOf(tokens, i + 1)] = ").`labels` ";
      } else if ((isCallOf(tokens, i, "SIZE") || isCallOf(tokens, i, "LENGTH")) && patterns.startsChain(i + 2)) {
        texts.splice(i, 2, "size", "([");
        texts[closerOf(tokens, i + 1)] = " | 1])";
      }
    }
    for (const i of patterns.labelPlaces) texts[i] += `${scopeOf(space)} `;
    for (const opener of mageCalls(tokens)) {
      const call = opener - 4;
      if (hasOwnGraph(tokens, call, opener)) continue;
      texts[call] = `${projectionOf(space)} CALL`;
      texts[opener] += tokens[opener + 1]?.syntax === ")" ? PROJECTION : `${PROJECTION}, `;
    }
    let text = "";
    for (const [i, token] of tokens.entries()) {
      const previous = tokens[i - 1];
      if (previous && previous.start + previous.text.length < token.start) text += " ";
      this.starts.push(text.length);
      text += texts[i];
    }
    const hasReturn = tokens.some(({ syntax, depth }) => syntax === "RETURN" && depth === 0);
    this.text = hasReturn ? text : `${text} RETURN *`;
  }

  columnsFor(given: readonly string[]): readonly string[] {
    return namedColumns(this.query, this.tokens, given).map((name) => name.replace(/^not (?=Lg[A-Z])/, ""));
  }

  /** The rest of the server's message quotes the statement as it was sent. */
  explain(message: string): LodegraphError {
    const [first = ""] = message.split(/\r?\n/);
    const offset = /\(offset: (\d+)\)/.exec(message)?.[1];
    const token = offset && this.tokens[this.starts.findLastIndex((start) => start <= Number(offset))];
    const reason = first
      .replace(/\s*\(line \d+, column.*$/, "")
      .replace(/:?`?Lg(?:Code|Space\w+)`?/g, "")
      .replace(/\.$/, "");
    return invalidQuery(this.query, token ? token.start : undefined, reason);
  }
}
