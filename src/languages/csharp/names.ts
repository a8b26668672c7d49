/** What simple and dotted names stand for (C# 7.8). */
import { EXTERNAL, type Expr, first, Meaning, member } from "../../model/expr.ts";
import { localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { type CSharpFile, nameOf } from "./csharp-file.ts";

/** `List` and `List<T>` are different types, so a generic one is found under the name that the runtime gives it. */
export function withArity(name: string, arity: number): string {
  return arity === 0 ? name : `${name}\`${arity}`;
}

/** The name under which the type of an identifier or a generic name is found. */
export function typeKeyOf(node: SyntaxNode | undefined): string {
  const list = node?.type === "generic_name" ? node.child("type_argument_list") : undefined;
  // `typeof(Map<,>)` has only commas.
  return withArity(nameOf(node), list ? list.children.length || list.text.split(",").length : 0);
}

export function qualify(namespace: string, name: string): string {
  return namespace ? `${namespace}.${name}` : name;
}

/** The parts of a dotted name, without a leading `global::`. */
function segmentsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const segments: SyntaxNode[] = [];
  for (let rest = node; rest; rest = rest.field("qualifier")) segments.push(rest.field("name") ?? rest);
  return segments.reverse();
}

export function dottedName(node: SyntaxNode | undefined): string {
  return segmentsOf(node).map(nameOf).join(".");
}

export function typeInScope(file: CSharpFile, key: string): Expr {
  const parameter = file.facts.locals.lookUp(localTypeKey(key));
  if (parameter) return parameter;
  file.typeNames.add(key);
  return file.facts.outerName(key, Meaning.Type);
}

/** Where the type `path.key` may be, if `path` names a namespace: below each namespace around the code. */
export function typesInNamespace(file: CSharpFile, path: string, key: string): Expr[] {
  const { facts } = file;
  const head = path.split(".", 1)[0] as string;
  const aliased = file.aliases.get(head);
  const written = aliased === undefined ? path : aliased + path.slice(head.length);
  const candidates = file.namespaces.map((outer) =>
    member(facts.space(written ? qualify(outer, written) : outer), key, Meaning.Type),
  );
  return /^System(?:\.|$)/.test(written) ? [...candidates, facts.builtin(key)] : candidates;
}

/** The type itself, without its type arguments. `suffix` is added to its last name. */
export function typeNamedBy(
  file: CSharpFile,
  node: SyntaxNode,
  start: "from scope" | "from namespaces" = "from scope",
  suffix = "",
): Expr {
  const segments = segmentsOf(node);
  const isRooted = start === "from namespaces" || node.tree.text.startsWith("global::", node.start);
  let [type, path] = [EXTERNAL, ""];
  for (const [i, segment] of segments.entries()) {
    const key = typeKeyOf(segment).replace(/(?=`)|$/, i === segments.length - 1 ? suffix : "");
    if (i > 0) type = first(member(type, key, Meaning.Type), ...typesInNamespace(file, path, key), EXTERNAL);
    else type = isRooted ? first(...typesInNamespace(file, "", key), EXTERNAL) : typeInScope(file, key);
    path = qualify(path, key);
  }
  return type;
}
