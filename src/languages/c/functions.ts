/** Functions, methods and lambdas. A declaration is a node only where no body can follow it. */
import { construct, definition, type Expr, instance, Meaning, self, union } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { visitArguments } from "./calls.ts";
import type { Surroundings } from "./classes.ts";
import { type Declarator, hasSpecifier, readDeclarator, signatureKey } from "./declarators.ts";
import { readLooseTokens } from "./directives.ts";
import { visitPassed } from "./expressions.ts";
import { type QualifiedName, resolveName, spellingOf, splitName } from "./names.ts";
import type { MacroCall } from "./preprocess/mask.ts";
import { STRING } from "./preprocess/tokens.ts";
import { isWord } from "./preprocess/words.ts";
import { extensionFor, spaceOfQualified, withinQualifiers } from "./scopes.ts";
import { visitStatement } from "./statements.ts";
import { applyLayers, isDeduced, readParameters, readTemplateParameters, visitType } from "./types.ts";

/** The made-up member that gives the class of a field which holds an object, and not a pointer to one. */
export function fieldTypeName(field: string): string {
  return `${field}{}`;
}

export function readFunction(
  file: CFile,
  node: SyntaxNode,
  declarator: Declarator,
  around: Surroundings,
  isFriend: boolean,
): void {
  const macro = file.source.mask.macroHeads.get(node.start);
  if (macro) {
    readMacroFunction(file, node, macro);
    return;
  }
  const name = splitName(declarator.name as SyntaxNode);
  const hasBody = node.type === "function_definition" && !isPure(node);
  if (hasSpecifier(node, "static") && file.facts.container.kind === "module") file.staticNames.add(name.last.text);
  // Without overloads or default arguments, a prototype in C says nothing that the definition does not.
  if (node.child("delete_method_clause") || (!hasBody && !file.isCpp)) return;

  withinQualifiers(file, name, around.templates, (templates) => {
    const def = defineFunction(file, node, name, isFriend);
    const layer = declarator.layers.at(-1) as SyntaxNode;
    def.parameterTypes = signatureKey(layer);
    if (!hasBody) def.flags |= Flag.Declaration;
    if (hasBody || isPure(node) || file.isPrelude) markFunction(file, def, node, name, layer, around.whole);

    const { container } = file.facts;
    const [outerSelf, wasQuiet] = [file.self, file.isQuiet];
    if (container.kind === "extension") file.self = self(container);
    file.isQuiet = !hasBody && container.kind === "module";
    file.within(def, () => {
      if (container.kind === "extension" && container.type?.of)
        file.mention("type", container.type.of, name.last.start);
      readTemplateParameters(file, def, templates.at(-1));
      const typeNode = node.field("type");
      const written = isDeduced(typeNode) ? undefined : visitType(file, typeNode);
      readParameters(file, def, layer);
      const result = written && applyLayers(file, written, declarator.layers.slice(0, -1));
      readBody(file, def, node, layer, result);
    });
    [file.self, file.isQuiet] = [outerSelf, wasQuiet];
  });
}

function isPure(node: SyntaxNode): boolean {
  return node.child("pure_virtual_clause") !== undefined || node.field("default_value") !== undefined;
}

function defineFunction(file: CFile, node: SyntaxNode, name: QualifiedName, isFriend: boolean): Def {
  const spelling = spellingOf(file, name.last);
  const container = isFriend || file.inFunction ? file.namespace : file.facts.container;
  const isStatic = hasSpecifier(node, "static");
  const isExternal = !isStatic && !file.staticNames.has(spelling);
  const def = file.define("function", spelling, node.start, isExternal, container);
  if (container.kind === "module") return def;
  if (node.hasToken("virtual")) def.flags |= Flag.Virtual;
  if (isStatic) def.flags |= Flag.Static;
  if (spelling === container.name && !node.field("type")) def.flags |= Flag.Constructor;
  else if (spelling.startsWith("~")) file.facts.defineAs("alias", DESTRUCTOR, file.facts.outerName(spelling));
  else if (container.kind === "extension" && !file.inAnonymousNamespace) def.space = spaceOfQualified(file, name);
  return def;
}

/** The made-up member that leads to a class's destructor, whatever the class is called. */
export const DESTRUCTOR = "~";

