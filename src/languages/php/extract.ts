/** Reads one PHP file. The HTML around its code is passed over. */
import type { Extractor } from "../../model/language.ts";
import { isPrelude } from "../../model/paths.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { readProgram } from "./namespaces.ts";
import { PhpFile } from "./php-file.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("php");
  return (text, facts) => {
    const tree = parse(text);
    reportSyntaxError(tree, facts);
    if (!isPrelude(facts.root.file.path)) facts.root.opens = "";
    readProgram(new PhpFile(facts, tree), tree.root.children);
  };
}
