/** Reads one Lua file. */
import { definition, EXTERNAL, type Expr, first, member, NOTHING, self, UNKNOWN, union } from "../../model/expr.ts";
import type { Extractor } from "../../model/language.ts";
import { EXPORTS } from "../outline/resolution.ts";
import { nodesOfType, outlineExtractor, parameterNamed, tableOf } from "../outline/walker.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { RETURNED } from "./index.ts";
import { GLOBALS, keyOf, LuaFile, type Place, tableIn } from "./tables.ts";

const TABLE = tableOf<LuaFile>({
  branches: "if_statement elseif_statement while_statement repeat_statement for_statement",
  scopes: "block for_statement repeat_statement",
  inert: "number true false goto_statement label_statement",
  wrappers: "parenthesized_expression",
  handlers: {
    nil: () => NOTHING,
    string: (w, node) => w.string(node.field("content")?.text ?? ""),
    identifier: readPath,
    dot_index_expression: readPath,
    bracket_index_expression: (w, node) => (keyOf(node) ? readPath(w, node) : w.visitRest(node)),
    field: (w, node) => w.visitRest(node, isNamedField(w, node) ? node.field("name") : undefined),
    binary_expression: readOperation,
    function_call: (w, node) => readCall(w, node, undefined),
    function_definition: (w, node) => readFunction(w, node, undefined),
    function_declaration: readDeclaration,
    assignment_statement: (w, node) => readAssignment(w, node, node),
    variable_declaration: (w, node) => readAssignment(w, node.child("assignment_statement") ?? node, node),
    return_statement: readReturn,
    // The condition sees the body's locals.
    repeat_statement: (w, node) => w.visitAll([...(node.field("body")?.children ?? []), ...node.fields("condition")]),
    for_numeric_clause: (w, node) => {
      w.visitRest(node, node.field("name"));
      w.shadow(node.fields("name"));
    },
    for_generic_clause: (w, node) => {
      w.visit(node.child("expression_list"));
      w.shadow(node.child("variable_list")?.fields("name") ?? []);
    },
  },
});

export function loadExtractor(): Promise<Extractor> {
  return outlineExtractor("lua", (tree, facts) => {
    const w = new LuaFile(tree, facts, TABLE);
    facts.root.opens = GLOBALS;
    for (const [, declared, assigned] of tree.text.matchAll(OWNER)) w.owners.add((declared ?? assigned) as string);
    w.visitAll(tree.root.children);
    facts.defineAs("variable", RETURNED, union(w.results), 0, facts.define("module", EXPORTS));
    w.linkClasses();
  });
}

const OWNER = /\bfunction[ \t]+([\w.]+)[.:]\w+|^[ \t]*([\w.]+)\.\w+[ \t]*=[ \t]*function\b/gm;

function readPath(w: LuaFile, node: SyntaxNode): Expr {
  const value = w.path(node);
  return value.op === "call" || value.def?.kind === "object" ? value : w.mention("use", value, node);
}

function isNamedField(w: LuaFile, field: SyntaxNode): boolean {
  return w.tree.text[field.start] !== "[";
}

function readOperation(w: LuaFile, node: SyntaxNode): Expr {
  const [left = UNKNOWN, right = UNKNOWN] = w.values(node.children);
  const operator = node.field("operator")?.type;
  if (operator !== "and" && operator !== "or") return EXTERNAL;
  w.facts.countBranch();
  return operator === "and" ? right : union([left, right]);
}

/** Reads a value that is put in `place`. A function or table is defined there, under that name. */
function readValue(w: LuaFile, node: SyntaxNode | undefined, place: Place): Expr {
  if (node?.type === "function_definition" && place.name) return readFunction(w, node, place);
  if (node?.type === "table_constructor") return readTable(w, node, place);
  return node?.type === "function_call" ? readCall(w, node, place) : w.visit(node);
}

