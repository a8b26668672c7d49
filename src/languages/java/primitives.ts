/** Primitive types, their stand-ins in the prelude, and the conversions that an argument may undergo (JLS 5.3). */

export const BOXES = {
  boolean: "Boolean",
  byte: "Byte",
  short: "Short",
  char: "Character",
  int: "Integer",
  long: "Long",
  float: "Float",
  double: "Double",
} as const;
export type Primitive = keyof typeof BOXES;
export const PRIMITIVES = Object.keys(BOXES) as readonly Primitive[];

/** Each widens to those after it, but nothing widens to `char`. */
export const NUMERIC_ORDER: readonly Primitive[] = ["byte", "short", "char", "int", "long", "float", "double"];

/** The prelude's class for a primitive, whose own name is a keyword. */
export function standInFor(primitive: Primitive): string {
  return `$${primitive}`;
}

/** An array of primitives is no `T[]`, so each has a class of its own. */
export function arrayStandInFor(primitive: Primitive): string {
  return `$${primitive}Array`;
}

/** Widening beats boxing, and both beat a type parameter, which the linker rates 0.6. */
const Fit = { Widened: 0.9, Boxed: 0.7, Unboxed: 0.3, BoxedToBase: 0.62, Step: 0.02 } as const;

function tabulate(): Map<string, number> {
  const fits = new Map<string, number>();
  for (const from of PRIMITIVES) {
    const [plain, box] = [standInFor(from), BOXES[from]];
    const rank = NUMERIC_ORDER.indexOf(from);
    fits.set(`${plain} ${box}`, Fit.Boxed).set(`${box} ${plain}`, Fit.Unboxed);
    const bases = ["Comparable", "Serializable", ...(rank === -1 || from === "char" ? [] : ["Number"])];
    for (const base of bases) fits.set(`${plain} ${base}`, Fit.BoxedToBase);
    const wider = rank === -1 ? [] : NUMERIC_ORDER.slice(rank + 1).filter((to) => to !== "char");
    for (const [steps, to] of wider.entries()) {
      fits.set(`${plain} ${standInFor(to)}`, Fit.Widened - steps * Fit.Step);
      fits.set(`${box} ${standInFor(to)}`, Fit.Unboxed - (steps + 1) * Fit.Step);
    }
  }
  return fits;
}

let fits: Map<string, number> | undefined;

export function conversion(fromType: string, toType: string): number {
  fits ??= tabulate();
  return fits.get(`${fromType} ${toType}`) ?? 0;
}

const STAND_INS = new Set(PRIMITIVES.map(standInFor));
/** No class from outside is one of these, or extends one. */
const FINAL_TYPES = new Set([
  ...STAND_INS,
  ...PRIMITIVES.map(arrayStandInFor),
  ...Object.values(BOXES),
  ...["$Array", "String", "StringBuilder", "StringBuffer", "Class"],
]);

export function admits(value: "null" | "external", type: string): boolean {
  return !(value === "null" ? STAND_INS : FINAL_TYPES).has(type);
}
