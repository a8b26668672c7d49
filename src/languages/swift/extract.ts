/** Reads one Swift file: its imports, then its declarations and top-level code. */
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Extractor } from "../../model/language.ts";
import { loadGrammar, type Parse, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { mask } from "./mask.ts";
import { WHOLE_PROJECT } from "./modules.ts";
import { visitStatement } from "./statements.ts";
import { identifierOf, SwiftFile } from "./swift-file.ts";

/** Nearly every file imports one of these, and no project defines them. */
const SYSTEM_MODULES = new Set(["Foundation", "Swift", "UIKit", "AppKit", "SwiftUI", "XCTest", "Dispatch", "Combine"]);

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("swift");
  return (text, facts) => extract(parse, text, facts);
}

function extract(parse: Parse, text: string, facts: FactsBuilder): void {
  const { masked, otherBranches } = mask(text);
  const tree = parse(text, masked);
  reportSyntaxError(tree, facts);
  const file = new SwiftFile(facts, tree, otherBranches);
  for (const node of tree.root.children) {
    const module = node.type === "import_declaration" ? node.child("identifier")?.children[0] : undefined;
    if (module && !SYSTEM_MODULES.has(module.text)) file.imports.set(identifierOf(module), module.line);
  }
  if (file.space !== undefined) {
    facts.root.opens = file.space;
    facts.root.bases = [...file.imports.keys(), WHOLE_PROJECT].map((name) => facts.module(name));
  }
  for (const node of tree.root.children) visitStatement(file, node);
  file.referToImportedNames();
}