/** Makes the value a member of its owner, unless it was defined there or cannot lead to code. */
function store(w: LuaFile, place: Place, value: Expr): void {
  const isDefinedThere = value.def?.container === place.owner && value.def?.name === place.name;
  if (!place.owner || (isDefinedThere && !value.def?.flags) || value.op === "literal") return;
  if (value !== EXTERNAL && value !== UNKNOWN && value !== NOTHING) w.define("variable", place).type = value;
}

function readTable(w: LuaFile, node: SyntaxNode, place: Place): Expr {
  const table = w.defineTable(place);
  for (const field of node.children) {
    const name = field.field("name");
    const key = isNamedField(w, field) ? name : name?.field("content");
    const value = field.field("value");
    if (!key || (value?.type === "table_constructor" && nodesOfType(value, "function_definition").length === 0)) {
      w.visit(field);
      continue;
    }
    const inner = { name: key.text, owner: table, at: key, whole: field };
    store(w, inner, readValue(w, value, inner));
  }
  return definition(table);
}

function readFunction(w: LuaFile, node: SyntaxNode, place: Place | undefined, bind?: (value: Expr) => void): Expr {
  const { facts } = w;
  const def = w.define("function", place ?? { name: "", owner: undefined, at: node, whole: node });
  const list = node.field("parameters");
  const names = list?.fields("name") ?? [];
  const hasColon = node.field("name")?.type === "method_index_expression";
  const isMethod = hasColon || names[0]?.text === "self";
  const table = place?.owner?.kind === "object" ? place.owner : undefined;
  def.parameters = names.slice(isMethod && !hasColon ? 1 : 0).map((name) => parameterNamed(name.text, "optional"));
  if (list?.child("vararg_expression")) def.parameters = [...def.parameters, parameterNamed("...", "rest")];
  if (place) {
    if (isMethod && table) w.markClass(table, node);
    w.mark(def, place.at, place.whole, undefined, {
      signature: w.tree.text.slice(place.whole.start, list?.end ?? node.end),
      exported: place.owner !== undefined,
      label: isMethod ? "CodeMethod" : "CodeFunction",
    });
  }
  bind?.(definition(def));
  const outer = w.results;
  w.results = [];
  facts.within(def, () => {
    w.shadow(names);
    if (isMethod) facts.locals.bind("self", table ? self(table) : UNKNOWN);
    w.visit(node.field("body"));
  });
  def.type = w.results.length > 0 ? union(w.results) : undefined;
  w.results = outer;
  return definition(def);
}

function readDeclaration(w: LuaFile, node: SyntaxNode): void {
  const name = node.field("name");
  if (name && node.hasToken("local")) w.facts.locals.bind(name.text, UNKNOWN);
  const place = name && w.placeOf(name, node, true);
  const isLocal = name?.type === "identifier" && !place?.owner;
  readFunction(w, node, place, isLocal ? (value) => w.assignLocal(name.text, value) : undefined);
}

function readAssignment(w: LuaFile, node: SyntaxNode, whole: SyntaxNode): void {
  const declares = whole.type === "variable_declaration";
  const targets = node.child("variable_list")?.fields("name") ?? [];
  const sources = node.child("expression_list")?.children ?? [];
  const values = targets.map((target, i) => {
    const source = sources[i];
    const place = declares
      ? { name: target.text, owner: undefined, at: target, whole }
      : w.placeOf(target, whole, source?.type === "function_definition");
    if (!place) w.visitAll(target.children);
    if (!place) return w.visit(source);
    const value = source ? readValue(w, source, place) : i === 1 ? protectedModule(w, sources[0]) : NOTHING;
    const held = w.owners.has(target.text) && !tableIn(value) ? adopt(w, place, value) : value;
    store(w, place, held);
    return held;
  });
  w.visitAll(sources.slice(targets.length));
  for (const [i, target] of targets.entries()) {
    const value = values[i] as Expr;
    if (declares && value === NOTHING) w.declareEmpty(target.text);
    else if (declares) w.facts.locals.bind(target.text, value);
    else if (target.type === "identifier" && value !== NOTHING) w.assignLocal(target.text, value);
  }
}

