/** Import statements, and `__all__`. */
import { Manner } from "../../model/dependencies.ts";
import { type Expr, member, tuple, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Reader } from "./reader.ts";
import { writeSpecifier } from "./specifier.ts";
import { stringContent } from "./strings.ts";

function moduleNamed(reader: Reader, module: string, wanted = ""): Expr {
  const isRelative = module.startsWith(".");
  const fromScript = reader.isScript && !isRelative;
  return reader.facts.module(writeSpecifier({ module, wanted: isRelative ? "" : wanted, fromScript }));
}

function referToImport(reader: Reader, target: Expr, line: number): void {
  const manner = (reader.isForTypeChecker ? Manner.TypeOnly : 0) | (reader.scope.isFunction ? Manner.Dynamic : 0);
  reader.facts.referToModule("import", target, line, manner);
}

function dottedName(node: SyntaxNode | undefined): string {
  return node ? node.text.replace(/[\s\\]+/g, "") : "";
}

function bindImport(reader: Reader, name: string, fullName: string, imported: Expr): void {
  const standardName = fullName.replace(/^typing_extensions\b/, "typing");
  const value = reader.standIn(standardName) ?? imported;
  // A fallback does not change what the name is taken for.
  if (!reader.fallbackFlag || !reader.imports.has(name)) reader.imports.set(name, { fullName: standardName, value });
  if (!reader.bindsMember(name)) reader.assignLocal(name, value);
  else reader.declare("alias", name).type = value;
}

/** The name that one entry of an import statement binds. */
export function importedName(entry: SyntaxNode): string | undefined {
  return (entry.field("alias") ?? entry.children[0])?.text;
}

export function readImport(reader: Reader, node: SyntaxNode): void {
  for (const entry of node.fields("name")) {
    const alias = entry.field("alias")?.text;
    const path = dottedName(entry.field("name") ?? entry);
    const module = moduleNamed(reader, path);
    referToImport(reader, module, entry.line);
    const [top = "", ...rest] = path.split(".");
    if (alias) bindImport(reader, alias, path, module);
    else bindImport(reader, top, top, moduleNamed(reader, top, rest.join(".")));
  }
}

export function readFromImport(reader: Reader, node: SyntaxNode): void {
  const { facts } = reader;
  const path = dottedName(node.field("module_name"));
  if (!path) return;
  if (node.child("wildcard_import")) {
    const module = moduleNamed(reader, path);
    // A later import replaces the names of an earlier one.
    facts.root.bases = reader.fallbackFlag ? [...facts.root.bases, module] : [module, ...facts.root.bases];
    referToImport(reader, module, node.line);
  }
  const isOwn = isOwnPackage(facts.root.file.path, path);
  for (const entry of node.fields("name")) {
    const name = dottedName(entry.field("name") ?? entry);
    // In `__init__.py`, looking the name up in the package would only find this very import.
    const isSubmodule = isOwn && !reader.module.defs.has(name) && !reader.scope.isFunction;
    const value = isSubmodule ? moduleNamed(reader, `.${name}`) : member(moduleNamed(reader, path, name), name);
    referToImport(reader, value, entry.line);
    bindImport(reader, entry.field("alias")?.text ?? name, `${path}.${name}`, value);
  }
}

function isOwnPackage(filePath: string, module: string): boolean {
  const folder = /^(.*\/)?__init__\.pyi?$/.exec(filePath);
  return folder !== null && (module === "." || `/${folder[1]}`.endsWith(`/${module.replaceAll(".", "/")}/`));
}

/** Adds names to `__all__`, in the form that `wildcardAllows` reads. */
export function readExportList(reader: Reader, node: SyntaxNode): void {
  const names: Expr[] = [];
  for (const pending = [node]; pending.length > 0; ) {
    const part = pending.pop() as SyntaxNode;
    if (part.type === "string") names.push(reader.facts.literal("str", stringContent(part)));
    else if (
      /^(?:list|tuple|expression_list|binary_operator|parenthesized_expression|argument_list)$/.test(part.type)
    ) {
      for (const child of part.children) pending.push(child);
    } else names.push(UNKNOWN);
  }
  reader.facts.defineAs("variable", "__all__", tuple(names));
}
