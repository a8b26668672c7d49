/** Reads one C# file. */
import { Flag } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { isPrelude } from "../../model/paths.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { CSharpFile } from "./csharp-file.ts";
import { parseAllBranches } from "./directives.ts";
import { importGlobalUsings, readNamespaceBody, referToImportedTypes } from "./namespaces.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("c_sharp");
  return (text, facts) => {
    const tree = parseAllBranches(parse, text, facts);
    reportSyntaxError(tree, facts);
    const file = new CSharpFile(facts, tree);
    const isStandard = isPrelude(facts.root.file.path);
    if (isStandard) facts.root.flags |= Flag.Secondary;
    else facts.root.opens = "";
    readNamespaceBody(file, tree.root.children);
    if (!isStandard) importGlobalUsings(file);
    referToImportedTypes(file);
  };
}
