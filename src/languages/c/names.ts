/** Names, qualified or not, with or without template arguments. */
import { type Expr, Meaning, member, NO_EXPRS, specialize, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { visitValue } from "./expressions.ts";
import { visitType } from "./types.ts";

export interface QualifiedName {
  /** Written with a leading `::`. */
  readonly isGlobal: boolean;
  readonly qualifiers: readonly SyntaxNode[];
  readonly last: SyntaxNode;
}

export function splitName(node: SyntaxNode): QualifiedName {
  const qualifiers: SyntaxNode[] = [];
  let last = node;
  while (last.type === "qualified_identifier" || last.type === "dependent_name") {
    const scope = last.field("scope");
    const next = last.children.at(-1);
    if (!next || next === scope) break;
    if (scope) qualifiers.push(scope.type === "dependent_name" ? (scope.children[0] ?? scope) : scope);
    last = next;
  }
  return { isGlobal: node.type === "qualified_identifier" && !node.field("scope"), qualifiers, last };
}

/** One part of a name, without its template arguments. */
export function spellingOf(file: CFile, part: SyntaxNode): string {
  switch (part.type) {
    case "template_type":
    case "template_function":
    case "template_method":
      return spellingOf(file, part.children[0] ?? part);
    case "destructor_name":
    case "operator_name":
      return compact(part.text);
    case "identifier":
    case "field_identifier": {
      const { text } = part;
      return text.startsWith("operator_") ? compact(file.text.slice(part.start, part.end)) : text;
    }

    default:
      return part.text;
  }
}

/** Keeps only the spaces between words. */
export function compact(text: string): string {
  return text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/ (?=\W)|(?<=\W) /g, "");
}

export function templateArgumentsOf(file: CFile, part: SyntaxNode): readonly Expr[] {
  const list = part.type.startsWith("template_") ? part.field("arguments") : undefined;
  if (!list) return NO_EXPRS;
  return list.children.map((argument) => {
    if (argument.type === "type_descriptor") return visitType(file, argument);
    visitValue(file, argument);
    return UNKNOWN;
  });
}

export function withArguments(file: CFile, target: Expr, part: SyntaxNode): Expr {
  const typeArguments = templateArgumentsOf(file, part);
  return typeArguments.length > 0 ? specialize(target, typeArguments) : target;
}

/** What a name stands for, leaving aside the template arguments of its last part. */
export function resolveName(file: CFile, { isGlobal, qualifiers, last }: QualifiedName, meaning: Meaning): Expr {
  let owner: Expr | undefined;
  const step = (part: SyntaxNode, wanted: Meaning): Expr => {
    if (part.type === "decltype") return visitType(file, part);
    if (owner) return member(owner, spellingOf(file, part), wanted);
    return isGlobal
      ? file.facts.outerName(spellingOf(file, part), wanted, file.facts.root)
      : file.name(spellingOf(file, part), wanted);
  };
  for (const part of qualifiers) owner = withArguments(file, step(part, Meaning.Type), part);
  return step(last, meaning);
}

/** Whether the name is the standard library's, in a file that is no part of it. */
export function isStandard(file: CFile, { qualifiers }: QualifiedName): boolean {
  return qualifiers[0]?.text === "std" && !file.namespace.opens?.startsWith("std");
}

/** Constants are spelt in capitals, and are by far the commonest names that are passed. */
export function mayNameFunction(name: string): boolean {
  return /[a-z]/.test(name);
}
