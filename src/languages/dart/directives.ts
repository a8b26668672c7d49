/** `import`, `export`, `part` and `library`. A file's wildcards hold its imports, and its `EXPORTS` what it passes on. */
import { definition, type Expr, member } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { hiddenKey } from "./libraries.ts";
import { plainTextOf } from "./literals.ts";

/** The export through which a library and its parts see all of each other, imports and private names too. */
const WHOLE_FILE = "$file";
/** The space in which `part of a.b;` finds its library. */
const LIBRARY_NAMES = "$libraries";

export function readDirectives(file: DartFile, nodes: Run): void {
  const { facts, exports } = file;
  const { root } = facts;
  facts.defineAs("alias", WHOLE_FILE, definition(root), 0, exports);
  for (const node of nodes) {
    const name = node.child("dotted_identifier_list")?.text;
    if (node.type === "import_or_export") readImportOrExport(file, node);
    else if (node.type === "library_name") {
      facts.doc = file.docAbove(node.start);
      if (name) facts.defineAs("alias", `library ${name}`, definition(root)).space = LIBRARY_NAMES;
    } else if (node.type === "part_directive" || node.type === "part_of_directive") {
      const other = name ? member(facts.space(LIBRARY_NAMES), `library ${name}`) : moduleAt(file, node.child("uri"));
      if (name) facts.refer("import", other, node.line);
      // What the library itself declares hides what it imports.
      root.bases = [name ? other : member(other, WHOLE_FILE), ...root.bases];
      if (node.type === "part_directive") exports.bases = [other, ...exports.bases];
    }
  }
}

function moduleAt({ facts }: DartFile, uri: SyntaxNode | undefined): Expr {
  const module = facts.module(plainTextOf(uri?.children[0]) ?? "");
  if (uri) facts.refer("import", module, uri.line);
  return module;
}

function readImportOrExport(file: DartFile, node: SyntaxNode): void {
  const { facts } = file;
  const exported = node.child("library_export");
  const directive = exported ?? node.child("library_import")?.child("import_specification");
  if (!directive) return;
  const uris = directive.child("configurable_uri") ?? directive;
  const module = moduleAt(file, uris.child("uri"));
  // Names go to the default of a conditional import, as the analyzer has it.
  for (const option of uris.children) if (option.type === "configuration_uri") moduleAt(file, option.child("uri"));

  const prefix = directive.child("identifier")?.text;
  if (prefix && !file.prefixes.has(prefix)) file.prefixes.set(prefix, facts.define("module", prefix));
  if (module.name.startsWith("dart:")) return;
  const into = exported ? file.exports : prefix ? (file.prefixes.get(prefix) as Def) : facts.root;
  const namesAfter = (word: string): string[] =>
    directive.children.flatMap((child) => (child.hasToken(word) ? child.children.map(({ text }) => text) : []));
  const [shown, hidden] = [namesAfter("show"), namesAfter("hide")];
  if (shown.length > 0) {
    for (const name of shown) if (!hidden.includes(name)) facts.defineAs("alias", name, member(module, name), 0, into);
  } else into.bases = [...into.bases, hidden.length > 0 ? without(file, module, hidden) : module];
}

function without({ facts }: DartFile, module: Expr, names: readonly string[]): Expr {
  const filter = facts.define("module", "", Flag.Unlisted);
  filter.bases = [module];
  for (const name of names) facts.define("variable", hiddenKey(name), 0, filter);
  return definition(filter);
}

export function exportOwnNames({ facts, exports }: DartFile): void {
  for (const def of facts.root.members) {
    const isOwn = def.kind !== "alias" && def.kind !== "module" && def.kind !== "extension";
    if (isOwn && !def.name.startsWith("_")) facts.defineAs("alias", def.name, definition(def), 0, exports);
  }
}
