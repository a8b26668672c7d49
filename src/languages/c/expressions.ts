/** Expressions other than calls. */
import { EXTERNAL, type Expr, first, Meaning, member, NOTHING, spread, UNKNOWN, unwrap } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { CFile } from "./c-file.ts";
import { referConstruction, visitArguments, visitCall } from "./calls.ts";
import { DESTRUCTOR, readLambda } from "./functions.ts";
import { isStandard, mayNameFunction, resolveName, spellingOf, splitName, withArguments } from "./names.ts";
import { visitChildren, visitStatement } from "./statements.ts";
import { isPrimitive, orExternal, pointerTo, visitType } from "./types.ts";

export function visitValue(file: CFile, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "identifier":
      return file.name(spellingOf(file, node), file.valueMeaning);
    case "field_expression":
      return visitMember(file, node, visitValue(file, node.children[0]));
    case "call_expression":
      return visitCall(file, node);
    case "binary_expression":
      return visitOperators(file, node);
    case "number_literal":
      return file.isCpp ? file.primitive(numberType(node.text)) : EXTERNAL;
    case "string_literal":
    case "raw_string_literal":
    case "concatenated_string":
      return file.primitive("__chars");
    case "char_literal":
      return file.primitive("__char");
    case "true":
    case "false":
      return file.primitive("__bool");
    case "null":
      return NOTHING;
    case "user_defined_literal":
      return EXTERNAL;
    case "this":
      return file.self ?? UNKNOWN;
    case "qualified_identifier":
    case "template_function": {
      const name = splitName(node);
      const value = withArguments(file, resolveName(file, name, Meaning.Any), name.last);
      return isStandard(file, name) ? orExternal(value) : value;
    }
    case "assignment_expression": {
      const target = visitValue(file, node.field("left"));
      visitPassed(file, node.field("right"));
      mentionOperator(file, target, node);
      return target;
    }
    case "pointer_expression": {
      const operand = visitValue(file, node.children[0]);
      if (node.hasToken("&")) return isPrimitive(operand) ? pointerTo(file, operand) : operand;
      mentionOperator(file, operand, node);
      return through(file, operand, "operator*");
    }
    case "subscript_expression": {
      const [operand = UNKNOWN] = node.children.map((child) => visitValue(file, child));
      mentionOperator(file, operand, node, "[]");
      return through(file, operand, "operator[]");
    }
    case "unary_expression":
    case "update_expression": {
      const operand = visitValue(file, node.children[0]);
      mentionOperator(file, operand, node);
      return node.hasToken("!") ? file.primitive("__bool") : operand;
    }
    case "parenthesized_expression":
    case "comma_expression":
    case "extension_expression":
      return node.children.map((child) => visitValue(file, child)).at(-1) ?? UNKNOWN;
    case "conditional_expression": {
      file.facts.countBranch();
      visitValue(file, node.field("condition"));
      return first(visitPassed(file, node.field("consequence")), visitPassed(file, node.field("alternative")));
    }
    case "cast_expression":
      return visitCast(file, node);
    case "new_expression":
    case "compound_literal_expression":
      return visitConstruction(file, node);
    case "delete_expression": {
      const operand = visitValue(file, node.children[0]);
      if (!isPrimitive(operand)) file.mention("use", member(operand, DESTRUCTOR), node.start);
      return NOTHING;
    }
    case "initializer_list":
      for (const element of node.children) {
        visitPassed(file, element.type === "initializer_pair" ? element.field("value") : element);
      }
      return UNKNOWN;
    case "sizeof_expression":
    case "alignof_expression":
    case "offsetof_expression":
      visitChildren(file, node);
      return file.primitive("__unsigned_long");
    case "type_descriptor":
      return visitType(file, node);
    case "lambda_expression":
      return readLambda(file, node);
    case "parameter_pack_expansion":
      return spread(visitValue(file, node.children[0]));
    case "compound_statement":
      visitStatement(file, node);
      return UNKNOWN;
    default:
      visitChildren(file, node);
      return UNKNOWN;
  }
}

function numberType(text: string): string {
  if (/^(?!0x).*[.e]/i.test(text)) return /f$/i.test(text) ? "__float" : "__double";
  if (/l/i.test(text)) return /u/i.test(text) ? "__unsigned_long" : "__long";
  return /u/i.test(text) ? "__unsigned" : "__int";
}

