/** Statements and the flow of control. Each reader returns whether control can reach the next statement. */
import { Flag } from "../../model/facts.ts";
import type { Arm } from "../../model/locals.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readType, syntaxOf } from "./annotations.ts";
import { assignTarget, extendsExports } from "./assignments.ts";
import { readClass } from "./classes.ts";
import { applyNarrowings, instancesOf, readCondition } from "./conditions.ts";
import { readDecorators } from "./decorators.ts";
import { readExpression, readOwner } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { readFromImport, readImport } from "./imports.ts";
import { readMatch } from "./patterns.ts";
import { elementOf, entered } from "./protocols.ts";
import type { Reader } from "./reader.ts";
import { readTypeStatement } from "./type-aliases.ts";

/** Tests whose `else` is a fallback, and tests whose own branch is: old versions of Python, and Windows. */
const USUAL_CASE =
  /^(?:(?:\w+\.)?TYPE_CHECKING$|sys\.version_info(?:\[[:\d]+\])? *>|(?:six\.)?PY3$|(?:sys\.platform|os\.name) *!= *["'](?:win32|nt))/;
const RARE_CASE =
  /^(?:not (?:\w+\.)?TYPE_CHECKING$|sys\.version_info(?:\[[:\d]+\])? *<|(?:six\.)?PY2$|(?:sys\.platform|os\.name) *== *["'](?:win32|nt))/;

export function readBlock(reader: Reader, block: SyntaxNode | undefined): boolean {
  let reachesEnd = true;
  const statements = block?.children ?? [];
  for (let i = 0; i < statements.length; i++) {
    if (!readStatement(reader, statements[i] as SyntaxNode, statements[i + 1])) reachesEnd = false;
  }
  return reachesEnd;
}

export function readStatement(reader: Reader, node: SyntaxNode, next?: SyntaxNode): boolean {
  const { children } = node;
  switch (node.type) {
    case "expression_statement":
      for (const child of children) readStatement(reader, child);
      return children[0]?.type !== "call" || reader.fullNameOfNode(children[0].children[0]) !== "sys.exit";
    case "augmented_assignment":
      if (extendsExports(reader, children[0], children[1])) return true;
      readOwner(reader, children[0]);
      readExpression(reader, children[1]);
      return true;
    case "return_statement":
      if (children[0]) reader.scope.returns.push(readExpression(reader, children[0]));
      return false;
    case "raise_statement":
      for (const child of children) readExpression(reader, child);
      return false;
    case "break_statement":
    case "continue_statement":
      return false;
    case "assert_statement": {
      const { whenTrue } = readCondition(reader, children[0]);
      readExpression(reader, children[1]);
      applyNarrowings(reader, whenTrue);
      return children[0]?.type !== "false";
    }
    case "if_statement":
      return readIf(reader, [node, ...node.fields("alternative")], 0);
    case "for_statement":
    case "while_statement":
      readLoop(reader, node);
      return true;
    case "try_statement":
      return readTry(reader, node);
    case "with_statement":
      readWith(reader, node);
      return true;
    case "match_statement":
      return readMatch(reader, node);
    case "function_definition":
      readFunction(reader, node, []);
      return true;
    case "class_definition":
      readClass(reader, node, []);
      return true;
    case "decorated_definition": {
      const decorators = readDecorators(reader, node);
      const definition = node.field("definition");
      if (definition?.type === "class_definition") readClass(reader, definition, decorators);
      else if (definition) readFunction(reader, definition, decorators, next);
      return true;
    }
    case "import_statement":
      readImport(reader, node);
      return true;
    case "import_from_statement":
      readFromImport(reader, node);
      return true;
    case "type_alias_statement":
      if (!readTypeStatement(reader, node)) readBlock(reader, node);
      return true;
    case "future_import_statement":
    case "global_statement":
    case "nonlocal_statement":
      return true;
    default:
      readExpression(reader, node);
      return true;
  }
}

/** Definitions in a fallback lose to their namesakes. */
function asFallback(reader: Reader, isFallback: boolean, read: () => boolean): boolean {
  const outer = reader.fallbackFlag;
  if (isFallback) reader.fallbackFlag = Flag.Secondary;
  const reachesEnd = read();
  reader.fallbackFlag = outer;
  return reachesEnd;
}

function readIf(reader: Reader, clauses: readonly SyntaxNode[], index: number): boolean {
  const clause = clauses[index];
  if (!clause) return true;
  if (clause.type === "else_clause") return readBlock(reader, clause.field("body"));
  reader.facts.countBranch();
  const test = clause.field("condition");
  const { whenTrue, whenFalse } = readCondition(reader, test);
  const text = test && !reader.scope.isFunction ? test.text : "";
  return reader.facts.locals.branch([
    () => {
      applyNarrowings(reader, whenTrue);
      const outer = reader.isForTypeChecker;
      reader.isForTypeChecker ||= /^(?:\w+\.)?TYPE_CHECKING$/.test(text);
      const reachesEnd = asFallback(reader, RARE_CASE.test(text), () => readBlock(reader, clause.field("consequence")));
      reader.isForTypeChecker = outer;
      return reachesEnd;
    },
    () => {
      applyNarrowings(reader, whenFalse);
      return asFallback(reader, USUAL_CASE.test(text), () => readIf(reader, clauses, index + 1));
    },
  ]);
}

function readLoop(reader: Reader, node: SyntaxNode): void {
  reader.facts.countBranch();
  const test = node.type === "while_statement" ? readCondition(reader, node.field("condition")) : undefined;
  const iterable = readExpression(reader, node.field("right"));
  const turn = (): undefined => {
    if (test) applyNarrowings(reader, test.whenTrue);
    else {
      const comment = reader.typeComments.get(node.line);
      const element = comment
        ? readType(reader, syntaxOf(reader, comment))
        : elementOf(iterable, node.hasToken("async"));
      assignTarget(reader, node.field("left"), element);
    }
    readBlock(reader, node.field("body"));
  };
  reader.facts.locals.branch([turn, () => true]);
  const otherwise = node.field("alternative")?.field("body");
  if (otherwise) reader.facts.locals.branch([() => readBlock(reader, otherwise), () => true]);
}

function readTry(reader: Reader, node: SyntaxNode): boolean {
  const arms: Arm[] = [
    () => {
      const reachesEnd = readBlock(reader, node.field("body"));
      return readBlock(reader, node.child("else_clause")?.field("body")) && reachesEnd;
    },
  ];
  for (const clause of node.children) {
    if (clause.type === "except_clause") arms.push(() => asFallback(reader, true, () => readHandler(reader, clause)));
    else if (clause.type === "ERROR") arms.push(() => readBlock(reader, clause));
  }
  const reachesEnd = reader.facts.locals.branch(arms);
  return readBlock(reader, node.child("finally_clause")?.child("block")) && reachesEnd;
}

function readHandler(reader: Reader, clause: SyntaxNode): boolean {
  reader.facts.countBranch();
  for (const caught of clause.fields("value")) {
    if (caught.type !== "as_pattern") readExpression(reader, caught);
    else assignTarget(reader, caught.field("alias"), instancesOf(readExpression(reader, caught.children[0])));
  }
  return readBlock(reader, clause.child("block"));
}

/** Control may always go on after a `with`, since its manager can swallow what the body raises. */
function readWith(reader: Reader, node: SyntaxNode): void {
  const comment = reader.typeComments.get(node.line);
  for (const item of node.child("with_clause")?.children ?? []) {
    let value = item.children[0];
    if (value?.type === "parenthesized_expression") value = value.children[0];
    if (value?.type !== "as_pattern") readExpression(reader, value);
    else {
      const inner = entered(readExpression(reader, value.children[0]), node.hasToken("async"));
      assignTarget(reader, value.field("alias"), comment ? readType(reader, syntaxOf(reader, comment)) : inner);
    }
  }
  readBlock(reader, node.field("body"));
}
