/** The grammar lets a suffix take a whole operation: `!f(x)` is read as `(!f)(x)`, and `a ?: f<T>()` as `(a ?: f)<T>()`. */
import { SyntaxNode } from "../syntax/syntax-node.ts";

const OPERATIONS = new Set(["binary_expression", "infix_expression", "range_expression", "in_expression"]);

function withChildren(node: SyntaxNode, children: readonly SyntaxNode[], fieldName = node.fieldName): SyntaxNode {
  const { type, start, end, tree, tokens } = node;
  return Object.assign(new SyntaxNode(type, fieldName, start, end, tree), { children, tokens });
}

/** The operation with the suffixes, outermost first, moved onto its last operand. Undefined if `head` is no operation. */
export function rebindSuffixes(head: SyntaxNode, suffixes: readonly SyntaxNode[]): SyntaxNode | undefined {
  const isPrefix = head.type === "unary_expression" && head.tokens[0]?.start === head.start;
  const operand = isPrefix || OPERATIONS.has(head.type) ? head.children.at(-1) : undefined;
  if (!operand) return undefined;
  const chain = suffixes.reduceRight(
    (inner, suffix) => withChildren(suffix, suffix.children.with(0, inner), operand.fieldName),
    operand,
  );
  return withChildren(head, head.children.with(-1, chain));
}
