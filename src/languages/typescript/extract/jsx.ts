/** JSX: a tag uses its component, and attributes are typed by the component's props. */
import type * as ast from "oxc-parser";
import { type Expr, parameter } from "../../../model/expr.ts";
import { readExpression } from "./expressions.ts";
import type { Reader } from "./reader.ts";
import { readTypeArguments } from "./types.ts";
import { property } from "./values.ts";

function tagValue(cx: Reader, name: ast.JSXMemberExpressionObject): Expr {
  if (name.type === "JSXMemberExpression") return property(tagValue(cx, name.object), name.property.name);
  return name.name === "this" ? cx.frame.receiver.value : cx.valueNamed(name.name);
}

/** Undefined for the host's own elements, such as `div`. */
function componentOf(cx: Reader, name: ast.JSXElementName): Expr | undefined {
  if (name.type === "JSXNamespacedName") return undefined;
  return name.type === "JSXIdentifier" && /^[a-z]|-/.test(name.name) ? undefined : tagValue(cx, name);
}

export function readJsx(cx: Reader, node: ast.JSXElement | ast.JSXFragment): void {
  const props = node.type === "JSXElement" ? readOpening(cx, node.openingElement) : undefined;
  for (const child of node.children) readContent(cx, child, props, "children");
}

/** Returns the type of the component's props. */
function readOpening(cx: Reader, node: ast.JSXOpeningElement): Expr | undefined {
  const component = componentOf(cx, node.name);
  if (component) cx.facts.refer("use", component, cx.line(node.name.start));
  readTypeArguments(cx, node.typeArguments);
  const props = component && parameter(component, 0);
  for (const attribute of node.attributes) {
    if (attribute.type === "JSXSpreadAttribute") readExpression(cx, attribute.argument);
    else if (attribute.value) {
      readContent(cx, attribute.value, props, attribute.name.type === "JSXIdentifier" ? attribute.name.name : "");
    }
  }
  return props;
}

function readContent(cx: Reader, node: ast.JSXChild | ast.JSXAttributeValue, props: Expr | undefined, name: string) {
  if (node.type === "JSXElement" || node.type === "JSXFragment") readJsx(cx, node);
  else if (node.type === "JSXExpressionContainer" || node.type === "JSXSpreadChild") {
    const { expression } = node;
    if (expression.type !== "JSXEmptyExpression") readExpression(cx, expression, props && property(props, name));
  }
}
