/** Variables, fields, typedefs and templates, at any level. Functions and classes are handed on. */
import { classOf, type Expr, member, UNKNOWN } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { referConstruction, visitArguments } from "./calls.ts";
import { readClass, type Surroundings } from "./classes.ts";
import { type Declarator, hasSpecifier, isFunctionLayer, readDeclarator } from "./declarators.ts";
import { visitPassed } from "./expressions.ts";
import { fieldTypeName, readFunction } from "./functions.ts";
import { spellingOf, splitName } from "./names.ts";
import { withinQualifiers } from "./scopes.ts";
import { visitStatement } from "./statements.ts";
import { applyLayers, isDeduced, isPrimitive, readTemplateParameters, visitType } from "./types.ts";

const CLASS_TYPES = new Set(["struct_specifier", "class_specifier", "union_specifier", "enum_specifier"]);

function definesClass(node: SyntaxNode | undefined): node is SyntaxNode {
  return node !== undefined && CLASS_TYPES.has(node.type) && node.field("body") !== undefined;
}

/** Anything that may follow `template <…>` or `friend`. */
export function readDeclaration(
  file: CFile,
  node: SyntaxNode,
  around: Surroundings = { whole: node, templates: [] },
  isFriend = false,
): void {
  switch (node.type) {
    case "template_declaration":
    case "friend_declaration": {
      const list = node.field("parameters");
      const inner = node.children.findLast((child) => child !== list && child.type !== "requires_clause");
      const templates = list ? [...around.templates, list] : around.templates;
      if (inner) readDeclaration(file, inner, { whole: around.whole, templates }, node.type === "friend_declaration");
      break;
    }
    case "function_definition": {
      const declarator = readDeclarator(node.field("declarator"));
      if (declarator.name && isFunctionLayer(declarator.layers.at(-1))) {
        readFunction(file, node, declarator, around, isFriend);
      } else file.facts.locals.scope(() => visitStatement(file, node.field("body")));
      break;
    }
    case "declaration":
    case "field_declaration":
      if (!isFriend) readDeclarators(file, node, around);
      break;
    case "alias_declaration": {
      const [name, type] = [node.field("name"), node.field("type")];
      const { layers } = readDeclarator(type?.field("declarator"));
      if (name) readAlias(file, name, layers, around, () => visitType(file, type?.field("type")));
      break;
    }
    default:
      if (definesClass(node)) readClass(file, node, around);
  }
}

function readDeclarators(file: CFile, node: SyntaxNode, around: Surroundings): void {
  const typeNode = node.field("type");
  let base = definesClass(typeNode) ? readClass(file, typeNode, around) : undefined;
  const { container } = file.facts;
  // The members of an anonymous struct or union are those of the class around it.
  if (base && !node.field("declarator") && container.isType && !typeNode?.field("name") && !isPrimitive(base)) {
    container.bases = [...container.bases, base];
  }
  for (const [i, part] of node.children.entries()) {
    if (part.fieldName !== "declarator") continue;
    const declarator = readDeclarator(part);
    if (!declarator.name) continue;
    if (isFunctionLayer(declarator.layers.at(-1))) {
      if (!file.inFunction) readFunction(file, node, declarator, around, false);
      continue;
    }
    base ??= visitType(file, typeNode);
    // The initialiser of a field, or of a variable in a condition, stands beside its declarator.
    const next = node.children[i + 1];
    const value = declarator.value ?? (next?.fieldName.endsWith("value") ? next : undefined);
    readVariable(file, node, base, { ...declarator, value });
  }
}