function markFunction(
  file: CFile,
  def: Def,
  node: SyntaxNode,
  name: QualifiedName,
  layer: SyntaxNode,
  whole: SyntaxNode,
): void {
  const typeNode = node.field("type");
  const rest = node.child("field_initializer_list") ?? node.field("body");
  const nameStart = (name.qualifiers[0] ?? name.last).start;
  const qualifier = hasSpecifier(node, "const") && typeNode && node.child("type_qualifier");
  const leading =
    typeNode && node.tree.text.slice(Math.min(typeNode.start, qualifier ? qualifier.start : nameStart), nameStart);
  file.markNode(def, {
    nameOffset: name.last.start,
    whole,
    signatureEnd: rest ? rest.start : node.end - 1,
    exported: file.isExported(def),
    returnType: layer.child("trailing_return_type")?.children[0]?.text ?? leading,
  });
  const details = file.facts.detailsOf(def);
  const { kind, name: owner } = def.container as Def;
  if (details && kind === "extension" && file.namespaceNames.has(owner)) details.label = "CodeFunction";
}

/** `written` is the result as it stands before the name; without one it follows the parameters, or is deduced. */
function readBody(file: CFile, def: Def, node: SyntaxNode, layer: SyntaxNode | undefined, written?: Expr): void {
  const trailing = layer?.child("trailing_return_type");
  const declared = trailing && !isDeduced(trailing.children[0]?.field("type")) ? visitType(file, trailing) : written;
  const outerResults = file.results;
  file.results = declared ? undefined : [];
  for (const child of node.children) {
    if (child.type === "field_initializer_list" || child.type === "try_statement" || child.fieldName === "body") {
      visitStatement(file, child);
    }
  }
  const unread = file.unreadBodies.get(node.field("body")?.start ?? -1);
  if (unread) readLooseTokens(file, file.source.mask.tokens, unread.body as number, unread.to, [], true);
  def.type = declared ?? union(file.results ?? []);
  file.results = outerResults;
}

/** `: Base(x), field(y)`. Only the linker can tell which of the two a name is. */
export function readInitialiser(file: CFile, node: SyntaxNode): void {
  const [written] = node.children;
  if (!written) return;
  const args = visitArguments(file, node.child("argument_list") ?? node.child("initializer_list"));
  const name = splitName(written);
  const line = file.lineOf(name.last);
  const spelling = spellingOf(file, name.last);
  file.facts.refer("call", construct(resolveName(file, name, Meaning.Type), args), line);
  if (written.type !== "field_identifier") return;
  file.facts.refer("call", construct(file.facts.outerName(fieldTypeName(spelling)), args), line);
}

/** `deduce` gives the type of a parameter that is declared `auto`. */
export function readLambda(file: CFile, node: SyntaxNode, deduce?: (index: number) => Expr): Expr {
  const def = file.facts.define("function", "", Flag.Unlisted);
  file.within(def, () => {
    for (const capture of node.field("captures")?.children ?? []) {
      const name = capture.field("left");
      if (name) file.facts.locals.bindTyped(name.text, visitPassed(file, capture.field("right")));
    }
    readTemplateParameters(file, def, node.field("template_parameters"));
    const [layer] = readDeclarator(node.field("declarator")).layers;
    if (layer) readParameters(file, def, layer, deduce);
    readBody(file, def, node, layer);
  });
  return definition(def);
}

/**
 * A body under a macro is named by the macro's first argument. With two, as in `TEST_F(Fixture, Name)`, it is a member
 * of the first, whose other members it sees if that is a class.
 */
function readMacroFunction(file: CFile, node: SyntaxNode, { name, close }: MacroCall): void {
  const { facts } = file;
  const { texts, starts, ends } = file.source.mask.tokens;
  const first = name + 2;
  const read = (at: number): void => {
    const text = file.text.slice(starts[at], ends[at]);
    const spelling = texts[at] === STRING ? text.slice(text.indexOf('"') + 1, -1) : isWord(texts[at]) ? text : "";
    const def = facts.define("function", spelling || (texts[name] as string), Flag.Unlisted);
    file.macroFunctions.push(def);
    file.markNode(def, { nameOffset: node.start, whole: node, signatureEnd: ends[close] as number, exported: false });
    file.within(def, () => readBody(file, def, node, undefined));
  };
  const owner = texts[first] ?? "";
  if (!file.isCpp || close !== first + 3 || !isWord(owner) || texts[first + 1] !== ",") {
    read(first);
    return;
  }
  const extension = extensionFor(file, owner, owner);
  extension.type ??= instance(file.name(owner, Meaning.Type));
  const outerSelf = file.self;
  file.self = self(extension);
  file.within(extension, () => read(first + 2));
  file.self = outerSelf;
}
