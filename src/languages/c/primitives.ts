/** The built-in types, as the prelude classes that stand for them when overloads are compared. */

const INTEGERS = ["__bool", "__char", "__int", "__unsigned", "__long", "__unsigned_long"];
const FLOATS = ["__float", "__double"];
/** `__chars` is a C string, and `__address` a pointer to any other built-in type. */
export const PRIMITIVES = [...INTEGERS, ...FLOATS, "__chars", "__address"];

/** The class for a type such as `unsigned long` or `uint8_t`. Undefined for `void`. */
export function primitiveNamed(spelling: string): string | undefined {
  if (spelling === "void") return undefined;
  if (/bool/i.test(spelling)) return "__bool";
  if (spelling.includes("char")) return "__char";
  if (spelling.includes("double")) return "__double";
  if (spelling.includes("float")) return "__float";
  const isUnsigned = /unsigned|^uint|^size_t/.test(spelling);
  if (/long|64|size_t|ptr/.test(spelling)) return isUnsigned ? "__unsigned_long" : "__long";
  return isUnsigned ? "__unsigned" : "__int";
}

export function conversion(from: string, to: string): number {
  if (INTEGERS.includes(from))
    return to === "__int" ? 0.8 : INTEGERS.includes(to) ? 0.7 : FLOATS.includes(to) ? 0.5 : 0;
  if (FLOATS.includes(from)) return FLOATS.includes(to) ? 0.8 : INTEGERS.includes(to) ? 0.4 : 0;
  if (from === "__chars") return to === "string" || to === "string_view" ? 0.6 : to === "__address" ? 0.5 : 0;
  if (from === "string") return to === "string_view" ? 0.7 : 0;
  return from === "__Array" && (to === "__address" || to === "span") ? 0.6 : 0;
}
