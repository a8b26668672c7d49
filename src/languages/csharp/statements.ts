/** Statements: the scopes and locals that they make, and the expressions in them. */
import { definition } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { TYPE_KINDS } from "./classes.ts";
import { visitTuple } from "./creation.ts";
import { type CSharpFile, childrenOfType, nameOf } from "./csharp-file.ts";
import { operandOf, visitExpression } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { readMember } from "./members.ts";
import { bindDesignation, readPattern } from "./patterns.ts";
import { currentOf, isImplicit, visitType } from "./types.ts";

/** A local function can be called before its declaration. */
export function visitStatements(file: CSharpFile, nodes: readonly SyntaxNode[]): void {
  let functions: Map<SyntaxNode, Def> | undefined;
  for (const node of nodes) {
    if (node.type !== "local_function_statement") continue;
    functions ??= new Map();
    functions.set(node, declareLocalFunction(file, node));
  }
  for (const node of nodes) {
    const def = functions?.get(node);
    if (def) readFunction(file, def, node);
    else visitStatement(file, node);
  }
}

function declareLocalFunction(file: CSharpFile, node: SyntaxNode): Def {
  const def = file.facts.define("function", nameOf(node.field("name")), Flag.Unlisted);
  file.bind(node.field("name"), definition(def));
  return def;
}

export function visitStatement(file: CSharpFile, node: SyntaxNode | undefined): void {
  if (!node) return;
  const { facts } = file;
  switch (node.type) {
    case "expression_statement":
      visitExpression(file, node.children[0]);
      break;
    case "local_declaration_statement":
      visitStatement(file, node.child("variable_declaration"));
      break;
    case "variable_declaration":
      declareLocals(file, node);
      break;
    case "if_statement":
      visitIf(file, node);
      break;
    case "return_statement": {
      const operand = operandOf(node);
      const value = visitExpression(file, operand, file.returns?.context);
      if (operand) file.returns?.values?.push(value);
      break;
    }
    case "yield_statement": {
      const context = file.returns?.context;
      visitExpression(file, operandOf(node), context && (() => currentOf(context())));
      break;
    }
    case "foreach_statement":
      facts.locals.scope(() => visitForeach(file, node));
      break;
    case "switch_statement":
      facts.locals.scope(() => visitSwitch(file, node));
      break;
    case "for_statement":
    case "while_statement":
    case "do_statement":
    case "catch_clause":
      facts.countBranch();
      facts.locals.scope(() => visitStatements(file, node.children));
      break;
    case "block":
    case "using_statement":
    case "fixed_statement":
      facts.locals.scope(() => visitStatements(file, node.children));
      break;
    case "catch_declaration":
      file.bind(node.field("name"), visitType(file, node.field("type")));
      break;
    case "local_function_statement":
      readFunction(file, declareLocalFunction(file, node), node);
      break;
    case "labeled_statement":
      visitStatement(file, node.children[1]);
      break;
    case "goto_statement":
      break;
    default:
      if (TYPE_KINDS.has(node.type) || node.type === "method_declaration") readMember(file, node);
      else if (/_statement$|^finally_clause$|^ERROR$/.test(node.type)) visitStatements(file, node.children);
      else visitExpression(file, node);
  }
}

export function initializerOf(declarator: SyntaxNode): SyntaxNode | undefined {
  return declarator.hasToken("=") ? operandOf(declarator) : undefined;
}

function declareLocals(file: CSharpFile, declaration: SyntaxNode): void {
  const written = declaration.field("type");
  const type = isImplicit(written) ? undefined : visitType(file, written);
  for (const declarator of childrenOfType(declaration, "variable_declarator")) {
    const [target] = declarator.children;
    // A delegate may call itself.
    if (type) bindDesignation(file, target, type);
    const value = visitExpression(file, initializerOf(declarator), type && (() => type));
    if (!type) bindDesignation(file, target, value.op === "literal" ? file.string : value);
  }
}

/** What a condition declares stays in scope after the statement. A chain of `else if` is walked in a loop. */
function visitIf(file: CSharpFile, outermost: SyntaxNode): void {
  let node: SyntaxNode | undefined = outermost;
  for (; node?.type === "if_statement"; node = node.field("alternative")) {
    file.facts.countBranch();
    visitExpression(file, node.field("condition"));
    const consequence = node.field("consequence");
    file.facts.locals.scope(() => visitStatement(file, consequence));
  }
  visitStatement(file, node);
}

function visitForeach(file: CSharpFile, node: SyntaxNode): void {
  file.facts.countBranch();
  const [written, target] = [node.field("type"), node.field("left")];
  const source = visitExpression(file, node.field("right"));
  const element = isImplicit(written)
    ? currentOf(source, node.hasToken("await") ? "GetAsyncEnumerator" : "GetEnumerator")
    : visitType(file, written);
  if (target?.type === "tuple_expression") visitTuple(file, target, () => element);
  else bindDesignation(file, target, element);
  visitStatement(file, node.field("body"));
}

function visitSwitch(file: CSharpFile, node: SyntaxNode): void {
  const subject = visitExpression(file, node.field("value"));
  for (const section of node.field("body")?.children ?? []) {
    const isCase = section.hasToken("case");
    if (isCase) {
      file.facts.countBranch();
      readPattern(file, section.children[0], subject);
    }
    visitStatements(file, section.children.slice(isCase ? 1 : 0));
  }
}
