import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { languageOf } from "../../src/languages/index.ts";
import { FactsBuilder } from "../../src/model/facts-builder.ts";
import { filesOf } from "../support/graph.ts";

const samples = ["schemas", "deployment", "documents"]
  .flatMap((name) =>
    Object.entries(filesOf(readFileSync(new URL(`../freshness/projects/${name}.txt`, import.meta.url), "utf8"))),
  )
  .concat([
    ["a.xml", '<a>\n<b name="c">d</b>\n<!-- e -->\n<f/>\n</a>\n'],
    ["a.properties", "# a\nb.c = d\\\n e\n"],
  ]);

test("a scanner takes any cut and splice of a file, and keeps its nodes within the text", async () => {
  const mark = fc.constantFrom("", "\n", ..."{}()[]<>\"'`$#=:;,.@\\-/*");
  const property = fc.asyncProperty(
    fc.constantFrom(...samples),
    fc.nat(),
    fc.nat(),
    mark,
    async ([path, whole], a, b, inserted) => {
      const text = whole.slice(0, a % whole.length) + inserted + whole.slice(b % whole.length);
      const language = languageOf(path);
      const facts = new FactsBuilder(path, language.id);
      await (await language.loadExtractor())(text, facts);
      const lines = text.split("\n").length;
      const { nodes } = facts.finish();
      expect(
        nodes.filter(({ startLine, line, endLine }) => startLine > line || line > endLine || endLine > lines),
      ).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});
