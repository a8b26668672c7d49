/** Zig's containers and their declarations. A file is a struct, and every name is declared in a scope around its use. */
import { definition, type Expr, instance, tuple, UNKNOWN } from "../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../model/facts.ts";
import { parameterNamed, Walker } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";

export const CONTAINER_KINDS: Readonly<Record<string, DefKind>> = {
  struct_declaration: "class",
  union_declaration: "class",
  opaque_declaration: "class",
  enum_declaration: "enum",
  error_set_declaration: "enum",
};

export class ZigFile extends Walker {
  /** What `@This()` means. */
  owner: Def = this.facts.root;
  /** The function being read, if it returns a type. */
  typeMaker: Def | undefined;
  mentionKind: "use" | "type" = "use";

  /** A value of the type written at `node`. Pointers and optionals count as what they hold; a slice is a 1-tuple. */
  typed(node: SyntaxNode | undefined): Expr {
    if (!node || node.text === "anytype" || node.text === "type") return UNKNOWN;
    const outer = this.mentionKind;
    this.mentionKind = "type";
    const value = instance(this.visit(node));
    this.mentionKind = outer;
    return /^[\w.?*!\s]*\[/.test(node.text) ? tuple([value]) : value;
  }
}

export function initializerOf(declaration: SyntaxNode): SyntaxNode | undefined {
  const last = declaration.children.at(-1);
  return declaration.children.length > 1 && last?.fieldName !== "type" ? last : undefined;
}

export function readContainer(w: ZigFile, def: Def, node: SyntaxNode): Expr {
  if (node.type === "error_set_declaration") return definition(def);
  const { facts } = w;
  const outer = { owner: w.owner, typeMaker: w.typeMaker, mentionKind: w.mentionKind };
  Object.assign(w, { owner: def, typeMaker: undefined, mentionKind: "use" });
  facts.within(def, () => {
    const members = node.children.flatMap((child) => (child.type === "ERROR" ? child.children : [child]));
    // Declarations may be used above their place, so all are bound first.
    const defs = members.map((child) => declare(w, child));
    for (const [i, child] of members.entries()) readMember(w, child, defs[i]);
  });
  Object.assign(w, outer);
  return definition(def);
}

function declare(w: ZigFile, node: SyntaxNode): Def | undefined {
  const isFunction = node.type === "function_declaration";
  const name = isFunction ? node.field("name") : node.type === "variable_declaration" ? node.children[0] : undefined;
  if (!name) return undefined;
  const kind = isFunction ? "function" : (CONTAINER_KINDS[initializerOf(node)?.type ?? ""] ?? "variable");
  const def = w.facts.define(kind, name.text);
  w.facts.locals.bind(name.text, definition(def));
  return def;
}

function readMember(w: ZigFile, node: SyntaxNode, def: Def | undefined): void {
  if (def?.kind === "function") readFunction(w, def, node);
  else if (def?.isType) readNamedContainer(w, def, node);
  else if (def) def.type = readVariable(w, node);
  else if (node.type === "container_field") {
    const value = readVariable(w, node);
    if (node.field("type")) w.facts.defineAs("variable", node.field("name")?.text ?? "", value);
  } else w.visit(node);
}

export function readNamedContainer(w: ZigFile, def: Def, declaration: SyntaxNode): Expr {
  const signature = declaration.text.split("{", 1)[0] as string;
  const exported = declaration.hasToken("pub");
  w.mark(def, declaration.children[0] ?? declaration, declaration, undefined, { signature, exported });
  return readContainer(w, def, initializerOf(declaration) ?? declaration);
}

/** The value of a variable or field. In `const a: T = .init()`, the function is `T`'s. */
export function readVariable(w: ZigFile, node: SyntaxNode): Expr {
  const [type, initializer] = [node.field("type"), initializerOf(node)];
  if (!type) return w.visit(initializer);
  const value = w.typed(type);
  if (value.op !== "instance" || !value.of) w.visit(initializer);
  else {
    w.facts.locals.scope(() => {
      const literal = initializer?.type === "try_expression" ? initializer.children[0] : initializer;
      if (literal?.type === "call_expression")
        w.facts.locals.bind(literalKey(literal.field("function")), value.of as Expr);
      w.visit(initializer);
    });
  }
  return value;
}

/** The local that holds the type to which a literal such as `.init` belongs. */
export function literalKey(literal: SyntaxNode | undefined): string {
  return `type at ${literal?.start}`;
}

function readFunction(w: ZigFile, def: Def, node: SyntaxNode): void {
  const { facts } = w;
  const [result, body] = [node.field("type"), node.field("body")];
  const parameters = node.child("parameters")?.children ?? [];
  const [receiver] = parameters;
  const receiverType = /\w+(?:\(\))?$/.exec(receiver?.field("type")?.text ?? "")?.[0] ?? "";
  const isMethod =
    receiver?.field("name")?.text === "self" || ["Self", "This()", w.owner.name || "Self"].includes(receiverType);
  def.flags |= (isMethod ? 0 : Flag.Static) | (body ? 0 : Flag.Declaration);
  w.mark(def, node.field("name") ?? node, node, body, {
    exported: node.hasToken("pub") || node.hasToken("export"),
    returnType: result?.text,
    label: isMethod || w.owner.name ? "CodeMethod" : "CodeFunction",
  });
  facts.within(def, () => {
    const all = parameters.map((parameter) => {
      const [name, type] = [parameter.field("name")?.text ?? "_", w.typed(parameter.field("type"))];
      facts.locals.bindTyped(name, type);
      return parameterNamed(name, "required", type);
    });
    def.parameters = all.slice(isMethod ? 1 : 0);
    def.type = w.typed(result);
    w.typeMaker = result?.text === "type" ? def : undefined;
    w.visit(body);
    w.typeMaker = undefined;
  });
}
