/** Makes definitions nodes of the graph: their spans, signatures, docs and decorators. */
import type * as ast from "oxc-parser";
import type { Def } from "../../../model/facts.ts";
import { docBefore } from "../../syntax/doc-comments.ts";
import { readExpression } from "./expressions.ts";
import type { Reader } from "./reader.ts";

/** Where a definition is written. */
export interface Site {
  /** The whole declaration, with `export` and the like. */
  readonly span: ast.Span;
  readonly name: ast.Span;
  readonly decorators?: readonly ast.Decorator[] | undefined;
}

const MAX_HEADER_LENGTH = 3200;
const TOOL_DIRECTIVE = /^\s*(?:eslint|@ts-|prettier-|biome-|istanbul |c8 |[#@]__|#(?:end)?region)/;

export function docAt(cx: Reader, offset: number): string {
  const doc = docBefore(cx.text, cx.comments, offset);
  if (!TOOL_DIRECTIVE.test(doc)) return doc;
  // A directive may stand between a doc comment and its declaration.
  const lineAbove = cx.text.lastIndexOf("\n", cx.text.lastIndexOf("\n", offset) - 1) + 1;
  const above = docBefore(cx.text, cx.comments, lineAbove);
  return TOOL_DIRECTIVE.test(above) ? "" : above;
}

/** The signature is the text from the end of the decorators to `headerEnd`. */
export function markNode(cx: Reader, def: Def, site: Site, headerEnd: number, returnType?: ast.Span): void {
  const { span, decorators = [] } = site;
  const start = Math.min(span.start, decorators[0]?.start ?? span.start);
  const headerStart = Math.max(span.start, decorators[decorators.length - 1]?.end ?? 0);
  const header = cx.text.slice(headerStart, Math.min(headerEnd, headerStart + MAX_HEADER_LENGTH)).trimEnd();
  cx.nodes.push(def);
  cx.facts.markNode(def, {
    line: cx.line(site.name.start),
    startLine: cx.line(start),
    endLine: cx.line(span.end - 1),
    signature: header.endsWith(";") || header.endsWith(",") ? header.slice(0, -1) : header,
    exported: false,
    doc: docAt(cx, start),
    returnType: returnType && cx.source(returnType),
    decorators: decorators.map((decorator) => cx.source(decorator.expression)),
  });
}

export interface Signature {
  readonly start: number;
  readonly end: number;
  readonly params: readonly ast.ParamPattern[];
  readonly typeParameters?: ast.TSTypeParameterDeclaration | null | undefined;
  readonly returnType?: ast.TSTypeAnnotation | null | undefined;
  readonly body?: ast.FunctionBody | ast.Expression | null;
  readonly async?: boolean;
  readonly generator?: boolean;
}

export function markFunction(cx: Reader, def: Def, site: Site, signature: Signature): void {
  markNode(cx, def, site, signature.body?.start ?? signature.end, signature.returnType?.typeAnnotation);
}

export interface Overload {
  readonly def: Def;
  readonly site: Site;
  readonly signature: Signature;
}

/** Each run of signatures of one name makes one node: its implementation, or else its first signature. */
export function markOverloads(cx: Reader, functions: readonly Overload[]): void {
  for (let from = 0, to = 0; from < functions.length; from = ++to) {
    const head = functions[from] as Overload;
    let last = head;
    while (!last.signature.body && functions[to + 1]?.def.name === head.def.name) last = functions[++to] as Overload;
    const node = last.signature.body ? last : head;
    markFunction(cx, node.def, node.site, node.signature);
    const details = cx.facts.detailsOf(node.def);
    if (last === head || !details) continue;
    details.startLine = cx.line(head.site.span.start);
    details.endLine = cx.line(last.site.span.end - 1);
    for (const { def, site } of functions.slice(from, to + 1)) {
      details.doc ||= docAt(cx, site.span.start);
      cx.overloadNodes.set(def, node.def);
    }
  }
}

/** Reads decorators as code of `def`, and links them to it if it is a node. */
export function readDecorators(cx: Reader, decorators: readonly ast.Decorator[] | undefined, def?: Def): void {
  if (!decorators?.length) return;
  const read = (): void => {
    for (const { expression } of decorators) {
      const value = readExpression(cx, expression);
      if (def && cx.facts.detailsOf(def)) cx.facts.refer("decorator", value, cx.line(expression.start), def);
    }
  };
  cx.facts.within(cx.facts.container, read, def);
}
