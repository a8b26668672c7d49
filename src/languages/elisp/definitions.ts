/** The defining forms of Emacs Lisp. Functions have one global namespace, which variables do not share. */
import { definition, type Expr, instance, Meaning } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { contractName, defineContract } from "../outline/links.ts";
import { parameterNamed, Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";

export const GLOBAL = "obarray";

export class LispFile extends Walker {
  /** Inside a macro, a backquoted form is the code that it expands to. */
  inMacro = false;

  functionNamed(name: string): Expr {
    return this.facts.name(name, Meaning.Function);
  }

  defineGlobal(kind: DefKind, name: string): Def {
    const def = this.facts.define(kind, name, 0, this.facts.root);
    def.space = GLOBAL;
    return def;
  }
}

/** Reads a list, given the elements after its head. */
export type Form = (w: LispFile, args: readonly SyntaxNode[], node: SyntaxNode, head: string) => unknown;

/** The symbol in `'name` or `#'name`. */
export function quotedSymbol(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const isQuoted = node?.type === "quote" || node?.type === "function_quote";
  return isQuoted && node.children[0]?.type === "symbol" ? node.children[0] : undefined;
}

function markDefinition(w: LispFile, def: Def, name: SyntaxNode, node: SyntaxNode, last: SyntaxNode): void {
  const doc = node.children.find((child) => child.type === "string" && child.start > name.start);
  w.mark(def, name, node, undefined, {
    signature: `${w.tree.text.slice(node.start, last.end)})`,
    doc: doc?.text.slice(1, -1),
    exported: !def.name.includes("--") && def.space !== undefined,
  });
}

export function readBody(w: LispFile, def: Def, name: SyntaxNode, node: SyntaxNode, rest: readonly SyntaxNode[]): void {
  const at = rest.findIndex(({ type }) => type === "list" || type === "nil");
  const list = rest[at];
  markDefinition(w, def, name, node, list ?? name);
  let kind: "required" | "optional" | "rest" = "required";
  def.parameters = (list?.children ?? []).flatMap((each) => {
    if (!each.text.startsWith("&")) return [parameterNamed((each.children[0] ?? each).text, kind)];
    kind = each.text === "&optional" ? "optional" : "rest";
    return [];
  });
  w.facts.within(def, () => w.visitAll(rest.slice(at + 1)));
}

export const readFunction: Form = (w, [name, ...rest], node, head) => {
  if (name?.type !== "symbol") return w.visitAll(rest.slice(1));
  const isMethod = head === "cl-defmethod";
  // Tests have names of their own, often those of the functions that they test.
  const def =
    isMethod || head === "ert-deftest"
      ? w.facts.define("function", name.text, Flag.Unlisted)
      : w.defineGlobal("function", name.text);
  if (head === "cl-defgeneric") defineContract(w.facts, def.name, def, w.facts.root).space = GLOBAL;
  const outer = w.inMacro;
  w.inMacro = head.endsWith("macro");
  readBody(w, def, name, node, rest);
  w.inMacro = outer;
  if (!isMethod) return undefined;
  w.facts.refer("implements", w.facts.outerName(contractName(def.name)), name.line, def);
  const types = rest.find(({ type }) => type === "list")?.children.flatMap((each) => each.children[1] ?? []) ?? [];
  def.parameterTypes = types.map(({ text }) => text).join(",");
  for (const type of types) w.facts.refer("type", w.facts.outerName(type.text, Meaning.Type), type.line, def);
  return undefined;
};

/** A mode is a function with no parameter list; a derived mode runs its parent. */
export const readMode: Form = (w, [name, ...rest], node, head) => {
  if (name?.type !== "symbol") return;
  const def = w.defineGlobal("function", name.text);
  markDefinition(w, def, name, node, name);
  w.facts.within(def, () => {
    if (head === "define-derived-mode" && rest[0]?.type === "symbol") w.call(w.functionNamed(rest[0].text), rest[0]);
    w.visitAll(rest);
  });
};

export const readAlias: Form = (w, [name, value]) => {
  const [alias, target] = [quotedSymbol(name), quotedSymbol(value)];
  if (alias && target) w.defineGlobal("variable", alias.text).type = w.facts.outerName(target.text, Meaning.Function);
  else w.visit(value);
};

/** `cl-defstruct` and `defclass`. A struct's constructors lead to the struct. */
export const readType: Form = (w, [title, parents], node, head) => {
  const name = title?.type === "list" ? title.children[0] : title;
  if (!title || name?.type !== "symbol") return;
  const def = w.defineGlobal("class", name.text);
  markDefinition(w, def, name, node, title);
  const optionsNamed = (key: string): SyntaxNode[] =>
    title.children.flatMap(({ children: [option, value] }) =>
      option?.text === key && value?.type === "symbol" ? [value] : [],
    );
  for (const base of head === "defclass" ? (parents?.children ?? []) : optionsNamed(":include")) {
    w.facts.addBase(def, instance(w.facts.outerName(base.text, Meaning.Type)), base.line);
  }
  if (head === "defclass") return;
  for (const maker of [`make-${def.name}`, ...optionsNamed(":constructor").map(({ text }) => text)]) {
    w.defineGlobal("variable", maker).type = definition(def);
  }
};
