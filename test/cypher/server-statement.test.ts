import { expect, test } from "vitest";
import { guard } from "../../src/engines/cypher/guard.ts";
import { ServerStatement, unscopable } from "../../src/engines/cypher/team/server-statement.ts";
import { tokenize } from "../../src/engines/cypher/tokens.ts";

const tokensOf = (query) => guard(query, tokenize(query), { allowsMage: true });
const written = (query) => new ServerStatement(query, tokensOf(query), "LgSpace1", (text) => text);

test.each([
  "MATCH (n:FILE|CLASS) RETURN n",
  "MATCH (n IS FILE) RETURN n",
  "MATCH ((a)-->(b)){1,2} RETURN 1",
  "MATCH (a)-->+(b) RETURN b",
  "MATCH ANY SHORTEST (a)-->(b) RETURN b",
  "RETURN [(a:!FILE)-->(b) | b]",
  "RETURN COUNT { ALL (n) }",
  "RETURN some.plugin('a')",
  "MATCH (n) RETURN `labels`(n)",
  "MATCH (n) RETURN n.`a\\u0060`",
  "RETURN $text0",
])("%s is kept from the server", (query) => {
  expect(unscopable(tokensOf(query))).toBeDefined();
});

test.each([
  ["MATCH (a), return = (b)<--() RETURN (a)", 3],
  ["RETURN COUNT { return = (n) }, (1) - (2)", 1],
  ["MATCH (a WHERE (a)--()) CALL (a) { MATCH (b) RETURN b } RETURN count(b)", 4],
])("%s has %i scoped patterns", (query, count) => {
  expect(unscopable(tokensOf(query))).toBeUndefined();
  expect(written(query).text.split("LgSpace1")).toHaveLength(count + 1);
});

test("a string never stands in the statement", () => {
  expect(written("RETURN '\\u0027\\n'")).toMatchObject({ text: "RETURN  $text0 ", strings: { text0: "'\n" } });
});

test("a MAGE procedure gets the project's graph, unless it is given a projection of the query's own", () => {
  expect(written("CALL pagerank.get(50) YIELD rank").text).toMatch(/LgSpace1.*get\(LgProjection, 50\).* RETURN \*$/s);
  expect(written("WITH 50 AS g CALL pagerank.get(g) YIELD rank RETURN rank").text).toContain("get(LgProjection, g)");
  const own = "MATCH p = ()-[:CALLS]->() WITH project(p) AS g CALL pagerank.get(g) YIELD rank RETURN rank";
  expect(written(own).text).toContain("get(g)");
});
