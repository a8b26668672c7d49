/** What happens when a file is loaded, and which files it loads with no import statement. */

import type * as ast from "oxc-parser";
import { Manner } from "../../../model/dependencies.ts";
import { isTestFile } from "../../../model/test-files.ts";
import type { Reader } from "./reader.ts";
import { lastName, stringOf, uncast } from "./syntax.ts";

/** Their first argument is a specifier, which may be an alias or a package. */
const LOADERS = /^(?:mock|doMock|unstable_mockModule|(?:import|require)(?:Actual|Mock)|createMockFromModule)$/;
/** A child process that a test starts may run any of the project's programs. */
const RUNNERS = /^(?:(?:spawn|execFile|execa)(?:Sync|Node)?|execSync|fork)$/;
const PATH = /^\.\.?\/\S|^[\w@][\w./-]*\/[\w.-]+\.[cm]?[jt]sx?$/;
const HARMLESS_MAKERS = /^(?:Map|Set|WeakMap|WeakSet|RegExp|Symbol|TextEncoder|TextDecoder)$/;
const MAX_DEPTH = 20;

/** An import whose specifier is put together at run time. */
export function noteComputedImport(cx: Reader, specifier: ast.Node): void {
  let left = specifier;
  while (left.type === "BinaryExpression") left = left.left;
  const start = left.type === "TemplateLiteral" ? left.quasis[0]?.value.cooked : stringOf(left);
  cx.facts.referToModule("load", cx.facts.module(start ?? ""), cx.line(specifier.start), Manner.Computed);
}

/** As in `vi.mock("./db")`, `new URL("./worker.ts", import.meta.url)` and `import.meta.glob("./pages/*.ts")`. */
export function noteNamedFiles(cx: Reader, { callee, arguments: args }: ast.CallExpression | ast.NewExpression): void {
  const name = lastName(callee) ?? "";
  const runs = RUNNERS.test(name) || (name === "exec" && callee.type === "Identifier");
  if (runs && isTestFile(cx.facts.root.file.path)) {
    cx.facts.referToModule("load", cx.facts.module(""), cx.line(callee.start), Manner.Computed);
  }
  for (const argument of args) {
    const text = stringOf(argument);
    if (text === undefined) {
      if (name === "require" && callee.type === "Identifier") noteComputedImport(cx, argument);
    } else if (callee.type === "MemberExpression" && name === "glob" && callee.object.type === "MetaProperty") {
      const start = cx.facts.module(text.replace(/[*{[?].*/, ""));
      cx.facts.referToModule("load", start, cx.line(argument.start), Manner.Computed);
    } else if (PATH.test(text) || (argument === args[0] && LOADERS.test(name))) {
      const specifier = text.startsWith(".") || LOADERS.test(name) ? text : `./${text}`;
      cx.facts.referToModule("load", cx.facts.module(specifier), cx.line(argument.start));
    }
  }
}

/** Whether a top-level statement only declares something, and so runs none of the project's code. */
export function isInert(node: ast.Node | null | undefined, depth = 0): boolean {
  if (!node) return true;
  if (depth > MAX_DEPTH) return false;
  const all = (parts: readonly (ast.Node | null | undefined)[]): boolean =>
    parts.every((part) => isInert(part, depth + 1));
  switch (node.type) {
    case "ImportDeclaration":
    case "ExportAllDeclaration":
    case "FunctionDeclaration":
    case "FunctionExpression":
    case "ArrowFunctionExpression":
    case "TSDeclareFunction":
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSIndexSignature":
    case "EmptyStatement":
    case "Literal":
    case "Identifier":
      return true;
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return all([node.declaration]);
    case "ExpressionStatement":
      return node.expression.type === "Literal";
    case "TSModuleDeclaration":
      return node.declare;
    case "TSEnumDeclaration":
      return all(node.body.members.map(({ initializer }) => initializer));
    case "VariableDeclaration":
      return node.declarations.every(({ id, init }) => id.type === "Identifier" && all([init]));
    case "ClassDeclaration":
    case "ClassExpression":
      return !node.decorators?.length && all([node.superClass, ...node.body.body]);
    case "MethodDefinition":
    case "TSAbstractMethodDefinition":
      return !node.decorators?.length && !node.value.params.some((parameter) => parameter.decorators?.length);
    case "PropertyDefinition":
    case "TSAbstractPropertyDefinition":
      return !node.decorators?.length && (!node.static || all([node.value]));
    case "ArrayExpression":
      return all(node.elements);
    case "ObjectExpression":
      return all(node.properties);
    case "Property":
      return all([node.key, node.value]);
    case "TemplateLiteral":
      return all(node.expressions);
    case "UnaryExpression":
      return node.operator !== "delete" && all([node.argument]);
    case "BinaryExpression":
    case "LogicalExpression":
      return all([node.left, node.right]);
    case "NewExpression":
    case "CallExpression":
      return node.callee.type === "Identifier" && HARMLESS_MAKERS.test(node.callee.name) && all(node.arguments);
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "ParenthesizedExpression":
      return all([uncast(node)]);
    default:
      return false;
  }
}
