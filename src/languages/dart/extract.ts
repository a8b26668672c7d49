/** Reads one Dart file. */
import type { Extractor } from "../../model/language.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { DartFile } from "./dart-file.ts";
import { readDeclarations } from "./declarations.ts";
import { exportOwnNames, readDirectives } from "./directives.ts";

/** The grammar does not take a deferred import that has conditions or a `show`, and the word changes no name. */
const DEFERRED = /(?<=['")]\s+)deferred(?=\s+as\s)/g;

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("dart");
  return (text, facts) => {
    const tree = parse(text, text.includes("deferred") ? text.replace(DEFERRED, "        ") : text);
    reportSyntaxError(tree, facts);
    const file = new DartFile(facts, tree);
    readDirectives(file, tree.root.children);
    readDeclarations(file, tree.root.children);
    exportOwnNames(file);
  };
}
