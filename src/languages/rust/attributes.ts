/** The attributes and doc comments above an item. The grammar gives them as its earlier siblings. */
import { docBefore, stripMarkers } from "../syntax/doc-comments.ts";
import type { Comment, SyntaxNode, SyntaxTree } from "../syntax/syntax-node.ts";
import { holds } from "./cfg.ts";

export class Attributes {
  readonly nodes: readonly SyntaxNode[];
  /** Whether a `cfg` leaves the item out of the usual build. */
  readonly isInactive: boolean;

  constructor(nodes: readonly SyntaxNode[]) {
    this.nodes = nodes;
    this.isInactive = this.named("cfg").some((cfg) => !holds(cfg.field("arguments")?.text.slice(1, -1) ?? ""));
  }

  named(name: string): SyntaxNode[] {
    return this.nodes.flatMap(({ children }) => (children[0]?.children[0]?.text === name ? children[0] : []));
  }

  /** Without `#[` and `]`. Doc attributes are part of the doc. */
  texts(): string[] {
    return this.nodes.flatMap(({ children }) => children[0]?.text ?? []).filter((text) => !/^doc\s*=/.test(text));
  }

  /** The paths of the derived traits, also where `cfg_attr` derives them. */
  derives(): { readonly path: readonly string[]; readonly at: SyntaxNode }[] {
    return [...this.named("derive"), ...this.named("cfg_attr")].flatMap((at) =>
      [...at.text.matchAll(/\bderive\s*\(([^()]*)\)/g)]
        .flatMap(([, list = ""]) => list.replace(/\/\/.*/g, "").match(/[\w:]+/g) ?? [])
        .map((path) => ({ path: path.split("::").filter(Boolean), at })),
    );
  }

  /** The value of `#[path]`, or of the `cfg_attr(…, path = …)` that applies. */
  path(): string | undefined {
    for (const { text } of [...this.named("path"), ...this.named("cfg_attr")]) {
      const match = /^(?:cfg_attr\s*\((.*),\s*)?path\s*=\s*r?"([^"]*)"/s.exec(text);
      if (match && holds(match[1] ?? "")) return match[2]?.replace(/\\+/g, "/");
    }
    return undefined;
  }

  docOf(item: SyntaxNode): string {
    const { tree } = item;
    const comments = outerDocComments(tree);
    const parts = [...this.nodes, item].flatMap((node) => {
      const written = node === item ? undefined : /^#\[doc\s*=\s*r?#*"(.*)"#*\]$/s.exec(node.text)?.[1]?.trim();
      return [docBefore(tree.text, comments, node.start), written];
    });
    return parts.filter(Boolean).join("\n");
  }
}

export const NO_ATTRIBUTES = new Attributes([]);

/** Calls `read` for each node of a list that is no attribute, with the attributes above it. */
export function forEachAttributed(
  nodes: readonly SyntaxNode[],
  read: (node: SyntaxNode, attributes: Attributes) => void,
): void {
  let pending: SyntaxNode[] | undefined;
  for (const node of nodes) {
    if (node.type === "attribute_item") {
      pending ??= [];
      pending.push(node);
    } else if (node.type !== "inner_attribute_item") {
      read(node, pending ? new Attributes(pending) : NO_ATTRIBUTES);
      pending = undefined;
    }
  }
}

const docCommentsByTree = new WeakMap<SyntaxTree, readonly Comment[]>();

function outerDocComments(tree: SyntaxTree): readonly Comment[] {
  let comments = docCommentsByTree.get(tree);
  if (!comments) {
    comments = tree.comments.filter(({ start }) =>
      /^(?:\/\/\/[^/]|\/\*\*[^*/])/.test(tree.text.slice(start, start + 4)),
    );
    docCommentsByTree.set(tree, comments);
  }
  return comments;
}

/** The `//!` comments with which a file or a module's body opens. */
export function innerDoc(body: SyntaxNode): string {
  const { text, comments } = body.tree;
  const end = body.children.find(({ type }) => type !== "inner_attribute_item")?.start ?? body.end;
  const lines: string[] = [];
  for (const comment of comments) {
    if (comment.start >= end) break;
    if (comment.start >= body.start && text[comment.start + 2] === "!") {
      lines.push(stripMarkers(text.slice(comment.start, comment.end)));
    }
  }
  return lines.join("\n");
}
