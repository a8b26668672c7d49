/**
 * Finds every node pattern of a query. No edge leaves a project's graph, so a label on each of them keeps the query
 * inside. A form that is not known here is reported, and never passed over.
 */
import { closerOf, type Token } from "../tokens.ts";

const SUBQUERIES = new Set(["COUNT", "EXISTS", "COLLECT"]);
const CLAUSES = new Set(["MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL"]);
const SHORTEST = new Set(["SHORTESTPATH", "ALLSHORTESTPATHS"]);

export class Patterns {
  /** For each node pattern, the token after which a label can go. */
  readonly labelPlaces = new Set<number>();
  /** The first token of a pattern whose form is not known. */
  unknown: Token | undefined;
  private readonly tokens: readonly Token[];

  constructor(tokens: readonly Token[]) {
    this.tokens = tokens;
    for (const [i, { syntax, depth }] of tokens.entries()) {
      const isBare = syntax === "{" && SUBQUERIES.has(this.at(i - 1)) && !this.startsClause(i + 1);
      if (syntax === "MATCH" || isBare) this.list(i + 1);
      // In an expression, only an arrow makes a pattern.
      const next = syntax === ")" ? this.afterArrow(i + 1) : undefined;
      if (next === undefined) continue;
      this.node(tokens.findLastIndex((token, at) => at < i && token.depth === depth));
      this.node(next);
    }
  }

  /** Whether a pattern with a relationship starts here. */
  startsChain(i: number): boolean {
    return this.at(i) === "(" && this.afterArrow(closerOf(this.tokens, i) + 1) !== undefined;
  }

  private at(i: number): string {
    return this.tokens[i]?.syntax ?? "";
  }

  private startsClause(i: number): boolean {
    return CLAUSES.has(this.at(i)) && this.at(i + 1) !== "=";
  }

  private fail(i: number): number {
    this.unknown ??= this.tokens[i] ?? this.tokens.at(-1);
    return this.tokens.length;
  }

  private afterArrow(start: number): number | undefined {
    let i = start + Number(this.at(start) === "<");
    if (this.at(i++) !== "-") return undefined;
    if (this.at(i) === "[") i = closerOf(this.tokens, i) + 1;
    if (this.at(i++) !== "-") return undefined;
    return i + Number(this.at(i) === ">");
  }

  /** Gives the position after it. */
  private node(opener: number): number {
    const { tokens } = this;
    if (this.at(opener) !== "(") return this.fail(opener);
    const closer = closerOf(tokens, opener);
    let i = opener + 1;
    // It could be a variable or a condition.
    if (this.at(i) === "WHERE") return this.fail(i);
    if (tokens[i]?.name) i++;
    while (this.at(i) === ":" && tokens[i + 1]?.name) i += 2;
    this.labelPlaces.add(i - 1);
    if (this.at(i) === "{") i = closerOf(tokens, i) + 1;
    return i === closer || this.at(i) === "WHERE" ? closer + 1 : this.fail(i);
  }

  private chain(start: number): number {
    let i = this.node(start);
    for (let next = this.afterArrow(i); next !== undefined; next = this.afterArrow(i)) i = this.node(next);
    return i;
  }

  private list(start: number): void {
    let i = start - 1;
    do {
      i += this.tokens[i + 1]?.name && this.at(i + 2) === "=" ? 3 : 1;
      if (SHORTEST.has(this.at(i)) && this.at(i + 1) === "(") {
        i = this.chain(i + 2);
        i = this.at(i) === ")" ? i + 1 : this.fail(i);
      } else i = this.chain(i);
    } while (this.at(i) === ",");
    if (i < this.tokens.length && this.tokens[i]?.kind !== "word" && this.at(i) !== "}") this.fail(i);
  }
}
