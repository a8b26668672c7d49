/** Reads one Python file or stub into facts. */
import type { Extractor } from "../../model/language.ts";
import { isPrelude } from "../../model/paths.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { boundNames } from "./bound-names.ts";
import { Reader } from "./reader.ts";
import { readBlock } from "./statements.ts";
import { docstringOf } from "./strings.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("python");
  return (text, facts) => {
    const tree = parse(text);
    reportSyntaxError(tree, facts);
    facts.doc = docstringOf(tree.root) ?? "";
    // The prelude's `tuple` and `str` are the built-in ones, not names that hide them.
    const names = isPrelude(facts.root.file.path) ? new Set<string>() : boundNames(tree.root).names;
    readBlock(new Reader(tree, facts, names), tree.root);
  };
}
