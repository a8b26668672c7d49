/** The columns of a query, as it wrote them. */
import type { Token } from "./tokens.ts";

const CLAUSES_AFTER_RETURN = new Set(["ORDER", "SKIP", "LIMIT", "UNION"]);

export function endOf({ start, text }: Token): number {
  return start + text.length;
}

/** An engine names a column after its own reading of the expression. Clients expect the text that they wrote. */
export function namedColumns(query: string, tokens: readonly Token[], given: readonly string[]): readonly string[] {
  const items = returnedItems(tokens);
  if (items.length !== given.length) return given;
  return items.map((item, i) =>
    isNamed(item) ? (given[i] as string) : query.slice(item[0]?.start, endOf(item.at(-1) as Token)),
  );
}

/** The tokens of each column of the first RETURN. None where the engine chooses the columns. */
export function returnedItems(tokens: readonly Token[]): Token[][] {
  const start = tokens.findIndex(({ syntax, depth }) => syntax === "RETURN" && depth === 0) + 1;
  if (start === 0 || tokens[0]?.syntax === "EXPLAIN") return [];
  const items: Token[][] = [[]];
  for (const token of tokens.slice(start + Number(tokens[start]?.syntax === "DISTINCT"))) {
    if (token.depth === 0 && CLAUSES_AFTER_RETURN.has(token.syntax)) break;
    if (token.depth === 0 && token.syntax === ",") items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.every(([first]) => first && first.syntax !== "*") ? items : [];
}

export function isNamed(item: readonly Token[]): boolean {
  return item.at(-2)?.syntax === "AS" || (item.length === 1 && item[0]?.name !== "");
}
