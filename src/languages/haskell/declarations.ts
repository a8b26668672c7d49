/** Haskell's declarations. Those of one group see each other, and a function's equations are one definition. */
import { definition, instance, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { nodesOfType, parameterNamed } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { constructorKey, type HaskellFile, keyOf, partsKey } from "./modules.ts";

function namesIn(node: SyntaxNode): readonly SyntaxNode[] {
  if (node.type === "signature") return node.field("names")?.children ?? node.fields("name");
  if (node.type !== "function" && node.type !== "bind") return [];
  const name = node.field("name") ?? node.child("infix")?.field("operator");
  return name ? [name] : [];
}

function patternsOf(node: SyntaxNode): readonly SyntaxNode[] {
  const operands = node.child("infix")?.children.filter(({ fieldName }) => fieldName !== "operator");
  return node.field("patterns")?.children ?? operands ?? [];
}

/** Binds a pattern's variables, and reads its constructors, types and view functions. */
export function bindPattern(w: HaskellFile, node: SyntaxNode | undefined): void {
  if (!node) return;
  if (node.type === "variable") w.shadow([node]);
  else if (node.type === "constructor" || node.type === "qualified") w.visit(node);
  else {
    for (const child of node.children) {
      if (child.fieldName === "type") readType(w, child);
      else if (child.fieldName === "expression") w.visit(child);
      else if (child.type !== "field_name" || !node.field("pattern")) bindPattern(w, child);
    }
  }
}

/** `isLocal` for `let` and `where`, where only a binding with parameters is a node. */
export function readGroup(w: HaskellFile, nodes: readonly SyntaxNode[], isLocal: boolean): void {
  const { facts } = w;
  const isClass = facts.container.kind === "interface";
  const members = nodes.map((node) => (node.type === "foreign_import" && node.field("signature")) || node);
  const defs = new Map<string, Def>();
  for (const [i, node] of members.entries()) {
    if (node.type === "bind" && isLocal) bindPattern(w, node.field("name") ?? node.field("pattern"));
    else if (node.type !== "signature" || isClass || node !== nodes[i]) {
      for (const name of namesIn(node).map(keyOf)) {
        if (defs.has(name)) continue;
        const def = facts.define("function", name, isLocal ? Flag.Unlisted : 0);
        defs.set(name, def);
        if (isLocal) facts.locals.bind(name, definition(def));
      }
    }
  }
  const withEquation = new Set<Def>();
  for (const node of members) {
    const names = namesIn(node).filter((name) => defs.has(keyOf(name)));
    if (node.type === "haddock") w.doc = /^(?:--|\{-)\s*\|/.test(node.text) ? node.text : undefined;
    else if (names.length === 0) w.visit(node);
    for (const name of names) {
      const def = defs.get(keyOf(name)) as Def;
      const isSignature = node.type === "signature";
      const exported = !isLocal && (facts.container !== facts.root || (w.exported?.has(def.name) ?? true));
      w.mark(def, name, node, node.field("match"), {
        exported,
        returnType: isSignature ? resultOf(node.field("type")) : undefined,
      });
      facts.within(def, () => {
        if (isSignature) return readType(w, node);
        if (withEquation.has(def)) facts.countBranch();
        withEquation.add(def);
        def.parameters = patternsOf(node).map((each) => parameterNamed(each.type === "variable" ? each.text : "_"));
        return readEquation(w, node);
      });
    }
    if (node.type !== "haddock" && node.type !== "pragma") w.doc = undefined;
  }
  for (const def of defs.values()) if (!withEquation.has(def)) def.flags |= Flag.Declaration;
}

function resultOf(type: SyntaxNode | undefined): string | undefined {
  if (type?.type === "function") return resultOf(type.field("result"));
  return type?.type === "context" || type?.type === "forall" ? resultOf(type.field("type")) : type?.text;
}

/** An equation, a lambda or a case alternative: patterns first, then `where`, which the right-hand sides see. */
export function readEquation(w: HaskellFile, node: SyntaxNode): void {
  for (const pattern of node.type === "alternative"
    ? node.fields("pattern")
    : node.type === "bind"
      ? []
      : patternsOf(node)) {
    bindPattern(w, pattern);
  }
  w.visit(node.field("binds"));
  w.visitAll(node.fields("match"));
  w.visit(node.field("expression"));
}

function defineType(
  w: HaskellFile,
  kind: DefKind,
  node: SyntaxNode,
): [type: Def, addPart: (key: string, def?: Def) => void] {
  const { facts } = w;
  const name = node.field("name") ?? node.child("infix")?.field("operator") ?? node;
  const def = facts.define(kind, name === node ? "_" : keyOf(name));
  const body = node.field("declarations") ?? node.field("constructors");
  w.mark(def, name, node, body, { exported: w.exported?.has(def.name) ?? true });
  const parts = facts.define("module", partsKey(def.name));
  const addPart = (key: string, target?: Def): void => {
    for (const container of [parts, facts.root]) {
      facts.defineAs("variable", key, target ? definition(target) : UNKNOWN, 0, container);
    }
  };
  return [def, addPart];
}

export function readDataType(w: HaskellFile, node: SyntaxNode): void {
  const [def, addPart] = defineType(w, node.type.startsWith("type") ? "typeAlias" : "class", node);
  for (const name of nodesOfType(node, "constructor")) addPart(constructorKey(name.text), def);
  for (const name of new Set(nodesOfType(node, "field_name").map(keyOf))) addPart(name);
  w.facts.within(def, () => {
    for (const child of node.children) {
      if (child.type === "deriving") addClasses(w, def, child.field("classes"), "implements");
      else if (child.fieldName !== "name") readType(w, child);
    }
  });
}

/** Types reuse the node types of expressions, so they have a walk of their own. */
export function readType(w: HaskellFile, node: SyntaxNode): void {
  if (node.type === "name" || node.type === "qualified") w.mention("type", w.resolve(node), node);
  else for (const child of node.children) readType(w, child);
}

/** Each class of a context or a deriving clause is the head of one constraint. */
function addClasses(w: HaskellFile, def: Def, node: SyntaxNode | undefined, kind: "inherits" | "implements"): void {
  if (node?.type === "name" || node?.type === "qualified")
    w.facts.addBase(def, instance(w.resolve(node)), node.line, kind);
  else if (node?.type === "apply") addClasses(w, def, node.children[0], kind);
  else for (const child of node?.children ?? []) addClasses(w, def, child, kind);
}

export function readClass(w: HaskellFile, node: SyntaxNode): void {
  const [def, addPart] = defineType(w, "interface", node);
  addClasses(w, def, node.field("context"), "inherits");
  w.facts.within(def, () => readGroup(w, node.field("declarations")?.children ?? [], false));
  for (const method of def.members) if (method.kind === "function") addPart(method.name, method);
}

export function readInstance(w: HaskellFile, node: SyntaxNode): void {
  const subject = node.field("patterns")?.children.at(-1);
  let head = subject;
  while (head?.type === "parens" || head?.type === "apply") head = head.children[0];
  const isNamed = head?.type === "name" || head?.type === "qualified";
  const def = w.facts.define("extension", head && isNamed ? keyOf(head) : (subject?.text ?? ""), Flag.Unlisted);
  def.type = head && isNamed ? instance(w.resolve(head)) : UNKNOWN;
  addClasses(w, def, node.field("name"), "implements");
  w.doc = undefined;
  w.facts.within(def, () => readGroup(w, node.field("declarations")?.children ?? [], false));
}
