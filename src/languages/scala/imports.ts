/** Imports and exports. A path may start with a value, an earlier import, or a package relative to those around. */
import { classOf, EXTERNAL, type Expr, first, Meaning, member, read } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import { nameOf } from "../jvm/jvm-file.ts";
import { packagesNamed } from "../jvm/lookup.ts";
import { isCapitalized } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { ScalaFile } from "./scala-file.ts";

/** What a path may be. Which it is, only the linker can tell. */
interface Source {
  readonly value: Expr | undefined;
  readonly packages: readonly string[];
}

/** The latest wildcards, in which the start of an import is looked for. */
const MAX_WILDCARDS = 6;

/** `import a.b, c.d` has its paths side by side. */
export function readImport(file: ScalaFile, node: SyntaxNode): void {
  const { text } = file.tree;
  let path: string[] = [];
  for (const [i, child] of node.children.entries()) {
    const next = node.children[i + 1];
    if (child.fieldName === "path" && next && text.slice(child.end, next.start).includes(".")) {
      path.push(nameOf(child));
      continue;
    }
    readSelectors(file, node, path, child.type === "namespace_selectors" ? child.children : [child]);
    path = [];
  }
}

function readSelectors(
  file: ScalaFile,
  node: SyntaxNode,
  path: readonly string[],
  selectors: readonly SyntaxNode[],
): void {
  const { facts } = file;
  const { value, packages } = sourceAt(file, path);
  const spaces = packages.map((name) => file.package(name));
  // An empty package has no members, whereas an outside value would seem to have them all.
  const owners = value ? [first(value, facts.space("$none")), ...spaces] : spaces;
  const holder = holderOf(file, node);
  if (value) facts.refer("import", classOf(value), node.line);
  for (const selector of selectors) {
    if (selector.type === "namespace_wildcard" || selector.hasToken("given")) {
      holder.bases = [...owners, ...holder.bases];
      file.wildcards.push(...owners);
      file.packageImports.push(...packages.map((packageName) => ({ packageName, line: node.line })));
      continue;
    }
    const name = nameOf(selector.field("name") ?? selector);
    const local = nameOf(selector.field("alias")) || name;
    if (local === "_") continue;
    const targets = owners.map((owner) => member(owner, name));
    for (const target of targets) {
      const alias = facts.defineAs("alias", local, target, 0, holder);
      if (node.type === "export_declaration" && holder.kind === "module") alias.space = holder.opens;
      facts.refer("import", target, node.line);
    }
    file.importedNames.set(local, targets);
    if (!isCapitalized(name))
      file.importedPackages.set(local, packagesNamed(file, path.length > 0 ? packages : undefined, name));
  }
}

/** An export adds members to its class. An import in a class counts for the rest of the file. */
function holderOf(file: ScalaFile, node: SyntaxNode): Def {
  const { facts } = file;
  if (node.type === "export_declaration") return facts.container;
  if (!file.isLocal) return file.scope;
  // The block restores the container when it ends.
  facts.container = facts.define("module", "", Flag.Unlisted);
  return facts.container;
}

function sourceAt(file: ScalaFile, path: readonly string[]): Source {
  let source: Source = { value: undefined, packages: [""] };
  for (const [i, name] of path.entries()) {
    const owners = [source.value ?? [], source.packages.map((each) => file.package(each))].flat();
    const candidates = i === 0 ? startOf(file, name) : owners.map((owner) => member(owner, name));
    const packages = packagesNamed(file, i === 0 ? undefined : source.packages, name);
    source = { value: read(EXTERNAL, candidates), packages };
    const spaces = packages.map((each) => file.package(each));
    const known = new Set(file.extensionScope.bases.map((space) => space.name));
    file.extensionScope.bases = [...file.extensionScope.bases, ...spaces.filter((space) => !known.has(space.name))];
  }
  return source;
}

function startOf(file: ScalaFile, name: string): readonly Expr[] {
  const { facts } = file;
  const local = facts.locals.lookUp(name);
  if (local) return [local];
  return [
    ...file.receivers.map(({ value }) => member(value, name)).reverse(),
    ...(file.importedNames.get(name) ?? []),
    facts.outerName(name, Meaning.Any, file.scope.container),
    ...file.wildcards.slice(-MAX_WILDCARDS).map((owner) => member(owner, name)),
  ];
}
