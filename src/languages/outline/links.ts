/** Ways to say in facts what several module systems have in common. Made-up names hold a space, so no code has them. */
import { definition, type Expr, first, member, self, UNKNOWN } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import type { FactsBuilder } from "../../model/facts-builder.ts";
import { folderOf, foldersAround, resolvePath } from "../../model/paths.ts";
import { isTestFile } from "../../model/test-files.ts";
import { hiddenName } from "./resolution.ts";

const MODULES = "modules";
const INCLUDERS = "includers";

/** Lets any file find a module by the name that it declares. Of several, the nearest wins. */
export function publishModule(facts: FactsBuilder, name: string, module: Def): void {
  facts.defineAs("alias", `module ${name}`, definition(module), 0, facts.root).space = MODULES;
}

export function moduleNamed(facts: FactsBuilder, name: string): Expr {
  return member(facts.space(MODULES), `module ${name}`);
}

export function addWildcard(module: Def, source: Expr): void {
  module.bases = [...module.bases, source];
}

/** A module that only gathers names from others. */
export function defineView(facts: FactsBuilder): Def {
  return facts.define("module", "", Flag.Unlisted, facts.root);
}

/** For use as a wildcard, under the rule `allowsUnlessHidden`. */
export function viewHiding(facts: FactsBuilder, source: Expr, names: readonly string[]): Expr {
  const view = defineView(facts);
  addWildcard(view, source);
  for (const name of names) facts.defineAs("variable", hiddenName(name), UNKNOWN, 0, view);
  return definition(view);
}

/** The first that resolves. A single choice stays as it is, so that it keeps its name. */
export function firstOf(choices: readonly Expr[]): Expr {
  return choices.length > 1 ? first(...choices) : (choices[0] ?? UNKNOWN);
}

export function contractName(name: string): string {
  return `contract ${name}`;
}

/** Lets a function or module be the target of an `implements` reference, which asks for an instance. */
export function defineContract(facts: FactsBuilder, name: string, def: Def, container: Def): Def {
  return facts.defineAs("variable", contractName(name), self(def), 0, container);
}

/**
 * Shows this file's names to one that it includes, by a path from its own folder or from any around it. A test's
 * stand-ins are not what that file means.
 */
export function shareWithIncluded(facts: FactsBuilder, relativePath: string, from: "beside" | "around"): void {
  const { path } = facts.root.file;
  if (isTestFile(path) || relativePath.startsWith("/")) return;
  for (const folder of from === "beside" ? [folderOf(path)] : foldersAround(path)) {
    const included = resolvePath(folder, relativePath);
    if (included) facts.defineAs("alias", `of ${included}`, definition(facts.root), 0, facts.root).space = INCLUDERS;
  }
}

/** The nearest file that includes this one. */
export function includerOf(facts: FactsBuilder): Expr {
  return member(facts.space(INCLUDERS), `of ${facts.root.file.path}`);
}
