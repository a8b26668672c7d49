/** The chain by which a value comes from outside the project, and an identity for each object on it. */
import { type Expr, NO_EXPRS } from "../model/expr.ts";
import type { Def } from "../model/facts.ts";
import { hashText, mix } from "../model/hash.ts";
import { isPrelude } from "../model/paths.ts";
import { ancestryOf } from "./ancestry.ts";
import type { Context } from "./context.ts";
import { evaluate, locate } from "./evaluate.ts";
import type { Origin } from "./framework.ts";
import type { Source, SourceSearch } from "./sources.ts";
import { EXTERNAL, isTyped, type Module } from "./values.ts";

export interface Link {
  readonly how: Origin["how"];
  readonly name: string;
  readonly previous: Link | undefined;
  readonly args: readonly Expr[];
  readonly key: string;
}

export function keyOfDefinition(def: Def): string {
  return `${def.file.path}#${def.identity}`;
}

/** Parameters of one type are one expression, unless the extractor numbered them. */
export function parameterKey(owner: Def, type: Expr): string {
  return `${keyOfDefinition(owner)}(${type.op === "instance" ? type.index : 0}`;
}

export function resultKey(def: Def): string {
  return `${keyOfDefinition(def)})`;
}

/** The name of the outside module or namespace that an expression is. */
export function packageOf(cx: Context, { op, name }: Expr): string {
  return op === "module" ? (cx.rules.packageName?.(name) ?? name) : name;
}

/** `holder` is the definition in which the expression is written. */
export function originOf(search: SourceSearch, expr: Expr, holder: Def, via?: Def): Link | undefined {
  let vague: Link | undefined;
  for (const source of search.sourcesOf(expr, via)) {
    const link = originAt(search, source, holder);
    if (link && firstOf(link).how !== "untyped") return link;
    vague ??= link;
  }
  return vague;
}

function firstOf(link: Link): Link {
  return link.previous ? firstOf(link.previous) : link;
}

function named(name: string, previous?: Link): Link {
  return { how: "named", name, previous, args: NO_EXPRS, key: "" };
}

/** What a name is used for ends its link; any other value starts a new one. */
function step(from: Link | undefined, how: Link["how"], key: string, args = NO_EXPRS): Link | undefined {
  if (!from) return undefined;
  return from.how === "named" ? { ...from, how, args, key } : { how, name: "", previous: from, args, key };
}

function originAt(search: SourceSearch, { expr, via }: Source, holder: Def): Link | undefined {
  const { cx } = search;
  const of = expr.of as Expr;
  const inner = (operand: Expr): Link | undefined => originOf(search, operand, holder, via);
  switch (expr.op) {
    case "module": {
      const module = evaluate(cx, expr);
      if (module.kind === "module" && module.target?.folder) return missingModule(cx, module);
      return module.kind !== "module" || module.target?.files.length === 0 ? named(packageOf(cx, expr)) : undefined;
    }
    case "space":
      return named(expr.name);
    case "name":
      return locate(cx, expr) === EXTERNAL ? named(expr.name) : undefined;
    case "member":
      return memberOrigin(search, expr, holder, via);
    case "call":
    case "new":
      return step(inner(of) ?? outsideBase(search, of, holder), "called", keyOfCall(expr, holder), expr.args);
    case "instance":
      return step(inner(of) ?? outsideBase(search, of, holder), "instance", keyOfHeld(expr, via, holder));
    case "self":
      return step(outsideBase(search, expr, holder), "instance", keyOfDefinition(expr.def as Def));
    case "parameter": {
      if (of.op !== "expected") return step(inner(of), "parameter", keyOfHeld(expr, via, holder));
      return step(inner(of.of as Expr), "parameter", keyOfCall(of, holder), of.args);
    }
    case "unknown": {
      const owner = via ? undefined : functionTaking(expr, holder);
      const name = owner?.parameters.find(({ type }) => type.op === "unknown")?.name ?? "";
      return owner && { how: "untyped", name, previous: undefined, args: NO_EXPRS, key: parameterKey(owner, expr) };
    }
    default:
      return undefined;
  }
}

