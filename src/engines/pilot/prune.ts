/** Prunes one file by its symbols' spans and its parsed layout. Nothing here judges a line by its text. */
import type { Layout, LineSpan } from "../../model/layout.ts";
import { isOnlyForTests } from "../../model/test-files.ts";
import type { GraphNode } from "../../store/reader.ts";
import { isCallable, isResource } from "../structure.ts";
import { counted } from "../wording.ts";
import { type Keeping, type Prepared, type PrunableFile, prepare, type SymbolTree } from "./prepare.ts";

/** `focus` is the signatures with the bodies of the symbols in focus; `focus-only` is those bodies alone. */
export type Depth = "full" | "focus" | "focus-only" | "signatures" | "imports";

export interface Rendition {
  /** `full` is the file as it is, and `pruned` the same less what `removed` names. */
  readonly kind: "full" | "pruned" | "body" | "signature" | "imports";
  readonly content: string;
  readonly symbols: readonly string[];
  /** What was taken out, such as `2 private symbols`. */
  readonly removed: readonly string[];
}

/** Among signatures, a longer statement shows only its first line, and a type this many lines in a row. */
const MAX_STATEMENT_LINES = 3;
const MAX_FIELD_LINES = 40;

/** Gives the function that renders the file at any depth. */
export function prunerOf(
  file: PrunableFile,
  layout: Layout | undefined,
  keeping: Keeping,
): (depth: Depth) => Rendition {
  const prepared = prepare(file, layout, keeping);
  return (depth) => (depth === "imports" ? importsOf(prepared) : new Writer(file, prepared, keeping, depth).render());
}

function importsOf({ imports }: Prepared): Rendition {
  return { kind: "imports", content: imports.join("\n"), symbols: [], removed: [] };
}

function indentOf(line: string): string {
  return line.slice(0, line.length - line.trimStart().length);
}

class Writer {
  private readonly file: PrunableFile;
  private readonly prepared: Prepared;
  private readonly keeping: Keeping;
  private readonly depth: Depth;
  private readonly out: string[] = [];
  private readonly symbols = new Set<string>();
  private readonly dropped = { private: 0, test: 0, other: 0 };
  private hasBodies = false;
  private followsRemoval = false;

  constructor(file: PrunableFile, prepared: Prepared, keeping: Keeping, depth: Depth) {
    this.file = file;
    this.prepared = prepared;
    this.keeping = keeping;
    this.depth = depth;
  }

  render(): Rendition {
    const { lines, roots, removed } = this.prepared;
    const all = { startLine: 1, endLine: lines.length };
    this.around(all, roots, (gap) => (this.depth === "full" ? this.copy(gap) : this.statements(gap)));
    const { dropped, depth } = this;
    const notes = [
      ...(depth === "full" ? removed : []),
      ...(dropped.private > 0 ? [counted(dropped.private, "private symbol")] : []),
      ...(dropped.other > 0 ? [counted(dropped.other, "other symbol")] : []),
      ...(dropped.test > 0 ? [counted(dropped.test, "test module")] : []),
    ];
    const kind = depth === "full" ? (notes.length > 0 ? "pruned" : "full") : this.hasBodies ? "body" : "signature";
    return { kind, content: this.out.join("\n").trimEnd(), symbols: [...this.symbols], removed: notes };
  }

  /** Writes the symbols in a span, and hands the lines between them to `fill`. */
  private around(span: LineSpan, trees: readonly SymbolTree[], fill: (gap: LineSpan) => void): void {
    let next = span.startLine;
    for (const tree of trees) {
      const isDropped = this.drops(tree);
      // Whole lines are copied, so there the symbol's text comes with a gap, or with the neighbour on its line.
      if (this.depth === "full" && !isDropped && (tree.sharesLines || isCallable(tree.node))) {
        this.name(tree);
        continue;
      }
      fill({ startLine: next, endLine: tree.docLine - 1 });
      if (isDropped) this.followsRemoval = true;
      else this.symbol(tree, Math.max(next, tree.docLine));
      next = Math.max(next, tree.node.endLine + 1);
    }
    fill({ startLine: next, endLine: span.endLine });
  }

  private drops({ node, holdsFocus, holdsPublic, sharesLines }: SymbolTree): boolean {
    if (this.depth === "full" && sharesLines) return false;
    if (!this.keeping.tests && isOnlyForTests(this.decoratorsOf(node))) {
      this.dropped.test++;
      return true;
    }
    if (holdsFocus) return false;
    if (this.depth === "focus-only") {
      this.dropped.other++;
      return true;
    }
    // A script or a test exports nothing, and would vanish.
    if (this.keeping.private || holdsPublic || isResource(node) || !this.prepared.hasPublic) return false;
    this.dropped.private++;
    return true;
  }

