/** What the names of classes and functions stand for. PHP settles them from the file alone. */
import { classOf, definition, EXTERNAL, type Expr, first, Meaning, member, self, UNKNOWN } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { PhpFile } from "./php-file.ts";

export function isName({ type }: SyntaxNode): boolean {
  return type === "name" || type === "qualified_name" || type === "relative_name" || type === "relative_scope";
}

export function lastPart(name: string): string {
  return name.slice(name.lastIndexOf("\\") + 1);
}

/** `fullName` has no leading backslash. */
export function symbolAt({ facts }: PhpFile, fullName: string, meaning: Meaning): Expr {
  const name = lastPart(fullName);
  const namespace = fullName.slice(0, Math.max(0, fullName.length - name.length - 1));
  return first(member(facts.space(namespace), name, meaning), namespace ? EXTERNAL : facts.builtin(name));
}

function resolve(file: PhpFile, written: string, meaning: Meaning): Expr {
  const cut = written.indexOf("\\");
  if (cut === 0) return symbolAt(file, written.slice(1), meaning);
  if (cut === -1) {
    const aliases = meaning === Meaning.Function ? file.functionAliases : file.classAliases;
    const imported = aliases.get(written.toLowerCase());
    return imported ? symbolAt(file, imported, meaning) : file.facts.outerName(written, meaning, file.scope);
  }
  const [head, namespace] = [written.slice(0, cut).toLowerCase(), file.scope.opens ?? ""];
  const prefix = head === "namespace" ? namespace : file.classAliases.get(head);
  const fullName = prefix === undefined ? `${namespace}\\${written}` : prefix + written.slice(cut);
  return symbolAt(file, fullName.replace(/^\\/, ""), meaning);
}

export function functionNamed(file: PhpFile, written: string): Expr {
  return resolve(file, written, Meaning.Function);
}

/** The class itself. */
export function classNamed(file: PhpFile, written: string): Expr {
  const { owner } = file;
  switch (written.toLowerCase()) {
    case "self":
      return owner ? definition(owner.def) : UNKNOWN;
    case "static":
      return owner ? classOf(self(owner.def)) : UNKNOWN;
    case "parent":
      return owner?.parent ? classOf(owner.parent) : UNKNOWN;
    default:
      return resolve(file, written, Meaning.Type);
  }
}
