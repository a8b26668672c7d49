/** `use`, `extern crate` and `mod`: the items that give names to other modules and their contents. */
import { Manner } from "../../model/dependencies.ts";
import { definition, type Expr, first, Meaning, member } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Attributes } from "./attributes.ts";
import { filesSpecifier, moduleFiles } from "./modules.ts";
import { externCrate, pathOfSegments } from "./paths.ts";
import { declarationSpace, isCapitalised, nameOf, type RustFile } from "./rust-file.ts";

export function readUse(file: RustFile, node: SyntaxNode, attributes: Attributes): undefined {
  const readTree = (tree: SyntaxNode | undefined, prefix: readonly string[]): void => {
    switch (tree?.type) {
      case undefined:
        return;
      case "use_list":
        for (const branch of tree.children) readTree(branch, prefix);
        return;
      case "scoped_use_list":
        readTree(tree.field("list"), [...prefix, ...segmentsOf(tree.field("path"))]);
        return;
      case "use_wildcard":
        importAll(file, tree.children[0] ? [...prefix, ...segmentsOf(tree.children[0])] : prefix, tree, attributes);
        return;
      case "use_as_clause":
        importName(file, [...prefix, ...segmentsOf(tree.field("path"))], tree.field("alias"), tree, attributes);
        return;
      default:
        importName(file, [...prefix, ...segmentsOf(tree)], undefined, tree as SyntaxNode, attributes);
    }
  };
  readTree(node.field("argument"), []);
}

/** A leading `::` gives an empty first segment. */
export function segmentsOf(path: SyntaxNode | undefined): string[] {
  if (path?.type !== "scoped_identifier") return [path ? nameOf(path) : ""];
  return [...segmentsOf(path.field("path")), ...segmentsOf(path.field("name"))];
}

function importAll(file: RustFile, path: readonly string[], at: SyntaxNode, attributes: Attributes): void {
  const source = pathOfSegments(file, path, Meaning.Type);
  const { container } = file.facts;
  const isInactive = attributes.isInactive || file.place.isInactive;
  container.bases = isInactive ? [...container.bases, source] : [source, ...container.bases];
  referToModule(file, path, source, at);
}

function importName(
  file: RustFile,
  written: readonly string[],
  alias: SyntaxNode | undefined,
  at: SyntaxNode,
  attributes: Attributes,
): void {
  const isModule = written.length > 1 && written.at(-1) === "self";
  const path = isModule ? written.slice(0, -1) : written;
  const name = alias ? nameOf(alias) : (path.at(-1) as string);
  const meaning = isModule ? Meaning.Type : Meaning.Any;
  const target =
    path[0] === name && !file.isPrelude ? pathFromNamesake(file, path, meaning) : pathOfSegments(file, path, meaning);
  referToModule(file, path, target, at);
  // `use name;` alone re-exports a macro, or repeats a crate's name, which is in scope anyway.
  if (name === "_" || (path.length === 1 && path[0] === name && !file.isPrelude)) return;
  file.define("alias", name, attributes).type = target;
  file.imports.set(name, path);
  file.originalNames.set(name, path.at(-1) as string);
}

/** In `use log::log`, the first `log` cannot be the name that is being imported. */
function pathFromNamesake(file: RustFile, [head = "", ...rest]: readonly string[], meaning: Meaning): Expr {
  const start = first(member(definition(file.place.module), head, Meaning.Type), externCrate(file, head));
  return rest.reduce((owner, name, i) => member(owner, name, i === rest.length - 1 ? meaning : Meaning.Type), start);
}

/** The edge goes to the last module on the path. */
function referToModule(file: RustFile, path: readonly string[], target: Expr, at: SyntaxNode): void {
  const firstType = path.findIndex(isCapitalised);
  if (firstType === 0) return;
  const module = firstType > 0 ? pathOfSegments(file, path.slice(0, firstType), Meaning.Type) : target;
  file.facts.refer("import", module, file.lineOf(at));
}

export function readExternCrate(file: RustFile, node: SyntaxNode, attributes: Attributes): undefined {
  const name = node.field("name");
  if (!name) return;
  const crate = name.text === "self" ? file.crate : externCrate(file, nameOf(name));
  file.define("alias", nameOf(node.field("alias") ?? name), attributes).type = crate;
  file.facts.refer("import", crate, file.lineOf(name));
}

/** `mod x;`. Only this item knows the parent and the crate of the file that it loads, so it publishes both. */
export function readModuleDeclaration(file: RustFile, name: SyntaxNode, attributes: Attributes): void {
  const { facts, place } = file;
  const { likely, unlikely } = moduleFiles(facts.root.file.path, {
    name: nameOf(name),
    inlineFolders: place.inlineFolders,
    pathAttribute: attributes.path(),
  });
  const module = facts.module(filesSpecifier([...likely, ...unlikely]));
  file.define("alias", nameOf(name), attributes).type = module;
  facts.referToModule("import", module, file.lineOf(name), Manner.Declares);
  for (const path of likely) {
    publish(facts.defineAs("alias", "super", definition(place.module)), path);
    publish(facts.defineAs("alias", "crate", file.crate), path);
  }
}

function publish(alias: Def, path: string): void {
  alias.space = declarationSpace(path);
}