/** The second result of `pcall(require, "name")`. */
function protectedModule(w: LuaFile, node: SyntaxNode | undefined): Expr {
  const [callee, name] = node?.field("arguments")?.children ?? [];
  const specifier = name?.field("content");
  if (node?.field("name")?.text !== "pcall" || callee?.text !== "require" || !specifier) return NOTHING;
  return w.imports(w.facts.module(specifier.text), specifier);
}

/** A value from elsewhere to which this file adds functions, as in `local Dog = Animal:extend()`. */
function adopt(w: LuaFile, place: Place, value: Expr): Expr {
  // `M = wrap(M)` keeps the functions of M.
  const wrapped = value.op === "call" && value.args.find((arg) => tableIn(arg)?.name === place.name);
  if (wrapped) return wrapped;
  const table = w.defineTable(place);
  const callee = value.op === "call" ? value.of : undefined;
  const derives = callee?.op === "member" && /^(?:extend|subclass|derive|inherit|new)$/.test(callee.name);
  const isClassCall = /^class$/i.test(callee?.name ?? "");
  const base = derives ? callee.of : isClassCall ? value.args.find(({ op }) => op !== "literal") : value;
  if (base && base.name !== place.name) w.inherit(table, base, place.at);
  return definition(table);
}

function readReturn(w: LuaFile, node: SyntaxNode): void {
  const [result, ...others] = node.child("expression_list")?.children ?? [];
  if (!result) return;
  const { container, root } = w.facts;
  // A file that returns a function is called by its name.
  const name = container === root && result.type === "function_definition" ? moduleName(root.file.path) : "";
  const value = readValue(w, result, { name, owner: undefined, at: result, whole: node });
  const details = container === root && value.def && w.facts.detailsOf(value.def);
  if (details) details.exported = true;
  w.results.push(value);
  w.visitAll(others);
}

function moduleName(path: string): string {
  return /([^/]+?)(?:\/init)?\.\w+$/.exec(path)?.[1] ?? "";
}

function readCall(w: LuaFile, node: SyntaxNode, place: Place | undefined): Expr {
  const name = node.field("name");
  if (!name) return w.visitAll(node.children);
  const args = node.field("arguments")?.children ?? [];
  const callee = w.path(name);
  const global = name.type === "identifier" ? name.text : "";
  const text = args[0]?.field("content")?.text;
  if (global === "require" && text) return w.imports(w.facts.module(text), name);
  if (global === "dofile" && text) return w.imports(w.facts.module(`/${text}`), name);
  if (global === "setmetatable")
    return readMetatable(w, args, place ?? { name: "", owner: undefined, at: node, whole: node });
  if ((global === "pcall" || global === "xpcall") && args[0] && args[0].type !== "function_definition") {
    w.call(w.path(args[0]), args[0], w.values(args.slice(1)));
    return EXTERNAL;
  }
  // A field of an unknown table is as a rule a callback, not a method that its name could identify.
  const isField = name.type !== "method_index_expression" && callee.op === "member" && isOpenEnded(callee);
  return w.call(isField ? first(callee) : callee, keyOf(name) ?? name, w.values(args));
}

function isOpenEnded(path: Expr): boolean {
  return path.op === "member" ? isOpenEnded(path.of as Expr) : !["name", "module", "definition"].includes(path.op);
}

function readMetatable(w: LuaFile, [subject, meta]: readonly SyntaxNode[], place: Place): Expr {
  const value = readValue(w, subject, place);
  const index = meta?.children.find((field) => field.field("name")?.text === "__index")?.field("value");
  const isLiteral = meta?.type === "table_constructor";
  const metatable = w.visit(meta);
  const isPath = index !== undefined && (index.type === "identifier" || keyOf(index) !== undefined);
  if (isLiteral && !isPath) return value;
  const base = isLiteral ? w.path(index) : first(member(metatable, "__index"), metatable);
  const table = tableIn(value) ?? w.tableAt(subject, false);
  if (table && meta) w.inherit(table, isLiteral || metatable.op !== "self" ? base : metatable, meta);
  else if (subject?.type === "identifier") w.assignLocal(subject.text, base);
  return table ? value : base;
}
