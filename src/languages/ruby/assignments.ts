/** Assignments, and the instance, class and global variables that they define. */
import { call, type Expr, item, member, UNKNOWN, union } from "../../model/expr.ts";
import { Flag } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { callOperator } from "./calls.ts";
import { classMakerOf, visitMadeClass } from "./classes.ts";
import { constantPath, defineConstant } from "./constants.ts";
import { visit } from "./expressions.ts";
import type { RubyFile } from "./ruby-file.ts";
import { tagsOf, yardType } from "./yard.ts";

const GLOBALS = "$";

export function elementOf(collection: Expr): Expr {
  return call(member(collection, "first"));
}

export function readVariable(file: RubyFile, name: string): Expr {
  if (name.startsWith("$")) return member(file.facts.space(GLOBALS), name);
  const owner = name.startsWith("@@") ? file.selfOn(true) : file.place.self;
  // At the top level, as in a spec, one block assigns what a later one reads.
  return owner ? member(owner, name) : (file.topFields.get(name) ?? UNKNOWN);
}

function writeVariable(file: RubyFile, name: string, value: Expr): void {
  const { facts, place } = file;
  if (value.op === "unknown" || value.op === "nothing") return;
  if (value === file.emptyArray) file.arrayFields.add(name);
  if (name.startsWith("$")) facts.defineAs("variable", name, value, 0, facts.root).space = GLOBALS;
  else if (!place.self) file.topFields.set(name, value);
  else {
    const isStatic = name.startsWith("@@") || place.self.op === "classOf";
    facts.defineAs("variable", name, value, isStatic ? Flag.Static : 0, place.body.owner);
  }
}

export function visitAssignment(file: RubyFile, node: SyntaxNode): Expr {
  const [left, right] = [node.field("left"), node.field("right")];
  const path = constantPath(left);
  if (path && right && classMakerOf(right)) return visitMadeClass(file, right, node, path);
  const operator = node.field("operator")?.type.slice(0, -1);
  let value: Expr;
  if (operator === "||" || operator === "&&") {
    file.facts.countBranch();
    const before =
      left?.type === "identifier" ? (file.local(left.text) ?? UNKNOWN) : path ? UNKNOWN : visit(file, left);
    const given = visit(file, right);
    // A field's other values are in its other definitions.
    value = left?.type.endsWith("_variable") ? given : union([before, given]);
    assignTo(file, left, value);
    return union([before, given]);
  }
  if (operator) value = callOperator(file, visit(file, left), operator, [visit(file, right)], node.line);
  else value = visit(file, right);
  const declared = tagsOf(file.docAbove(node)).find(({ tag, type }) => tag === "type" && type);
  if (declared) value = yardType(file, declared.type);
  if (!operator || !left?.type.endsWith("_variable")) assignTo(file, left, value);
  return value;
}

/** `declares` is set for a block's parameters, which hide outer locals. */
export function assignTo(file: RubyFile, target: SyntaxNode | undefined, value: Expr, declares = false): void {
  switch (target?.type) {
    case undefined:
      return;
    case "identifier":
      if (declares) file.bind(target.text, value);
      else file.assign(target.text, value);
      return;
    case "instance_variable":
    case "class_variable":
    case "global_variable":
      writeVariable(file, target.text, value);
      return;
    case "constant":
    case "scope_resolution": {
      const path = constantPath(target);
      if (path) defineConstant(file, "variable", path).type = value;
      return;
    }
    case "left_assignment_list":
    case "destructured_left_assignment":
    case "destructured_parameter":
      for (const [i, part] of target.children.entries())
        assignTo(file, part, item(value, i, elementOf(value)), declares);
      return;
    case "rest_assignment":
    case "splat_parameter":
      assignTo(file, target.children[0], file.emptyArray, declares);
      return;
    case "element_reference": {
      const [object, ...indexes] = target.children.map((child) => visit(file, child));
      callOperator(file, object ?? UNKNOWN, "[]=", [...indexes, value], target.line);
      return;
    }
    case "call":
      assignAttribute(file, target, value);
      return;
    default:
      visit(file, target);
  }
}

function assignAttribute(file: RubyFile, target: SyntaxNode, value: Expr): void {
  const [receiver, name] = [target.field("receiver"), target.field("method")];
  const object = visit(file, receiver);
  if (!name) return;
  file.facts.refer("call", call(member(object, `${name.text}=`), [value]), name.line);
  if (receiver?.type === "self") writeVariable(file, `@${name.text}`, value);
}

/** `list << value` tells what an array that started empty holds. */
export function noteElement(file: RubyFile, list: SyntaxNode | undefined, value: Expr): void {
  const filled = (): Expr => file.facts.builtinValue("Array", [value]);
  if (list?.type === "identifier" && file.local(list.text) === file.emptyArray) file.assign(list.text, filled());
  else if (list?.type === "instance_variable" && file.arrayFields.has(list.text))
    writeVariable(file, list.text, filled());
}
