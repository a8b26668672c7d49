/** A whole file: whether it is a module or a script, and what follows from that. */

import type * as ast from "oxc-parser";
import { Flag } from "../../../model/facts.ts";
import type { FactsBuilder } from "../../../model/facts-builder.ts";
import { isPrelude } from "../../../model/paths.ts";
import { stripMarkers } from "../../syntax/doc-comments.ts";
import { CLASS_SPACE, GLOBAL_SPACE, SCRIPT_SPACE } from "../names.ts";
import { declarationIn, forEachDeclaredName } from "./declarations.ts";
import { exportLocal, markExported } from "./exports.ts";
import { readDocumentedTypes } from "./jsdoc-declarations.ts";
import { isInert } from "./loading.ts";
import { Reader, type Source } from "./reader.ts";
import { readModuleBody } from "./statements.ts";
import { publish } from "./type-declarations.ts";

function isModuleSyntax(node: ast.Statement): boolean {
  if (node.type === "TSImportEqualsDeclaration") return node.moduleReference.type === "TSExternalModuleReference";
  return node.type === "ImportDeclaration" || node.type === "TSExportAssignment" || node.type.startsWith("Export");
}

/** In a declaration file, only these turn off the rule that everything is exported. */
function limitsExports(node: ast.Statement): boolean {
  return node.type === "TSExportAssignment" || (node.type === "ExportNamedDeclaration" && !node.declaration);
}

export function readProgram(source: Source, facts: FactsBuilder): void {
  const { body } = source;
  const { root } = facts;
  const cx = new Reader(source, facts);
  cx.isModule = body.some(isModuleSyntax) || !/\.(?:[jt]sx?|d\.ts)$/i.test(root.file.path);
  for (const statement of body) forEachDeclaredName(declarationIn(statement), (name) => cx.topNames.add(name));
  facts.doc = fileDoc(source);
  if (cx.isJavaScript) readDocumentedTypes(cx);
  readModuleBody(cx, body);

  if (isPrelude(root.file.path)) return;
  // A component runs more than its script, and a script declares globals.
  const isPlainModule = cx.isModule && /\.[cm]?[jt]sx?$/i.test(root.file.path);
  if (isPlainModule && body.every((statement) => isInert(statement))) root.flags |= Flag.Inert;
  if (!cx.isModule) {
    publish(root, cx.isJavaScript ? SCRIPT_SPACE : GLOBAL_SPACE);
    if (cx.isJavaScript) root.opens = SCRIPT_SPACE;
  } else if (cx.isJavaScript) {
    for (const def of root.members) if (def.kind === "class") def.space = CLASS_SPACE;
  } else if (source.dialect === "dts" && !body.some(limitsExports)) {
    for (const statement of body) {
      if (statement.type !== "ImportDeclaration") forEachDeclaredName(statement, (name) => exportLocal(cx, name));
    }
  }
  markExported(cx);
}

/** The first block comment, unless it documents the first declaration or states a licence. */
function fileDoc({ text, comments, body }: Source): string {
  const firstStatement = body[0];
  for (const { start, end } of comments) {
    if (firstStatement && start > firstStatement.start) break;
    if (!text.startsWith("/**", start)) continue;
    const doc = stripMarkers(text.slice(start, end));
    if (/@(?:file(?:overview)?|module|packageDocumentation)\b/.test(doc))
      return doc.replace(/^@file(?:overview)?\s+/, "");
    const standsAlone = text.startsWith("\n\n", end) || firstStatement?.type === "ImportDeclaration";
    if (standsAlone && !/copyright|@licen[cs]e|@typedef/i.test(doc)) return doc;
  }
  return "";
}
