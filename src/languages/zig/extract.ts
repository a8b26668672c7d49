/** Reads one Zig file: its statements and expressions. */
import {
  definition,
  EXTERNAL,
  type Expr,
  first,
  instance,
  item,
  member,
  tuple,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { Extractor } from "../../model/language.ts";
import { fileNameOf } from "../../model/paths.ts";
import { addWildcard } from "../outline/links.ts";
import { type Handler, outlineExtractor, tableOf } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import {
  CONTAINER_KINDS,
  initializerOf,
  literalKey,
  readContainer,
  readNamedContainer,
  readVariable,
  ZigFile,
} from "./containers.ts";

/** The member of a file that holds the struct that the file is. */
const FILE_STRUCT = "@This";

const readAnonymous: Handler<ZigFile> = (w, node) =>
  readContainer(w, w.facts.define(CONTAINER_KINDS[node.type] ?? "class", "", Flag.Unlisted), node);

const TABLE = tableOf<ZigFile>({
  branches:
    "if_statement if_expression while_statement while_expression for_statement for_expression switch_case catch_expression",
  scopes: `block if_statement if_expression while_statement while_expression for_statement for_expression switch_case
    else_clause catch_expression errdefer_statement`,
  inert: "integer float character boolean builtin_type multiline_string block_label break_label error_type",
  wrappers: `parenthesized_expression try_expression pointer_type nullable_type slice_type array_type error_union_type
    dereference_expression null_coercion_expression unary_expression comptime_expression await_expression`,
  handlers: {
    ...Object.fromEntries(Object.keys(CONTAINER_KINDS).map((type) => [type, readAnonymous])),
    string: (w, node) => w.string(node.text.slice(1, -1)),
    identifier: readUse,
    field_expression: readUse,
    call_expression: (w, node) => readCall(w, node, "call"),
    async_expression: (w, { children: [inner] }) =>
      inner?.type === "call_expression" ? readCall(w, inner, "asyncCall") : w.visit(inner),
    builtin_function: readBuiltin,
    variable_declaration: readLocal,
    test_declaration: readTest,
    if_statement: readCapturing,
    if_expression: readCapturing,
    while_statement: readCapturing,
    while_expression: readCapturing,
    for_statement: readCapturing,
    for_expression: readCapturing,
    switch_expression: readSwitch,
    payload: (w, node) => w.shadow(node.children),
    parameter: (w, node) => w.typed(node.field("type")),
    catch_expression: (w, node) => w.values(node.children)[0],
    using_namespace_declaration: (w, node) => addWildcard(w.owner, instance(w.visitAll(node.children))),
    struct_initializer: (w, node) => {
      w.visitAll(node.children.slice(1));
      return w.typed(node.children[0]);
    },
    index_expression: (w, node) => {
      const [whole = UNKNOWN] = w.values(node.children);
      return node.field("index")?.type === "range_expression" ? whole : item(whole, 0);
    },
    binary_expression: (w, node) => {
      const operator = node.field("operator")?.type;
      if (operator === "and" || operator === "or" || operator === "orelse") w.facts.countBranch();
      const [left] = w.values(node.children);
      return operator === "orelse" ? left : EXTERNAL;
    },
    return_expression: (w, node) => {
      const value = w.visitAll(node.children);
      if (w.typeMaker) w.typeMaker.type = union([w.typeMaker.type ?? UNKNOWN, value]);
    },
  },
});

export function loadExtractor(): Promise<Extractor> {
  return outlineExtractor("zig", (tree, facts) => {
    const w = new ZigFile(tree, facts, TABLE);
    // Only a file with fields is a type that readers know by name.
    const name = tree.root.child("container_field")?.field("type")
      ? fileNameOf(facts.root.file.path).replace(/\.\w+$/, "")
      : "";
    const struct = facts.define("class", name);
    if (name) w.mark(struct, tree.root, tree.root, undefined, { signature: `${name} = struct` });
    facts.defineAs("variable", FILE_STRUCT, definition(struct));
    readContainer(w, struct, tree.root);
  });
}

function pathOf(w: ZigFile, node: SyntaxNode | undefined): Expr {
  // A name that no scope declares is a primitive, or comes through `usingnamespace`.
  if (node?.type === "identifier") return w.facts.locals.lookUp(node.text) ?? inheritedName(w, node.text);
  if (node?.type !== "field_expression") return w.visit(node);
  const object = node.field("object");
  const owner = object ? pathOf(w, object) : w.facts.locals.lookUp(literalKey(node));
  return owner ? member(owner, node.field("member")?.text ?? "") : UNKNOWN;
}

function inheritedName(w: ZigFile, name: string): Expr {
  return w.owner.bases.length > 0 ? first(member(definition(w.owner), name)) : EXTERNAL;
}

function readUse(w: ZigFile, node: SyntaxNode): Expr {
  const value = pathOf(w, node);
  let root = value;
  while (root.op === "member") root = root.of as Expr;
  return root.op === "definition" || root.op === "module" ? w.mention(w.mentionKind, value, node) : value;
}

function readCall(w: ZigFile, node: SyntaxNode, kind: "call" | "asyncCall"): Expr {
  const name = node.field("function") ?? node.children[0];
  const callee = pathOf(w, name);
  const args = w.values(node.children.slice(1));
  const result = w.call(callee, name?.field("member") ?? node, args, kind);
  // An allocator makes values of the type that it is given.
  if (callee.op !== "member" || !args[0] || !/^(?:create|alloc)$/.test(callee.name)) return result;
  return first(result, callee.name === "alloc" ? tuple([instance(args[0])]) : instance(args[0]));
}

function readBuiltin(w: ZigFile, node: SyntaxNode): Expr {
  const args = node.child("arguments")?.children ?? [];
  switch (node.children[0]?.text) {
    case "@import":
      return member(w.imports(w.facts.module(args[0]?.text.slice(1, -1) ?? ""), node), FILE_STRUCT);
    case "@This":
      return definition(w.owner);
    case "@cImport":
      return EXTERNAL;
    case "@as":
      w.visit(args[1]);
      return w.typed(args[0]);
    case "@call":
      return w.call(pathOf(w, args[1]), node, w.values(args.slice(2)));
    default:
      w.visitAll(args);
      return UNKNOWN;
  }
}

/** The grammar reads an assignment as a declaration too. */
function readLocal(w: ZigFile, node: SyntaxNode): void {
  const { facts } = w;
  const [name] = node.children;
  const kind = CONTAINER_KINDS[initializerOf(node)?.type ?? ""];
  if (!name || !(node.hasToken("const") || node.hasToken("var"))) w.visitAll(node.children);
  else if (kind) {
    const def = facts.define(kind, name.text, Flag.Unlisted);
    facts.locals.bind(name.text, definition(def));
    readNamedContainer(w, def, node);
  } else {
    const value = readVariable(w, node);
    const names = node.children.slice(0, -1).filter((child) => child.type === "identifier" && !child.fieldName);
    if (names.length > 1) w.shadow(names);
    else facts.locals.bindTyped(name.text, value);
  }
}

/** `if`, `while` and `for`: each name between the bars takes the value, or an element, of the operand in its place. */
function readCapturing(w: ZigFile, node: SyntaxNode): Expr {
  const values: Expr[] = [];
  for (const child of node.children) {
    if (child.type !== "payload") values.push(w.visit(child));
    else {
      for (const [i, name] of child.children.entries()) {
        const value = values[i] ?? UNKNOWN;
        w.facts.locals.bindTyped(name.text, node.type.startsWith("for") ? item(value, 0) : value);
      }
    }
  }
  return node.type === "if_expression" ? first(...values.slice(1)) : UNKNOWN;
}

/** In `.tag => |value|`, the value is the union's field of that name. */
function readSwitch(w: ZigFile, node: SyntaxNode): void {
  let subject = UNKNOWN;
  for (const child of node.children) {
    const [tag, payload] = child.children;
    const field = tag?.field("member")?.text;
    if (child.type !== "switch_case") subject = w.visit(child);
    else if (payload?.type !== "payload" || !field) w.visit(child);
    else {
      w.facts.countBranch();
      w.facts.locals.scope(() => {
        w.shadow(payload.children);
        w.facts.locals.bind(payload.children[0]?.text ?? "_", member(subject, field));
        w.visitAll(child.children.slice(2));
      });
    }
  }
}

function readTest(w: ZigFile, node: SyntaxNode): void {
  const body = node.child("block");
  const title = node.children[0] === body ? "" : (node.children[0]?.text.replace(/^"|"$/g, "") ?? "");
  const def = w.facts.define("function", `test ${title}`.trim(), Flag.Unlisted);
  w.mark(def, node, node, body, { exported: false, label: "CodeFunction" });
  w.facts.within(def, () => w.visit(body));
}
