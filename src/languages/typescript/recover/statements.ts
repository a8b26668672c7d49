/** Tree-sitter's statements and declarations in oxc's shapes, as far as an outline needs them. */
import type * as ast from "oxc-parser";
import type { SyntaxNode } from "../../syntax/syntax-node.ts";
import { identifier, lowerExpression, lowerFunction, lowerMember, lowerPattern, shaped } from "./expressions.ts";

const statement = shaped<ast.Statement>;

export function lowerStatements(parent: SyntaxNode): ast.Statement[] {
  return parent.children.flatMap(lowerStatement);
}

function membersIn(node: SyntaxNode): ast.ClassElement[] {
  return node.children.flatMap((child) => (child.type === "ERROR" ? membersIn(child) : lowerMember(child, true)));
}

export function lowerClass(type: string, node: SyntaxNode): ast.Class {
  const name = node.field("name");
  const body = node.field("body") ?? node;
  const base = node.child("class_heritage")?.child("extends_clause")?.field("value");
  return shaped(type, node, {
    id: name && identifier(name),
    superClass: base && lowerExpression(base),
    body: shaped("ClassBody", body, { body: membersIn(body) }),
  });
}

function lowerStatement(node: SyntaxNode): ast.Statement[] {
  const name = node.field("name");
  const id = name && identifier(name);
  const body = node.field("body") ?? node;
  switch (node.type) {
    case "function_declaration":
    case "generator_function_declaration":
    case "function_signature":
      return [lowerFunction("FunctionDeclaration", node, name)];
    case "class_declaration":
    case "abstract_class_declaration":
      return [lowerClass("ClassDeclaration", node)];
    case "interface_declaration": {
      const methods = body.children.flatMap((child) => {
        const key = child.type === "method_signature" ? child.field("name") : undefined;
        return key ? { ...lowerFunction("TSMethodSignature", child), key: identifier(key), kind: "method" } : [];
      });
      return id
        ? [statement("TSInterfaceDeclaration", node, { id, extends: [], body: shaped("", body, { body: methods }) })]
        : [];
    }
    case "type_alias_declaration":
      return id
        ? [statement("TSTypeAliasDeclaration", node, { id, typeAnnotation: shaped("TSAnyKeyword", node) })]
        : [];
    case "enum_declaration":
      return id ? [statement("TSEnumDeclaration", node, { id, body: shaped("", body, { members: [] }) })] : [];
    case "internal_module":
    case "module": {
      const block = shaped("TSModuleBlock", body, { body: body === node ? [] : lowerStatements(body) });
      return id ? [statement("TSModuleDeclaration", node, { id, body: block })] : [];
    }
    case "lexical_declaration":
    case "variable_declaration":
      return [lowerVariables(node)];
    case "import_statement":
      return lowerImport(node);
    case "export_statement":
      return lowerExport(node);
    case "return_statement":
      return [statement("ReturnStatement", node, { argument: node.children[0] && lowerExpression(node.children[0]) })];
    case "statement_block":
      return [statement("BlockStatement", node, { body: lowerStatements(node) })];
    default:
      if (/^ERROR$|_(?:statement|clause|case|default|body|declaration)$/.test(node.type)) return lowerStatements(node);
      return [statement("ExpressionStatement", node, { expression: lowerExpression(node) })];
  }
}

function lowerVariables(node: SyntaxNode): ast.Statement {
  const declarations = node.children.flatMap((declarator) => {
    const name = declarator.field("name");
    const value = declarator.field("value");
    const init = value ? lowerExpression(value) : null;
    return name ? shaped("VariableDeclarator", declarator, { id: lowerPattern(name, declarator), init }) : [];
  });
  return statement("VariableDeclaration", node, { kind: node.field("kind")?.text ?? "var", declarations });
}

/** Each name in braces, as written and as renamed. */
function renamings(list: SyntaxNode | undefined): [ast.Expression, ast.Expression][] {
  return (list?.children ?? []).flatMap((specifier) => {
    const name = specifier.field("name");
    return name ? [[identifier(name), identifier(specifier.field("alias") ?? name)]] : [];
  });
}

function lowerImport(node: SyntaxNode): ast.Statement[] {
  const source = node.field("source");
  const clause = node.child("import_clause");
  const specifiers = renamings(clause?.child("named_imports")).map(([imported, local]) =>
    shaped("ImportSpecifier", local, { imported, local }),
  );
  const byDefault = clause?.child("identifier");
  const whole = clause?.child("namespace_import")?.child("identifier");
  if (byDefault) specifiers.push(shaped("ImportDefaultSpecifier", byDefault, { local: identifier(byDefault) }));
  if (whole) specifiers.push(shaped("ImportNamespaceSpecifier", whole, { local: identifier(whole) }));
  return source ? [statement("ImportDeclaration", node, { source: identifier(source), specifiers })] : [];
}

function lowerExport(node: SyntaxNode): ast.Statement[] {
  const written = node.field("declaration");
  const value = node.field("value");
  const declaration = written ? lowerStatement(written)[0] : value && lowerExpression(value);
  if (declaration) {
    const type = value || node.hasToken("default") ? "ExportDefaultDeclaration" : "ExportNamedDeclaration";
    return [statement(type, node, { declaration })];
  }
  const from = node.field("source");
  const source = from && identifier(from);
  const list = node.child("export_clause");
  if (source && !list) {
    const name = node.child("namespace_export")?.children[0];
    return [statement("ExportAllDeclaration", node, { source, exported: name && identifier(name) })];
  }
  const specifiers = renamings(list).map(([local, exported]) => shaped("ExportSpecifier", local, { local, exported }));
  return [statement("ExportNamedDeclaration", node, { source, specifiers })];
}
