/** The types that JSDoc gives to JavaScript's functions, classes and values. */
import type * as ast from "oxc-parser";
import { definition, type Expr, first, instance, Meaning, member, UNKNOWN } from "../../../model/expr.ts";
import { type Def, Flag } from "../../../model/facts.ts";
import { CLASS_SPACE } from "../names.ts";
import { parseType, type Tag, tagsOf } from "./jsdoc-syntax.ts";
import { localTypeName, type Reader } from "./reader.ts";
import { readType, readTypeArguments } from "./types.ts";

export interface DocumentedSignature {
  readonly parameters: Map<string, Expr>;
  /** For destructured parameters, which have no name to match. */
  readonly positions: Expr[];
  result?: Expr | undefined;
  receiver?: Expr | undefined;
  /** From `@type`: the type of the whole function. */
  type?: Expr | undefined;
}

/** Runs `body` with the line to which references from a comment's types are put down. */
export function inComment<T>(cx: Reader, offset: number, body: () => T): T {
  const outer = cx.commentLine;
  cx.commentLine = cx.line(offset);
  const result = body();
  cx.commentLine = outer;
  return result;
}

export function readTagType(cx: Reader, comment: ast.Span, { type, offset }: Tag): Expr {
  const isRest = type.startsWith("...");
  const node = type ? parseType(isRest ? type.slice(3) : type) : undefined;
  const value = node ? inComment(cx, comment.start + offset, () => readType(cx, node)) : UNKNOWN;
  return isRest ? cx.facts.builtinValue("Array", [value]) : value;
}

/** The type of a variable, field or cast. Undefined if it has none, or one that says nothing. */
export function documentedValueType(cx: Reader, offset: number): Expr | undefined {
  const comment = cx.jsdocAt.get(offset);
  const tag = comment && tagsOf(cx.source(comment)).find(({ tag }) => tag === "type");
  const type = comment && tag && readTagType(cx, comment, tag);
  return type === UNKNOWN ? undefined : type;
}

export function readTemplates(cx: Reader, comment: ast.Span, tags: readonly Tag[], owner: Def): void {
  for (const tag of tags) {
    if (tag.tag !== "template") continue;
    for (const name of /^\s*\[?([\w$]+(?:\s*,\s*[\w$]+)*)/.exec(tag.rest)?.[1]?.split(/\s*,\s*/) ?? []) {
      const def = cx.facts.defineTypeParameter(owner, name, localTypeName(name));
      if (tag.type) def.type = readTagType(cx, comment, tag);
    }
  }
}

export function readDocumentedSignature(cx: Reader, offset: number, def: Def): DocumentedSignature | undefined {
  const comment = cx.jsdocAt.get(offset);
  return comment && readSignatureTags(cx, comment, tagsOf(cx.source(comment)), def);
}

export function readSignatureTags(cx: Reader, comment: ast.Span, tags: readonly Tag[], def: Def): DocumentedSignature {
  readTemplates(cx, comment, tags, def);
  const signature: DocumentedSignature = { parameters: new Map(), positions: [] };
  for (const tag of tags) {
    if (tag.tag === "template" || (!tag.type && !tag.name)) continue;
    const type = readTagType(cx, comment, tag);
    const known = type === UNKNOWN ? undefined : type;
    if (tag.tag === "param" || tag.tag.startsWith("arg")) addParameter(cx, signature, tag.name, type);
    else if (tag.tag === "this") signature.receiver = known;
    else if (tag.tag === "type" && def.has(Flag.Getter)) signature.result = known;
    else if (tag.tag === "type") signature.type = known;
    else if (tag.tag.startsWith("return") && tag.type) {
      signature.result = known;
      const predicate = parseType(tag.type);
      const proved = predicate?.type === "TSTypePredicate" ? predicate.typeAnnotation : undefined;
      if (proved) def.implied = inComment(cx, comment.start + tag.offset, () => readType(cx, proved.typeAnnotation));
      const details = cx.facts.detailsOf(def);
      if (details) details.returnType = tag.type;
    }
  }
  return signature;
}

/** `options.size` describes a property of the parameter before it. */
function addParameter(cx: Reader, { parameters, positions }: DocumentedSignature, name: string, type: Expr): void {
  const [head = "", field, ...deeper] = name.split(".");
  if (field === undefined) {
    positions.push(type);
    if (type !== UNKNOWN) parameters.set(name, type);
    return;
  }
  let holder = parameters.get(head);
  if (!holder && positions.length > 0) {
    holder = definition(cx.unlisted("object"));
    parameters.set(head, holder);
    positions[positions.length - 1] = holder;
  }
  const object = holder?.op === "definition" ? holder.def : undefined;
  if (object?.kind === "object" && deeper.length === 0)
    cx.facts.defineAs("variable", field, type, Flag.Declared, object);
}

/** Defines the class's type parameters, and gives what `@extends` and `@implements` name. */
export function readDocumentedClass(cx: Reader, offset: number, def: Def) {
  const comment = cx.jsdocAt.get(offset);
  if (!comment) return undefined;
  const tags = tagsOf(cx.source(comment));
  readTemplates(cx, comment, tags, def);
  const typesOf = (...names: string[]): Expr[] =>
    tags.filter(({ tag, type }) => type && names.includes(tag)).map((tag) => readTagType(cx, comment, tag));
  const base = typesOf("extends", "augments").find((type) => type.op === "instance");
  return { base, interfaces: typesOf("implements") };
}

const STANDARD_TYPE =
  /^(?:Array|Promise|(?:Readonly|Weak)?(?:Map|Set)|Function|String|Number|Boolean|RegExp|Date|Error|Record|Iterable|Iterator|Event|Element|Node|Request|Response|Buffer|URL|File|Window|Document)$/;

/** What a bare name means in JSDoc where that differs from TypeScript. */
export function documentedType(cx: Reader, name: string, list: ast.TSTypeParameterInstantiation | null) {
  if (cx.topNames.has(name) || cx.locals.has(localTypeName(name))) return undefined;
  if (name === "Object" || name === "object") {
    return list ? cx.facts.builtinValue("Record", readTypeArguments(cx, list)) : UNKNOWN;
  }
  if (STANDARD_TYPE.test(name)) return undefined;
  // Nothing checks these names, so authors seldom import them.
  const typeArguments = readTypeArguments(cx, list);
  const type = first(cx.typeNamed(name), member(cx.facts.space(CLASS_SPACE), name, Meaning.Type));
  cx.facts.refer("type", type, cx.line(0));
  return instance(type, typeArguments);
}