/** A value that is stored, passed or returned: the only places where a function is used without being called. */
export function visitPassed(file: CFile, node: SyntaxNode | undefined): Expr {
  const value = visitValue(file, node);
  const named = node?.type === "pointer_expression" && node.hasToken("&") ? node.children[0] : node;
  const isName = named?.type === "qualified_identifier" || named?.type === "template_function";
  if (isName || (named?.type === "identifier" && !file.facts.locals.has(named.text))) {
    const target = value.op === "specialize" ? (value.of as Expr) : value;
    if (mayNameFunction(target.name)) file.mention("use", target, named.start);
  }
  return value;
}

/** Applies `->`, `*` or `[]`, which a class may overload and a raw pointer does not. */
function through(file: CFile, operand: Expr, operator: string): Expr {
  if (!file.isCpp) return UNKNOWN;
  if (operand.of?.name === "__chars") return file.primitive("__char");
  if (operand.op === "self") return operator === "operator[]" ? unwrap(operand, operator) : operand;
  if (!file.pointers.has(operand)) return unwrap(operand, operator);
  // A copy, which is no longer marked as a pointer.
  return { ...operand };
}

export function visitMember(file: CFile, node: SyntaxNode, object: Expr): Expr {
  const field = node.field("field");
  if (!field || !file.isCpp) return UNKNOWN;
  const name = splitName(field);
  if (name.qualifiers.length > 0) return resolveName(file, name, Meaning.Any);
  const receiver = node.hasToken("->") ? through(file, object, "operator->") : object;
  const spelling = name.last.type === "destructor_name" ? DESTRUCTOR : spellingOf(file, name.last);
  return withArguments(file, member(receiver, spelling), name.last);
}

/**
 * An operator is a use of the member that overloads it. Only a local or parameter is known not to be a pointer, to
 * which the built-in operator would apply.
 */
function mentionOperator(file: CFile, operand: Expr, node: SyntaxNode, symbol = node.tokens[0]?.type): void {
  if (!file.isCpp || operand.op !== "instance" || isPrimitive(operand) || file.pointers.has(operand)) return;
  if (node.children[0]?.type === "identifier") file.mention("use", member(operand, `operator${symbol}`), node.start);
}

const COMPARISONS = new Set(["==", "!=", "<", "<=", ">", ">=", "&&", "||", "and", "or"]);

/** Loops down the left side, since generated code joins thousands of terms in one expression. */
function visitOperators(file: CFile, outermost: SyntaxNode): Expr {
  const chain: SyntaxNode[] = [];
  let leftmost: SyntaxNode | undefined = outermost;
  for (; leftmost?.type === "binary_expression"; leftmost = leftmost.children[0]) chain.push(leftmost);
  let value = visitValue(file, leftmost);
  for (let node = chain.pop(); node; node = chain.pop()) {
    const operator = node.tokens[0]?.type ?? "";
    let right = UNKNOWN;
    for (let i = 1; i < node.children.length; i++) right = visitValue(file, node.children[i]);
    if (operator === "&&" || operator === "||" || operator === "and" || operator === "or") file.facts.countBranch();
    if (!file.isCpp) continue;
    mentionOperator(file, value, node);
    // Arithmetic, concatenation and streaming give the type of an operand, and a class wins over a number.
    if (COMPARISONS.has(operator)) value = file.primitive("__bool");
    else if (isPrimitive(value) && (operator === "+" || operator === "*") && right.op === "first") value = right;
  }
  return value;
}

function visitCast(file: CFile, node: SyntaxNode): Expr {
  const type = visitType(file, node.field("type"));
  visitPassed(file, node.field("value"));
  return type;
}

/** `new T(x)` and `T{x}`; in C, `(T){x}`. */
function visitConstruction(file: CFile, node: SyntaxNode): Expr {
  const typeNode = node.field("type");
  const type = visitType(file, typeNode);
  visitValue(file, node.field("placement"));
  visitValue(file, node.field("declarator"));
  const args = visitArguments(file, node.field("arguments") ?? node.field("value"));
  const makesPointers = typeNode && file.text[typeNode.end] === "*";
  if (typeNode && file.isCpp && !makesPointers) referConstruction(file, type, args, typeNode);
  return node.type === "new_expression" ? pointerTo(file, type) : type;
}
