/** Statements and blocks. */
import type * as ast from "oxc-parser";
import { type Expr, UNKNOWN } from "../../../model/expr.ts";
import type { Def } from "../../../model/facts.ts";
import { WHOLE_EXPORT } from "../names.ts";
import { assignTo } from "./assignments.ts";
import { readClass } from "./classes.ts";
import { forEachDeclaredName, hoistDeclarations } from "./declarations.ts";
import { exportLocal, readExportAll, readExportedValue, readExportList } from "./exports.ts";
import { readExpression } from "./expressions.ts";
import { readFunctionLiteral } from "./functions.ts";
import { readImport, readImportEquals } from "./imports.ts";
import { assertedBy, assuming, narrow, narrowingsOf } from "./narrowing.ts";
import { bindPattern } from "./patterns.ts";
import type { Reader } from "./reader.ts";
import { leaves } from "./syntax.ts";
import { demoteTypeNamespaces, readEnum, readInterface, readNamespace, readTypeAlias } from "./type-declarations.ts";
import { asyncElementOf, elementOf } from "./values.ts";
import { readVariables } from "./variables.ts";

/** The body of a file or namespace. */
export function readModuleBody(cx: Reader, statements: readonly ast.Statement[]): void {
  hoistDeclarations(cx, statements, true);
  for (const statement of statements) {
    // What a top-level test proves must not hide the listed name from the functions below it.
    cx.locals.scope(() => readDeclaration(cx, statement, statement, true));
  }
  if (!cx.isJavaScript) demoteTypeNamespaces(cx);
}

/** Statements in the current scope. */
export function readStatements(cx: Reader, statements: readonly ast.Statement[]): void {
  hoistDeclarations(cx, statements, false);
  for (const statement of statements) readStatement(cx, statement);
}

export function readBlock(cx: Reader, statements: readonly ast.Statement[]): void {
  cx.locals.scope(() => readStatements(cx, statements));
}

/** The body of an `if` or a loop, which is a scope even with no braces. */
function readBody(cx: Reader, node: ast.Statement): void {
  readBlock(cx, node.type === "BlockStatement" ? node.body : [node]);
}

function readStatement(cx: Reader, node: ast.Statement): void {
  switch (node.type) {
    case "ExpressionStatement":
      readExpression(cx, node.expression);
      narrow(cx, assertedBy(cx, node.expression));
      break;
    case "ReturnStatement":
      if (node.argument) cx.frame.returns.push(readExpression(cx, node.argument, cx.frame.resultContext));
      break;
    case "IfStatement":
      readIf(cx, node);
      break;
    case "BlockStatement":
      readBlock(cx, node.body);
      break;
    case "ThrowStatement":
      readExpression(cx, node.argument);
      break;
    case "ForStatement":
    case "WhileStatement":
    case "DoWhileStatement":
      cx.locals.scope(() => readLoop(cx, node));
      break;
    case "ForInStatement":
    case "ForOfStatement":
      cx.locals.scope(() => readForEach(cx, node));
      break;
    case "SwitchStatement":
      cx.locals.scope(() => readSwitch(cx, node));
      break;
    case "TryStatement":
      readTry(cx, node);
      break;
    case "WithStatement":
      readExpression(cx, node.object);
      readBody(cx, node.body);
      break;
    case "LabeledStatement":
      readBody(cx, node.body);
      break;
    case "BreakStatement":
    case "ContinueStatement":
    case "EmptyStatement":
    case "DebuggerStatement":
      break;
    default:
      readDeclaration(cx, node, node, false);
  }
}

/** `span` includes the `export` before the declaration. */
function readDeclaration(cx: Reader, node: ast.Statement, span: ast.Span, isListed: boolean): void {
  const def = cx.hoisted.get(node) as Def;
  switch (node.type) {
    case "VariableDeclaration":
      readVariables(cx, { node, span, isListed: isListed || isTopLevelVar(cx, node) });
      break;
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      readFunctionLiteral(cx, node, def, { docOffset: span.start });
      break;
    case "ClassDeclaration":
      readClass(cx, node, def, span.start);
      break;
    case "TSInterfaceDeclaration":
      readInterface(cx, node, def);
      break;
    case "TSTypeAliasDeclaration":
      readTypeAlias(cx, node, def);
      break;
    case "TSEnumDeclaration":
      readEnum(cx, node, def);
      break;
    case "TSModuleDeclaration":
      readNamespace(cx, node, span);
      break;
    case "ImportDeclaration":
      readImport(cx, node);
      break;
    case "TSImportEqualsDeclaration":
      readImportEquals(cx, node);
      break;
    case "ExportNamedDeclaration":
      if (node.declaration) {
        readDeclaration(cx, node.declaration, node, isListed);
        forEachDeclaredName(node.declaration, (name) => exportLocal(cx, name));
      } else readExportList(cx, node);
      break;
    case "ExportDefaultDeclaration":
      readDefaultExport(cx, node, isListed);
      break;
    case "ExportAllDeclaration":
      readExportAll(cx, node);
      break;
    case "TSExportAssignment":
      readExportedValue(cx, WHOLE_EXPORT, node.expression, { span, name: span });
      break;
    case "TSNamespaceExportDeclaration":
      break;
    default:
      if (isListed) readStatement(cx, node);
  }
}

