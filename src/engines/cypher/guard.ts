/**
 * Lets only reading queries through. A forbidden word passes only as a property, key, label or type, and a back end
 * writes those in backticks, so an engine never meets one as a keyword.
 */
import { LodegraphError } from "../../model/errors.ts";
import { isMageCall, MAGE_PROCEDURES, procedureAfter, SCHEMA_PROCEDURES } from "./procedures.ts";
import { invalidQuery, positionOf, type Token } from "./tokens.ts";

const FORBIDDEN = new Set(
  "CREATE INSERT MERGE SET REMOVE DELETE DETACH DROP ALTER FOREACH LOAD PROFILE USE".split(" "),
);
const OPENINGS = ["MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL", "EXPLAIN"];

function refusal(query: string, token: Token, what: string, hint: string): LodegraphError {
  const reason = `Cypher here only reads the graph, so ${what} at ${positionOf(query, token.start)} is refused.`;
  return new LodegraphError("CYPHER_READ_ONLY", reason, hint);
}

/** Returns the tokens of the one statement, without a semicolon at its end. */
export function guard(query: string, all: readonly Token[], { allowsMage = false } = {}): readonly Token[] {
  const tokens = all.at(-1)?.syntax === ";" ? all.slice(0, -1) : all;
  for (const [i, token] of tokens.entries()) {
    if (FORBIDDEN.has(token.syntax)) {
      const hint = `Use MATCH and RETURN. If it is a variable's name, write it in backticks: \`${token.text}\`.`;
      throw refusal(query, token, token.syntax, hint);
    }
    if (token.syntax === ";") throw invalidQuery(query, token.start, "a query is one statement");
    if (token.syntax !== "CALL" || isSubquery(tokens, i) || (allowsMage && isMageCall(tokens, i))) continue;
    if (!SCHEMA_PROCEDURES.includes(procedureAfter(tokens, i))) {
      const known = [...SCHEMA_PROCEDURES, ...(allowsMage ? MAGE_PROCEDURES.map((name) => `${name}()`) : [])];
      throw refusal(query, token, `CALL ${procedureAfter(tokens, i)}`, `The procedures are ${known.join(", ")}.`);
    }
  }
  const first = tokens[tokens[0]?.syntax === "EXPLAIN" ? 1 : 0];
  if (!OPENINGS.includes(first?.syntax ?? "")) {
    throw invalidQuery(query, first?.start ?? 0, `a query starts with one of ${OPENINGS.join(", ")}`);
  }
  if (first?.syntax !== "CALL" && !tokens.some(({ syntax, depth }) => syntax === "RETURN" && depth === 0)) {
    throw invalidQuery(query, query.length, "RETURN is missing");
  }
  return tokens;
}

/** `CALL { … }`, or `CALL (x) { … }`. */
function isSubquery(tokens: readonly Token[], call: number): boolean {
  return tokens[call + 1]?.syntax === "{" || tokens[call + 1]?.syntax === "(";
}