function memberOrigin(search: SourceSearch, expr: Expr, holder: Def, via: Def | undefined): Link | undefined {
  const value = locate(search.cx, expr);
  if (value?.kind === "module") return missingModule(search.cx, value);
  if (value && value.kind !== "external" && value.kind !== "opaque" && value.kind !== "unknown") return undefined;
  const owner = originOf(search, expr.of as Expr, holder, via);
  if (!owner) return missingMember(search, expr, holder);
  if (owner.how !== "named") return named(expr.name, owner);
  const isWholeModule = expr.name === "default" && expr.of?.op === "module";
  return isWholeModule ? owner : named(`${owner.name}.${expr.name}`, owner.previous);
}

/** A module inside the project that has no source is one that its build makes. Its name starts with a dot. */
function missingModule(cx: Context, { target }: Module): Link | undefined {
  const isMissing = target?.folder && target.files.length === 0 && cx.project.filesIn(target.folder).length === 0;
  return isMissing ? named(`.${target.folder.replaceAll("/", ".")}`) : undefined;
}

/** What a module of the project lacks is such a module, or comes from one by a wildcard import. */
function missingMember(search: SourceSearch, { of, name }: Expr, holder: Def): Link | undefined {
  const module = evaluate(search.cx, of as Expr);
  if (module.kind !== "module") return undefined;
  const wildcards = module.defs
    .flatMap((def) => search.cx.project.touch(def).bases)
    .filter(({ op }) => op === "module");
  const built = wildcards.map((base) => originOf(search, base, holder)?.name).find((from) => from?.startsWith("."));
  return named(`${built ?? ""}.${name}`);
}

/** The outside class that a class of the project extends. */
function outsideBase(search: SourceSearch, type: Expr, holder: Def): Link | undefined {
  const value = evaluate(search.cx, type);
  if (!isTyped(value) || !value.def.isType) return undefined;
  for (const { part } of ancestryOf(search.cx, value.def).ancestors) {
    if (isPrelude(part.file.path)) continue;
    for (const base of part.bases) {
      const isOutside = base.op === "instance" && evaluate(search.cx, base) === EXTERNAL;
      const link = isOutside ? originOf(search, base.of as Expr, holder) : undefined;
      if (link?.how === "named") return link;
    }
  }
  return undefined;
}

function functionTaking(type: Expr, holder: Def): Def | undefined {
  const isIt = (other: Expr): boolean => other === type || (other.op === "unknown" && type.op === "unknown");
  let def: Def | undefined = holder;
  while (def && !def.parameters.some((parameter) => isIt(parameter.type))) def = def.container;
  return def;
}

/** A value that is known only by its type is told from others by what holds it. */
function keyOfHeld(type: Expr, via: Def | undefined, holder: Def): string {
  if (via) return via.kind === "function" ? resultKey(via) : keyOfDefinition(via);
  const owner = functionTaking(type, holder);
  return owner ? parameterKey(owner, type) : resultKey(holder);
}

const KEY_DEPTH = 5;

/** Like calls in one file differ by their `index`, which stands for the variable that took the result. */
function keyOfCall(call: Expr, holder: Def): string {
  let root = call;
  while (!root.def && root.of) root = root.of;
  return `${(root.def ?? holder).file.path}@${hashOf(call, KEY_DEPTH)}`;
}

function hashOf(expr: Expr, depth: number): number {
  let hash = hashText(expr.name, hashText(expr.op, mix(expr.index, expr.def?.identity ?? 0)));
  if (depth === 0) return hash;
  if (expr.of) hash = mix(hash, hashOf(expr.of, depth - 1));
  for (const arg of expr.args) hash = mix(hash, hashOf(arg, depth - 1));
  return hash;
}
