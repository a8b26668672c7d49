import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkArguments } from "../../src/tools/arguments.ts";
import { estimateTokens, fitToBudget, ranked } from "../../src/tools/budget.ts";
import { tracePath } from "../../src/tools/families/calls.ts";
import { languageReference } from "../../src/tools/language-reference.ts";
import { toolReference } from "../../src/tools/reference.ts";

test("docs/tools.md is current; `node scripts/generate-docs.mjs` writes it", () => {
  expect(readFileSync(new URL("../../docs/tools.md", import.meta.url), "utf8")).toBe(toolReference());
});

test("docs/languages.md is current; `node scripts/generate-docs.mjs` writes it", () => {
  expect(readFileSync(new URL("../../docs/languages.md", import.meta.url), "utf8")).toBe(languageReference());
});

test("plain values are mended and reported, and others refused", () => {
  const given = { function_name: "f", symbolId: "g", direction: "INBOUND", maxDepth: "9", limit: null, project: "" };
  expect(checkArguments(tracePath, given)).toMatchObject({
    errors: [],
    normalized: { function_name: "f", direction: "inbound", max_depth: 5, limit: 50 },
    warnings: [
      "Ignored symbolId, because function_name is given too.",
      'Read direction "INBOUND" as "inbound".',
      "Read maxDepth as max_depth.",
      'Read max_depth "9" as 5.',
    ],
  });
  for (const wrong of [
    { limit: 0 },
    { limit: 1.5 },
    { profile: "huge" },
    { function_name: " " },
    { function_name: "a\0" },
  ]) {
    const { errors } = checkArguments(tracePath, { function_name: "f", ...wrong });
    expect(errors).toEqual([expect.stringContaining(`${Object.keys(wrong)[0]}: `)]);
  }
  expect(checkArguments(tracePath, JSON.parse('{"__proto__": 1, "toString": 2}'))).toMatchObject({
    missingRequired: ["function_name"],
    extraFields: ["__proto__", "toString"],
  });
});

test("a budget keeps the start of each list, reports the rest, and wastes no room", () => {
  const lists = fc.array(fc.array(fc.string({ maxLength: 40 }), { maxLength: 30 }), { maxLength: 4 });
  const property = fc.property(lists, fc.integer({ min: 1, max: 300 }), (items, budget) => {
    const { data, omitted } = fitToBudget({ lists: items.map((list) => ranked(list, (row) => row)) }, "data", budget);
    const least = estimateTokens({ lists: items.map(() => []) });
    expect(estimateTokens(data)).toBeLessThanOrEqual(Math.max(budget, least));
    for (const [i, rows] of data.lists.entries()) {
      expect(rows).toEqual(items[i].slice(0, rows.length));
      const left = omitted.find(({ path }) => path === `data.lists[${i}]`)?.count ?? 0;
      expect(rows.length + left).toBe(items[i].length);
      const withNext = { lists: data.lists.with(i, items[i].slice(0, rows.length + 1)) };
      if (left > 0) expect(estimateTokens(withNext)).toBeGreaterThan(budget);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});