function readVariable(file: CFile, node: SyntaxNode, base: Expr, declarator: Declarator): void {
  const written = declarator.name as SyntaxNode;
  if (written.type === "qualified_identifier") {
    // A static member is declared in its class, and only initialised here.
    withinQualifiers(file, splitName(written), [], () => initialise(file, node, base, declarator));
    return;
  }
  const type = initialise(file, node, base, declarator);
  const { container } = file.facts;
  if (file.inFunction) bindLocal(file, written, type);
  else if (!container.isType || file.isCpp || file.isHeader) {
    const name = spellingOf(file, written);
    const isPrivate = hasSpecifier(node, "static") || (file.isCpp && isConstant(node, declarator));
    const def = file.define("variable", name, written.start, !isPrivate);
    def.flags |= Flag.Declared;
    def.type = type;
    if (container.isType && holdsObject(file, base, declarator)) {
      file.facts.defineAs("variable", fieldTypeName(name), classOf(type), Flag.Declared);
    }
  }
}

function isConstant(node: SyntaxNode, { layers }: Declarator): boolean {
  const isConst = hasSpecifier(node, "constexpr") || (hasSpecifier(node, "const") && layers.length === 0);
  return isConst && !hasSpecifier(node, "extern");
}

/** Whether a constructor of the project may run for the variable. */
function holdsObject(file: CFile, base: Expr, { layers, isReference }: Declarator): boolean {
  return file.isCpp && layers.length === 0 && !isReference && base.op === "instance" && !isPrimitive(base);
}

/** Reads the initialiser, and gives the variable's type. */
function initialise(file: CFile, node: SyntaxNode, base: Expr, declarator: Declarator): Expr {
  const { name, layers, value } = declarator;
  const isList = value?.type === "argument_list" || value?.type === "initializer_list";
  if (isDeduced(node.field("type")))
    return isList ? (visitArguments(file, value)[0] ?? UNKNOWN) : visitPassed(file, value);
  const isDefinition = node.type === "declaration" && !hasSpecifier(node, "extern");
  if (holdsObject(file, base, declarator) && (value ? isList : isDefinition)) {
    const args = visitArguments(file, value);
    referConstruction(file, base, args, name as SyntaxNode);
    return base;
  }
  if (value?.type === "argument_list") visitArguments(file, value);
  else visitPassed(file, value);
  return applyLayers(file, base, layers);
}

/** Binds a name, or each name of a structured binding. */
export function bindLocal(file: CFile, name: SyntaxNode, value: Expr): void {
  const { locals } = file.facts;
  if (name.type !== "structured_binding_declarator") {
    locals.bindTyped(name.text, value);
    return;
  }
  for (const [i, part] of name.children.entries()) locals.bindTyped(part.text, member(value, `__${i}`));
}

export function readTypedef(file: CFile, node: SyntaxNode): void {
  const typeNode = node.field("type");
  const declarators = node.fields("declarator").map(readDeclarator);
  const plainName = declarators.find(({ layers }) => layers.length === 0)?.name;
  const around = { whole: node, templates: [] };
  const tag = typeNode && CLASS_TYPES.has(typeNode.type) ? (typeNode.field("name") ?? plainName)?.text : undefined;
  const defined = definesClass(typeNode) ? readClass(file, typeNode, { ...around, typedefName: plainName }) : undefined;
  for (const { name, layers } of declarators) {
    // `typedef struct Node Node` adds nothing to the struct.
    if (name && name.text !== tag) readAlias(file, name, layers, around, () => defined ?? visitType(file, typeNode));
  }
}

function readAlias(
  file: CFile,
  name: SyntaxNode,
  layers: readonly SyntaxNode[],
  { whole, templates }: Surroundings,
  readBase: () => Expr,
): void {
  const def = file.defineType("typeAlias", name.text, name.start);
  const body = whole.field("type")?.field("body");
  const signatureEnd = body?.start ?? (file.text[whole.end - 1] === ";" ? whole.end - 1 : whole.end);
  file.markNode(def, { nameOffset: name.start, whole, signatureEnd, exported: file.isExported(def) });
  file.within(def, () => {
    readTemplateParameters(file, def, templates.at(-1));
    const type = applyLayers(file, readBase(), layers);
    // Nothing shows at its uses that the alias is a pointer, and declaring one constructs nothing.
    def.type = file.pointers.has(type) && type.op === "instance" ? file.facts.builtinValue("__Pointer", [type]) : type;
  });
}
