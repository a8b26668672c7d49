/** What a type's body declares. */
import { type Expr, UNKNOWN } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAttributes } from "./attributes.ts";
import { readTypeDeclaration, TYPE_KINDS } from "./classes.ts";
import { type CSharpFile, childrenOfType, hasModifier, nameOf } from "./csharp-file.ts";
import { visitExpression } from "./expressions.ts";
import { readFunction, readParameters, visitBody } from "./functions.ts";
import { initializerOf, visitStatement } from "./statements.ts";
import { visitType } from "./types.ts";

export const INDEXER = "this[]";

/** Brings up what a syntax error put one level down. */
export function withoutErrors(nodes: readonly SyntaxNode[]): readonly SyntaxNode[] {
  return nodes.flatMap((node) => (node.type === "ERROR" ? withoutErrors(node.children) : node));
}

/** Explicit interface implementations come last, so that a call by name finds their public namesake first. */
export function readMembers(file: CSharpFile, body: SyntaxNode | undefined): void {
  const explicit: SyntaxNode[] = [];
  for (const node of withoutErrors(body?.children ?? [])) {
    if (node.child("explicit_interface_specifier")) explicit.push(node);
    else readMember(file, node);
  }
  for (const node of explicit) readMember(file, node);
}

/** `block` is the `extension` block around the member. */
export function readMember(file: CSharpFile, node: SyntaxNode, block?: SyntaxNode): void {
  switch (node.type) {
    case "method_declaration":
    case "constructor_declaration":
    case "destructor_declaration":
    case "operator_declaration":
    case "conversion_operator_declaration":
      readFunction(file, file.facts.define("function", methodName(node), flagsOf(file, node)), node, block);
      break;
    case "property_declaration":
    case "indexer_declaration":
    case "event_declaration":
      readProperty(file, node, block);
      break;
    case "field_declaration":
    case "event_field_declaration":
      readFields(file, node);
      break;
    case "extension_declaration":
      for (const inner of node.child("extension_body")?.children ?? []) readMember(file, inner, node);
      break;
    default:
      if (TYPE_KINDS.has(node.type)) readTypeDeclaration(file, node);
      else visitStatement(file, node);
  }
}

function methodName(node: SyntaxNode): string {
  if (node.type === "operator_declaration") return `operator ${node.field("operator")?.text ?? ""}`;
  if (node.type === "conversion_operator_declaration") return `operator ${node.field("type")?.text ?? ""}`;
  return (node.type === "destructor_declaration" ? "~" : "") + nameOf(node.field("name"));
}

function flagsOf(file: CSharpFile, node: SyntaxNode): number {
  const owner = file.facts.container;
  const has = (word: string): boolean => hasModifier(node, word);
  // Nothing can name a static constructor.
  if (node.type === "constructor_declaration") return has("static") ? Flag.Static | Flag.Unlisted : Flag.Constructor;
  let flags = has("static") ? Flag.Static : 0;
  if (owner.kind === "interface" || has("virtual") || has("abstract") || has("override")) flags |= Flag.Virtual;
  if (has("abstract") || (owner.kind === "interface" && !hasCode(node))) flags |= Flag.Declaration;
  if (node.child("explicit_interface_specifier")) return flags | Flag.Secondary;
  const isOpen = has("public") || has("protected") || has("internal") || owner.kind === "interface";
  return isOpen || owner.has(Flag.Partial) ? flags : flags | Flag.Private;
}

function hasCode(node: SyntaxNode): boolean {
  if (node.field("body") || node.child("arrow_expression_clause")) return true;
  return node.field("accessors")?.children.some(hasCode) ?? false;
}

/** One with code, or one that others implement, is a node. An automatic property is just a field. */
function readProperty(file: CSharpFile, node: SyntaxNode, block: SyntaxNode | undefined): void {
  const { facts } = file;
  const isIndexer = node.type === "indexer_declaration";
  const name = isIndexer ? INDEXER : nameOf(node.field("name"));
  const [written, value, flags] = [node.field("type"), node.field("value"), flagsOf(file, node)];
  if (!isIndexer && !hasCode(node) && !(flags & Flag.Declaration)) {
    readAttributes(file, node, "type");
    const type = visitType(file, written);
    facts.defineAs("variable", name, type, Flag.Declared | (flags & Flag.Static));
    visitExpression(file, value, () => type);
    return;
  }
  // An explicit implementation must not hide the type's own property.
  const isHidden =
    flags & Flag.Secondary && facts.container.members.some((other) => other.name === name && other.kind === "variable");
  const def = facts.define("function", name, flags | (isIndexer ? 0 : Flag.Getter) | (isHidden ? Flag.Unlisted : 0));
  file.markNode(def, node, { returnType: written?.text });
  facts.within(def, () => {
    readAttributes(file, node, "decorator");
    const receiver = block?.child("receiver_parameter");
    file.bind(receiver?.field("name"), visitType(file, receiver?.field("type")));
    const type = visitType(file, written);
    def.type = type;
    readParameters(file, def, node.field("parameters"));
    const outlet = { context: (): Expr => type, values: undefined };
    for (const accessor of node.field("accessors")?.children ?? []) {
      facts.locals.scope(() => {
        if (accessor.field("name")?.text !== "get") facts.locals.bindTyped("value", type);
        visitBody(file, accessor.field("body"), outlet);
      });
    }
    visitBody(file, value, outlet);
  });
}

function readFields(file: CSharpFile, node: SyntaxNode): void {
  readAttributes(file, node, "type");
  const declaration = node.child("variable_declaration");
  const type = declaration ? visitType(file, declaration.field("type")) : UNKNOWN;
  const isStatic = hasModifier(node, "static") || hasModifier(node, "const");
  for (const declarator of childrenOfType(declaration, "variable_declarator")) {
    const def = file.facts.defineAs(
      "variable",
      nameOf(declarator.field("name")),
      type,
      Flag.Declared | (isStatic ? Flag.Static : 0),
    );
    const initial = visitExpression(file, initializerOf(declarator), () => type);
    // Constants spell the templates in attributes.
    if (initial.op === "literal") def.implied = initial;
  }
}