  private symbol(tree: SymbolTree, firstLine: number): void {
    const { node, children } = tree;
    const span = { startLine: firstLine, endLine: node.endLine };
    const isLeaf = isCallable(node) || isResource(node);
    this.symbols.add(node.name);
    if (this.depth === "full") this.around(span, children, (gap) => this.copy(gap));
    else if (isLeaf && this.depth !== "signatures" && this.file.focus.has(node.id)) {
      this.hasBodies = true;
      // A section's subsections are symbols of their own.
      const [first] = isResource(node) ? children : [];
      this.copy({ ...span, endLine: first ? first.docLine - 1 : node.endLine }, { isWhole: true });
      if (first) this.members(children);
    } else if (isLeaf || tree.sharesLines || children.some((child) => child.sharesLines)) {
      this.copy({ startLine: firstLine, endLine: node.startLine - 1 });
      this.signature(tree);
      if (!isCallable(node)) this.members(children);
    } else if (this.depth === "focus-only" && !this.file.focus.has(node.id)) {
      this.signature(tree);
      this.members(children);
    } else
      this.around(span, children, (gap) => (node.label === "CodeModule" ? this.statements(gap) : this.fields(gap)));
  }

  private members(trees: readonly SymbolTree[]): void {
    for (const tree of trees) if (!this.drops(tree)) this.symbol(tree, tree.docLine);
  }

  private name({ node, children }: SymbolTree): void {
    this.symbols.add(node.name);
    if (!isCallable(node)) for (const child of children) this.name(child);
  }

  private decoratorsOf(node: GraphNode): readonly string[] {
    return this.file.decorators.get(node.key) ?? [];
  }

  private signature({ node, sharesLines }: SymbolTree): void {
    const { lines, docstrings, headerLines } = this.prepared;
    const indent = indentOf(lines[node.line - 1] ?? "") + (sharesLines && node.qualifiedName !== node.name ? "  " : "");
    this.copy({ startLine: node.startLine, endLine: (headerLines.get(node.key) ?? node.startLine) - 1 });
    const signature = this.prepared.signatureOf(node);
    this.out.push(`${indent}${signature}${isResource(node) || signature.endsWith("…") ? "" : " …"}`);
    const docstring = docstrings.get(node.line);
    if (docstring && docstring.startLine > node.line) this.copy(docstring);
  }

  /** The lines of a type that are not its methods. */
  private fields(gap: LineSpan): void {
    const code = this.codeLinesIn(gap);
    const [cutAt, last] = [code[MAX_FIELD_LINES], code.at(-1)];
    if (cutAt === undefined || last === undefined || cutAt === last) {
      this.copy(gap);
      return;
    }
    this.copy({ ...gap, endLine: cutAt - 1 });
    this.out.push(`${indentOf(this.prepared.lines[cutAt - 1] ?? "")}…`);
    this.copy({ ...gap, startLine: last });
  }

  /** The lines outside all types and functions. */
  private statements(gap: LineSpan): void {
    if (this.depth === "focus-only") return;
    const { statementAt, lines, importLines, isParsed } = this.prepared;
    for (let startLine = gap.startLine; startLine <= gap.endLine; ) {
      const statement = statementAt[startLine];
      const isImport = importLines.has(startLine);
      let endLine = startLine;
      const isSame = (line: number): boolean => statementAt[line] === statement && !importLines.has(line);
      while (!isImport && endLine < gap.endLine && isSame(endLine + 1)) endLine++;
      const code = this.codeLinesIn({ startLine, endLine });
      if (isImport || (isParsed && code.length <= MAX_STATEMENT_LINES)) this.copy({ startLine, endLine });
      else if (isParsed) this.out.push(`${lines[(code[0] as number) - 1]} …`);
      startLine = endLine + 1;
    }
  }

  private codeLinesIn({ startLine, endLine }: LineSpan): number[] {
    const { lines, commentLines } = this.prepared;
    const code: number[] = [];
    for (let line = startLine; line <= endLine; line++) {
      if (lines[line - 1]?.trim() && !commentLines.has(line)) code.push(line);
    }
    return code;
  }

  /** Blank lines stay in whole code, where they may be part of a string, unless a removal left two in a row. */
  private copy({ startLine, endLine }: LineSpan, { isWhole = this.depth === "full" } = {}): void {
    for (let line = startLine; line <= endLine; line++) {
      const text = this.prepared.lines[line - 1];
      if (text === undefined) this.followsRemoval = true;
      else if (text.trim()) {
        this.out.push(text);
        this.followsRemoval = false;
      } else if (isWhole && !(this.followsRemoval && !this.out.at(-1)?.trim())) {
        this.out.push(text);
      }
    }
  }
}
