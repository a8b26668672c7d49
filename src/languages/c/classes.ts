/** Classes, structs, unions and enums with their bodies. */
import { definition, EXTERNAL, type Expr, instance, self } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { visitValue } from "./expressions.ts";
import { spellingOf, splitName } from "./names.ts";
import { spaceOfQualified, withinQualifiers } from "./scopes.ts";
import { visitStatement } from "./statements.ts";
import { readTemplateParameters, visitType } from "./types.ts";

/** What the declaration around a class adds to it. */
export interface Surroundings {
  readonly whole: SyntaxNode;
  /** The parameter lists of the `template` headers before it. */
  readonly templates: readonly SyntaxNode[];
  /** In `typedef struct { … } Name`. */
  readonly typedefName?: SyntaxNode | undefined;
}

export function readClass(file: CFile, node: SyntaxNode, around: Surroundings = { whole: node, templates: [] }): Expr {
  const written = node.field("name") ?? around.typedefName;
  const body = node.field("body") as SyntaxNode;
  const isEnum = node.type === "enum_specifier";
  if (!written && isEnum) {
    readEnumerators(file, body, file.primitive("__int"), undefined);
    return file.primitive("__int");
  }
  if (!written) {
    const def = file.facts.define("class", "", Flag.Unlisted);
    file.within(def, () => readMembers(file, def, node, body));
    return instance(definition(def));
  }

  const name = splitName(written);
  let type = EXTERNAL;
  withinQualifiers(file, name, around.templates, (templates) => {
    const def = file.defineType(isEnum ? "enum" : "class", spellingOf(file, name.last), node.start);
    if (name.qualifiers.length > 0 && file.isHeader) def.space = spaceOfQualified(file, name);
    // A specialisation gives way to its primary template.
    if (name.last.type === "template_type") def.flags |= Flag.Secondary | Flag.Declaration;
    const site = { nameOffset: name.last.start, whole: around.whole, signatureEnd: body.start };
    file.markNode(def, { ...site, exported: file.isHeader && file.isExported(def) });
    type = instance(definition(def));
    if (isEnum) {
      readEnumerators(file, body, type, def, node.hasToken("class") || node.hasToken("struct"));
      return;
    }
    // A class has its own name as a member, so its subclasses need no namespace to name it.
    if (file.isCpp) file.facts.defineAs("alias", def.name, definition(def), 0, def);
    file.within(def, () => {
      readTemplateParameters(file, def, templates.at(-1));
      readMembers(file, def, node, body);
    });
  });
  return type;
}

function readMembers(file: CFile, def: Def, node: SyntaxNode, body: SyntaxNode): void {
  const { facts } = file;
  // Bases are named from outside the class, whose own members depend on them.
  facts.within(
    def.container as Def,
    () => {
      for (const base of node.child("base_class_clause")?.children ?? []) {
        if (base.type === "access_specifier") continue;
        const type = visitType(file, base);
        facts.addBase(def, type, file.lineOf(base));
      }
    },
    def,
  );
  const [outerSelf, wasPublic] = [file.self, file.isPublic];
  file.self = self(def);
  file.isPublic = node.type !== "class_specifier";
  for (const member of body.children) {
    if (member.type === "access_specifier") file.isPublic = member.text !== "private";
    else visitStatement(file, member);
  }
  [file.self, file.isPublic] = [outerSelf, wasPublic];
}

/** Enumerators matter only as arguments that choose among overloads, so C leaves them out. */
function readEnumerators(file: CFile, body: SyntaxNode, type: Expr, owner: Def | undefined, isScoped = false): void {
  for (const enumerator of body.children) {
    visitValue(file, enumerator.field("value"));
    const name = file.isCpp && enumerator.field("name")?.text;
    if (!name) continue;
    if (owner && isScoped) file.facts.defineAs("variable", name, type, Flag.Declared, owner);
    else if (file.inFunction) file.facts.locals.bindTyped(name, type);
    else file.define("variable", name, enumerator.start, false).type = type;
  }
}
