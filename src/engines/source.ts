import type { GraphNode } from "../store/reader.ts";

const MAX_EXCERPT_LENGTH = 120;
const MAX_HEADER_LINES = 60;

const squeezed = (text: string): string => text.replace(/\s+/g, "");

/** The line on which a symbol's signature starts, which is after any decorators that it does not hold. */
export function headerStart(node: GraphNode, lines: readonly string[]): number {
  const start = squeezed(node.signature).slice(0, 20);
  let header = squeezed(lines.slice(node.line, Math.min(node.endLine, node.line + MAX_HEADER_LINES)).join(""));
  for (let line = node.line; line >= node.startLine; line--) {
    header = squeezed(lines[line - 1] ?? "") + header;
    if (header.includes(start)) return line;
  }
  return node.line;
}

/** The source lines that one answer quotes. Each file is read once. */
export class SourceLines {
  private readonly readSource: (path: string) => string;
  private readonly files = new Map<string, readonly string[]>();

  constructor(readSource: (path: string) => string) {
    this.readSource = readSource;
  }

  of(file: string): readonly string[] {
    let lines = this.files.get(file);
    if (!lines) {
      lines = this.readSource(file).replace(/\n$/, "").split("\n");
      this.files.set(file, lines);
    }
    return lines;
  }

  /** One line without its indent. A long one is cut around `focus`, and says so with an ellipsis. */
  excerpt(file: string, line: number, focus: string): string {
    let text: string | undefined;
    try {
      text = this.of(file)[line - 1]?.trim();
    } catch {
      // An answer from an older index may name a file that is gone. The row is still worth showing.
      return "(the file cannot be read now)";
    }
    if (text === undefined) return "(the line is gone)";
    if (text.length <= MAX_EXCERPT_LENGTH) return text;
    const start = Math.max(0, Math.min(text.indexOf(focus) - MAX_EXCERPT_LENGTH / 2, text.length - MAX_EXCERPT_LENGTH));
    const end = start + MAX_EXCERPT_LENGTH;
    return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  }

  /** The line on which a symbol's signature ends. */
  headerEnd(node: GraphNode): number {
    const lines = this.of(node.file);
    const signature = squeezed(node.signature).replace(/…$/, "");
    let header = "";
    for (let line = node.startLine; line <= Math.min(node.endLine, node.line + MAX_HEADER_LINES); line++) {
      header += squeezed(lines[line - 1] ?? "");
      if (line >= node.line && header.includes(signature)) return line;
    }
    return node.line;
  }
}
