/** Patterns: gives each name that they bind its part of the matched value. */
import { call, type Expr, first, instance, item, Meaning, member, UNKNOWN, unwrap } from "../../model/expr.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { payloadMember } from "./data-types.ts";
import { lastName, visitPath } from "./paths.ts";
import { elementOf } from "./protocols.ts";
import { isCapitalised, nameOf, type RustFile } from "./rust-file.ts";

export function bindPattern(file: RustFile, pattern: SyntaxNode | undefined, value: Expr): void {
  switch (pattern?.type) {
    case "identifier":
    case "shorthand_field_identifier": {
      const name = nameOf(pattern);
      if (!isCapitalised(name)) file.facts.locals.bind(name, value);
      break;
    }
    case "scoped_identifier":
      visitPath(file, pattern, Meaning.Value);
      break;
    case "tuple_pattern":
      bindPositions(file, positionalPatterns(pattern), value, true);
      break;
    case "tuple_struct_pattern":
      bindPositions(file, positionalPatterns(pattern).slice(1), fieldsOf(file, pattern, value), false);
      break;
    case "struct_pattern":
      bindFields(file, pattern, fieldsOf(file, pattern, value));
      break;
    case "slice_pattern":
      for (const part of pattern.children) {
        bindPattern(file, part, part.child("remaining_field_pattern") ? value : elementOf(value));
      }
      break;
    case "or_pattern":
    case "mut_pattern":
    case "ref_pattern":
    case "reference_pattern":
    case "captured_pattern":
      for (const part of pattern.children) bindPattern(file, part, value);
      break;
  }
}

/** The grammar makes `_` a token, though it takes up a position. */
export function positionalPatterns(list: SyntaxNode | undefined): readonly SyntaxNode[] {
  if (!list?.hasToken("_")) return list?.children ?? [];
  return [...list.children, ...list.tokens.filter(({ type }) => type === "_")].sort((a, b) => a.start - b.start);
}

/** A tuple's item, or a tuple struct's field. */
export function fieldAt(value: Expr, position: number): Expr {
  return item(value, position, member(value, String(position), Meaning.Field));
}

function bindPositions(file: RustFile, parts: readonly SyntaxNode[], whole: Expr, isTuple: boolean): void {
  let isCounted = true;
  // `(x)` is no tuple, and a tuple of one is rare.
  if (isTuple && parts.length === 1) bindPattern(file, parts[0], item(whole, 0, whole));
  else {
    for (const [i, part] of parts.entries()) {
      if (part.type === "remaining_field_pattern") isCounted = false;
      else if (part.type !== "_") bindPattern(file, part, isCounted ? fieldAt(whole, i) : UNKNOWN);
    }
  }
}

function bindFields(file: RustFile, pattern: SyntaxNode, whole: Expr): void {
  for (const field of pattern.children) {
    const name = field.type === "field_pattern" ? field.field("name") : undefined;
    if (name) bindPattern(file, field.field("pattern") ?? name, member(whole, nameOf(name), Meaning.Field));
  }
}

/** The value that has the pattern's fields: the variant's payload, or the struct itself. */
function fieldsOf(file: RustFile, pattern: SyntaxNode, value: Expr): Expr {
  const pathNode = pattern.field("type");
  if (!pathNode) return UNKNOWN;
  const name = lastName(pathNode);
  const payload = payloadMember(name);
  const isStandard = name === "Some" || name === "Ok" || name === "Err";
  if (isStandard && pathNode.type === "identifier") return member(value, payload, Meaning.Field);

  // The value knows the type arguments, but the path names the type even where the value's is not known.
  const path = visitPath(file, pathNode, Meaning.Any);
  const named = pattern.type === "struct_pattern" ? instance(path) : call(path);
  const prefix = pathNode.field("path");
  if (prefix && isCapitalised(lastName(prefix))) {
    return first(member(value, payload, Meaning.Field), member(named, payload, Meaning.Field));
  }
  if (path.op === "name" || path.op === "member") file.facts.refer("type", path, file.lineOf(pathNode));
  return unwrap(first(value, named), payload);
}
