/** The types that have keywords, and the implicit conversions between the prelude's types (C# 10.2). */

export const ARRAY_TYPE = "__Array";

export const KEYWORD_TYPES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    bool: "Boolean",
    byte: "Byte",
    sbyte: "SByte",
    short: "Int16",
    ushort: "UInt16",
    char: "Char",
    int: "Int32",
    uint: "UInt32",
    long: "Int64",
    ulong: "UInt64",
    nint: "IntPtr",
    nuint: "UIntPtr",
    float: "Single",
    double: "Double",
    decimal: "Decimal",
    string: "String",
    object: "Object",
  }),
);

const FROM_64_BITS = ["Single", "Double", "Decimal"];
const FROM_UNSIGNED_16 = ["Int32", "UInt32", "Int64", "UInt64", ...FROM_64_BITS];

/** Best first. A constant `int` also fits the narrower types. */
const CONVERSIONS: Readonly<Record<string, readonly string[]>> = {
  SByte: ["Int16", "Int32", "Int64", ...FROM_64_BITS],
  Byte: ["Int16", "UInt16", ...FROM_UNSIGNED_16],
  Int16: ["Int32", "Int64", ...FROM_64_BITS],
  UInt16: FROM_UNSIGNED_16,
  Char: ["UInt16", ...FROM_UNSIGNED_16],
  Int32: ["Int64", ...FROM_64_BITS, "UInt32", "UInt64", "Int16", "UInt16", "Byte", "SByte"],
  UInt32: ["Int64", "UInt64", ...FROM_64_BITS],
  Int64: FROM_64_BITS,
  UInt64: FROM_64_BITS,
  Single: ["Double"],
  String: ["ReadOnlySpan", "FormattableString"],
  Span: ["ReadOnlySpan"],
  Memory: ["ReadOnlyMemory"],
  DateTime: ["DateTimeOffset"],
  [ARRAY_TYPE]: ["Span", "ReadOnlySpan", "Memory", "ReadOnlyMemory"],
};

/** Below a type parameter, which the linker rates 0.6, and above `object`. */
export function implicitConversion(fromType: string, toType: string): number {
  const rank = CONVERSIONS[fromType]?.indexOf(toType) ?? -1;
  return rank === -1 ? 0 : 0.58 - rank / 100;
}

const SEALED = new Set([...KEYWORD_TYPES.values(), ARRAY_TYPE, "CancellationToken", "DateTime", "TimeSpan", "Guid"]);

/** No class from outside extends a sealed type, and null seldom stands for a struct. */
export function admitsValue(value: "null" | "external", type: string): boolean {
  return !SEALED.has(type) || type === "Object" || (value === "null" && (type === "String" || type === ARRAY_TYPE));
}
