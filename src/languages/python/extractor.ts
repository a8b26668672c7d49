/** Reads one Python file or stub into facts. */
import type { Extractor } from "../../model/language.ts";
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
    readBlock(new Reader(tree, facts, boundNames(tree.root).names), tree.root);
  };
}
