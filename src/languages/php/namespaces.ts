/** Namespace declarations, `use` declarations and includes. */
import { Meaning } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { lastPart, symbolAt } from "./names.ts";
import type { PhpFile } from "./php-file.ts";
import { visitBlock } from "./statements.ts";
import { plainTextOf } from "./values.ts";

/** A namespace without braces reaches to the next one. */
export function readProgram(file: PhpFile, nodes: readonly SyntaxNode[]): void {
  const starts = [...nodes.keys()].filter((i) => nodes[i]?.type === "namespace_definition");
  visitBlock(file, nodes.slice(0, starts[0]));
  for (const [i, start] of starts.entries()) {
    const node = nodes[start] as SyntaxNode;
    readNamespace(file, node, [...(node.field("body")?.children ?? []), ...nodes.slice(start + 1, starts[i + 1])]);
  }
}

function readNamespace(file: PhpFile, node: SyntaxNode, body: readonly SyntaxNode[]): void {
  const { facts } = file;
  const name = node.field("name")?.text;
  file.classAliases.clear();
  file.functionAliases.clear();
  file.scope = name ? facts.define("module", name, 0, facts.root) : facts.root;
  if (name) {
    file.scope.opens = name;
    const endLine = Math.max(node.endLine, body.at(-1)?.endLine ?? 0);
    facts.markNode(file.scope, {
      line: node.line,
      startLine: node.line,
      endLine,
      signature: `namespace ${name}`,
      exported: true,
    });
  }
  // Statements in a namespace belong to the file, as a script's do.
  facts.within(file.scope, () => visitBlock(file, body), facts.root);
}

export function readUse(file: PhpFile, declaration: SyntaxNode): void {
  const prefix = declaration.child("namespace_name")?.text;
  const group = declaration.field("body");
  // In `use function a, b;` the grammar gives the keyword to the first clause.
  const sharedKind = (declaration.field("type") ?? declaration.child("namespace_use_clause")?.field("type"))?.type;
  for (const clause of (group ?? declaration).children) {
    const written = clause.children[0]?.text;
    const kind = clause.field("type")?.type ?? sharedKind;
    if (clause.type !== "namespace_use_clause" || !written || kind === "const") continue;
    const fullName = (group && prefix ? `${prefix}\\${written}` : written).replace(/^\\/, "");
    const alias = (clause.field("alias")?.text ?? lastPart(fullName)).toLowerCase();
    (kind === "function" ? file.functionAliases : file.classAliases).set(alias, fullName);
    file.facts.refer("import", symbolAt(file, fullName, kind ? Meaning.Function : Meaning.Type), clause.line);
  }
}

export function readInclude({ facts }: PhpFile, node: SyntaxNode): void {
  const path = pathOf(node.children[0], true);
  if (path) facts.refer("import", facts.module(path), node.line);
}

/** `.` stands for the file's folder. A constant or variable at the start stands for some folder around the file. */
function pathOf(node: SyntaxNode | undefined, isStart: boolean): string | undefined {
  if (!node) return undefined;
  switch (node.type) {
    case "string":
    case "encapsed_string":
      return plainTextOf(node);
    case "parenthesized_expression":
      return pathOf(node.children[0], isStart);
    case "binary_expression": {
      const [left, right] = [pathOf(node.field("left"), isStart), pathOf(node.field("right"), false)];
      return node.hasToken(".") && left !== undefined && right !== undefined ? left + right : undefined;
    }
    case "function_call_expression": {
      const [inner, levels] = node.field("arguments")?.children ?? [];
      const isParent = node.field("function")?.text.replace(/^\\/, "") === "dirname";
      const path = isParent ? pathOf(inner?.children[0], isStart) : undefined;
      return path ? path + "/..".repeat(Math.min(Number(levels?.text) || 1, 16)) : undefined;
    }
    default:
      if (node.text === "DIRECTORY_SEPARATOR") return "/";
      if (node.text === "__DIR__") return ".";
      if (node.text === "__FILE__") return "./__FILE__";
      return isStart ? "" : undefined;
  }
}
