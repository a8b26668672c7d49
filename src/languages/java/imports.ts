/** Import declarations (JLS 7.5). */
import { type Expr, member } from "../../model/expr.ts";
import { isCapitalized } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { JavaFile } from "./java-file.ts";
import { partsOf, qualifiedType, typeInPackage } from "./names.ts";

export interface PackageImport {
  readonly packageName: string;
  readonly line: number;
}

/** Returns the package, if the declaration imports all of one. */
export function readImport(file: JavaFile, declaration: SyntaxNode): PackageImport | undefined {
  const { facts } = file;
  const [path] = declaration.children;
  if (!path) return undefined;
  const { line } = declaration;
  const parts = partsOf(path);
  const isStatic = declaration.hasToken("static");
  if (parts[0] === "lombok") file.usesLombok = true;

  if (declaration.child("asterisk")) {
    if (isStatic || parts.some(isCapitalized)) {
      const type = qualifiedType(file, parts);
      facts.refer("import", type, line);
      importAllOf(file, type);
    }
    if (isStatic) return undefined;
    const packageName = parts.join(".");
    importAllOf(file, facts.space(packageName));
    return { packageName, line };
  }
  const name = parts[parts.length - 1] as string;
  const type = qualifiedType(file, isStatic ? parts.slice(0, -1) : parts);
  facts.refer("import", type, line);
  facts.defineAs("alias", name, isStatic ? member(type, name) : type, 0, facts.root);
  return undefined;
}

export function importAllOf({ facts }: JavaFile, source: Expr): void {
  facts.root.bases = [...facts.root.bases, source];
}

/** Runs after the rest of the file: of a whole package, a file depends on just the types that it names. */
export function referToUsedTypes(file: JavaFile, imports: readonly PackageImport[]): void {
  if (imports.length === 0) return;
  const { facts } = file;
  for (const { name } of facts.root.members) file.foreignTypeNames.delete(name);
  for (const { packageName, line } of imports) {
    for (const name of file.foreignTypeNames) facts.refer("import", typeInPackage(file, packageName, name), line);
  }
}
