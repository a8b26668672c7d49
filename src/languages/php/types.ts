/** Declared types, and what can be taken out of a value of a type. */
import {
  call,
  EXTERNAL,
  type Expr,
  first,
  instance,
  intersection,
  item,
  Meaning,
  member,
  NO_EXPRS,
  NOTHING,
  self,
  UNKNOWN,
  union,
  unwrap,
} from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import { localTypeKey } from "../syntax/conventions.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import { classNamed, lastPart } from "./names.ts";
import type { PhpFile } from "./php-file.ts";
import { type Tag, TypeReader } from "./phpdoc.ts";

const SCALAR = /^(?:int|integer|float|double|bool|boolean|true|false|string|scalar|numeric|resource)$|-/;
const ARRAY = /^(?:non-empty-)?(?:array|list)$/;
const VAGUE = /^(?:mixed|object|callable|Closure|\\Closure)$/;
/** Their one type argument is the value's, though the key's comes first. */
const KEYED = /^(?:Traversable|Iterator|IteratorAggregate|Generator|ArrayIterator|ArrayObject|ArrayAccess)$/;

/** A value of the type that a declaration or a comment names. A class gets a reference, if there is a line. */
export function namedType(file: PhpFile, name: string, line: number | undefined, args = NO_EXPRS): Expr {
  const { facts, owner } = file;
  const template = facts.locals.lookUp(localTypeKey(name));
  if (template) return instance(template);
  if (ARRAY.test(name)) return file.arrayOf(args.at(-1) ?? UNKNOWN);
  if (SCALAR.test(name)) return EXTERNAL;
  if (VAGUE.test(name)) return UNKNOWN;
  if (name === "null" || name === "void" || name === "never") return NOTHING;
  // In a trait, `self` is the class that uses it.
  if (name === "static" || name === "$this" || (name === "self" && owner?.isTrait))
    return owner ? self(owner.def) : UNKNOWN;
  const isIterable = name === "iterable";
  const typeArguments = args.length === 1 && (isIterable || KEYED.test(lastPart(name))) ? [UNKNOWN, ...args] : args;
  if (isIterable) return facts.builtinValue("Traversable", typeArguments);
  const type = classNamed(file, name);
  if (line !== undefined) facts.refer("type", type, line);
  return instance(type, typeArguments);
}

export function visitType(file: PhpFile, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case "named_type":
    case "primitive_type":
    case "bottom_type":
      return namedType(file, node.text, node.line);
    case "intersection_type":
      return intersection(node.children.map((part) => visitType(file, part)));
    default:
      return union(node.children.map((option) => visitType(file, option)));
  }
}

/** A comment says more than the declaration beside it, unless it names something that cannot be found. */
export function sharpest(documented: Expr | undefined, declared: Expr): Expr {
  if (!documented) return declared;
  return declared === UNKNOWN ? documented : first(documented, declared);
}

export function declareTemplates(file: PhpFile, owner: Def, tags: readonly Tag[], line: number): void {
  for (const tag of tags) {
    if (!/^template(?:-\w+variant)?$/.test(tag.name)) continue;
    const reader = new TypeReader(file, tag.text, line);
    const name = reader.take(/\w+/y);
    if (!name || owner.typeParameters.some((known) => known.name === name)) continue;
    const def = file.facts.defineTypeParameter(owner, name, localTypeKey(name));
    if (reader.take(/[ \t]+(?:of|as)\s/y)) def.type = reader.readType();
  }
}

/** The member of an array shape that holds a key's value. */
export function keyMember(key: string): string {
  return `[${key}]`;
}

/** What `foreach` takes from a value. A class may say so in its `@implements` tag, or in its methods. */
export function iteratedValue(source: Expr): Expr {
  const current = call(member(unwrap(source, "getIterator"), "current", Meaning.Callable));
  return union([current, member(source, "$__value", Meaning.Field)]);
}

/** `key` is given where it is a literal. */
export function valueAt(source: Expr, key: string | undefined): Expr {
  const any = call(member(source, "offsetGet", Meaning.Callable));
  if (key === undefined) return any;
  return /^\d{1,2}$/.test(key)
    ? item(source, Number(key), any)
    : first(member(source, keyMember(key), Meaning.Field), any);
}
