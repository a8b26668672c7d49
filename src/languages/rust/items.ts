/** Lists of items, in a file, a module or a block. */

import { definition, Meaning } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import { isText } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type Attributes, forEachAttributed, innerDoc } from "./attributes.ts";
import { readEnum, readStruct, readTypeAlias } from "./data-types.ts";
import { visitValue } from "./expressions.ts";
import { markExternFunctions, offerItem } from "./foreign.ts";
import { readFunction } from "./functions.ts";
import { readExternCrate, readModuleDeclaration, readUse, segmentsOf } from "./imports.ts";
import { readMacroItems } from "./macro-items.ts";
import { readMacroDefinition } from "./macros.ts";
import { pathOfSegments } from "./paths.ts";
import { nameOf, type RustFile } from "./rust-file.ts";
import { readImpl, readTrait } from "./traits.ts";
import { visitType } from "./types.ts";

/** Gives the node that the item declares, if any. */
type ItemReader = (file: RustFile, node: SyntaxNode, attributes: Attributes) => Def | undefined;

function readerOf(type: string): ItemReader | undefined {
  switch (type) {
    case "function_item":
    case "function_signature_item":
      return readFunction;
    case "struct_item":
    case "union_item":
      return readStruct;
    case "enum_item":
      return readEnum;
    case "type_item":
      return readTypeAlias;
    case "trait_item":
      return readTrait;
    case "impl_item":
      return readImpl;
    case "const_item":
    case "static_item":
      return readConstant;
    case "mod_item":
      return readModule;
    case "foreign_mod_item":
      return readForeignItems;
    case "use_declaration":
      return readUse;
    case "extern_crate_declaration":
      return readExternCrate;
    case "macro_definition":
      return readMacroDefinition;
    default:
      return undefined;
  }
}

export function isItem(node: SyntaxNode): boolean {
  return readerOf(node.type) !== undefined;
}

export function readItems(file: RustFile, nodes: readonly SyntaxNode[]): void {
  forEachAttributed(nodes, (node, attributes) => readItem(file, node, attributes));
}

export function readItem(file: RustFile, node: SyntaxNode, attributes: Attributes): void {
  const read = readerOf(node.type);
  if (read) {
    const { container } = file.facts;
    const before = container.members.length;
    const def = read(file, node, attributes);
    if (def) referToAttributeMacros(file, def, attributes);
    const item = node.type === "impl_item" ? container.members[before] : def;
    if (item) offerItem(file, item, attributes);
    return;
  }
  const inner = node.type === "expression_statement" ? node.children[0] : node;
  if (inner?.type === "macro_invocation") readMacroItems(file, inner, attributes);
  else if (node.type === "ERROR") readItems(file, node.children);
  else visitValue(file, node);
}

/** Built-in attributes and the helpers of derives need no import, and must not be taken for functions nearby. */
function referToAttributeMacros(file: RustFile, def: Def, attributes: Attributes): void {
  for (const node of attributes.nodes) {
    const path = segmentsOf(node.children[0]?.children[0]);
    if (path.length > 1 || file.imports.has(path[0] as string)) {
      file.facts.refer("decorator", pathOfSegments(file, path, Meaning.Callable), file.lineOf(node), def);
    }
  }
}

function readConstant(file: RustFile, node: SyntaxNode, attributes: Attributes): undefined {
  const name = node.field("name");
  const type = visitType(file, node.field("type"));
  const def = name && file.define("variable", nameOf(name), attributes, Flag.Declared | Flag.Static);
  const value = visitValue(file, node.field("value"), type);
  if (def) def.type = type;
  if (def && isText(value)) def.implied = value;
}

function readForeignItems(file: RustFile, node: SyntaxNode, attributes: Attributes): undefined {
  const isInactive = file.place.isInactive || attributes.isInactive;
  const { container } = file.facts;
  const before = container.members.length;
  file.within(container, { isInactive }, () => readItems(file, node.field("body")?.children ?? []));
  markExternFunctions(file, node, container.members.slice(before));
}

function readModule(file: RustFile, node: SyntaxNode, attributes: Attributes): Def | undefined {
  const { facts, place } = file;
  const name = node.field("name");
  const body = node.field("body");
  if (!name) return undefined;
  if (!body) {
    readModuleDeclaration(file, name, attributes);
    return undefined;
  }
  if (file.isPrelude) {
    // What a prelude type does not list counts as external, which is just as true of a standard module.
    facts.within(facts.define("class", name.text), () => readItems(file, body.children));
    return undefined;
  }
  const module = file.define("module", nameOf(name), attributes);
  file.markNode(module, node, attributes, node.textBefore(body));
  const details = facts.detailsOf(module);
  if (details) details.doc ||= innerDoc(body);
  const parent = definition(place.module);
  const inlineFolders = [...place.inlineFolders, attributes.path() ?? module.name];
  file.within(module, { module, scope: module, parent, inlineFolders, isInactive: false }, () => {
    facts.defineAs("alias", "super::", parent);
    readItems(file, body.children);
  });
  settleTwins(module);
  return module;
}

/** Runs `body` in a block that has items. They are visible in all of it, like those of a module that globs its parent. */
export function withinBlockItems<T>(file: RustFile, body: () => T): T {
  const outer = file.place.scope;
  const scope = file.facts.define("module", "", Flag.Unlisted);
  const result = file.within(scope, { scope }, body);
  scope.bases = [...scope.bases, definition(outer)];
  settleTwins(scope);
  return result;
}

/** Of items that `cfg` chooses between, lookups must meet the active one first, and only the active import. */
export function settleTwins(module: Def): void {
  const inactive = module.members.filter((def) => def.has(Flag.Secondary));
  if (inactive.length === 0) return;
  const active = module.members.filter((def) => !def.has(Flag.Secondary));
  const activeNames = new Set(active.filter(({ kind }) => kind !== "extension").map(({ name }) => name));
  const activeImports = new Set(active.filter(({ kind }) => kind === "alias").map(({ name }) => name));
  // The linker prefers a definition to an import, so an inactive one must step aside for it.
  const yields = ({ kind, name }: Def): boolean =>
    kind === "alias" ? activeNames.has(name) : kind !== "extension" && kind !== "function" && activeImports.has(name);
  module.members = [...active, ...inactive.filter((def) => !yields(def))];
}
