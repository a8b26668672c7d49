/** Reads expressions: gives the value of each, and notes the references in it. */

import { classOf, EXTERNAL, type Expr, member, NOTHING, specialize, UNKNOWN, union } from "../../model/expr.ts";
import { joinedText } from "../../model/texts.ts";
import type { Context } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { assignName, assignTarget, ownClassOf, readAssignment } from "./assignments.ts";
import { readCall } from "./calls.ts";
import { assuming, readCondition } from "./conditions.ts";
import { readComprehension, readDictionary, readSequence } from "./containers.ts";
import { readLambda } from "./functions.ts";
import { noteDottedPath } from "./loading.ts";
import { awaited, callMethod, elementOf, entered, entryAt, itemAt } from "./protocols.ts";
import { knownUnion, type Reader } from "./reader.ts";
import { readStatement } from "./statements.ts";
import { stringContent } from "./strings.ts";
import { isString, percentFormatted, readString } from "./texts.ts";
import { readTypeArguments } from "./type-aliases.ts";

const OPERATOR_METHODS: Readonly<Record<string, string>> = {
  "+": "__add__",
  "-": "__sub__",
  "*": "__mul__",
  "/": "__truediv__",
  "//": "__floordiv__",
  "%": "__mod__",
  "**": "__pow__",
  "@": "__matmul__",
  "|": "__or__",
  "&": "__and__",
  "^": "__xor__",
  "<<": "__lshift__",
  ">>": "__rshift__",
};

export function readExpression(reader: Reader, node: SyntaxNode | undefined, context?: Context): Expr {
  if (!node) return UNKNOWN;
  const { children } = node;
  switch (node.type) {
    case "identifier":
      return readName(reader, node);
    case "attribute":
      return noteAttributeUse(reader, node, readAttribute(reader, node));
    case "call":
      return readCall(reader, node, "call");
    case "string":
    case "concatenated_string":
      noteDottedPath(reader, node);
      return readString(reader, node);
    case "integer":
    case "float":
    case "true":
    case "false":
      return EXTERNAL;
    case "none":
      return NOTHING;
    case "ellipsis":
      return UNKNOWN;
    case "assignment":
      return readAssignment(reader, node);
    case "subscript":
      return readSubscript(reader, node);
    case "parenthesized_expression":
      return readExpression(reader, children[0], context);
    case "binary_operator":
      return readOperatorChain(reader, node);
    case "unary_operator":
      return readExpression(reader, children[0]);
    case "boolean_operator":
    case "not_operator":
    case "comparison_operator":
      return readCondition(reader, node).value;
    case "conditional_expression": {
      reader.facts.countBranch();
      const { whenTrue, whenFalse } = readCondition(reader, children[1]);
      return union([
        assuming(reader, whenTrue, () => readExpression(reader, children[0], context)),
        assuming(reader, whenFalse, () => readExpression(reader, children[2], context)),
      ]);
    }
    case "named_expression": {
      const value = readExpression(reader, children[1]);
      if (children[0]) assignName(reader, children[0].text, value);
      return value;
    }
    case "await":
      return awaited(
        children[0]?.type === "call" ? readCall(reader, children[0], "asyncCall") : readExpression(reader, children[0]),
      );
    case "yield": {
      const value = children[0] ? readExpression(reader, children[0]) : NOTHING;
      reader.scope.yields.push(node.hasToken("from") ? elementOf(value) : value);
      return node.hasToken("from")
        ? callMethod(value, "__returned__")
        : callMethod(reader.scope.declaredResult, "__sent__");
    }
    case "lambda":
      return readLambda(reader, node, context);
    case "list":
    case "set":
      return readSequence(reader, node, node.type);
    case "tuple":
    case "expression_list":
      return readSequence(reader, node, "tuple");
    case "dictionary":
      return readDictionary(reader, node);
    case "list_comprehension":
      return readComprehension(reader, node, "list");
    case "set_comprehension":
      return readComprehension(reader, node, "set");
    case "dictionary_comprehension":
      return readComprehension(reader, node, "dict");
    case "generator_expression":
      return readComprehension(reader, node, "Iterator");
    case "as_pattern": {
      // The grammar reads `with a if b else c as d` with the `as` inside the condition's last arm.
      const manager = readExpression(reader, children[0]);
      assignTarget(reader, node.field("alias"), entered(manager, false));
      return manager;
    }
    case "keyword_argument":
      return readExpression(reader, node.field("value"));
    default:
      // Beside a syntax error, whole statements can lie where an expression should.
      for (const child of children) readStatement(reader, child);
      return UNKNOWN;
  }
}

/** Enough for a list of HTTP methods. */
const MAX_LISTED_WORDS = 7;

function isPlainString(node: SyntaxNode): boolean {
  return node.type === "string" && !node.child("interpolation");
}

