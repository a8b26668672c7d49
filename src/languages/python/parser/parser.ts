/** A lexer that also makes the nodes of the syntax view. */
import { lineFinder } from "../../syntax/lines.ts";
import { SyntaxNode, type SyntaxTree } from "../../syntax/syntax-node.ts";
import { Lexer, NOT_PLAIN } from "./lexer.ts";

type Unfinished<T> = { -readonly [K in keyof T]: T[K] };

export class Parser extends Lexer {
  readonly tree: Unfinished<SyntaxTree>;

  constructor(text: string) {
    super(text);
    const root = undefined as unknown as SyntaxNode;
    this.tree = { text, root, comments: this.comments, errorLine: undefined, lineAt: lineFinder(text) };
  }

  /** A node from `start` to the end of the last token that was read. */
  node(type: string, start: number, children: readonly SyntaxNode[], tokens?: readonly SyntaxNode[]): SyntaxNode {
    const node = new SyntaxNode(type, "", start, this.lastEnd, this.tree);
    node.children = children;
    if (tokens) node.tokens = tokens;
    return node;
  }

  span(type: string, start: number, end: number): SyntaxNode {
    return new SyntaxNode(type, "", start, end, this.tree);
  }

  /** Reads the current token as a node. */
  leaf(type = this.type, fieldName = ""): SyntaxNode {
    const node = new SyntaxNode(type, fieldName, this.start, this.end, this.tree);
    this.next();
    return node;
  }

  identifier(fieldName = ""): SyntaxNode {
    if (this.type !== "identifier") throw NOT_PLAIN;
    return this.leaf("identifier", fieldName);
  }

  /** Reads items up to and including the closing token. A comma may follow the last. */
  listUntil(closer: string, readItem: (parser: Parser) => SyntaxNode, items: SyntaxNode[] = []): SyntaxNode[] {
    while (this.type !== closer) {
      items.push(readItem(this));
      if (!this.eat(",")) break;
    }
    this.expect(closer);
    return items;
  }
}

export function inField(fieldName: string, node: SyntaxNode): SyntaxNode {
  (node as Unfinished<SyntaxNode>).fieldName = fieldName;
  return node;
}

const PATTERN_TYPES = new Map([
  ["expression_list", "pattern_list"],
  ["tuple", "tuple_pattern"],
  ["parenthesized_expression", "tuple_pattern"],
  ["list", "list_pattern"],
  ["list_splat", "list_splat_pattern"],
]);

/** An expression turns out to be a target only once its `=` or `in` is reached. */
export function asPattern(node: SyntaxNode): SyntaxNode {
  if (node.type === "identifier" || node.type === "attribute" || node.type === "subscript") return node;
  const type = PATTERN_TYPES.get(node.type);
  if (!type) throw NOT_PLAIN;
  (node as Unfinished<SyntaxNode>).type = type;
  for (const child of node.children) asPattern(child);
  return node;
}
