/** Cuts a file's text into what belongs to each symbol, in a form that moving the symbol leaves alone. */
import type { SymbolNode } from "../../model/graph.ts";

type Placed = Pick<SymbolNode, "label" | "name" | "descriptor" | "startLine" | "endLine" | "signature">;

interface Span<Node> {
  readonly node: Node;
  /** Offsets in the text. */
  start: number;
  end: number;
  readonly members: Span<Node>[];
}

/** `#` needs a space after it, since `#count` may be a field and `#[test]` an attribute. */
const COMMENT_LINE = /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#+(?:\s|$)|--\s|%|;;|\(\*)/;

/**
 * In the order of the text. A function's text is all of it. A class or other container has what is left without its
 * members, the comments above them, and blank lines.
 */
export function ownTexts<Node extends Placed>(text: string, nodes: readonly Node[]): [Node, string][] {
  const spans = spansOf(text, nodes);
  const open: Span<Node>[] = [];
  for (const span of spans) {
    for (let last = open.at(-1); last && !holds(last, span); last = open.at(-1)) {
      // What starts on another's last line ends that one.
      if (span.start > last.start) last.end = Math.min(last.end, span.start);
      open.pop();
    }
    open.at(-1)?.members.push(span);
    open.push(span);
  }
  return spans.map((span) => [span.node, ownText(text, span)]);
}

/** Nodes have no columns, so those that share a line are placed by their signature or name. */
function spansOf<Node extends Placed>(text: string, nodes: readonly Node[]): Span<Node>[] {
  const lines = text.split("\n");
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) as number) + line.length + 1);
  const sharers = new Map<number, number>();
  for (const { startLine, endLine } of nodes) {
    for (const line of new Set([startLine, endLine])) sharers.set(line, (sharers.get(line) ?? 0) + 1);
  }
  const columnOf = ({ startLine, signature, name }: Node): number => {
    if (sharers.get(startLine) === 1) return 0;
    const line = lines[startLine - 1] ?? "";
    const column = [signature, name].map((part) => (part ? line.indexOf(part) : -1)).find((at) => at >= 0) ?? 0;
    return line.slice(0, column).trim() === "" ? 0 : column;
  };
  const spans = nodes.map((node) => {
    const start = (offsets[node.startLine - 1] ?? text.length) + columnOf(node);
    return { node, start, end: offsets[node.endLine] ?? text.length, members: [] };
  });
  return spans.sort(
    (a, b) => a.start - b.start || b.end - a.end || a.node.descriptor.length - b.node.descriptor.length,
  );
}

function holds({ node: outer }: Span<Placed>, { node: inner }: Span<Placed>): boolean {
  if (inner.endLine > outer.endLine) return false;
  return inner.startLine < outer.endLine || inner.descriptor.startsWith(outer.descriptor);
}

function ownText(text: string, { node, start, end, members }: Span<Placed>): string {
  const isFunction = node.label === "CodeFunction" || node.label === "CodeMethod";
  const cuts = isFunction ? [] : members;
  const pieces: string[][] = [];
  let from = start;
  for (const member of cuts) {
    const lines = text.slice(from, Math.max(from, member.start)).trimEnd().split("\n");
    while (COMMENT_LINE.test(lines.at(-1) ?? "")) lines.pop();
    pieces.push(lines);
    from = Math.max(from, member.end);
  }
  pieces.push(text.slice(from, end).split("\n"));
  const lines = pieces.flat().filter((line) => isFunction || line.trim() !== "");
  const indent = /^\s*/.exec(lines[0] ?? "")?.[0] ?? "";
  const own = lines.map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line).trimEnd()).join("\n");
  // A member of a literal gains a comma when another is added after it.
  return own.trimEnd().replace(/,$/, "");
}
