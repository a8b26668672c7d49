/** Strings, collections and records. */
import { type Expr, member, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { ELEMENT, runsIn, visitAll, visitRun } from "./expressions.ts";
import { visitFor, visitIf } from "./statements.ts";
import { recordOf, visitTypeArguments } from "./types.ts";

const MAX_TEXT_LENGTH = 400;

/** The text of one quoted string with nothing put into it. */
export function plainTextOf(node: SyntaxNode | undefined): string | undefined {
  if (!node || node.children.length > 0 || node.end - node.start > MAX_TEXT_LENGTH) return undefined;
  return /^r?(?:'([^']*)'|"([^"]*)")$/.exec(node.text)?.slice(1).join("");
}

export function visitString(file: DartFile, node: SyntaxNode): Expr {
  const { facts } = file;
  const text = plainTextOf(node);
  if (text !== undefined) return facts.literal("String", text);
  for (const part of node.children) {
    const name = part.child("identifier_dollar_escaped")?.text;
    if (name === undefined) visitAll(file, part.children);
    else if (!facts.locals.has(name)) facts.refer("use", facts.outerName(name), part.line);
  }
  return facts.builtinValue("String");
}

export function visitCollection(file: DartFile, node: SyntaxNode): Expr {
  const { facts } = file;
  const [keys, values]: [Expr[], Expr[]] = [[], []];
  const written = visitTypeArguments(file, node.child("type_arguments"));
  const plain = (value: Expr): Expr => (value.op === "literal" ? (value.of as Expr) : value);
  const readElement = (run: Run): boolean => {
    const [head] = run;
    if (head?.type === "if_element") visitIf(file, head, readElement);
    else if (head?.type === "for_element") visitFor(file, head, readElement);
    else if (head?.type === "spread_element") values.push(member(visitRun(file, head.children), ELEMENT));
    else if (head?.type === "pair") {
      const [key = [], value = []] = runsIn(head.children);
      keys.push(plain(visitRun(file, key)));
      values.push(plain(visitRun(file, value, written[1])));
    } else values.push(plain(visitRun(file, run, written[0])));
    return true;
  };
  const elements = runsIn(node.children.filter(({ type }) => type !== "type_arguments" && type !== "const_builtin"));
  for (const run of elements) readElement(run);
  const isMap = written.length > 0 ? written.length === 2 : keys.length > 0 || elements.length === 0;
  const name = node.type === "list_literal" ? "List" : isMap ? "Map" : "Set";
  const inferred = values.length === 0 ? [] : name === "Map" ? [union(keys), union(values)] : [union(values)];
  return facts.builtinValue(name, written.length > 0 ? written : inferred);
}

export function visitRecord(file: DartFile, node: SyntaxNode): Expr {
  const fields = node.children.filter(({ type }) => type === "record_field");
  if (fields.length === 0) return UNKNOWN;
  return recordOf(
    file,
    fields.map(({ children }) => {
      const label = children[0]?.type === "label" ? children[0].children[0]?.text : undefined;
      return [label, visitRun(file, label ? children.slice(1) : children)];
    }),
  );
}
