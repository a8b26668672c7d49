/** Small questions about ESTree nodes. */
import type * as ast from "oxc-parser";

export type FunctionLiteral = ast.Function | ast.ArrowFunctionExpression;

/** Without the parentheses and type-only wrappers that leave a value as it is. */
export function bare(node: ast.Expression): ast.Expression {
  let inner = node;
  while (
    inner.type === "ParenthesizedExpression" ||
    inner.type === "TSNonNullExpression" ||
    inner.type === "TSSatisfiesExpression" ||
    inner.type === "ChainExpression"
  ) {
    inner = inner.expression;
  }
  return inner;
}

/** Without casts too. */
export function uncast(node: ast.Expression): ast.Expression {
  let inner = bare(node);
  while (inner.type === "TSAsExpression" || inner.type === "TSTypeAssertion") inner = bare(inner.expression);
  return inner;
}

export function isFunctionLiteral(node: ast.Node): node is FunctionLiteral {
  return node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression";
}

/** The text of a string literal, or of a template with no holes. */
export function stringOf(node: ast.Node | null | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** `a.b.c`, for a chain of plain names. */
export function pathOf(node: ast.Node): string | undefined {
  switch (node.type) {
    case "Identifier":
      return node.name;
    case "ThisExpression":
      return "this";
    case "ChainExpression":
    case "TSNonNullExpression":
    case "ParenthesizedExpression":
      return pathOf(node.expression);
    case "MemberExpression": {
      const object = node.computed ? undefined : pathOf(node.object);
      return object && `${object}.${keyName(node.property, false)}`;
    }
    default:
      return undefined;
  }
}

/** The name of a member. A symbol or constant in brackets keeps them, as in `[Symbol.iterator]`. */
export function keyName(key: ast.PropertyKey, computed: boolean): string | undefined {
  if (key.type === "Identifier" && !computed) return key.name;
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  if (key.type === "Literal") return String(key.value);
  const path = pathOf(key);
  return path === undefined ? stringOf(key) : `[${path}]`;
}

/** The last name of a callee: `memo` for `React.memo`. */
export function lastName(node: ast.Expression): string | undefined {
  if (node.type === "Identifier") return node.name;
  return node.type === "MemberExpression" && !node.computed ? keyName(node.property, false) : undefined;
}

/** Whether control never reaches the statement after this one. */
export function leaves(node: ast.Node | null | undefined): boolean {
  switch (node?.type) {
    case "ReturnStatement":
    case "ThrowStatement":
    case "BreakStatement":
    case "ContinueStatement":
      return true;
    case "BlockStatement":
      return leaves(node.body[node.body.length - 1]);
    default:
      return false;
  }
}

export function forEachBoundName(pattern: ast.Node | null, visit: (name: string) => void): void {
  switch (pattern?.type) {
    case "Identifier":
      visit(pattern.name);
      break;
    case "ObjectPattern":
      for (const property of pattern.properties) forEachBoundName(property, visit);
      break;
    case "ArrayPattern":
      for (const element of pattern.elements) forEachBoundName(element, visit);
      break;
    case "Property":
      forEachBoundName(pattern.value, visit);
      break;
    case "AssignmentPattern":
      forEachBoundName(pattern.left, visit);
      break;
    case "RestElement":
      forEachBoundName(pattern.argument, visit);
  }
}
