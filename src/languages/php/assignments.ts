/** What an assignment teaches about a variable, a property or an array. */
import { type Expr, UNKNOWN, union } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { isPropertyAccess } from "./calls.ts";
import { noteAssignment } from "./classes.ts";
import { narrowablePath } from "./conditions.ts";
import { visitExpression } from "./expressions.ts";
import type { PhpFile } from "./php-file.ts";
import { valueAt } from "./types.ts";
import { literalKeyOf } from "./values.ts";

/** Returns the value as a `@var` comment may have sharpened it. */
export function assignTo(file: PhpFile, target: SyntaxNode | undefined, value: Expr): Expr {
  if (!target) return value;
  switch (target.type) {
    case "variable_name": {
      const known = file.hints?.get(target.text) ?? value;
      file.assign(target.text, known);
      return known;
    }
    case "by_ref":
      return assignTo(file, target.children[0], value);
    case "list_literal":
      destructure(file, target, value);
      break;
    case "subscript_expression":
      visitExpression(file, target.children[1]);
      addElement(file, target.children[0], value);
      break;
    default: {
      visitExpression(file, target);
      const property = ownProperty(target);
      if (property) noteAssignment(file, property, value);
      // What a test proved of the old value holds no longer.
      const path = file.facts.locals.hasPaths ? narrowablePath(target) : undefined;
      if (path && file.variable(path)) file.assign(path, value);
    }
  }
  return value;
}

/** The name in `$this->name`, `self::$name` or `static::$name`. */
function ownProperty(node: SyntaxNode): string | undefined {
  const name = node.field("name");
  if (node.type === "scoped_property_access_expression")
    return node.field("scope")?.type === "relative_scope" ? name?.text : undefined;
  const owner = isPropertyAccess(node) && name?.type === "name" ? node.field("object") : undefined;
  return owner?.type === "variable_name" && owner.text === "$this" ? `$${name?.text}` : undefined;
}

function addElement(file: PhpFile, array: SyntaxNode | undefined, element: Expr): void {
  if (!array) return;
  const grown = file.arrayOf(element);
  if (array.type === "subscript_expression") {
    assignTo(file, array, grown);
    return;
  }
  const before = visitExpression(file, array);
  const property = ownProperty(array);
  if (property) noteAssignment(file, property, grown);
  // A variable that held anything else may be an object with array access.
  else if (array.type === "variable_name" && (before === file.array || !file.variable(array.text))) {
    file.assign(array.text, grown);
  } else if (array.type === "variable_name" && before.of === file.array.of && element !== UNKNOWN) {
    file.assign(array.text, file.arrayOf(union([...before.args, element])));
  }
}

/** Commas are not in the tree, so the text between the targets gives their places and their keys. */
function destructure(file: PhpFile, list: SyntaxNode, value: Expr): void {
  const { text } = file.tree;
  let [place, end] = [0, list.start];
  let key: SyntaxNode | undefined;
  for (const [i, part] of list.children.entries()) {
    place += text.slice(end, part.start).split(",").length - 1;
    end = part.end;
    if (text.slice(end, list.children[i + 1]?.start ?? end).includes("=>")) {
      key = part;
      visitExpression(file, key);
      continue;
    }
    assignTo(file, part, valueAt(value, key ? literalKeyOf(key) : String(place)));
    key = undefined;
  }
}
