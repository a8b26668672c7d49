/** Namespace declarations and `using` directives (C# chapter 14). */
import { type Expr, first, Meaning, member } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readAttributeList } from "./attributes.ts";
import { type CSharpFile, nameOf } from "./csharp-file.ts";
import { readMember, withoutErrors } from "./members.ts";
import { dottedName, qualify, typeNamedBy } from "./names.ts";
import { visitStatements } from "./statements.ts";
import { visitType } from "./types.ts";

/** The space and the name under which each file publishes its `global using` directives, as one module. */
const GLOBAL_USINGS = "$usings";
const PLATFORM_ROOTS = /^(?:System|Microsoft)(?=\.|$)/;

export function readNamespaceBody(file: CSharpFile, children: readonly SyntaxNode[]): void {
  const nodes = withoutErrors(children);
  const statements: SyntaxNode[] = [];
  for (const [i, node] of nodes.entries()) {
    if (node.type === "file_scoped_namespace_declaration") {
      readNamespace(file, node, nodes.slice(i + 1));
      break;
    }
    if (node.type === "global_statement") statements.push(...node.children);
    else if (node.type === "using_directive") readUsing(file, node);
    else if (node.type === "global_attribute") readAttributeList(file, node, "type");
    else if (node.type === "namespace_declaration") readNamespace(file, node, node.field("body")?.children ?? []);
    else readMember(file, node);
  }
  file.facts.locals.scope(() => visitStatements(file, statements));
}

/** `namespace A.B` lies in `A`, whose names it sees. */
function readNamespace(file: CSharpFile, node: SyntaxNode, body: readonly SyntaxNode[]): void {
  const { facts, scope, namespaces } = file;
  const name = dottedName(node.field("name"));
  const parts = name.split(".");
  for (const [i, part] of parts.entries()) {
    const fullName = qualify(file.namespaces[0] as string, part);
    file.scope = facts.define("module", i === parts.length - 1 ? name : "", 0, file.scope);
    file.scope.opens = fullName;
    file.namespaces = [fullName, ...file.namespaces];
  }
  // The comment above a namespace is a licence.
  file.markNode(file.scope, node, { doc: "", endLine: Math.max(node.endLine, body.at(-1)?.endLine ?? 0) });
  facts.within(file.scope, () => readNamespaceBody(file, body));
  file.scope = scope;
  file.namespaces = namespaces;
}

function readUsing(file: CSharpFile, node: SyntaxNode): void {
  const { facts } = file;
  const target = node.children.at(-1);
  if (!target) return;
  const importer = node.hasToken("global") ? globalUsingsOf(file) : file.scope;
  const alias = node.hasToken("=") ? nameOf(node.field("name")) : undefined;
  if (alias === undefined && !node.hasToken("static")) {
    // Inside a namespace, the name may be relative to it.
    for (const outer of file.namespaces) {
      const namespace = qualify(outer, dottedName(target));
      importer.bases = [...importer.bases, facts.space(namespace)];
      file.imported.push({ namespace, line: node.line });
    }
    return;
  }
  // Directives do not see each other, which also keeps `using Foo = Foo.Bar` from leading to itself.
  const type = typeNamedBy(file, target, "from namespaces");
  facts.refer("import", type, node.line);
  if (alias === undefined) importer.bases = [...importer.bases, type];
  else if (target.type.endsWith("_type") || (target.field("name") ?? target).type === "generic_name") {
    facts.define("typeAlias", alias, 0, importer).type = visitType(file, target);
  } else {
    file.aliases.set(alias, dottedName(target));
    facts.defineAs("alias", alias, first(type, namespaceNamed(file, dottedName(target))), 0, importer);
  }
}

function namespaceNamed({ facts }: CSharpFile, name: string): Expr {
  // What `System` holds is outside code, which an empty namespace would not say.
  return PLATFORM_ROOTS.test(name) ? facts.builtin(name) : facts.space(name);
}

function globalUsingsOf({ facts }: CSharpFile): Def {
  const def =
    facts.root.members.find(({ name }) => name === GLOBAL_USINGS) ??
    facts.define("module", GLOBAL_USINGS, 0, facts.root);
  def.space = GLOBAL_USINGS;
  return def;
}

export function importGlobalUsings({ facts }: CSharpFile): void {
  facts.root.bases = [...facts.root.bases, member(facts.space(GLOBAL_USINGS), GLOBAL_USINGS, Meaning.Type)];
}

/** Runs after the rest of the file: of a whole namespace, a file depends on just the types that it names. */
export function referToImportedTypes({ facts, imported, typeNames, tree }: CSharpFile): void {
  for (const { namespace, line } of imported) {
    const platform = PLATFORM_ROOTS.exec(namespace)?.[0];
    if (platform && !tree.text.includes(`namespace ${platform}`)) continue;
    const space = facts.space(namespace);
    for (const name of typeNames) facts.refer("import", member(space, name, Meaning.Type), line);
  }
}
