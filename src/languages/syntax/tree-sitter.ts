/** Loads grammars and fills the syntax view. No other file knows web-tree-sitter. */
import { readFileSync } from "node:fs";
import { Language, Parser, type Tree } from "web-tree-sitter";
import { distPath } from "../../model/dist.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { lineFinder } from "./lines.ts";
import { type Comment, SyntaxNode, type SyntaxTree } from "./syntax-node.ts";

export type Parse = (text: string) => SyntaxTree;

const PUNCTUATION = new Set(["(", ")", "{", "}", "[", "]", ",", ";", "\n", '"', "'"]);
const ERROR_TYPE_ID = 0xffff;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parse>>();

/** `name` is a key of `grammars/pinned.json`. */
export function loadGrammar(name: string): Promise<Parse> {
  let parser = parsers.get(name);
  if (!parser) {
    parser = createParser(name);
    parsers.set(name, parser);
  }
  return parser;
}

/** Notes the tree's first syntax error, if any, as a problem of the file. */
export function reportSyntaxError(tree: SyntaxTree, facts: FactsBuilder): void {
  if (tree.errorLine !== undefined) facts.report("syntax error; the rest was read", tree.errorLine);
}

async function createParser(name: string): Promise<Parse> {
  runtime ??= Parser.init();
  await runtime;
  const language = await Language.load(readFileSync(distPath("grammars", `${name}.wasm`)));
  const parser = new Parser().setLanguage(language);
  const kinds = nodeKinds(language);
  return (text) => {
    const tree = parser.parse(text);
    if (!tree) throw new Error(`the ${name} parser gave no tree`);
    try {
      return fillView(tree, text, kinds, language.fields);
    } finally {
      // The parser's heap never shrinks.
      tree.delete();
    }
  };
}

interface NodeKind {
  readonly type: string;
  readonly role: "named" | "token" | "comment" | "punctuation";
}
const ERROR_KIND: NodeKind = { type: "ERROR", role: "named" };

function nodeKinds(language: Language): NodeKind[] {
  return Array.from(language.types, (name = "", id): NodeKind => {
    // Property keys are interned, which makes the extractors' `switch (node.type)` a pointer comparison.
    const type = Object.keys({ [name]: 0 })[0] as string;
    if (language.nodeTypeIsNamed(id)) return { type, role: type.endsWith("comment") ? "comment" : "named" };
    return { type, role: PUNCTUATION.has(type) ? "punctuation" : "token" };
  });
}

function fillView(
  tree: Tree,
  text: string,
  kinds: readonly NodeKind[],
  fields: readonly (string | null)[],
): SyntaxTree {
  const comments: Comment[] = [];
  const lineAt = lineFinder(text);
  const view = { text, root: undefined as unknown as SyntaxNode, comments, errorLine: errorLineOf(tree), lineAt };
  view.root = new SyntaxNode(tree.rootNode.type, "", 0, text.length, view);

  const cursor = tree.walk();
  const parents = [view.root];
  for (let moved = cursor.gotoFirstChild(); moved; ) {
    const typeId = cursor.nodeTypeId;
    const { type, role } = typeId === ERROR_TYPE_ID ? ERROR_KIND : (kinds[typeId] as NodeKind);
    if (role === "comment") {
      const { startIndex: start, endIndex: end } = cursor;
      comments.push({ start, end, line: lineAt(start), endLine: lineAt(end - 1) });
    } else if (role !== "punctuation") {
      const node = new SyntaxNode(type, fields[cursor.currentFieldId] ?? "", cursor.startIndex, cursor.endIndex, view);
      const parent = parents[parents.length - 1] as SyntaxNode;
      if (role === "token") parent.tokens = appended(parent.tokens, node);
      else {
        parent.children = appended(parent.children, node);
        if (cursor.gotoFirstChild()) {
          parents.push(node);
          continue;
        }
      }
    }
    while (moved && !cursor.gotoNextSibling()) {
      parents.pop();
      moved = parents.length > 0 && cursor.gotoParent();
    }
  }
  cursor.delete();
  return view;
}

function appended(nodes: readonly SyntaxNode[], node: SyntaxNode): readonly SyntaxNode[] {
  if (nodes.length === 0) return [node];
  (nodes as SyntaxNode[]).push(node);
  return nodes;
}

function errorLineOf(tree: Tree): number | undefined {
  let node = tree.rootNode;
  if (!node.hasError) return undefined;
  for (let inner = node; inner; inner = node.children.find((child) => child.hasError) as typeof node) node = inner;
  return node.startPosition.row + 1;
}
