/** Reads one Python file or stub into facts. */
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { isPrelude } from "../../model/paths.ts";
import type { SyntaxTree } from "../syntax/syntax-node.ts";
import { boundNames } from "./bound-names.ts";
import { parsePlainPython } from "./parser/index.ts";
import { Reader } from "./reader.ts";
import { readBlock } from "./statements.ts";
import { docstringOf } from "./strings.ts";

export async function extractPython(text: string, facts: FactsBuilder): Promise<void> {
  readModule(parsePlainPython(text) ?? (await parseWithGrammar(text, facts)), facts);
}

export async function parseWithGrammar(text: string, facts: FactsBuilder): Promise<SyntaxTree> {
  const { loadGrammar, reportSyntaxError } = await import("../syntax/tree-sitter.ts");
  const tree = (await loadGrammar("python"))(text);
  reportSyntaxError(tree, facts);
  return tree;
}

export function readModule(tree: SyntaxTree, facts: FactsBuilder): void {
  facts.doc = docstringOf(tree.root) ?? "";
  // The prelude's `tuple` and `str` are the built-in ones, not names that hide them.
  const names = isPrelude(facts.root.file.path) ? new Set<string>() : boundNames(tree.root).names;
  readBlock(new Reader(tree, facts, names), tree.root);
}
