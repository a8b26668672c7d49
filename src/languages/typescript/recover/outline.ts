/**
 * The outline of a broken file. Tree-sitter finds the pieces in any text; they are put in oxc's shapes, so that the one
 * extractor reads them. Each piece that is sound by itself is handed to oxc, and keeps all its types.
 */
import type * as ast from "oxc-parser";
import { loadGrammar } from "../../syntax/tree-sitter.ts";
import type { Source } from "../extract/reader.ts";
import { type Dialect, isWhole, parseWithOxc } from "../oxc.ts";
import { withBracketsClosed } from "./brackets.ts";
import { lowerStatements } from "./statements.ts";

/** A line that starts a top-level declaration, in code that is indented in the usual way. */
const DECLARATION_START =
  /^(?=(?:export|import|function|async function|class|abstract class|interface|enum|namespace|declare|const|let|var|type|module\.exports|exports\.)\b|@\w)/gm;

/** Damage such as an open brace ends with its declaration, if each declaration is parsed apart. */
function cutsOf(text: string): number[] {
  const cuts = [0];
  for (const { index } of text.matchAll(DECLARATION_START)) {
    const previous = cuts[cuts.length - 1] as number;
    const followsDecorator = text[previous] === "@" && !/\bclass\b/.test(text.slice(previous, index));
    if (index > previous && !followsDecorator) cuts.push(index);
  }
  return [...cuts, text.length];
}

/** Moves offsets within a piece of that length to their place in the file. */
function shift(value: unknown, by: number, length: number, seen: Set<unknown>): void {
  if (typeof value !== "object" || value === null || seen.has(value)) return;
  seen.add(value);
  if ("start" in value && "end" in value) {
    const span = value as ast.Span;
    span.start = by + Math.min(span.start, length);
    span.end = by + Math.min(span.end, length);
  }
  for (const inner of Object.values(value)) shift(inner, by, length, seen);
}

export async function outlineOf(text: string, dialect: Dialect): Promise<Pick<Source, "body" | "comments">> {
  const parseLoosely = await loadGrammar(dialect === "js" || dialect === "tsx" ? "tsx" : "typescript");
  const pieceDialect = dialect === "js" && /@flow\b/.test(text) ? "tsx" : dialect;
  const pieces: Pick<Source, "body" | "comments">[] = [];
  const cuts = cutsOf(text);
  for (const [i, start] of cuts.slice(0, -1).entries()) {
    const cut = text.slice(start, cuts[i + 1]).trimEnd();
    const asWritten = parseWithOxc(cut, pieceDialect);
    const written = isWhole(asWritten, cut) ? cut : withBracketsClosed(cut);
    const parsed = written === cut ? asWritten : parseWithOxc(written, pieceDialect);
    let piece: Pick<Source, "body" | "comments"> = { body: parsed.program.body, comments: parsed.comments };
    if (!isWhole(parsed, written)) {
      const tree = parseLoosely(written);
      piece = { body: lowerStatements(tree.root), comments: tree.comments };
    }
    shift(piece, start, cut.length, new Set());
    pieces.push(piece);
  }
  return { body: pieces.flatMap(({ body }) => body), comments: pieces.flatMap(({ comments }) => comments) };
}
