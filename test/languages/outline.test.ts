import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { languageById, languageOf } from "../../src/languages/index.ts";
import { FactsBuilder } from "../../src/model/facts-builder.ts";
import { encodeFacts } from "../../src/model/facts-encoder.ts";
import { filesOf } from "../support/graph.ts";

const IDS = "lua bash r zig nim elixir erlang haskell ocaml elisp".split(" ");

test.each(IDS)("a %s file that is cut short or has a gap still gives facts", async (id) => {
  const language = languageById(id);
  const extract = await language.loadExtractor();
  const project = filesOf(readFileSync(new URL(`../freshness/projects/${id}.txt`, import.meta.url), "utf8"));
  let brokenWithNodes = 0;
  for (const [path, text] of Object.entries(project).filter(([path]) => languageOf(path) === language)) {
    for (let at = 0; at < text.length; at += 13) {
      for (const broken of [text.slice(0, at), text.slice(0, at) + text.slice(at + 7)]) {
        const builder = new FactsBuilder(path, id);
        await extract(broken, builder);
        const facts = builder.finish();
        encodeFacts(facts, language.rules.family);
        if (facts.problems.length > 0 && facts.nodes.length > 0) brokenWithNodes++;
      }
    }
  }
  expect(brokenWithNodes).toBeGreaterThan(0);
});
