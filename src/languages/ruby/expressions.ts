/** The visitor. Everything in Ruby is an expression: it gives each one's value, and emits references on the way. */
import { call, EXTERNAL, type Expr, member, NOTHING, tuple, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { noteElement, readVariable, visitAssignment } from "./assignments.ts";
import { visitLambda } from "./blocks.ts";
import { callOnSelf, callOperator, superMethod, visitCall } from "./calls.ts";
import { visitClass, visitSingletonClass } from "./classes.ts";
import { constantAt, constantPath } from "./constants.ts";
import { bindPattern, visitCase, visitCondition, visitFor, visitGuarded, visitLoop } from "./control.ts";
import { nameIn, visitArray, visitHash, visitText } from "./literals.ts";
import { defineAlias, MODES } from "./macros.ts";
import { visitMethod, yieldTo } from "./methods.ts";
import type { RubyFile } from "./ruby-file.ts";

const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "===", "=~", "!~", "<=>"]);
const LOGICAL = new Set(["&&", "||", "and", "or"]);

export function visitSequence(file: RubyFile, nodes: readonly SyntaxNode[]): Expr {
  let value = NOTHING;
  for (const node of nodes) {
    const result = visit(file, node);
    if (node.type !== "heredoc_body" && node.type !== "empty_statement") value = result;
  }
  return value;
}

/** `keepsText` is set for an argument, whose strings and symbols stay literals. */
export function visit(file: RubyFile, node: SyntaxNode | undefined, keepsText = false): Expr {
  if (!node) return NOTHING;
  const { facts } = file;
  switch (node.type) {
    case "identifier":
      return visitBareName(file, node);
    case "call":
      return visitCall(file, node);
    case "constant":
    case "scope_resolution": {
      const value = visitConstant(file, node);
      facts.refer("use", value, node.line);
      return value;
    }
    case "instance_variable":
    case "class_variable":
    case "global_variable":
      return readVariable(file, node.text);
    case "self":
      return file.place.self ?? UNKNOWN;
    case "nil":
      return NOTHING;
    case "true":
    case "false":
    case "float":
    case "rational":
    case "complex":
      return EXTERNAL;
    case "integer":
      return facts.builtinValue("Integer");
    case "string":
    case "bare_string":
    case "chained_string":
    case "heredoc_beginning":
    case "subshell":
    case "character":
    case "simple_symbol":
    case "delimited_symbol":
    case "hash_key_symbol":
    case "bare_symbol":
      return visitText(file, node, keepsText);
    case "regex":
    case "range":
      visitSequence(file, node.children);
      return facts.builtinValue(node.type === "regex" ? "Regexp" : "Range");
    case "array":
    case "string_array":
    case "symbol_array":
    case "right_assignment_list":
      return visitArray(file, node, keepsText);
    case "hash":
      return visitHash(file, node);
    case "assignment":
    case "operator_assignment":
      return visitAssignment(file, node);
    case "binary":
      return visitBinary(file, node);
    case "unary":
      return visitUnary(file, node);
    case "element_reference": {
      const [object, ...indexes] = node.children.map((child) => visit(file, child, child.fieldName !== "object"));
      return callOperator(file, object ?? UNKNOWN, "[]", indexes, node.line);
    }
    case "if":
    case "elsif":
    case "unless":
    case "conditional":
    case "if_modifier":
    case "unless_modifier":
      return visitCondition(file, node);
    case "case":
    case "case_match":
      return visitCase(file, node);
    case "match_pattern":
    case "test_pattern":
      bindPattern(file, node.field("pattern"), visit(file, node.field("value")));
      return EXTERNAL;
    case "while":
    case "until":
    case "while_modifier":
    case "until_modifier":
      return visitLoop(file, node);
    case "for":
      return visitFor(file, node);
    case "begin":
    case "body_statement":
      return visitGuarded(file, node);
    case "rescue_modifier":
      facts.countBranch();
      return union(node.children.map((child) => visit(file, child)));
    case "then":
    case "else":
    case "do":
    case "block_body":
    case "parenthesized_statements":
      return visitSequence(file, node.children);
    case "return": {
      const values = valuesOf(file, node);
      file.place.returns?.push(values.length > 1 ? tuple(values) : (values[0] ?? NOTHING));
      return NOTHING;
    }
    case "next":
    case "break":
      valuesOf(file, node);
      return NOTHING;
    case "yield":
      return yieldTo(file, valuesOf(file, node));
    case "super": {
      const result = call(superMethod(file));
      facts.refer("call", result, node.line);
      return result;
    }
    case "lambda":
      return visitLambda(file, node.field("parameters"), node.field("body"));
    case "method":
    case "singleton_method":
      visitMethod(file, node);
      return facts.builtinValue("Symbol");
    case "class":
    case "module":
      return visitClass(file, node);
    case "singleton_class":
      return visitSingletonClass(file, node);
    case "alias": {
      const [name, original] = node.children.map((child) => nameIn(child) ?? child.text);
      defineAlias(file, name, original);
      return NOTHING;
    }
    case "undef":
      return NOTHING;
    default:
      visitSequence(file, node.children);
      return UNKNOWN;
  }
}

function valuesOf(file: RubyFile, jump: SyntaxNode): Expr[] {
  return jump.child("argument_list")?.children.map((child) => visit(file, child)) ?? [];
}

/** A constant, with no reference to it. */
export function visitConstant(file: RubyFile, node: SyntaxNode): Expr {
  const path = constantPath(node);
  return path ? constantAt(file, path) : member(visit(file, node.field("scope")), node.field("name")?.text ?? "");
}

/** A local, or else a call with no receiver and no arguments. */
export function visitBareName(file: RubyFile, node: SyntaxNode): Expr {
  const name = node.text;
  const local = file.local(name);
  if (local) return local;
  if (MODES.has(name) && !file.place.method) {
    file.place.body.mode = name;
    return NOTHING;
  }
  if (name === "raise") return NOTHING;
  if (name.startsWith("__") && name.endsWith("__")) return file.facts.builtinValue("String");
  const result = callOnSelf(file, name);
  file.facts.refer("call", result, node.line);
  return result;
}

function visitBinary(file: RubyFile, node: SyntaxNode): Expr {
  const operator = node.field("operator");
  const name = operator?.type ?? "";
  const [leftNode, rightNode] = [node.field("left"), node.field("right")];
  if (LOGICAL.has(name)) return visitCondition(file, node);
  const [left, right] = [visit(file, leftNode), visit(file, rightNode)];
  if (name === "<<") noteElement(file, leftNode, right);
  const result = callOperator(file, left, name, [right], (operator ?? node).line);
  return COMPARISONS.has(name) ? EXTERNAL : result;
}

function visitUnary(file: RubyFile, node: SyntaxNode): Expr {
  const operator = node.field("operator")?.type;
  // Its operand is not run.
  if (operator === "defined?") return EXTERNAL;
  const operand = visit(file, node.field("operand"));
  return operator === "-" || operator === "+" ? callOperator(file, operand, `${operator}@`, [], node.line) : EXTERNAL;
}
