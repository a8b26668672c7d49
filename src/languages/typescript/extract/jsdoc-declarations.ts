/** Finds a file's JSDoc comments, and reads those that declare: `@typedef`, `@callback` and `@import`. */
import type * as ast from "oxc-parser";
import { definition, Meaning, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { stripMarkers } from "../../syntax/doc-comments.ts";
import { parseWithOxc } from "../oxc.ts";
import { readImport } from "./imports.ts";
import { parseType, type Tag, tagsOf, withoutMargins } from "./jsdoc-syntax.ts";
import { inComment, readSignatureTags, readTagType, readTemplates } from "./jsdoc-types.ts";
import type { Reader } from "./reader.ts";
import { importedName } from "./types.ts";

const DECLARING_TAG = /@(?:typedef|callback|import)\b/;
const SPACE = /\s*/y;

function startsType({ tag }: Tag): boolean {
  return tag === "typedef" || tag === "callback";
}

export function readDocumentedTypes(cx: Reader): void {
  const declarations: [ast.Span, Tag[]][] = [];
  for (const comment of cx.comments) {
    if (!cx.text.startsWith("/**", comment.start)) continue;
    const text = cx.source(comment);
    if (DECLARING_TAG.test(text)) declarations.push([comment, tagsOf(text)]);
    else if (text.includes("@")) {
      SPACE.lastIndex = comment.end;
      SPACE.test(cx.text);
      cx.jsdocAt.set(SPACE.lastIndex, comment);
    }
  }
  // All names first, since types refer to those below them.
  for (const [comment, tags] of declarations) {
    for (const tag of tags) {
      if (tag.tag === "import") readImportTag(cx, comment, tag);
      else if (startsType(tag) && tag.name) cx.topNames.add(tag.name);
    }
  }
  for (const [comment, tags] of declarations) {
    const starts = tags.flatMap((tag, index) => (startsType(tag) ? [index] : []));
    for (const [i, start] of starts.entries()) {
      readTypedef(cx, comment, tags[start] as Tag, tags.slice(i === 0 ? 0 : start, starts[i + 1]));
    }
  }
}

function readImportTag(cx: Reader, comment: ast.Span, tag: Tag): void {
  const clause = /^[^"']*["'][^"']*["']/.exec(withoutMargins(tag.rest))?.[0];
  const node = clause ? parseWithOxc(`import ${clause}`, "ts").program.body[0] : undefined;
  if (node?.type !== "ImportDeclaration") return;
  inComment(cx, comment.start + tag.offset, () => readImport(cx, { ...node, importKind: "type" }));
  for (const { local } of node.specifiers) cx.topNames.add(local.name);
}

function readTypedef(cx: Reader, comment: ast.Span, head: Tag, tags: readonly Tag[]): void {
  const { facts } = cx;
  if (!head.name) return;
  const offset = comment.start + head.offset;
  facts.defineAs("alias", head.name, facts.outerName(head.name, Meaning.Type), 0, cx.exports);
  const node = head.type ? parseType(head.type) : undefined;
  if (node?.type === "TSImportType" && !node.typeArguments) {
    facts.defineAs(
      "alias",
      head.name,
      inComment(cx, offset, () => importedName(cx, node, Meaning.Type)),
    );
    return;
  }
  const def = facts.define("typeAlias", head.name);
  const line = cx.line(offset);
  facts.markNode(def, {
    line,
    startLine: line,
    endLine: cx.line(comment.start + (tags.at(-1) as Tag).offset),
    signature: `@${head.tag} ${head.type && `{${withoutMargins(head.type)}} `}${head.name}`,
    exported: true,
    doc: stripMarkers(cx.source(comment)).split(/^@/m)[0],
  });
  facts.within(def, () => {
    readTemplates(cx, comment, tags, def);
    const described = head.tag === "callback" ? readCallback(cx, comment, tags) : readProperties(cx, comment, tags);
    def.type = described ? definition(described) : readTagType(cx, comment, head);
  });
}

function readCallback(cx: Reader, comment: ast.Span, tags: readonly Tag[]): Def {
  const def = cx.unlisted("function");
  const own = tags.filter(({ tag }) => tag !== "template");
  const { positions, result } = readSignatureTags(cx, comment, own, def);
  def.parameters = positions.map((type) => ({ name: "", type, kind: "optional" }));
  def.type = result ?? UNKNOWN;
  return def;
}

function readProperties(cx: Reader, comment: ast.Span, tags: readonly Tag[]): Def | undefined {
  const properties = tags.filter(({ tag, name }) => tag.startsWith("prop") && !name.includes("."));
  if (properties.length === 0) return undefined;
  const object = cx.unlisted("object");
  for (const tag of properties) {
    cx.facts.defineAs("variable", tag.name, readTagType(cx, comment, tag), Flag.Declared, object);
  }
  return object;
}
