/** Strings as values. Those that may be a path or a key keep their text and their parts. */
import type { Expr } from "../../model/expr.ts";
import { formattedText, isText, joinedText, mayBePathOrKey } from "../../model/texts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { readExpression } from "./expressions.ts";
import { callMethod } from "./protocols.ts";
import type { Reader } from "./reader.ts";
import { stringContent } from "./strings.ts";

const MAX_PLAIN_LENGTH = 110;

export function isString(reader: Reader, value: Expr): boolean {
  return value === reader.text || value.op === "literal" || (isText(value) && value.of === reader.text);
}

export function readString(reader: Reader, node: SyntaxNode): Expr {
  const isShort = node.end - node.start <= MAX_PLAIN_LENGTH;
  if (node.type === "string" && !node.child("interpolation")) {
    const text = isShort ? stringContent(node) : "";
    return mayBePathOrKey(text) ? reader.facts.literal("str", text) : reader.text;
  }
  const parts: Expr[] = [];
  for (const piece of node.type === "string" ? [node] : node.children) {
    for (const child of piece.children) {
      if (child.type === "interpolation") parts.push(readInterpolation(reader, child));
      else if (child.type === "string_content")
        parts.push(child.end - child.start <= MAX_PLAIN_LENGTH ? reader.facts.literal("str", child.text) : reader.text);
    }
  }
  return joinedText(reader.text, parts);
}

const MAX_WORD_LENGTH = 32;

/** The value of a constant such as `VERSION = "v1"`, which may be a part of a path. */
export function wordIn(reader: Reader, node: SyntaxNode): Expr {
  const text = node.type === "string" && node.end - node.start <= MAX_WORD_LENGTH ? stringContent(node) : " ";
  return /^[\w.-]*$/.test(text) ? reader.facts.literal("str", text) : reader.text;
}

/** A format may hold further expressions, as in `{value:{width}}`. */
function readInterpolation(reader: Reader, node: SyntaxNode): Expr {
  let value = reader.text;
  for (const child of node.children) {
    if (child.fieldName === "expression") value = readExpression(reader, child);
    else if (child.children.length > 0) readInterpolation(reader, child);
  }
  return value;
}

/** `left % right`. */
export function percentFormatted(reader: Reader, left: Expr, right: Expr): Expr {
  const value = isString(reader, left) ? reader.text : callMethod(left, "__mod__", [right]);
  return formattedText(value, left, right.op === "tuple" ? right.args : [right]);
}
