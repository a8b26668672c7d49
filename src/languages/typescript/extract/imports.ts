/** Imports in every form: declarations, `import()`, `require`, and CommonJS's view of a file's own exports. */

import type * as ast from "oxc-parser";
import { Manner } from "../../../model/dependencies.ts";
import { definition, type Expr, Meaning, member, UNKNOWN } from "../../../model/expr.ts";
import { WHOLE_EXPORT } from "../names.ts";
import { readExpression } from "./expressions.ts";
import { noteComputedImport } from "./loading.ts";
import type { Reader } from "./reader.ts";
import { lastName, stringOf } from "./syntax.ts";

export function importedModule(cx: Reader, specifier: string, offset: number, manner = 0): Expr {
  const module = cx.facts.module(specifier);
  cx.facts.referToModule("import", module, cx.line(offset), manner);
  return module;
}

export function exportName(node: ast.ModuleExportName): string {
  return node.type === "Identifier" ? node.name : node.value;
}

/** `import { type A }` is both: it takes only a type, yet some compilers leave the module's loading in. */
function mannerOf({ importKind, specifiers }: ast.ImportDeclaration): number {
  if (importKind === "type") return Manner.TypeOnly;
  if (specifiers.length === 0 || specifiers.some(({ type }) => type === "ImportNamespaceSpecifier")) return 0;
  const takesTypes = specifiers.every((it) => it.type === "ImportSpecifier" && it.importKind === "type");
  return Manner.Named | (takesTypes ? Manner.TypeOnly : 0);
}

export function readImport(cx: Reader, node: ast.ImportDeclaration): void {
  const module = importedModule(cx, node.source.value, node.source.start, mannerOf(node));
  for (const specifier of node.specifiers) {
    const name = specifier.type === "ImportSpecifier" ? exportName(specifier.imported) : "default";
    const target = specifier.type === "ImportNamespaceSpecifier" ? module : member(module, name);
    cx.facts.defineAs("alias", specifier.local.name, target);
  }
}

export function readImportEquals(cx: Reader, node: ast.TSImportEqualsDeclaration): void {
  const targetOf = (reference: ast.TSModuleReference | ast.TSTypeName): Expr => {
    if (reference.type === "TSExternalModuleReference")
      return importedModule(
        cx,
        reference.expression.value,
        node.start,
        node.importKind === "type" ? Manner.TypeOnly : 0,
      );
    if (reference.type === "TSQualifiedName") return member(targetOf(reference.left), reference.right.name);
    return reference.type === "Identifier" ? cx.facts.outerName(reference.name, Meaning.Any, cx.module) : UNKNOWN;
  };
  cx.facts.defineAs("alias", node.id.name, targetOf(node.moduleReference));
}

export function readDynamicImport(cx: Reader, node: ast.ImportExpression): Expr {
  const specifier = stringOf(node.source);
  if (specifier === undefined) {
    readExpression(cx, node.source);
    noteComputedImport(cx, node.source);
  }
  return cx.facts.builtinValue("Promise", [
    specifier ? importedModule(cx, specifier, node.start, Manner.Dynamic) : UNKNOWN,
  ]);
}

/** The helpers that compilers put around `require`. */
const INTEROP_HELPER = /^(?:__importDefault|__importStar|__toESM|_interopRequire(?:Default|Wildcard))$/;

/** Returns undefined, having read nothing, if the call is no `require`. */
export function readRequire(cx: Reader, node: ast.CallExpression): Expr | undefined {
  const argument = node.arguments[0];
  if (argument?.type === "CallExpression") {
    const isInterop = lastName(argument.callee) === "require" && INTEROP_HELPER.test(lastName(node.callee) ?? "");
    return isInterop ? readRequire(cx, argument) : undefined;
  }
  if (node.callee.type !== "Identifier" || node.callee.name !== "require") return undefined;
  const specifier = stringOf(argument);
  if (!specifier) return undefined;
  cx.isModule = true;
  return importedModule(cx, specifier, node.start);
}

/** Whether it is `module.exports` or `exports`. Wrappers such as UMD's pass these in, so a parameter counts too. */
export function isExportsObject(cx: Reader, node: ast.Node): boolean {
  if (node.type === "Identifier") {
    return (
      node.name === "exports" &&
      !cx.topNames.has("exports") &&
      (cx.locals.lookUp("exports")?.op ?? "unknown") !== "definition"
    );
  }
  if (node.type !== "MemberExpression" || node.object.type !== "Identifier") return false;
  return node.object.name === "module" && lastName(node) === "exports" && !cx.topNames.has("module");
}

/** The value of `module.exports` or `exports`, or undefined for anything else. */
export function commonJsValue(cx: Reader, node: ast.Node): Expr | undefined {
  if (!cx.isJavaScript || !isExportsObject(cx, node)) return undefined;
  const whole = cx.membersNamed(cx.exports, WHOLE_EXPORT).at(-1)?.type;
  return whole?.op === "definition" ? whole : definition(cx.exports);
}
