/** Exports, of ES modules and CommonJS alike, as aliases in the file's exports member. */

import type * as ast from "oxc-parser";
import { Manner } from "../../../model/dependencies.ts";
import { definition, type Expr, Meaning, member } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { WHOLE_EXPORT } from "../names.ts";
import { readExpression } from "./expressions.ts";
import { readWrappedFunction, wrapsFunction } from "./function-constants.ts";
import { exportName, importedModule, isExportsObject } from "./imports.ts";
import { documentedValueType } from "./jsdoc-types.ts";
import { literalIn, readLiteral } from "./named-values.ts";
import type { Site } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { keyName } from "./syntax.ts";

/** Notes which of the file's definitions a value makes visible to other files. */
function expose(cx: Reader, value: Expr | undefined): void {
  if (value?.op === "name") cx.exportedNames.add(value.name);
  else if (value?.op === "call" || value?.op === "new") for (const part of [value.of, ...value.args]) expose(cx, part);
  else if (value?.op === "definition" && value.def && !cx.exportedDefs.has(value.def)) {
    cx.exportedDefs.add(value.def);
    if (value.def.kind !== "object") return;
    for (const { kind, type } of value.def.members) if (kind === "alias" || kind === "variable") expose(cx, type);
  }
}

export function exportAs(cx: Reader, name: string, value: Expr): void {
  // The members of a namespace are found by their own names.
  if (cx.module !== cx.facts.root) {
    if (value.op !== "name" || value.name !== name) cx.facts.defineAs("alias", name, value, 0, cx.module);
    return;
  }
  cx.isModule = true;
  const isReference =
    value.op === "name" || value.op === "member" || value.op === "definition" || value.op === "module";
  cx.facts.defineAs(isReference ? "alias" : "variable", name, value, 0, cx.exports);
  expose(cx, value);
}

/** Exports a name with all its meanings, as a value and as a type. */
export function exportLocal(cx: Reader, localName: string, name = localName): void {
  if (cx.module !== cx.facts.root) {
    for (const def of cx.membersNamed(cx.module, localName)) cx.exportedDefs.add(def);
  } else if (cx.membersNamed(cx.exports, name).length > 0) return;
  exportAs(cx, name, cx.facts.outerName(localName, Meaning.Any, cx.module));
}

export function exportMembersOf(cx: Reader, value: Expr): void {
  const target = cx.module === cx.facts.root ? cx.exports : cx.module;
  cx.isModule ||= target === cx.exports;
  target.bases = [...target.bases, value];
  expose(cx, value);
}

function reexportManner(node: ast.ExportNamedDeclaration | ast.ExportAllDeclaration): number {
  return Manner.Reexport | (node.exportKind === "type" ? Manner.TypeOnly : 0);
}

export function readExportList(cx: Reader, node: ast.ExportNamedDeclaration): void {
  const module = node.source && importedModule(cx, node.source.value, node.source.start, reexportManner(node));
  for (const { local, exported } of node.specifiers) {
    if (module) exportAs(cx, exportName(exported), member(module, exportName(local)));
    else exportLocal(cx, exportName(local), exportName(exported));
  }
}

export function readExportAll(cx: Reader, node: ast.ExportAllDeclaration): void {
  const module = importedModule(cx, node.source.value, node.source.start, reexportManner(node));
  if (node.exported) exportAs(cx, exportName(node.exported), module);
  else exportMembersOf(cx, module);
}

/** Reads a value that has no name but the one it is exported under. */
export function readExportedValue(cx: Reader, name: string, node: ast.Expression, site: Site): Expr {
  const isWhole = name === WHOLE_EXPORT || name === "default";
  const declared = documentedValueType(cx, site.span.start);
  const literal = literalIn(node);
  let value: Expr;
  if (literal) {
    const id = literal.node.type === "ObjectExpression" || !isWhole ? undefined : literal.node.id;
    const ownName = isWhole ? (id?.name ?? (literal.kind === "object" ? "" : "default")) : name;
    const receiver = isWhole ? undefined : { value: definition(cx.exports) };
    const def = cx.unlisted(literal.kind, ownName);
    value = readLiteral(cx, literal, def, { span: site.span, name: id ?? site.name }, declared, receiver);
  } else if (wrapsFunction(node)) {
    value = readWrappedFunction(cx, node, cx.unlisted("function", isWhole ? "default" : name), site);
  } else if (node.type === "Identifier" && !cx.locals.has(node.name) && cx.topNames.has(node.name)) {
    value = cx.facts.outerName(node.name, Meaning.Any, cx.module);
  } else value = readExpression(cx, node, declared);
  // Compiled modules start with `exports.a = exports.b = void 0`.
  if (value.op !== "nothing") exportAs(cx, name, value);
  return value;
}

/** Returns undefined, having read nothing, if the assignment exports nothing. */
export function readCommonJsExport(cx: Reader, target: ast.MemberExpression, node: ast.AssignmentExpression) {
  const site = { span: node, name: target.property };
  if (isExportsObject(cx, target)) return readExportedValue(cx, WHOLE_EXPORT, node.right, site);
  if (!isExportsObject(cx, target.object) || (target.computed && target.property.type !== "Literal")) return undefined;
  const name = keyName(target.property, target.computed) as string;
  const value = readExportedValue(cx, name, node.right, site);
  // Importers reach it through whatever `module.exports` was set to.
  const whole = cx.membersNamed(cx.exports, WHOLE_EXPORT).at(-1)?.type;
  if (whole?.op === "definition" && whole.def?.kind === "object")
    cx.facts.defineAs("variable", name, value, 0, whole.def);
  return value;
}

/** Settles `exported` for each node, once all exports are known. */
export function markExported(cx: Reader): void {
  const { root } = cx.facts;
  const isExported = (def: Def): boolean => {
    const { container } = def;
    if (!container) return true;
    if (cx.privateDefs.has(def)) return false;
    if (cx.exportedDefs.has(def)) return container.kind !== "module" || isExported(container);
    if (container === root) return !cx.isModule || def.kind === "extension" || cx.exportedNames.has(def.name);
    if (container.kind === "module") return false;
    return (container.kind !== "function" || !def.has(Flag.Unlisted)) && isExported(container);
  };
  for (const def of cx.nodes) {
    const details = cx.facts.detailsOf(def);
    if (details) details.exported = isExported(def);
  }
}
