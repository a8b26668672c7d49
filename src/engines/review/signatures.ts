/** Whether one call, written for a function's old signature, suits the new one. */
import { acceptsCount, parameterFor } from "../../linker/overloads.ts";
import type { Expr } from "../../model/expr.ts";
import { type Def, Flag, type Parameter } from "../../model/facts.ts";
import { counted } from "../wording.ts";
import { bare } from "./changes.ts";

export interface Version {
  readonly def: Def;
  readonly signature: string;
}

export interface Misfit {
  readonly problem: string;
  readonly certain: boolean;
}

const TAKES_ANYTHING = /^(?:\w+\.)?(?:any|Any|unknown|object|Object|interface\{\})$/;

/** Why the arguments cannot be bound to the parameters. */
export function bindingProblem(def: Def, args: readonly Expr[]): string | undefined {
  if (def.has(Flag.Labelled)) return acceptsCount(def, args) ? undefined : "takes other argument labels now";
  const bound = args.map((_, at) => parameterFor(def, args, at));
  const stray = args.find((arg, at) => arg.op === "keyword" && !bound[at]);
  if (stray) return `has no parameter ${stray.name} now`;
  if (args.some(({ op }) => op === "spread")) return undefined;
  if (bound.includes(undefined)) return `takes ${counted(def.parameters.length, "argument")} now, not ${args.length}`;
  const missing = def.parameters.filter((it) => it.kind === "required" && !bound.includes(it));
  const names = missing.map((it) => it.name || `argument ${def.parameters.indexOf(it) + 1}`);
  return missing.length > 0 ? `needs ${names.join(", ")}` : undefined;
}

/** For a call that binds, and that the diff has not touched. */
export function meaningProblem(
  before: Version,
  after: Version,
  { args, usesResult }: { args: readonly Expr[]; usesResult: boolean },
): Misfit | undefined {
  const [was, is] = [partsOf(before), partsOf(after)];
  const has = ({ def }: Version, { name }: Parameter): boolean =>
    name !== "" && def.parameters.some((it) => it.name === name);
  let retyped: Misfit | undefined;
  for (const [at, arg] of args.entries()) {
    if (arg.op === "spread") break;
    const [old, now] = [parameterFor(before.def, args, at), parameterFor(after.def, args, at)];
    if (!old || !now) continue;
    if (
      old.name !== now.name &&
      old.kind !== "keywords" &&
      old.kind !== "rest" &&
      (has(after, old) || has(before, now))
    ) {
      return { problem: `takes ${now.name} as argument ${at + 1} now, not ${old.name}`, certain: true };
    }
    const [oldType, newType] = [was.typeOf(old), is.typeOf(now)];
    if (!includes(newType, oldType))
      retyped ??= { problem: `takes another type for ${now.name || `argument ${at + 1}`}`, certain: false };
  }
  if (is.isAsync && !was.isAsync) return { problem: "is async now", certain: false };
  return (
    retyped ??
    (!usesResult || includes(was.result, is.result) ? undefined : { problem: "returns another type", certain: false })
  );
}

/** Whether one written type plainly takes all that another does. A type that is not written says nothing. */
function includes(wide: string, narrow: string): boolean {
  if (!wide || !narrow || TAKES_ANYTHING.test(wide)) return true;
  const options = new Set(optionsOf(wide));
  // Spelling out the type arguments of a bare generic, as from `dict` to `dict[str, Any]`, changes no call.
  const generics = new Set([...options].map((option) => /^\w+(?=[[<][^\]])/.exec(option)?.[0]));
  return optionsOf(narrow).every((option) => options.has(option) || generics.has(option));
}

/** The members of a union, however it is spelled, without quotes and the names of modules. */
function optionsOf(type: string): string[] {
  const plain = type.replaceAll('"', "").replace(/\b\w+\./g, "");
  return splitOutside(plain, "|").flatMap((option) => {
    const [, wrapper, inner] = /^(Optional|Union)\[(.*)\]$/.exec(option) ?? [];
    if (inner === undefined) return option;
    return [...splitOutside(inner, ",").flatMap(optionsOf), ...(wrapper === "Optional" ? ["None"] : [])];
  });
}

/** Splits at the separators that no bracket holds, up to a bracket that closes what the text did not open. */
function splitOutside(text: string, separator: string): string[] {
  const pieces = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/[=-]>|<-|./gs)) {
    if ("([{<".includes(token)) depth++;
    else if (")]}>".includes(token) && --depth < 0) break;
    if (depth === 0 && token === separator) pieces.push("");
    else pieces[pieces.length - 1] += token;
  }
  return pieces;
}

/** Go may name its results, as in `(n int, err error)`. */
function withoutResultNames(result: string): string {
  return /^\s*\(/.test(result) ? result.replace(/(?<=[(,])\s*(?!chan\b)\w+\s+(?=[^\s,)])/g, "") : result;
}

/** The facts keep no type that comes from outside the project, so types are compared as they are written. */
function partsOf({ def, signature }: Version): {
  isAsync: boolean;
  result: string;
  typeOf(parameter: Parameter): string;
} {
  const named = signature.search(new RegExp(`(?<![\\w$])${def.name.replace(/\W/g, "\\$&")}(?![\\w$])`));
  const start = signature.indexOf("(", Math.max(0, named)) + 1;
  const written = start > 0 ? splitOutside(signature.slice(start), ",") : [];
  const result = start > 0 && !signature.endsWith("…") ? signature.slice(start + written.join(",").length + 1) : "";
  const typeOf = ({ name }: Parameter): string => {
    for (const [at, piece] of written.entries()) {
      const words = (splitOutside(piece, "=")[0] as string).split(/([\w$]+)/);
      if (!words.includes(name) || piece.endsWith("…")) continue;
      const type = bare(words.toSpliced(words.indexOf(name), 1).join("")).replace(/^\??:/, "");
      // In `a, b int`, a parameter has the type of the next.
      const shared = !type && /^\s*\w+\s+([^=:]+)$/.exec(written.slice(at).find((it) => /\w\s+\S/.test(it)) ?? "")?.[1];
      return shared ? bare(shared) : type;
    }
    return "";
  };
  return {
    isAsync: /\basync\b/.test(signature.slice(0, start)),
    result: bare(withoutResultNames(result))
      .replace(/^(?::|->)|(?:=>|:)$/g, "")
      .replace(/^\(([^(),]*)\)$/, "$1"),
    typeOf,
  };
}
