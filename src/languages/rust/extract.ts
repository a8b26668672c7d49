/** Reads one Rust file. */
import { Flag } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { Attributes, innerDoc } from "./attributes.ts";
import { readItems, settleTwins } from "./items.ts";
import { RustFile } from "./rust-file.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("rust");
  return (text, facts) => {
    const tree = parse(text);
    const { root } = tree;
    reportSyntaxError(tree, facts);
    facts.doc = innerDoc(root);
    const ownAttributes = new Attributes(root.children.filter(({ type }) => type === "inner_attribute_item"));
    if (ownAttributes.isInactive) facts.root.flags |= Flag.Secondary;
    readItems(new RustFile(facts, parse), root.children);
    settleTwins(facts.root);
  };
}
