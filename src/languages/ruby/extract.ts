/** Reads one Ruby file. */
import { Flag } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { visitSequence } from "./expressions.ts";
import { readRoutes } from "./routes.ts";
import { RubyFile, TOP_SPACE } from "./ruby-file.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("ruby");
  return (text, facts) => {
    const tree = parse(text);
    reportSyntaxError(tree, facts);
    const file = new RubyFile(facts, tree);
    // A project that reopens a core class means its own part of it.
    if (file.isPrelude) facts.root.flags |= Flag.Secondary;
    else facts.root.opens = TOP_SPACE;
    visitSequence(file, tree.root.children);
    readRoutes(facts, tree.root);
  };
}
