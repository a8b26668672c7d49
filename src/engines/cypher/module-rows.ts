/** IMPORT and EXPORT nodes. The index has none, so they come from a file's stored facts. */
import { rulesOf } from "../../languages/index.ts";
import type { Expr } from "../../model/expr.ts";
import type { Def, Reference } from "../../model/facts.ts";
import type { Edge } from "../../model/graph.ts";
import type { GraphNode } from "../../store/reader.ts";

export interface Import {
  readonly source: string;
  readonly line: number;
  readonly specifiers: Set<string>;
  /** Of the IMPORTS edges that it gave. */
  readonly edges: Edge[];
}

export interface Export {
  readonly name: string;
  readonly isDefault: boolean;
  readonly line: number | undefined;
}

interface Imported {
  readonly source: string;
  readonly name: string | undefined;
}

function importedBy(expr: Expr | undefined, language: string): Imported | undefined {
  // Rust's facts name modules in a form that its extractor makes up, so its imports go by the files that they reach.
  if (language === "rust") return undefined;
  if (expr?.op === "first") return importedBy(expr.args[0], language);
  if (expr?.op === "space") return { source: expr.name, name: undefined };
  if (expr?.op === "module") {
    const source = (rulesOf(language).packageName?.(expr.name) ?? expr.name).replace(/^["<]/, "");
    return { source, name: undefined };
  }
  const owner = expr?.op === "member" ? importedBy(expr.of, language) : undefined;
  return owner && { source: [owner.source, owner.name].filter(Boolean).join("."), name: expr?.name };
}

function exportsMemberOf(root: Def): Def | undefined {
  const name = rulesOf(root.file.language).exportsMember;
  return root.members.find((member) => member.name === name);
}

/** One for each module that the file names, at the first line that does. */
export function importsOf(
  root: Def,
  references: readonly Reference[],
  edges: readonly Edge[],
  pathOf: (key: number) => string,
): Import[] {
  const { language } = root.file;
  const imports = new Map<string, Import>();
  const byLine = new Map<number, Set<Import>>();
  const importOf = (source: string, line: number): Import => {
    const found = imports.get(source) ?? { source, line, specifiers: new Set(), edges: [] };
    imports.set(source, found);
    return found;
  };
  for (const { target, line } of references.filter(({ kind }) => kind === "import").sort((a, b) => a.line - b.line)) {
    const imported = importedBy(target, language);
    if (!imported?.source) continue;
    const found = importOf(imported.source, line);
    if (imported.name) found.specifiers.add(imported.name);
    byLine.set(line, (byLine.get(line) ?? new Set()).add(found));
  }
  for (const { kind, type } of [...root.members, ...(exportsMemberOf(root)?.members ?? [])]) {
    const imported = kind === "alias" ? importedBy(type, language) : undefined;
    if (imported?.name) imports.get(imported.source)?.specifiers.add(imported.name);
  }
  for (const edge of edges) {
    const path = pathOf(edge.target);
    (likeliest([...(byLine.get(edge.line) ?? [])], path) ?? importOf(path, edge.line)).edges.push(edge);
  }
  return [...imports.values()];
}

/** An edge knows only its line, so among several imports on one line the name tells whose it is. */
function likeliest(candidates: readonly Import[], path: string): Import | undefined {
  if (candidates.length < 2) return candidates[0];
  const wordsOf = (text: string): string[] => text.split(/[./\\]+/).filter(Boolean);
  const inPath = new Set(wordsOf(path));
  const fitting = candidates.filter(({ source }) => wordsOf(source).every((word) => inPath.has(word)));
  return fitting.sort((a, b) => b.source.length - a.source.length)[0];
}

/** A module's list of exports where the language has one, and otherwise its public symbols outside types and functions. */
export function exportsOf(root: Def, symbols: readonly GraphNode[]): Export[] {
  const outermost = new Map<string, GraphNode>();
  const modules = new Set(symbols.flatMap(({ label, qualifiedName }) => (label === "CodeModule" ? qualifiedName : [])));
  for (const node of symbols) {
    const container = node.qualifiedName.slice(0, -node.name.length - 1);
    const isOutermost = node.label !== "CodeMethod" && (container === "" || modules.has(container));
    if (isOutermost && node.label !== "CodeResource" && !outermost.has(node.name)) outermost.set(node.name, node);
  }
  const listed = exportsMemberOf(root)?.members;
  if (!listed) {
    return [...outermost.values()].flatMap(({ name, line, exported }) =>
      exported ? { name, line, isDefault: false } : [],
    );
  }
  const exports = new Map<string, Export>();
  for (const { name: given, type } of listed) {
    const isDefault = given === "default" || given === rulesOf(root.file.language).wholeExport;
    const local = type?.op === "name" ? type.name : type?.op === "definition" ? type.def?.name : undefined;
    const name = isDefault ? local || "default" : given;
    exports.set(`${isDefault} ${name}`, { name, isDefault, line: outermost.get(local ?? "")?.line });
  }
  return [...exports.values()];
}
