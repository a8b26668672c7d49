/** `match` statements. */
import { type Expr, instance, member, tuple, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignName, unpack } from "./assignments.ts";
import { applyNarrowings, narrowed, readCondition } from "./conditions.ts";
import { readExpression } from "./expressions.ts";
import { callMethod } from "./protocols.ts";
import type { Reader } from "./reader.ts";
import { readBlock } from "./statements.ts";

export function readMatch(reader: Reader, node: SyntaxNode): boolean {
  const subjects = node.fields("subject");
  const values = subjects.map((subject) => readExpression(reader, subject));
  const subject = values.length === 1 ? (values[0] as Expr) : tuple(values);
  const key = subjects.length === 1 ? reader.keyOfNode(subjects[0]) : undefined;
  const arms = (node.field("body")?.children ?? []).map((clause) => (): boolean => {
    if (clause.type !== "case_clause") return readBlock(reader, clause);
    reader.facts.countBranch();
    const patterns = clause.children.filter((child) => child.type === "case_pattern");
    const matched =
      patterns.length === 1 ? readPattern(reader, patterns[0], subject) : readItems(reader, patterns, subject);
    if (key && matched !== subject) reader.facts.locals.narrow(key, matched);
    const guard = clause.field("guard");
    if (guard) applyNarrowings(reader, readCondition(reader, guard.children[0]).whenTrue);
    return readBlock(reader, clause.field("consequence"));
  });
  return reader.facts.locals.branch([...arms, () => true]);
}

/** Binds the pattern's names, and gives what the subject is known to be if it matches. */
function readPattern(reader: Reader, node: SyntaxNode | undefined, subject: Expr): Expr {
  const [head, second] = node?.children ?? [];
  switch (node?.type) {
    case "case_pattern":
      return readPattern(reader, head, subject);
    case "identifier":
      assignName(reader, node.text, subject);
      return subject;
    case "dotted_name":
      return second ? subject : readPattern(reader, head, subject);
    case "as_pattern":
      return readPattern(reader, second, readPattern(reader, head, subject));
    case "union_pattern":
      return union(node.children.map((option) => readPattern(reader, option, subject)));
    case "list_pattern":
    case "tuple_pattern":
      return readItems(reader, node.children, subject);
    case "dict_pattern":
      for (const part of node.children) {
        if (part.fieldName === "value") readPattern(reader, part, callMethod(subject, "__getitem__", [UNKNOWN]));
        else if (part.type === "splat_pattern") readPattern(reader, part.children[0], subject);
      }
      return subject;
    case "class_pattern":
      return head?.children[0] ? readClassPattern(reader, node, head, subject) : subject;
    default:
      return subject;
  }
}

function readItems(reader: Reader, patterns: readonly SyntaxNode[], subject: Expr): Expr {
  const parts = patterns.map((pattern) => pattern.children[0] ?? pattern);
  unpack(reader, parts, subject, (part, value) => void readPattern(reader, part, value));
  return subject;
}

function readClassPattern(reader: Reader, node: SyntaxNode, name: SyntaxNode, subject: Expr): Expr {
  const type = reader.lookUpPath(name.children.map((part) => part.text));
  reader.facts.refer("type", type, name.line);
  const matched = narrowed(subject, instance(type));
  for (const argument of node.children.slice(1)) {
    let pattern = argument.children[0];
    // The grammar reads `key=P() as name` as `(key=P()) as name`.
    const alias = pattern?.type === "as_pattern" ? pattern.children[1] : undefined;
    if (alias) pattern = pattern?.children[0]?.children[0];
    const [key, inner] = pattern?.type === "keyword_pattern" ? pattern.children : [undefined, pattern];
    readPattern(reader, alias, readPattern(reader, inner, key ? member(matched, key.text) : UNKNOWN));
  }
  return matched;
}
