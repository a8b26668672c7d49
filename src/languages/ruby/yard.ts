/** YARD tags and the types in them. */
import { classOf, EXTERNAL, type Expr, instance, NOTHING, self, tuple, UNKNOWN, union } from "../../model/expr.ts";
import type { Def } from "../../model/facts.ts";
import { constantAt } from "./constants.ts";
import type { RubyFile } from "./ruby-file.ts";

export interface Tag {
  readonly tag: string;
  readonly name: string;
  /** What stands in the brackets. */
  readonly type: string;
}

/** The name may stand before or after the type. */
const TAG = /^@(\w+)(?: +[*&]*(\w+):?)? *(?:\[([^\]\n]*)\])?(?: +[*&]*(\w+))?/gm;
const TOKEN = /(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*|[#:]?\w+[?!=]?|=>|[<>(){},]/g;
const CLOSERS: Readonly<Record<string, string>> = { "<": ">", "(": ")", "{": "}" };

export function tagsOf(doc: string): Tag[] {
  if (!doc.includes("@")) return [];
  return [...doc.matchAll(TAG)].map(([, tag = "", before, type = "", after]) => ({
    tag,
    name: before ?? after ?? "",
    type,
  }));
}

/** The value that a list of types describes. The classes in it count as types that `holder` uses. */
export function yardType(file: RubyFile, text: string, holder?: Def): Expr {
  const tokens = text.match(TOKEN) ?? [];
  let at = 0;
  const list = (): Expr[] => {
    const types = [one()];
    while (tokens[at] === ",") {
      at++;
      types.push(one());
    }
    return types;
  };
  const one = (): Expr => {
    const name = CLOSERS[tokens[at] ?? ""] ? (tokens[at] === "{" ? "Hash" : "Array") : (tokens[at++] ?? "");
    const opener = tokens[at] ?? "";
    if (!CLOSERS[opener]) return named(file, name, [], holder);
    at++;
    let args = list();
    if (tokens[at] === "=>") {
      at++;
      args = [union(args), union(list())];
    } else if (opener === "<" && name !== "Hash") args = [union(args)];
    at++;
    if (name === "Class") return classOf(args[0] as Expr);
    return opener === "(" ? tuple(args) : named(file, name, args, holder);
  };
  return union(list());
}

function named(file: RubyFile, name: string, args: readonly Expr[], holder: Def | undefined): Expr {
  const { facts, place } = file;
  if (name === "nil" || name === "void") return NOTHING;
  if (name === "Boolean" || name === "true" || name === "false") return EXTERNAL;
  if (name === "self") return place.self ?? UNKNOWN;
  // As in RBS, the value that a class method's receiver makes.
  if (name === "instance" && place.body.owner.isType) return self(place.body.owner);
  const parameter = facts.locals.lookUp(`<${name}>`);
  if (parameter) return instance(parameter);
  if (!/^(?:::)?[A-Z]/.test(name) || name === "Object" || name === "Class") return UNKNOWN;
  const type = constantAt(file, name.split("::"), !file.isPrelude);
  const line = holder && facts.detailsOf(holder)?.line;
  if (line) facts.refer("type", type, line, holder);
  return instance(type, args);
}
