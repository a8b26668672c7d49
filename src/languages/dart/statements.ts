/** Statements, and the `if`, `for` and `switch` that expressions share with them. Each says whether its end is reached. */
import { type Expr, member, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { ELEMENT, runsIn, visitAll, visitRun } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { assume, bindPattern, isPattern, promote } from "./patterns.ts";
import { isTypePart, visitTypeIn } from "./types.ts";

type ReadBody = (run: Run) => boolean;

function visitStatements(file: DartFile, nodes: Run): boolean {
  let goesOn = true;
  for (const node of nodes) goesOn = visitStatement(file, node) && goesOn;
  return goesOn;
}

export function visitStatement(file: DartFile, node: SyntaxNode): boolean {
  const { facts, outlet } = file;
  const { children } = node;
  const readBody: ReadBody = (run) => facts.locals.scope(() => visitStatements(file, run));
  switch (node.type) {
    case "block":
    case "function_body":
    case "function_expression_body":
    case "finally_clause":
      return readBody(children);
    case "expression_statement":
      visitAll(file, children);
      return children[0]?.type !== "throw_expression" && children[0]?.type !== "rethrow_expression";
    case "local_variable_declaration":
      for (const child of children) readLocals(file, child);
      return true;
    case "local_function_declaration": {
      const whole = node.child("lambda_expression");
      const signature = whole?.child("function_signature");
      const annotations = children.filter(({ type }) => type === "annotation");
      if (signature) readFunction(file, { node: signature, signature, body: whole?.field("body"), annotations }, true);
      return true;
    }
    case "return_statement":
    case "yield_statement":
    case "yield_each_statement": {
      const value = visitRun(file, children, outlet?.context);
      outlet?.values.push(node.type === "yield_each_statement" ? member(value, ELEMENT) : value);
      return node.type !== "return_statement";
    }
    case "break_statement":
    case "continue_statement":
      return false;
    case "if_statement":
      return visitIf(file, node, readBody);
    case "for_statement":
      return visitFor(file, node, readBody);
    case "while_statement":
    case "do_statement": {
      const test = node.fields("condition");
      facts.countBranch();
      visitRun(file, test);
      const enter = (): boolean => {
        if (node.type === "while_statement") assume(file, test, true);
        return readBody(node.fields("body"));
      };
      return facts.locals.branch([enter, () => true]);
    }
    case "switch_statement":
      visitSwitch(file, node, undefined);
      return true;
    case "try_statement":
      return visitTry(file, node);
    case "labeled_statement":
      return visitStatements(file, children.slice(1));
    default:
      visitAll(file, children);
      return true;
  }
}

function readLocals(file: DartFile, node: SyntaxNode): void {
  const { locals } = file.facts;
  const { children } = node;
  if (node.type === "pattern_variable_declaration") {
    const at = children.findIndex(isPattern);
    bindPattern(file, children.slice(at, at + 1), visitRun(file, children.slice(at + 1)), "declare");
    return;
  }
  const nameAt = children.findIndex(({ type }) => type === "identifier");
  const declared = visitTypeIn(file, children.slice(0, nameAt));
  const others = children.filter(({ type }) => type === "initialized_identifier");
  const own = children.slice(nameAt, children.length - others.length);
  for (const [name, ...initializer] of [own, ...others.map((other) => other.children)]) {
    const value = visitRun(file, initializer, declared);
    const type = declared === UNKNOWN ? undefined : (declared ?? (value.op === "nothing" ? undefined : value));
    // A dynamic variable is whatever it was last given.
    if (name && type) locals.bindTyped(name.text, type);
    else if (name) locals.bind(name.text, value);
  }
}

export function visitIf(file: DartFile, node: SyntaxNode, readBody: ReadBody): boolean {
  const { facts } = file;
  const bodyAt = node.children.findIndex(({ fieldName }) => fieldName === "consequence");
  const [test = [], ...rest] = runsIn(bodyAt === -1 ? node.children : node.children.slice(0, bodyAt));
  const [consequence = [], alternative = []] = bodyAt === -1 ? [] : runsIn(node.children.slice(bodyAt));
  const isMatch = rest.length > 0;
  facts.countBranch();
  const value = visitRun(file, test);
  return facts.locals.branch([
    () =>
      facts.locals.scope(() => {
        if (isMatch) enterCase(file, test, value, rest.flat());
        else assume(file, test, true);
        return readBody(consequence);
      }),
    () => {
      if (!isMatch) assume(file, test, false);
      return alternative.length === 0 || readBody(alternative);
    },
  ]);
}

/** `head` holds the patterns, and the guard if there is one. */
function enterCase(file: DartFile, subject: Run, value: Expr, head: Run): void {
  const type = bindPattern(file, head, value, "match");
  if (type !== value) promote(file, subject, type);
  for (const guard of runsIn(head.filter((node) => !isPattern(node)))) {
    visitRun(file, guard);
    assume(file, guard, true);
  }
}

export function visitFor(file: DartFile, node: SyntaxNode, readBody: ReadBody): boolean {
  const { facts } = file;
  const parts = node.child("for_loop_parts");
  facts.countBranch();
  return facts.locals.scope(() => {
    if (parts?.hasToken("in")) {
      const element = member(visitRun(file, parts.fields("value")), ELEMENT);
      const name = parts.field("name");
      if (name) facts.locals.bindTyped(name.text, visitTypeIn(file, parts.children) ?? element);
      else bindPattern(file, parts.children, element, "declare");
    } else {
      for (const run of runsIn(parts?.children ?? [])) {
        if (run[0]?.type === "local_variable_declaration") visitStatement(file, run[0]);
        else visitRun(file, run);
      }
    }
    return facts.locals.branch([() => readBody(node.children.filter((child) => child !== parts)), () => true]);
  });
}

/** Gives the values of a switch expression's arms. */
export function visitSwitch(file: DartFile, node: SyntaxNode, context: Expr | undefined): Expr {
  const { facts } = file;
  const subject = node.field("condition")?.children ?? [];
  const value = visitRun(file, subject);
  const values: Expr[] = [];
  const readCase = ({ children, tokens, start }: SyntaxNode): boolean => {
    const bodyStart = tokens.findLast(({ type }) => type === ":" || type === "=>")?.start ?? start;
    const head = children.filter((child) => child.start < bodyStart);
    const body = children.slice(head.length);
    if (head.length > 0) facts.countBranch();
    enterCase(
      file,
      subject,
      value,
      head.filter(({ type }) => type !== "label"),
    );
    if (node.type === "switch_expression") values.push(visitRun(file, body, context));
    else visitStatements(file, body);
    return true;
  };
  const cases = node.child("switch_block")?.children ?? node.fields("body");
  facts.locals.branch([...cases.map((each) => () => facts.locals.scope(() => readCase(each))), () => true]);
  return union(values);
}

function visitTry(file: DartFile, { children }: SyntaxNode): boolean {
  const { facts } = file;
  let head: SyntaxNode[] = [];
  const arms: (() => boolean)[] = [];
  for (const child of children) {
    if (child.type === "catch_clause" || isTypePart(child)) head.push(child);
    else if (child.type === "block") {
      const clause = head;
      arms.push(() => facts.locals.scope(() => visitHandler(file, clause, child)));
      head = [];
    }
  }
  const goesOn = facts.locals.branch(arms);
  return (
    visitStatements(
      file,
      children.filter(({ type }) => type === "finally_clause"),
    ) && goesOn
  );
}

function visitHandler(file: DartFile, clause: Run, body: SyntaxNode): boolean {
  const { facts } = file;
  if (clause.length > 0) facts.countBranch();
  const types = [visitTypeIn(file, clause) ?? facts.builtinValue("Object"), facts.builtinValue("StackTrace")];
  const names = clause.at(-1)?.child("catch_parameters")?.children ?? [];
  for (const [i, name] of names.entries()) facts.locals.bindTyped(name.text, types[i] ?? UNKNOWN);
  return visitStatement(file, body);
}