/** A plain string keeps its text here, where it may choose an overload or name a route. */
export function readArgument(reader: Reader, node: SyntaxNode | undefined): Expr {
  if (node?.type === "list" && node.children.length <= MAX_LISTED_WORDS && node.children.every(isPlainString))
    return reader.facts.builtinValue("list", [knownUnion(node.children.map((word) => readArgument(reader, word)))]);
  const isPlainText = node !== undefined && isPlainString(node);
  if (isPlainText) noteDottedPath(reader, node);
  return isPlainText ? reader.facts.literal("str", stringContent(node)) : readExpression(reader, node);
}

function readName(reader: Reader, node: SyntaxNode): Expr {
  const name = node.text;
  const value = reader.lookUp(name);
  const isDefinition = value.op === "definition" && value.def?.name === name && value.def.kind !== "variable";
  const isModuleName = value.op === "name" && value.name === name && reader.module.defs.get(name)?.kind !== "variable";
  if (isDefinition || isModuleName || value === reader.imports.get(name)?.value)
    reader.facts.refer("use", value, node.line);
  return value;
}

/** Reads what stands before a dot or bracket. Only a property is used by being passed through. */
export function readOwner(reader: Reader, node: SyntaxNode | undefined): Expr {
  if (node?.type === "identifier") return reader.lookUp(node.text);
  // In some places the grammar reads `*a.b()` as `(*a).b()`.
  if (node?.type === "list_splat") return readOwner(reader, node.children[0]);
  if (node?.type !== "attribute") return readExpression(reader, node);
  const value = readAttribute(reader, node);
  return /^_*[a-z]/.test(value.name) ? noteAttributeUse(reader, node, value) : value;
}

export function readAttribute(reader: Reader, node: SyntaxNode): Expr {
  const [object, attribute] = node.children;
  const owner = readOwner(reader, object);
  if (!attribute || owner === EXTERNAL) return owner;
  const name = attribute.text;
  if (name === "__class__") return classOf(owner);
  if (name === "__dict__") return reader.facts.builtinValue("dict", [reader.text, UNKNOWN]);
  if (name === "__name__" || name === "__doc__" || name === "__module__" || name === "__qualname__") return reader.text;
  return provedOf(reader, node) ?? reader.standIn(reader.fullNameOfNode(node)) ?? member(owner, name);
}

/** What a test has proved of a path. */
function provedOf(reader: Reader, node: SyntaxNode): Expr | undefined {
  const key = reader.facts.locals.hasPaths ? reader.keyOfNode(node) : undefined;
  const value = key ? reader.facts.locals.lookUp(key) : undefined;
  return value === NOTHING ? undefined : value;
}

function noteAttributeUse(reader: Reader, node: SyntaxNode, value: Expr): Expr {
  if (value.op !== "member" || value.of === UNKNOWN) return value;
  const owner = ownClassOf(reader, node);
  const isField = owner?.fields.has(value.name) && owner.defs.get(value.name)?.kind !== "function";
  if (!isField) reader.facts.refer("use", value, (node.children[1] ?? node).line);
  return value;
}

function readSubscript(reader: Reader, node: SyntaxNode): Expr {
  const [object, index] = node.children;
  const owner = readOwner(reader, object);
  const typeArguments = readTypeArguments(reader, node, owner);
  if (typeArguments) return specialize(owner, typeArguments);
  const keys = node.children.slice(1).map((child) => readArgument(reader, child));
  if (index?.type === "slice")
    return owner.op === "tuple" ? reader.facts.builtinValue("tuple", [union(owner.args)]) : owner;
  const element = callMethod(owner, "__getitem__", keys.slice(0, 1));
  if (owner.name === "environ") reader.facts.refer("use", element, node.line);
  const position = index?.type === "integer" && element.op === "call" ? Number(index.text) : Number.NaN;
  return (
    provedOf(reader, node) ??
    (position < 64 ? itemAt(owner, position, element) : entryAt(owner, keys[0] ?? UNKNOWN, element))
  );
}

const MAX_TEXT_OPERANDS = 16;

/** A loop, not recursion: generated code has sums of thousands of terms. */
function readOperatorChain(reader: Reader, node: SyntaxNode): Expr {
  const chain: SyntaxNode[] = [];
  let head: SyntaxNode | undefined = node;
  for (; head?.type === "binary_operator"; head = head.children[0]) chain.push(head);
  // A short string keeps its text here, since it may be a part of a path.
  const readOperand = chain.length <= MAX_TEXT_OPERANDS ? readArgument : readExpression;
  let value = readOperand(reader, head);
  let terms = [value];
  for (const operation of chain.reverse()) {
    const right = readOperand(reader, operation.children[1]);
    const method = OPERATOR_METHODS[operation.field("operator")?.type ?? ""];
    const left = method === "__mod__" && terms.length > 1 ? joinedText(value, terms) : value;
    if (method === "__mod__") value = percentFormatted(reader, left, right);
    else if (isString(reader, left) || (method === "__add__" && isString(reader, right))) value = reader.text;
    else if (method) value = callMethod(left, method, [right]);
    if (method === "__add__") terms.push(right);
    else terms = [value];
  }
  return terms.length > 1 ? joinedText(value, terms) : value;
}
