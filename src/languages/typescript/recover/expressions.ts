/** Tree-sitter's expressions, patterns and types in oxc's shapes, as far as an outline needs them. */
import type * as ast from "oxc-parser";
import type { SyntaxNode } from "../../syntax/syntax-node.ts";
import { lowerClass, lowerStatements } from "./statements.ts";

/** A node with the fields that the extractor reads. */
export function shaped<T = ast.Expression>(type: string, { start, end }: ast.Span, fields: object = {}): T {
  return { type, start, end, ...fields } as T;
}

export function identifier(node: SyntaxNode): ast.Expression {
  if (node.type === "string") return shaped("Literal", node, { value: node.text.slice(1, -1) });
  return shaped("Identifier", node, { name: node.text });
}

/** Only named types are kept. */
function lowerAnnotation(annotation: SyntaxNode | undefined): ast.TSTypeAnnotation | undefined {
  const type = annotation?.children[0];
  if (!type) return undefined;
  const name = type.type === "generic_type" ? type.field("name") : type;
  const typeAnnotation =
    name?.type === "type_identifier"
      ? shaped("TSTypeReference", type, { typeName: identifier(name) })
      : shaped("TSAnyKeyword", type);
  return shaped("TSTypeAnnotation", type, { typeAnnotation });
}

/** `declaration` holds the type, if the pattern has one. */
export function lowerPattern(node: SyntaxNode, declaration?: SyntaxNode): ast.BindingPattern {
  const typeAnnotation = lowerAnnotation(declaration?.field("type"));
  const inner = node.field("left") ?? (node.type === "rest_pattern" ? node.children[0] : undefined);
  if (inner) return lowerPattern(inner);
  if (node.type === "array_pattern") {
    return shaped("ArrayPattern", node, { elements: node.children.map((element) => lowerPattern(element)) });
  }
  if (node.type !== "object_pattern") return shaped("Identifier", node, { name: node.text, typeAnnotation });
  const properties = node.children.map((part) => {
    const value = lowerPattern(part.field("value") ?? part);
    return shaped("Property", part, { key: identifier(part.field("key") ?? part.field("left") ?? part), value });
  });
  return shaped("ObjectPattern", node, { properties, typeAnnotation });
}

export function lowerParameters(list: SyntaxNode | undefined): ast.ParamPattern[] {
  return (list?.children ?? []).flatMap((node) => {
    const pattern = node.field("pattern");
    const parameter = pattern && (lowerPattern(pattern, node) as ast.ParamPattern);
    if (!parameter) return [];
    const isProperty = node.child("accessibility_modifier") || node.hasToken("readonly");
    return isProperty ? shaped<ast.ParamPattern>("TSParameterProperty", node, { parameter }) : parameter;
  });
}

export function lowerFunction(type: string, node: SyntaxNode, name?: SyntaxNode): ast.Function {
  const body = node.field("body");
  const lone = node.field("parameter");
  return shaped(type, node, {
    id: name && identifier(name),
    async: node.hasToken("async"),
    params: lone ? [identifier(lone)] : lowerParameters(node.field("parameters")),
    returnType: lowerAnnotation(node.field("return_type")),
    body:
      body?.type === "statement_block"
        ? shaped("BlockStatement", body, { body: lowerStatements(body) })
        : body && lowerExpression(body),
  });
}

/** A method or field, of a class or an object. */
export function lowerMember(node: SyntaxNode, isInClass: boolean): ast.ClassElement[] {
  const name = node.field("name") ?? node.field("key") ?? (node.type.startsWith("shorthand") ? node : undefined);
  if (!name) return [];
  const isMethod = node.type.includes("method_");
  const written = node.field("value") ?? (name === node ? node : undefined);
  const plainKind = !isInClass ? "init" : name.text === "constructor" ? "constructor" : "method";
  return [
    shaped(!isInClass ? "Property" : isMethod ? "MethodDefinition" : "PropertyDefinition", node, {
      key: identifier(name),
      kind: node.hasToken("get") ? "get" : node.hasToken("set") ? "set" : plainKind,
      static: node.hasToken("static"),
      accessibility: node.child("accessibility_modifier")?.text,
      typeAnnotation: lowerAnnotation(node.field("type")),
      value: isMethod ? lowerFunction("FunctionExpression", node) : written ? lowerExpression(written) : null,
    }),
  ];
}

export function lowerExpression(node: SyntaxNode): ast.Expression {
  const part = (field: string): ast.Expression => {
    const inner = node.field(field);
    return inner ? lowerExpression(inner) : shaped("SequenceExpression", node, { expressions: [] });
  };
  const args = (): ast.Expression[] => node.field("arguments")?.children.map(lowerExpression) ?? [];
  const [only] = node.children;
  switch (node.type) {
    case "identifier":
    case "shorthand_property_identifier":
    case "string":
      return identifier(node);
    case "this":
      return shaped("ThisExpression", node);
    case "super":
      return shaped("Super", node);
    case "member_expression":
      return shaped("MemberExpression", node, {
        object: part("object"),
        property: identifier(node.field("property") ?? node),
      });
    case "call_expression": {
      const given = args();
      if (only?.type === "import" && given[0]) return shaped("ImportExpression", node, { source: given[0] });
      return shaped("CallExpression", node, { callee: part("function"), arguments: given });
    }
    case "new_expression":
      return shaped("NewExpression", node, { callee: part("constructor"), arguments: args() });
    case "assignment_expression":
      return shaped("AssignmentExpression", node, { operator: "=", left: part("left"), right: part("right") });
    case "arrow_function":
      return lowerFunction("ArrowFunctionExpression", node);
    case "function_expression":
    case "generator_function":
      return lowerFunction("FunctionExpression", node, node.field("name"));
    case "class":
      return lowerClass("ClassExpression", node);
    case "object":
      return shaped("ObjectExpression", node, {
        properties: node.children.flatMap((child) => lowerMember(child, false)),
      });
    case "await_expression":
      if (only) return shaped("AwaitExpression", node, { argument: lowerExpression(only) });
      break;
    case "parenthesized_expression":
    case "non_null_expression":
      if (only && node.children.length === 1) return lowerExpression(only);
  }
  // Any other form is read for the calls inside it, and its own value is unknown.
  const unknown = shaped("V8IntrinsicExpression", node);
  return shaped("SequenceExpression", node, { expressions: [...node.children.map(lowerExpression), unknown] });
}
