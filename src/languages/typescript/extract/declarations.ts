/** Defines what a block declares before any of it is read, since declarations can be used above themselves. */
import type * as ast from "oxc-parser";
import { definition } from "../../../model/expr.ts";
import { type Def, type DefKind, Flag } from "../../../model/facts.ts";
import { markClass } from "./classes.ts";
import { markNode, markOverloads, type Overload } from "./nodes.ts";
import { localTypeName, type Reader } from "./reader.ts";
import { forEachBoundName } from "./syntax.ts";
import { announceLocal } from "./variables.ts";

/** The declaration inside an `export`, or the statement itself. */
export function declarationIn(statement: ast.Statement): ast.Node {
  if (statement.type === "ExportNamedDeclaration") return statement.declaration ?? statement;
  return statement.type === "ExportDefaultDeclaration" ? statement.declaration : statement;
}

export function forEachDeclaredName(node: ast.Node, visit: (name: string) => void): void {
  switch (node.type) {
    case "VariableDeclaration":
      for (const { id } of node.declarations) forEachBoundName(id, visit);
      break;
    case "ImportDeclaration":
      for (const { local } of node.specifiers) visit(local.name);
      break;
    case "TSModuleDeclaration": {
      let id: ast.Node = node.id;
      while (id.type === "TSQualifiedName") id = id.left;
      if (id.type === "Identifier" && !node.global) visit(id.name);
      break;
    }
    case "FunctionDeclaration":
    case "TSDeclareFunction":
    case "ClassDeclaration":
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
    case "TSEnumDeclaration":
    case "TSImportEqualsDeclaration":
      if (node.id) visit(node.id.name);
  }
}

/** `isListed` makes the declarations members of the file or namespace, rather than locals. */
export function hoistDeclarations(cx: Reader, statements: readonly ast.Statement[], isListed: boolean): void {
  let functions: Overload[] | undefined;
  let interfaces: [ast.TSInterfaceDeclaration, ast.Span][] | undefined;
  for (const span of statements) {
    const node = declarationIn(span);
    switch (node.type) {
      case "VariableDeclaration":
        if (!isListed && node.kind !== "var") forEachDeclaredName(node, (name) => announceLocal(cx, node, name));
        break;
      case "FunctionDeclaration":
      case "TSDeclareFunction": {
        const def = define(cx, "function", node, isListed, node.body ? 0 : Flag.Declaration);
        functions ??= [];
        functions.push({ def, site: { span, name: node.id ?? node }, signature: node });
        break;
      }
      case "ClassDeclaration":
        markClass(cx, node, define(cx, "class", node, isListed), { span, name: node.id ?? node });
        break;
      case "TSInterfaceDeclaration":
        interfaces ??= [];
        interfaces.push([node, span]);
        break;
      case "TSTypeAliasDeclaration": {
        const type = node.typeAnnotation;
        const headerEnd = type.type === "TSTypeLiteral" ? type.start : node.end;
        markNode(cx, define(cx, "typeAlias", node, isListed), { span, name: node.id }, headerEnd);
        break;
      }
      case "TSEnumDeclaration":
        markNode(cx, define(cx, "enum", node, isListed), { span, name: node.id }, node.body.start);
    }
  }
  if (functions) markOverloads(cx, functions);
  // Last, so that one merges into its class in whichever order they are written.
  for (const [node, span] of interfaces ?? []) {
    const merged = isListed ? cx.membersNamed(cx.module, node.id.name).find((def) => def.isType) : undefined;
    if (merged) cx.hoisted.set(node, merged);
    else markNode(cx, define(cx, "interface", node, isListed), { span, name: node.id }, node.body.start);
  }
}

function define(
  cx: Reader,
  kind: DefKind,
  node: ast.Span & { id: { name: string } | null },
  isListed: boolean,
  flags = 0,
): Def {
  const name = node.id?.name ?? "default";
  const def = cx.facts.define(kind, name, isListed ? flags : flags | Flag.Unlisted);
  cx.hoisted.set(node, def);
  if (isListed) return def;
  if (kind !== "interface" && kind !== "typeAlias") cx.locals.bind(name, definition(def));
  if (kind !== "function") cx.locals.bind(localTypeName(name), definition(def));
  return def;
}

/** Announces the `var`s of a function, which are in scope all through it. */
export function hoistVars(cx: Reader, statements: readonly (ast.Node | null | undefined)[]): void {
  if (!cx.hasVars) return;
  for (const node of statements) {
    switch (node?.type) {
      case "VariableDeclaration":
        if (node.kind === "var") forEachDeclaredName(node, (name) => announceLocal(cx, node, name));
        break;
      case "BlockStatement":
        hoistVars(cx, node.body);
        break;
      case "IfStatement":
        hoistVars(cx, [node.consequent, node.alternate]);
        break;
      case "ForStatement":
        hoistVars(cx, [node.init, node.body]);
        break;
      case "ForInStatement":
      case "ForOfStatement":
        hoistVars(cx, [node.left, node.body]);
        break;
      case "WhileStatement":
      case "DoWhileStatement":
      case "LabeledStatement":
        hoistVars(cx, [node.body]);
        break;
      case "TryStatement":
        hoistVars(cx, [node.block, node.handler?.body, node.finalizer]);
        break;
      case "SwitchStatement":
        for (const { consequent } of node.cases) hoistVars(cx, consequent);
    }
  }
}
