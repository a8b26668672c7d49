/** R6 and reference classes, and S4's classes, generics and methods. All are written as calls. */
import { definition, type Expr, instance, Meaning, self, superOf } from "../../model/expr.ts";
import { type Def, Flag } from "../../model/facts.ts";
import { contractName, defineContract } from "../outline/links.ts";
import { nodesOfType } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { argumentOf, argumentsOf, nameOf, type RFile, readFunction } from "./functions.ts";

const MEMBER_LISTS = ["public", "private", "active", "methods"];

/** `variable` is what the class is assigned to, in the statement `whole`. */
export function readClass(w: RFile, call: SyntaxNode, whole = call, variable?: SyntaxNode): Expr | undefined {
  const { facts } = w;
  const title = variable ?? argumentOf(call, "Class", 0);
  const name = nameOf(title);
  if (!title || !name) return w.visit(call.field("arguments"));
  const def = w.define("class", name);
  w.mark(def, title, whole, undefined, { signature: whole.text.split("\n", 1)[0] as string });
  const parent = argumentOf(call, "inherit");
  if (parent) facts.addBase(def, instance(w.visit(parent)), parent.line);
  for (const base of nodesOfType(argumentOf(call, "contains"), "string")) {
    facts.addBase(def, instance(w.global(nameOf(base) ?? "", Meaning.Type)), base.line);
  }
  facts.within(def, () => {
    for (const receiver of ["self", "private", ".self"]) facts.locals.bind(receiver, self(def));
    facts.locals.bind("super", superOf(def));
    for (const argument of argumentsOf(call)) {
      const list = argument.field("name")?.text ?? (argument.field("value")?.type === "call" ? "public" : "");
      if (!MEMBER_LISTS.includes(list)) w.visit(argument);
      else for (const entry of argumentsOf(argument.field("value"))) readMember(w, entry, list);
    }
  });
  return definition(def);
}

function readMember(w: RFile, entry: SyntaxNode, list: string): void {
  const [title, value] = [entry.field("name"), entry.field("value")];
  const name = nameOf(title);
  if (!title || !name || value?.type !== "function_definition") {
    w.visit(entry);
    return;
  }
  const flags = name === "initialize" ? Flag.Constructor : list === "active" ? Flag.Getter : 0;
  const def = w.facts.define("function", name, flags);
  w.mark(def, title, entry, value.field("body"), { exported: list !== "private" });
  readFunction(w, def, value);
}

export function declareGeneric(w: RFile, def: Def): void {
  defineContract(w.facts, def.name, def, w.facts.root).space = w.facts.root.opens;
}

export function implementGeneric(w: RFile, def: Def, generic: string, at: SyntaxNode): void {
  w.facts.refer("implements", w.global(contractName(generic)), at.line, def);
}

/** `setGeneric` or `setMethod`. */
export function readS4Function(w: RFile, call: SyntaxNode, isGeneric: boolean): void {
  const title = argumentOf(call, isGeneric ? "name" : "f", 0);
  const code = argumentsOf(call).at(-1)?.field("value");
  if (title?.type !== "string" || !code) {
    w.visit(call.field("arguments"));
    return;
  }
  const name = nameOf(title) ?? "";
  const def = isGeneric ? w.define("function", name) : w.facts.define("function", name, Flag.Unlisted);
  w.mark(def, title, call, code.field("body"), { label: isGeneric ? "CodeFunction" : "CodeMethod" });
  if (isGeneric) declareGeneric(w, def);
  else {
    const classes = nodesOfType(argumentOf(call, "signature", 1), "string").map((each) => nameOf(each) ?? "");
    def.parameterTypes = classes.join(",");
    implementGeneric(w, def, name, title);
    for (const each of classes) w.facts.refer("type", w.global(each, Meaning.Type), title.line, def);
  }
  if (code.type === "function_definition") readFunction(w, def, code);
  else w.facts.within(def, () => w.visit(code));
}
