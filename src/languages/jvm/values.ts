/** The types and literals that are Java's under another name. */
import { type Expr, NOTHING } from "../../model/expr.ts";
import type { Primitive } from "../java/primitives.ts";
import { referToType } from "../java/types.ts";
import type { JvmFile } from "./jvm-file.ts";

const PRIMITIVE_NAMES = new Set(["Boolean", "Byte", "Short", "Char", "Int", "Long", "Float", "Double"]);

export function platformType(file: JvmFile, name: string): Expr | undefined {
  if (PRIMITIVE_NAMES.has(name)) return file.primitives[name.toLowerCase() as Primitive];
  if (name === "Unit" || name === "Nothing") return NOTHING;
  return name === "Any" || name === "AnyRef" ? file.facts.builtinValue("Object") : undefined;
}

/** Adds the reference to the class of a value, and gives the value back. */
export function usedType(file: JvmFile, value: Expr, line: number): Expr {
  if (value.op === "instance" && value.of?.op !== "builtin") referToType(file, value.of as Expr, line);
  return value;
}

export function numberOf({ primitives }: JvmFile, text: string, isWhole: boolean): Expr {
  if (isWhole) return /l$/i.test(text) ? primitives.long : primitives.int;
  return /f$/i.test(text) ? primitives.float : primitives.double;
}

/** A type as written, without its arguments: overloads must differ in what is left. */
export function erased(type: string): string {
  return /^[\p{L}\d_.]+(?=[<[?]|$)/u.exec(type)?.[0] ?? type.replace(/\s+/g, "");
}
