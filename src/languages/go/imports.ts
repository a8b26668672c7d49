/**
 * Imports. Unless it is renamed, an import binds the name in the imported package's own `package` clause, which the
 * importing file cannot see. So each package publishes that name, and importers take it by wildcard.
 */
import { member } from "../../model/expr.ts";
import { fileNameOf } from "../../model/paths.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { GoFile } from "./go-file.ts";
import { isStandard } from "./modules.ts";

/** A keyword, so that no definition in the source can collide with it. */
const PACKAGE_CLAUSE = "package";

export function publishPackageName(file: GoFile, name: string): void {
  const clause = file.defineInPackage("module", PACKAGE_CLAUSE);
  file.facts.defineAs("alias", name, file.facts.space(file.space), 0, clause);
}

/** Returns the paths of the imports that leave their name to the package. */
export function readImports(file: GoFile, declaration: SyntaxNode): string[] {
  const { facts } = file;
  const unnamed: string[] = [];
  for (const spec of (declaration.child("import_spec_list") ?? declaration).children) {
    const literal = spec.field("path");
    if (!literal) continue;
    const path = literal.text.slice(1, -1);
    const name = spec.field("name")?.text;
    const module = facts.module(path);
    facts.refer("import", module, literal.line);
    if (name === undefined) unnamed.push(path);
    else if (name === ".") facts.root.bases = [...facts.root.bases, module];
    else if (name !== "_") facts.defineAs("alias", name, module, 0, facts.root);
    if (isStandard(path)) file.standardImports.set(name ?? fileNameOf(path), path);
  }
  return unnamed;
}

/**
 * Runs after the rest of the file. Go rejects an unused import, so if the file mentions the last part of each path
 * that could be a name, those are the names, and the linker is spared a search through the packages.
 */
export function bindPackageNames(file: GoFile, paths: readonly string[]): void {
  const { facts } = file;
  const names = paths.map(fileNameOf).filter(isLikelyName);
  const isConfirmed = new Set(names).size === names.length && names.every((name) => file.usesName(name));
  const clauses = [];
  for (const path of paths) {
    const name = fileNameOf(path);
    if (isConfirmed && isLikelyName(name)) facts.defineAs("alias", name, facts.module(path), 0, facts.root);
    else clauses.push(member(facts.module(path), PACKAGE_CLAUSE));
  }
  facts.root.bases = [...clauses, ...facts.root.bases];
}

/** `v2` is as often a major version as a name. */
function isLikelyName(part: string): boolean {
  return /^(?!v\d+$)\w+$/.test(part);
}
