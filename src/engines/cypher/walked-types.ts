/** Which relationship types a query can reach. In doubt it is all of them, which costs time and never a row. */
import { closerOf, type Token } from "./tokens.ts";

export type WalkedTypes = readonly string[] | "all";

export function walkedTypes(tokens: readonly Token[]): WalkedTypes {
  const types = new Set<string>();
  for (const [i, { syntax }] of tokens.entries()) {
    const [previous, next] = [tokens[i - 1]?.syntax, tokens[i + 1]?.syntax];
    if (syntax === "CALL" && next !== "{") return "all";
    if (syntax !== "-") continue;
    if (next !== "[") {
      if (previous !== "]" && (next === "-" || next === ">" || next === "(")) return "all";
      continue;
    }
    const inside = tokens.slice(i + 2, closerOf(tokens, i + 1));
    const isTyped = inside[inside[0]?.name ? 1 : 0]?.syntax === ":";
    if (!isTyped || inside.some((token) => token.syntax === "!" || token.syntax === "%")) return "all";
    for (const { role, name } of inside) if (role === "type") types.add(name);
  }
  return [...types];
}
