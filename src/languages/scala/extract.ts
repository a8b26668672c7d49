/** Reads one Scala file, and the packages in it. */
import type { Def } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Extractor } from "../../model/language.ts";
import { referToUsedTypes } from "../java/imports.ts";
import { declarationsIn } from "../java/members.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { parseAroundErrors } from "../jvm/recovery.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { loadGrammar } from "../syntax/tree-sitter.ts";
import { readPackageObject } from "./classes.ts";
import { ScalaFile } from "./scala-file.ts";
import { readMembers } from "./statements.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("scala");
  return (text, facts) => extract(parseAroundErrors(parse, text, mask(text), facts), facts);
}

/** The grammar takes no modifier before `enum`, and the keyword must keep the line's indentation. */
function mask(text: string): string {
  return text.replace(/\b(?:private|protected)(?:\[\w+\])? enum\b/g, (words) => "enum".padEnd(words.length));
}

function extract(tree: SyntaxTree, facts: FactsBuilder): void {
  const file = new ScalaFile(facts, tree);
  facts.root.opens = "";
  readPackageBody(file, declarationsIn(tree.root));
  referToUsedTypes(file, file.packageImports);
}

/** Each package is a module, and its imports and definitions are in another, so that an import never depends on itself. */
function readPackageBody(file: ScalaFile, nodes: readonly SyntaxNode[]): void {
  const [head] = nodes;
  if (head?.type === "package_clause" && !head.field("body")) {
    withinPackage(file, head, () => readPackageBody(file, nodes.slice(1)));
    return;
  }
  withinModule(file, (module) => {
    const outer = file.scope;
    file.scope = module;
    const isPackage = ({ type }: SyntaxNode): boolean => type === "package_clause" || type === "package_object";
    readMembers(
      file,
      nodes.filter((node) => !isPackage(node)),
    );
    for (const node of nodes.filter(isPackage)) {
      withinPackage(file, node, (inner) => {
        if (node.type === "package_object") readPackageObject(file, inner, node);
        readPackageBody(file, declarationsIn(node.field("body")));
      });
    }
    file.scope = outer;
  });
}

function withinModule(file: ScalaFile, body: (module: Def) => void): void {
  const module = file.facts.define("module", "");
  module.opens = file.packageName;
  file.facts.within(module, () => body(module));
}

function withinPackage(file: ScalaFile, clause: SyntaxNode, body: (module: Def) => void): void {
  const { packageName, packagePrefixes } = file;
  const name = clause.field("name");
  const parts = name?.children.length ? name.children.map(nameOf) : [nameOf(name)];
  file.packageName = (packageName ? [packageName, ...parts] : parts).join(".");
  file.packagePrefixes = [`${file.packageName}.`, ...packagePrefixes];
  file.extensionScope.bases = [file.facts.space(file.packageName), ...file.extensionScope.bases];
  withinModule(file, body);
  Object.assign(file, { packageName, packagePrefixes });
}
