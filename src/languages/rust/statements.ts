/** Blocks, `let`, and the expressions that branch or loop. */
import { EXTERNAL, type Expr, NOTHING, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { forEachAttributed } from "./attributes.ts";
import { visitValue } from "./expressions.ts";
import { filledType, noteOpenValue } from "./inference.ts";
import { isItem, readItem, withinBlockItems } from "./items.ts";
import { bindPattern } from "./patterns.ts";
import { elementOf } from "./protocols.ts";
import type { RustFile } from "./rust-file.ts";
import { visitType } from "./types.ts";

export function visitBlock(file: RustFile, block: SyntaxNode, context: Expr | undefined): Expr {
  const read = (): Expr => visitStatements(file, block.children, context);
  return block.children.some(isItem) ? withinBlockItems(file, read) : file.facts.locals.scope(read);
}

function visitStatements(file: RustFile, statements: readonly SyntaxNode[], context: Expr | undefined): Expr {
  const last = statements.at(-1);
  let value = NOTHING;
  forEachAttributed(statements, (node, attributes) => {
    if (node.type === "let_declaration") visitLet(file, node);
    else if (node.type === "expression_statement") {
      // A last `if` or `match` is a statement to the grammar, with or without a semicolon.
      const [inner] = node.children;
      if (node === last && inner?.end === node.end) value = visitValue(file, inner, context);
      else visitValue(file, inner);
    } else if (isItem(node)) readItem(file, node, attributes);
    else if (node === last) value = visitValue(file, node, context);
    else visitValue(file, node);
  });
  return value;
}

export function visitLet(file: RustFile, node: SyntaxNode): void {
  const typeNode = node.field("type");
  const valueNode = node.field("value");
  const type = typeNode && visitType(file, typeNode);
  const value = valueNode && visitValue(file, valueNode, type);
  const otherwise = node.field("alternative");
  if (otherwise) {
    file.facts.countBranch();
    visitValue(file, otherwise);
  }
  const bound = type && value ? filledType(type, value) : (type ?? noteOpenValue(file, valueNode, value));
  bindPattern(file, node.field("pattern"), bound);
}

/** The names that a condition binds stay in the current scope. */
export function visitLetCondition(file: RustFile, node: SyntaxNode): Expr {
  bindPattern(file, node.field("pattern"), visitValue(file, node.field("value")));
  return EXTERNAL;
}

/** Loops along `else if`, whose chains can be long. */
export function visitIf(file: RustFile, outermost: SyntaxNode, context: Expr | undefined): Expr {
  const values: Expr[] = [];
  let node: SyntaxNode | undefined = outermost;
  for (; node?.type === "if_expression"; node = node.field("alternative")?.children[0]) {
    values.push(visitGuarded(file, node.field("condition"), node.field("consequence"), context));
  }
  return node ? union([...values, visitValue(file, node, context)]) : NOTHING;
}

export function visitGuarded(
  file: RustFile,
  condition: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  context?: Expr,
): Expr {
  file.facts.countBranch();
  return file.facts.locals.scope(() => {
    visitValue(file, condition);
    return visitValue(file, body, context);
  });
}

export function visitMatch(file: RustFile, node: SyntaxNode, context: Expr | undefined): Expr {
  const subject = visitValue(file, node.field("value"));
  const values = (node.field("body")?.children ?? []).map((arm, i) =>
    file.facts.locals.scope(() => {
      if (arm.type !== "match_arm") return visitValue(file, arm);
      const pattern = arm.field("pattern");
      const guard = pattern?.field("condition");
      // Like an `else`, one of the arms is no decision of its own.
      if (i > 0) file.facts.countBranch();
      if (pattern?.children[0] !== guard) bindPattern(file, pattern?.children[0], subject);
      if (guard) return visitGuarded(file, guard, arm.field("value"), context);
      return visitValue(file, arm.field("value"), context);
    }),
  );
  return union(values);
}

export function visitFor(file: RustFile, node: SyntaxNode): Expr {
  const iterable = visitValue(file, node.field("value"));
  file.facts.countBranch();
  file.facts.locals.scope(() => {
    bindPattern(file, node.field("pattern"), elementOf(iterable));
    visitValue(file, node.field("body"));
  });
  return NOTHING;
}

/** A `loop` gives the values of its `break`s. */
export function visitLoop(file: RustFile, node: SyntaxNode): Expr {
  const outer = file.breakValues;
  const values: Expr[] = [];
  file.breakValues = values;
  file.facts.countBranch();
  visitValue(file, node.field("body"));
  file.breakValues = outer;
  return union(values);
}
