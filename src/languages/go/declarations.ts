/** Functions, methods, types, variables and constants, at the top level or inside a function. */
import { definition, EXTERNAL, type Expr, instance, member, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { isText, telltale } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { GoFile } from "./go-file.ts";
import { signatureKey } from "./signature-key.ts";
import { visitAssigned, visitChildren } from "./statements.ts";
import { readMembers, readSignature, readTypeParameters, visitType } from "./types.ts";

export function readFunction(file: GoFile, node: SyntaxNode): void {
  const name = node.field("name");
  if (!name) return;
  const def = file.defineInPackage("function", name.text);
  markFunction(file, def, name, node);
  file.within(def, () => {
    readTypeParameters(file, def, node.field("type_parameters"));
    readFunctionBody(file, def, node);
  });
}

export function readMethod(file: GoFile, node: SyntaxNode): void {
  const { facts } = file;
  const name = node.field("name");
  const receiver = node.field("receiver")?.children[0];
  let type = receiver?.field("type");
  while (type?.type === "pointer_type" || type?.type === "parenthesized_type") type = type.children[0];
  if (!name || !type) return;

  const extension = extensionFor(file, type);
  const def = facts.define("function", name.text, name.text === "_" ? Flag.Unlisted : 0, extension);
  def.parameterTypes = signatureKey(node, extension.typeParameters, file.space);
  markFunction(file, def, name, node);
  file.within(def, () => {
    file.mention("type", file.name(extension.name), type);
    for (const typeParameter of extension.typeParameters) file.bind(typeParameter.name, definition(typeParameter));
    readSignature(file, def, node);
    const receiverName = receiver?.field("name");
    if (receiverName) file.bind(receiverName.text, extension.type ?? UNKNOWN);
    readBlock(file, node.field("body"));
  });
}

/** Methods whose receivers are spelt alike share one extension. */
function extensionFor(file: GoFile, receiverType: SyntaxNode): Def {
  const { facts } = file;
  const known = file.extensions.get(receiverType.text);
  if (known) return known;
  const name = (receiverType.field("type") ?? receiverType).text;
  const extension = file.defineInPackage("extension", name);
  file.extensions.set(receiverType.text, extension);
  const type = file.name(name);
  file.scope(() => {
    for (const [i, argument] of (receiverType.field("type_arguments")?.children ?? []).entries()) {
      facts.defineTypeParameter(extension, argument.text).type = member(instance(type), constraintMember(i));
    }
  });
  extension.type = instance(
    type,
    extension.typeParameters.map((def) => instance(definition(def))),
  );
  return extension;
}

/** A receiver names its type's parameters without their constraints, so the type offers them as members. */
function constraintMember(position: number): string {
  return `__constraint${position}`;
}

function markFunction(file: GoFile, def: Def, name: SyntaxNode, node: SyntaxNode): void {
  file.markNode(def, name, node, node.textBefore(node.field("body")), node.field("result")?.text);
}

export function readFunctionBody(file: GoFile, def: Def, node: SyntaxNode): void {
  readSignature(file, def, node);
  readBlock(file, node.field("body"));
}

/** A function's outermost block is one scope with its parameters. */
function readBlock(file: GoFile, body: SyntaxNode | undefined): void {
  if (body) visitChildren(file, body);
}

export function readTypes(file: GoFile, declaration: SyntaxNode): void {
  const { facts } = file;
  for (const spec of declaration.children) {
    const name = spec.field("name");
    const type = spec.field("type");
    if (!name || !type) continue;
    const kind = kindOfType(spec, type);
    const def = file.atTopLevel ? file.defineInPackage(kind, name.text) : file.defineLocal(kind, name.text);
    const hasMembers = type.type === "struct_type" || type.type === "interface_type";
    const signature = `type ${hasMembers ? spec.textBefore(type) + type.tokens[0]?.type : spec.text}`;
    file.markNode(def, name, wholeOf(declaration, spec), signature);
    file.within(def, () => {
      readTypeParameters(file, def, spec.field("type_parameters"));
      if (kind === "typeAlias") def.type = visitType(file, type);
      else if (hasMembers) readMembers(file, def, type);
      else {
        def.flags |= Flag.Underlying;
        def.bases = [visitType(file, type)];
      }
    });
    for (const [i, { type: bound = UNKNOWN }] of def.typeParameters.entries()) {
      facts.defineAs("variable", constraintMember(i), bound, Flag.Declared, def);
    }
  }
}

function kindOfType(spec: SyntaxNode, type: SyntaxNode): DefKind {
  if (spec.type === "type_alias") return "typeAlias";
  return type.type === "interface_type" ? "interface" : "class";
}

/** Outside a group in parentheses, the keyword and the comment above it belong to the one thing declared. */
function wholeOf(declaration: SyntaxNode, spec: SyntaxNode): SyntaxNode {
  return spec.end === declaration.end ? declaration : spec;
}

export function readValues(file: GoFile, declaration: SyntaxNode): void {
  let values: readonly Expr[] = [];
  for (const spec of (declaration.child("var_spec_list") ?? declaration).children) {
    const names = spec.fields("name");
    const type = spec.field("type");
    const right = spec.field("value");
    const [literal] = right?.children ?? [];
    if (file.atTopLevel && !type && names.length === 1 && literal?.type === "func_literal") {
      readFunctionVariable(file, names[0] as SyntaxNode, literal, wholeOf(declaration, spec));
      continue;
    }
    // A constant with neither a type nor a value repeats the one above it.
    if (right) values = visitAssigned(file, right, names.length);
    const initial = right ? values : [];
    if (type) values = Array<Expr>(names.length).fill(visitType(file, type));
    for (const [i, { text: name }] of names.entries()) {
      const value = values[i] ?? UNKNOWN;
      const telling = type && telltale(initial[i]);
      if (!file.atTopLevel) file.bind(name, telling && value === EXTERNAL && isText(telling) ? telling : value);
      else if (name !== "_") {
        const def = file.defineInPackage("variable", name, Flag.Declared);
        def.type = value;
        def.implied = telling;
      }
    }
  }
}

/** `var f = func() {}` is a function in all but syntax, written so that tests can swap it. */
function readFunctionVariable(file: GoFile, name: SyntaxNode, literal: SyntaxNode, whole: SyntaxNode): void {
  const def = file.defineInPackage("function", name.text);
  const signature = `var ${name.text} = ${literal.textBefore(literal.field("body"))}`;
  file.markNode(def, name, whole, signature, literal.field("result")?.text);
  file.within(def, () => readFunctionBody(file, def, literal));
}
