/** Turns annotations into the values that they describe. */
import {
  classOf,
  definition,
  EXTERNAL,
  type Expr,
  instance,
  NOTHING,
  self,
  tuple,
  UNKNOWN,
  union,
} from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import type { SyntaxNode } from "../syntax/syntax-node.ts";
import type { Reader } from "./reader.ts";
import { specialForm } from "./standard-names.ts";
import { parseType, type TypeSyntax } from "./type-syntax.ts";

/** The custom for naming type variables, which is all that tells an imported one from a class. */
const TYPE_VARIABLE_NAME = /^_?(?:[A-Z]|[KV]T|T[A-Z][a-z]\w*|\w*[a-z]T|\w+_T)(?:_co|_contra)?$/;
const SCALARS = new Set(["int", "float", "bool", "complex", "LiteralString"]);
const QUALIFIERS = new Set(["Annotated", "Final", "ClassVar", "Required", "NotRequired", "ReadOnly", "InitVar"]);

export function syntaxOf(reader: Reader, span: { readonly start: number; readonly end: number }): TypeSyntax {
  return parseType(reader.tree.text, span.start, span.end);
}

export function readAnnotation(reader: Reader, node: SyntaxNode): Expr {
  return readType(reader, syntaxOf(reader, node));
}

function fullNameOfType(reader: Reader, { path }: TypeSyntax): string | undefined {
  const head = path[0] === undefined ? undefined : reader.fullNameOf(path[0]);
  return head && path.length > 1 ? `${head}.${path.slice(1).join(".")}` : head;
}

/** The special form of `typing`, or the built-in name, that heads a type; else `""`. */
export function formOf(reader: Reader, syntax: TypeSyntax): string {
  return specialForm(fullNameOfType(reader, syntax));
}

/** Type parameters have a namespace of their own, since the same name also stands for the `TypeVar` object. */
export function typeParameterKey(name: string): string {
  return `[${name}]`;
}

export function isTypeVariable(reader: Reader, name: string): boolean {
  return reader.typeVariables.has(name) || (reader.imports.has(name) && TYPE_VARIABLE_NAME.test(name));
}

export function readType(reader: Reader, syntax: TypeSyntax | undefined): Expr {
  if (syntax?.kind === "union") return union(readTypes(reader, syntax.parts));
  if (syntax?.kind === "list") return tuple(readTypes(reader, syntax.parts));
  if (syntax?.kind !== "name") return UNKNOWN;
  const { parts } = syntax;
  const form = formOf(reader, syntax);
  if (SCALARS.has(form)) return EXTERNAL;
  if (QUALIFIERS.has(form)) return readType(reader, parts[0]);
  switch (form) {
    case "None":
    case "NoReturn":
    case "Never":
      return NOTHING;
    case "Any":
    case "object":
      return UNKNOWN;
    case "str":
      return reader.text;
    case "Literal":
      return parts[0]?.kind === "string"
        ? union(parts.map(({ path }) => reader.facts.literal("str", path[0] ?? "")))
        : EXTERNAL;
    case "Optional":
    case "Union":
      return union(readTypes(reader, parts));
    case "Type":
    case "type":
      return parts[0] ? classOf(readType(reader, parts[0])) : UNKNOWN;
    case "Self": {
      const owner = reader.classScope;
      return owner ? self(owner.def) : UNKNOWN;
    }
    case "Callable":
      return readCallable(reader, parts);
    case "Tuple":
    case "tuple":
      if (parts.length > 0 && parts[1]?.kind !== "ellipsis") return tuple(readTypes(reader, parts));
      return reader.facts.builtinValue("tuple", [readType(reader, parts[0])]);
    default: {
      const type = readTypeName(reader, syntax);
      return type.op === "self" ? type : instance(type, readTypes(reader, parts));
    }
  }
}

export function readTypes(reader: Reader, parts: readonly TypeSyntax[]): Expr[] {
  return parts.map((part) => readType(reader, part));
}

function readTypeName(reader: Reader, syntax: TypeSyntax): Expr {
  const parameter = syntax.path.length === 1 ? typeParameterNamed(reader, syntax.path[0] as string) : undefined;
  if (parameter) return parameter;
  const type = typeNamed(reader, syntax);
  if (type.op !== "builtin") reader.facts.refer("type", type, reader.tree.lineAt(syntax.offset));
  return type;
}

/** The class or alias that a name stands for. */
export function typeNamed(reader: Reader, syntax: TypeSyntax): Expr {
  const standIn = reader.standIn(fullNameOfType(reader, syntax));
  if (standIn) return standIn;
  const name = syntax.path[0] as string;
  // In `date: date`, or beside a method called `list`, the type is not the member.
  const namesake = reader.scope === reader.module ? undefined : reader.scope.defs.get(name);
  const isHidden = namesake?.kind === "function" || namesake?.has(Flag.Declared);
  return isHidden && syntax.path.length === 1 ? reader.moduleName(name) : reader.lookUpPath(syntax.path);
}

/** A type variable belongs to the outermost class or function whose header names it. */
export function typeParameterNamed(reader: Reader, name: string, isSure = false): Expr | undefined {
  const { facts, genericOwner } = reader;
  const known = facts.locals.lookUp(typeParameterKey(name));
  if (known || !genericOwner || !(isSure || isTypeVariable(reader, name))) return known;
  const def = facts.defineTypeParameter(genericOwner, name, typeParameterKey(name));
  def.type = instance(reader.lookUp(name));
  return definition(def);
}

function readCallable(reader: Reader, [inputs, result]: readonly TypeSyntax[]): Expr {
  const def = reader.facts.define("function", "", Flag.Unlisted);
  def.parameters =
    inputs?.kind === "list"
      ? inputs.parts.map((input): Parameter => ({ name: "", type: readType(reader, input), kind: "required" }))
      : [{ name: "", type: UNKNOWN, kind: "rest" }];
  def.type = readType(reader, result);
  return definition(def);
}

/** Reads `[T: Bound, *Ts, **P]` into the current scope. */
export function readTypeParameters(reader: Reader, owner: Def, list: SyntaxNode | undefined): void {
  for (const node of list?.children ?? []) {
    const header = /^\**([\p{L}\p{N}_]+)\s*(:[^=]*)?/u.exec(node.text);
    if (!header || node.type === "ERROR") continue;
    const name = header[1] as string;
    const def = reader.facts.defineTypeParameter(owner, name, typeParameterKey(name));
    if (!header[2]) continue;
    const end = node.start + header[0].length;
    const bound = syntaxOf(reader, { start: end - header[2].length + 1, end });
    def.type = bound.kind === "list" ? union(readTypes(reader, bound.parts)) : readType(reader, bound);
  }
}

/** Runs `body` so that the type variables that it meets become type parameters of `owner`. */
export function readingHeaderOf<T>(reader: Reader, owner: Def, body: () => T): T {
  const outer = reader.genericOwner;
  reader.genericOwner = owner;
  const result = body();
  reader.genericOwner = outer;
  return result;
}
