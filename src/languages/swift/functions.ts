/** Functions, initialisers, subscripts and properties. */
import { call, type Expr, keyword, NOTHING, self, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { visitAwaited, visitExpression } from "./expressions.ts";
import { readPattern } from "./patterns.ts";
import { visitBlock } from "./statements.ts";
import { attributesOf, hasModifier, identifierOf, type SwiftFile } from "./swift-file.ts";
import { readGenerics, typeIn, visitNamedType, visitType } from "./types.ts";

/** Their arguments are no expressions, and no project declares them. */
const COMPILER_ATTRIBUTE = /^(?:[a-z_]|MainActor$|Sendable$)/;

/** Stored properties are no nodes, so their wrappers count as types that their holder uses. */
export function readAttributes(file: SwiftFile, declaration: SyntaxNode, kind: "decorator" | "type"): void {
  for (const attribute of attributesOf(declaration)) {
    const [name, ...rest] = attribute.children;
    if (name?.type !== "user_type" || COMPILER_ATTRIBUTE.test(name.text)) continue;
    const args: Expr[] = [];
    let label: string | undefined;
    for (const node of rest) {
      if (node.type === "simple_identifier" && file.tree.text[node.end] === ":") label = node.text;
      else {
        const value = visitExpression(file, node);
        args.push(label === undefined ? value : keyword(label, value));
        label = undefined;
      }
    }
    const type = visitNamedType(file, name, false);
    file.facts.refer(kind, kind === "decorator" ? call(type.of ?? type, args) : type, name.line);
  }
}

function memberFlags(file: SwiftFile, node: SyntaxNode): number {
  const isStatic = hasModifier(node, "static") || hasModifier(node, "class") || node.hasToken("class");
  return (isStatic ? Flag.Static : 0) | (file.facts.container.kind === "interface" ? Flag.Declaration : 0);
}

export function readFunction(file: SwiftFile, node: SyntaxNode): void {
  const { facts } = file;
  const name = node.tokens.find(({ type }) => type === "subscript" || type === "deinit") ?? nameOf(node);
  if (!name) return;
  const isInitialiser = node.type === "init_declaration";
  const flags = Flag.Labelled | memberFlags(file, node) | (isInitialiser ? Flag.Constructor : 0);
  const def = file.define("function", identifierOf(name), node, flags);
  const body = node.field("body") ?? node.child("computed_property");
  const result = typeIn(node);
  file.markNode(def, node, name, body, result?.text);
  facts.within(def, () => {
    readAttributes(file, node, "decorator");
    readGenerics(file, def, node);
    readParameters(file, def, node);
    const { owner } = file.place;
    def.type = result ? visitType(file, result) : isInitialiser && owner ? self(owner) : NOTHING;
    readBody(file, body, def.type, def.has(Flag.Static));
  });
}

/** The result type is in the field `name` too, and an operator's name is a token. */
function nameOf({ children, tokens }: SyntaxNode): SyntaxNode | undefined {
  const isName = ({ fieldName }: SyntaxNode): boolean => fieldName === "name";
  return tokens.find(isName) ?? children.find(isName);
}

/** The value itself may be `nil`, which is no child of any node. */
export function hasDefault({ tree, end }: SyntaxNode): boolean {
  return /^\s*=/.test(tree.text.slice(end, end + 40));
}

function readParameters(file: SwiftFile, def: Def, { children, type: kind }: SyntaxNode): void {
  const parameters: Parameter[] = [];
  const written: string[] = [];
  // Subscripts and operators take no label from a parameter's name.
  const namesAreLabels = kind !== "subscript_declaration" && /^[\p{L}_]/u.test(def.name);
  for (const [i, node] of children.entries()) {
    const name = node.type === "parameter" ? node.field("name") : undefined;
    if (!name) continue;
    const labelNode = node.field("external_name") ?? (namesAreLabels ? name : undefined);
    const label = labelNode && labelNode.text !== "_" ? identifierOf(labelNode) : "";
    const typeNode = typeIn(node);
    const declared = visitType(file, typeNode);
    const type = node.child("parameter_modifiers")?.text.includes("@autoclosure") ? call(declared) : declared;
    const next = children[i + 1];
    const fallback = next?.fieldName === "default_value" ? next : undefined;
    visitExpression(file, fallback, () => type);
    const isRest = node.hasToken("...");
    file.bind(name, isRest ? file.facts.builtinValue("Array", [type]) : declared);
    parameters.push({ name: label, type, kind: isRest ? "rest" : hasDefault(node) ? "optional" : "required" });
    written.push(`${label || "_"}:${typeNode?.text ?? ""}`);
  }
  def.parameters = parameters;
  def.parameterTypes = written.join(",");
}

/** Reads a function's body, or the accessors and observers of a value of that type. */
function readBody(file: SwiftFile, body: SyntaxNode | undefined, type: Expr, isStatic: boolean): void {
  const { owner, isLocal, isStatic: isInStatic } = file.place;
  const result = (): Expr => type;
  const place = { ...(owner && { owner }), isStatic: isLocal ? isInStatic === true : isStatic, isLocal: true, result };
  file.at(place, () => {
    for (const part of body?.children ?? []) {
      if (part.type === "statements" || part.type === "ERROR") {
        visitBlock(file, part, result);
        continue;
      }
      file.facts.locals.scope(() => {
        const name = part.child("simple_identifier");
        if (name) file.bind(name, type);
        else file.facts.locals.bindTyped(part.type === "didset_clause" ? "oldValue" : "newValue", type);
        visitBlock(file, part.child("statements"), result);
      });
    }
  });
}

interface Binding {
  readonly pattern: SyntaxNode;
  annotation?: SyntaxNode;
  value?: SyntaxNode;
  body?: SyntaxNode;
}

export function readProperty(file: SwiftFile, node: SyntaxNode): void {
  const bindings: Binding[] = [];
  for (const child of node.children) {
    const last = bindings.at(-1);
    if (child.type === "pattern") bindings.push({ pattern: child });
    else if (!last) continue;
    else if (child.type === "type_annotation") last.annotation = child;
    else if (child.fieldName === "value") last.value = child;
    else if (child.type !== "type_constraints") last.body = child;
  }
  for (const binding of bindings) {
    const name = binding.pattern.child("simple_identifier");
    const isComputed = binding.body !== undefined && binding.body.type !== "willset_didset_block";
    if (name && isComputed && !file.place.isLocal) readComputedProperty(file, node, name, binding);
    else readStoredProperty(file, node, binding);
  }
}

function readComputedProperty(
  file: SwiftFile,
  node: SyntaxNode,
  name: SyntaxNode,
  { annotation, body }: Binding,
): void {
  const def = file.define("function", identifierOf(name), node, Flag.Getter | memberFlags(file, node));
  file.markNode(def, node, name, body, typeIn(annotation)?.text);
  file.facts.within(def, () => {
    readAttributes(file, node, "decorator");
    def.type = visitType(file, typeIn(annotation));
    readBody(file, body, def.type, def.has(Flag.Static));
  });
}

function readStoredProperty(file: SwiftFile, node: SyntaxNode, { pattern, annotation, value, body }: Binding): void {
  const flags = memberFlags(file, node) & Flag.Static;
  const isStatic = flags !== 0;
  readAttributes(file, node, "type");
  const declared = annotation && visitType(file, typeIn(annotation));
  const visit = node.hasToken("async") ? visitAwaited : visitExpression;
  const read = (): Expr => visit(file, value, declared && (() => declared));
  const initial = isStatic ? file.at({ ...file.place, isStatic }, read) : read();
  const type = declared ?? (value ? initial : UNKNOWN);
  readPattern(file, pattern, type, (name, held) => {
    if (file.place.isLocal) file.bind(name, held);
    else file.define("variable", identifierOf(name), node, flags | Flag.Declared).type = held;
  });
  if (body) readBody(file, body, type, isStatic);
}
