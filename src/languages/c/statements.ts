/** Statements, and the way into every kind of declaration. */
import { unwrap } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { bindLocal, readDeclaration, readTypedef } from "./declarations.ts";
import { readDeclarator } from "./declarators.ts";
import { visitPassed, visitValue } from "./expressions.ts";
import { readInitialiser } from "./functions.ts";
import { readNamespace, readNamespaceAlias, readUsing } from "./scopes.ts";
import { applyLayers, isDeduced, readParameters, visitType } from "./types.ts";

export function visitChildren(file: CFile, node: SyntaxNode): void {
  for (const child of node.children) visitStatement(file, child);
}

export function visitStatement(file: CFile, node: SyntaxNode | undefined): void {
  const { facts } = file;
  switch (node?.type) {
    case undefined:
    case "template_instantiation":
    case "concept_definition":
      break;
    case "expression_statement":
    case "condition_clause":
    case "init_statement":
    case "labeled_statement":
    case "linkage_specification":
    case "declaration_list":
    case "field_initializer_list":
      visitChildren(file, node);
      break;
    case "compound_statement":
    case "switch_statement":
      facts.locals.scope(() => visitChildren(file, node));
      break;
    case "if_statement":
      facts.locals.scope(() => visitIf(file, node));
      break;
    case "for_statement":
    case "while_statement":
    case "do_statement":
      facts.countBranch();
      facts.locals.scope(() => visitChildren(file, node));
      break;
    case "for_range_loop":
      facts.countBranch();
      facts.locals.scope(() => visitRangeLoop(file, node));
      break;
    case "case_statement":
      if (node.field("value")) facts.countBranch();
      visitChildren(file, node);
      break;
    case "catch_clause":
      facts.countBranch();
      facts.locals.scope(() => {
        readParameters(file, facts.define("function", "", Flag.Unlisted), node);
        visitStatement(file, node.field("body"));
      });
      break;
    case "return_statement": {
      const value = node.children[0] && visitPassed(file, node.children[0]);
      if (value) file.results?.push(value);
      break;
    }
    case "declaration":
    case "field_declaration":
    case "function_definition":
    case "template_declaration":
    case "friend_declaration":
    case "alias_declaration":
    case "struct_specifier":
    case "class_specifier":
    case "union_specifier":
    case "enum_specifier":
      readDeclaration(file, node);
      break;
    case "type_definition":
      readTypedef(file, node);
      break;
    case "field_initializer":
      readInitialiser(file, node);
      break;
    case "namespace_definition":
      readNamespace(file, node);
      break;
    case "namespace_alias_definition":
      readNamespaceAlias(file, node);
      break;
    case "using_declaration":
      readUsing(file, node);
      break;
    default:
      visitValue(file, node);
  }
}

/** Loops along `else if`, of which generated code has thousands. */
function visitIf(file: CFile, outermost: SyntaxNode): void {
  let node: SyntaxNode | undefined = outermost;
  for (; node?.type === "if_statement"; node = node.field("alternative")?.children[0]) {
    file.facts.countBranch();
    for (const child of node.children) if (child.fieldName !== "alternative") visitStatement(file, child);
  }
  visitStatement(file, node);
}

function visitRangeLoop(file: CFile, node: SyntaxNode): void {
  visitStatement(file, node.field("initializer"));
  const range = visitValue(file, node.field("right"));
  const typeNode = node.field("type");
  const { name, layers } = readDeclarator(node.field("declarator"));
  const element = isDeduced(typeNode)
    ? unwrap(unwrap(range, "begin"), "operator*")
    : applyLayers(file, visitType(file, typeNode), layers);
  if (name) bindLocal(file, name, element);
  visitStatement(file, node.field("body"));
}
