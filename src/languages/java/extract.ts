/** Reads one Java file: its package, its imports, then its types. */
import { Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import type { Extractor } from "../../model/language.ts";
import { fileNameOf, isPrelude } from "../../model/paths.ts";
import type { SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { loadGrammar, reportSyntaxError } from "../syntax/tree-sitter.ts";
import { declareType, isTypeDeclaration } from "./classes.ts";
import { importAllOf, type PackageImport, readImport, referToUsedTypes } from "./imports.ts";
import { JavaFile } from "./java-file.ts";
import { declarationsIn, readMember } from "./members.ts";
import { partsOf } from "./names.ts";

export async function loadExtractor(): Promise<Extractor> {
  const parse = await loadGrammar("java");
  return (text, facts) => extract(parse(text), facts);
}

function extract(tree: SyntaxTree, facts: FactsBuilder): void {
  reportSyntaxError(tree, facts);
  const file = new JavaFile(facts, tree);
  const declarations = declarationsIn(tree.root);
  // The prelude has many packages in its one file.
  for (const node of declarations) {
    if (node.type === "package_declaration") readPackage(file, node);
    else if (isTypeDeclaration(node)) declareType(file, node, facts.root);
  }

  const packageImports: PackageImport[] = [];
  for (const node of declarations) {
    if (node.type === "import_declaration") {
      const imported = readImport(file, node);
      if (imported) packageImports.push(imported);
    } else if (node.type !== "package_declaration") readMember(file, node);
  }
  referToUsedTypes(file, packageImports);

  // A project that holds the class library itself means its own classes.
  if (isPrelude(facts.root.file.path)) facts.root.flags |= Flag.Secondary;
  else {
    facts.root.opens = file.packageName;
    importAllOf(file, facts.space("java.lang"));
  }
}

function readPackage(file: JavaFile, declaration: SyntaxNode): void {
  const name = declaration.child("scoped_identifier") ?? declaration.child("identifier");
  if (name) file.packageName = partsOf(name).join(".");
  // Anywhere else, the comment above the package is a licence.
  if (fileNameOf(file.facts.root.file.path) === "package-info.java") file.facts.doc = file.docAbove(declaration);
}
