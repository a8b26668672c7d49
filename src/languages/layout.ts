/** Finds a file's comments and statements with its real parser. Runs in a parser process. */
import { existsSync } from "node:fs";
import { distPath } from "../model/dist.ts";
import { FactsBuilder } from "../model/facts-builder.ts";
import type { CommentSpan, Layout, LineSpan } from "../model/layout.ts";
import { lineFinder } from "./syntax/lines.ts";
import type { SyntaxNode } from "./syntax/syntax-node.ts";

const IMPORT_TYPES = new Set([
  "extern_crate_declaration",
  "future_import_statement",
  "import",
  "import_declaration",
  "import_from_statement",
  "import_header",
  "import_or_export",
  "import_statement",
  "include_statement",
  "namespace_use_declaration",
  "open_module",
  "pp_include",
  "preproc_include",
  "use_declaration",
  "using_directive",
]);

/** Undefined for a language that is read without a grammar. */
export async function layoutOf(path: string, language: string, text: string): Promise<Layout | undefined> {
  if (language === "typescript" || language === "javascript") return scriptLayout(path, language, text);
  const grammar = language === "ocaml" && path.endsWith(".mli") ? "ocaml_interface" : language;
  if (!existsSync(distPath("grammars", `${grammar}.wasm`))) return undefined;
  const { loadGrammar } = await import("./syntax/tree-sitter.ts");
  const tree = (await loadGrammar(grammar))(text);
  const comments: CommentSpan[] = tree.comments.map(({ start, end }) => ({ start, end }));
  const imports: SyntaxNode[] = [];
  const pending = [tree.root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const docstring = language === "python" ? docstringOf(node) : undefined;
    if (docstring) comments.push(docstring);
    if (IMPORT_TYPES.has(node.type) || guardsOnlyImports(node)) imports.push(node);
    else for (const child of node.children) pending.push(child);
  }
  const linesOf = ({ line, endLine }: SyntaxNode): LineSpan => ({ startLine: line, endLine });
  return {
    comments: comments.sort((a, b) => a.start - b.start),
    statements: tree.root.children.map(linesOf),
    imports: imports.sort((a, b) => a.start - b.start).map(linesOf),
  };
}

/** Such as `if TYPE_CHECKING:`, which means nothing without its imports. */
function guardsOnlyImports(node: SyntaxNode): boolean {
  if (node.type !== "if_statement" || node.field("alternative")) return false;
  const body = node.field("consequence")?.children ?? [];
  return body.length > 0 && body.every(({ type }) => IMPORT_TYPES.has(type));
}

function docstringOf(node: SyntaxNode): CommentSpan | undefined {
  const isDefinition = node.type === "function_definition" || node.type === "class_definition";
  const body = (isDefinition ? node.field("body") : node.type === "module" ? node : undefined)?.children ?? [];
  const [first] = body;
  const value = first?.type === "expression_statement" && first.children.length === 1 ? first.children[0] : first;
  if (value?.type !== "string") return undefined;
  const docstring = { ownerLine: isDefinition ? node.line : 0, isAlone: isDefinition && body.length === 1 };
  return { start: value.start, end: value.end, docstring };
}

async function scriptLayout(path: string, language: string, text: string): Promise<Layout> {
  const { dialectOf, parseScript } = await import("./typescript/extractor.ts");
  const facts = new FactsBuilder(path, language);
  const { body, comments } = await parseScript(text, facts, dialectOf(facts.root.file));
  const lineAt = lineFinder(text);
  const linesOf = ({ start, end }: { start: number; end: number }): LineSpan => ({
    startLine: lineAt(start),
    endLine: lineAt(Math.max(start, end - 1)),
  });
  return {
    comments: comments.map(({ start, end }) => ({ start, end })),
    statements: body.map(linesOf),
    imports: body.filter((statement) => "source" in statement && statement.source).map(linesOf),
  };
}
