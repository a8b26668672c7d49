/**
 * The outline of a broken file. Tree-sitter finds the pieces in any text; they are put in oxc's shapes, so that the one
 * extractor reads them. Each piece that is sound by itself is handed to oxc, and keeps all its types.
 */
import type * as ast from "oxc-parser";
import { loadGrammar } from "../../syntax/tree-sitter.ts";
import { declarationIn } from "../extract/declarations.ts";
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

type Piece = Pick<Source, "body" | "comments">;
/** Reads text that stands at an offset of the file. */
type PieceReader = (text: string, offset: number) => Piece & { readonly isSound: boolean };

export async function outlineOf(text: string, dialect: Dialect): Promise<Piece> {
  const parseLoosely = await loadGrammar(dialect === "js" || dialect === "tsx" ? "tsx" : "typescript");
  const pieceDialect = dialect === "js" && /@flow\b/.test(text) ? "tsx" : dialect;
  const read: PieceReader = (cut, offset) => {
    const asWritten = parseWithOxc(cut, pieceDialect);
    const written = isWhole(asWritten, cut) ? cut : withBracketsClosed(cut);
    const parsed = written === cut ? asWritten : parseWithOxc(written, pieceDialect);
    const tree = isWhole(parsed, written) ? undefined : parseLoosely(written);
    const piece = {
      body: tree ? lowerStatements(tree.root) : parsed.program.body,
      comments: (tree ?? parsed).comments,
    };
    shift(piece, offset, cut.length, new Set());
    return { ...piece, isSound: !tree };
  };
  const cuts = cutsOf(text);
  const pieces = cuts.slice(0, -1).map((start, i) => {
    const cut = text.slice(start, cuts[i + 1]).trimEnd();
    const piece = read(cut, start);
    return piece.isSound ? piece : (classByMembers(cut, start, read) ?? piece);
  });
  return { body: pieces.flatMap(({ body }) => body), comments: pieces.flatMap(({ comments }) => comments) };
}

function classIn({ body }: Piece): ast.Class | undefined {
  const node = body[0] && declarationIn(body[0]);
  return node?.type === "ClassDeclaration" ? node : undefined;
}

const MEMBER_WRAPPER = "class A {\n";

/** Reads each member of a class apart, so that a broken one cannot take the others with it. */
function classByMembers(text: string, offset: number, read: PieceReader): Piece | undefined {
  const opening = /^(?:export )?(?:default )?(?:abstract )?class\b[^{]*\{\n+(?=([ \t]+))/m.exec(text);
  if (!opening) return undefined;
  const bodyStart = opening.index + opening[0].length;
  const header = read(text.slice(0, bodyStart), offset);
  const node = classIn(header);
  if (!node) return undefined;
  const closing = text.indexOf("\n}", bodyStart);
  const bodyEnd = closing === -1 ? text.length : closing;
  const parts = [header];
  let start = bodyStart;
  // A member starts at the indentation of the first, and its decorators stay with it.
  const cutBefore = new RegExp(`\\n(?=${opening[1]}[\\w$#@*[])(?<!^[ \\t]*@.*\\n)|$(?![^])`, "gm");
  for (const { index } of text.slice(bodyStart, bodyEnd).matchAll(cutBefore)) {
    const end = bodyStart + index;
    const part = read(MEMBER_WRAPPER + text.slice(start, end), offset + start - MEMBER_WRAPPER.length);
    node.body.body.push(...(classIn(part)?.body.body ?? []));
    parts.push(part);
    start = end + 1;
  }
  const rest = read(text.slice(bodyEnd + 2), offset + bodyEnd + 2);
  for (const span of [node, header.body[0] as ast.Span]) span.end = offset + Math.min(text.length, bodyEnd + 2);
  return { body: [...header.body, ...rest.body], comments: [...parts, rest].flatMap(({ comments }) => comments) };
}