function isTopLevelVar(cx: Reader, node: ast.VariableDeclaration): boolean {
  return node.kind === "var" && cx.facts.container === cx.module;
}

function readDefaultExport(cx: Reader, node: ast.ExportDefaultDeclaration, isListed: boolean): void {
  const { declaration } = node;
  const def = cx.hoisted.get(declaration);
  if (!def) {
    readExportedValue(cx, "default", declaration as ast.Expression, { span: node, name: node });
    return;
  }
  readDeclaration(cx, declaration as ast.Statement, node, isListed);
  exportLocal(cx, def.name, "default");
}

/** Loops along `else if`, where generated code has thousands of arms. */
function readIf(cx: Reader, node: ast.IfStatement): void {
  const readArms = (): void => {
    let arm: ast.Statement | null = node;
    while (arm?.type === "IfStatement") {
      const { test, consequent }: ast.IfStatement = arm;
      cx.facts.countBranch();
      readExpression(cx, test);
      assuming(cx, test, true, () => readBody(cx, consequent));
      arm = arm.alternate;
      if (arm) narrow(cx, narrowingsOf(cx, test, false));
    }
    if (arm) readBody(cx, arm);
  };
  if (node.alternate) cx.locals.scope(readArms);
  else readArms();
  if (leaves(node.consequent)) narrow(cx, narrowingsOf(cx, node.test, false));
  else if (leaves(node.alternate)) narrow(cx, narrowingsOf(cx, node.test, true));
}

function readLoopVariables(cx: Reader, node: ast.VariableDeclaration, given?: Expr): void {
  readVariables(cx, { node, span: node, isListed: isTopLevelVar(cx, node) }, given);
}

function readLoop(cx: Reader, node: ast.ForStatement | ast.WhileStatement | ast.DoWhileStatement): void {
  cx.facts.countBranch();
  const init = node.type === "ForStatement" ? node.init : null;
  if (init?.type === "VariableDeclaration") readLoopVariables(cx, init);
  else if (init) readExpression(cx, init);
  if (node.test) readExpression(cx, node.test);
  if (node.test && node.type !== "DoWhileStatement") narrow(cx, narrowingsOf(cx, node.test, true));
  readBody(cx, node.body);
  if (node.type === "ForStatement" && node.update) readExpression(cx, node.update);
}

function readForEach(cx: Reader, node: ast.ForInStatement | ast.ForOfStatement): void {
  cx.facts.countBranch();
  const source = readExpression(cx, node.right);
  const value = node.type === "ForInStatement" ? cx.string : node.await ? asyncElementOf(source) : elementOf(source);
  if (node.left.type === "VariableDeclaration") readLoopVariables(cx, node.left, value);
  else assignTo(cx, node.left, value);
  readBody(cx, node.body);
}

function readSwitch(cx: Reader, { discriminant, cases }: ast.SwitchStatement): void {
  readExpression(cx, discriminant);
  const testsConditions = discriminant.type === "Literal" && discriminant.value === true;
  for (const { test, consequent } of cases) {
    if (test) {
      cx.facts.countBranch();
      readExpression(cx, test);
    }
    if (test && testsConditions) assuming(cx, test, true, () => readStatements(cx, consequent));
    else readStatements(cx, consequent);
  }
}

function readTry(cx: Reader, { block, handler, finalizer }: ast.TryStatement): void {
  readBlock(cx, block.body);
  if (handler) {
    cx.facts.countBranch();
    cx.locals.scope(() => {
      if (handler.param) bindPattern(cx, handler.param, UNKNOWN);
      readStatements(cx, handler.body.body);
    });
  }
  if (finalizer) readBlock(cx, finalizer.body);
}
