/** The declarations of a file or a class body, which the grammar leaves as a flat list of their pieces. */
import { call, type Expr, member, UNKNOWN } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readEnumConstant, readExtension, readType, readTypeAlias } from "./classes.ts";
import type { DartFile, Run } from "./dart-file.ts";
import { visitRun } from "./expressions.ts";
import { readFunction } from "./functions.ts";
import { visitArguments } from "./selectors.ts";
import { visitStatement } from "./statements.ts";
import { isTypePart, prefixedName, visitTypeIn } from "./types.ts";

export const VARIABLE_LISTS = new Set([
  "static_final_declaration_list",
  "initialized_identifier_list",
  "identifier_list",
]);

export function signatureIn(node: SyntaxNode): SyntaxNode | undefined {
  const isWrapper = node.type === "declaration" || node.type === "method_signature";
  return (isWrapper ? node.children : [node]).find(({ type }) => type.endsWith("_signature"));
}

export function readDeclarations(file: DartFile, nodes: Run): void {
  let annotations: SyntaxNode[] = [];
  let typeParts: SyntaxNode[] = [];
  for (const [i, node] of nodes.entries()) {
    if (node.type === "annotation" || isTypePart(node)) {
      (node.type === "annotation" ? annotations : typeParts).push(node);
      continue;
    }
    const signature = signatureIn(node);
    if (signature) {
      const body = nodes[i + 1]?.type === "function_body" ? nodes[i + 1] : undefined;
      readFunction(file, { node, signature, body, annotations });
    } else if (VARIABLE_LISTS.has(node.type)) readVariables(file, [...typeParts, node], annotations, 0);
    else if (node.type === "declaration")
      readVariables(file, node.children, annotations, node.hasToken("static") ? Flag.Static : 0);
    else if (node.type.endsWith("_builtin")) continue;
    else readOther(file, node, annotations, nodes[i - 1]);
    annotations = [];
    typeParts = [];
  }
}

function readOther(file: DartFile, node: SyntaxNode, annotations: Run, before: SyntaxNode | undefined): void {
  const all = [...annotations, ...node.children.filter(({ type }) => type === "annotation")];
  switch (node.type) {
    case "class_definition":
    case "mixin_declaration":
    case "enum_declaration":
    case "extension_type_declaration":
      readType(file, node, all);
      break;
    case "extension_declaration":
      readExtension(file, node, all);
      break;
    case "type_alias":
      readTypeAlias(file, node, all);
      break;
    case "enum_constant":
      readEnumConstant(file, node);
      break;
    case "ERROR":
      readDeclarations(file, node.children);
      break;
    default: {
      // Code that an error cut off from its function still holds calls.
      const isLoose =
        node.type === "function_body" ? !before || !signatureIn(before) : node.type.endsWith("_statement");
      if (isLoose) visitStatement(file, node);
    }
  }
}

function readVariables(file: DartFile, parts: Run, annotations: Run, flags: number): void {
  const { facts, owner } = file;
  readAnnotations(file, annotations, "use");
  const declared = visitTypeIn(file, parts);
  for (const node of parts.find(({ type }) => VARIABLE_LISTS.has(type))?.children ?? []) {
    const [name = node, ...initializer] = node.children;
    const value = initializer.length > 0 ? visitRun(file, initializer, declared) : UNKNOWN;
    const container = flags === Flag.Static ? owner?.type : owner?.def;
    facts.defineAs("variable", name.text, declared ?? value, flags | (declared ? Flag.Declared : 0), container);
  }
}

/** On a field or parameter, which is no node, an annotation is just a use. */
export function readAnnotations(file: DartFile, annotations: Run, kind: "decorator" | "use"): void {
  for (const annotation of annotations) {
    const [head = "", ...rest] = annotation.field("name")?.text.split(".") ?? [];
    const start = file.prefixes.has(head) ? prefixedName(file, head, rest.shift() ?? "") : file.facts.name(head);
    const target = rest.reduce((owner: Expr, name) => member(owner, name), start);
    file.facts.refer(kind, call(target, visitArguments(file, annotation.child("arguments"), target)), annotation.line);
  }
}
