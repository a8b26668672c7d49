import type { Language } from "../../model/language.ts";
import { EXTENDED_TYPES, PACKAGE_SWIFT, resolveModule } from "./modules.ts";

const NUMBER = /^(?:U?Int\d*|Double|Float)$/;

/** A literal is read as an `Int`, `Double`, `String` or `Array`, but takes whichever type of its kind is wanted. */
function conversion(fromType: string, toType: string): number {
  const fits =
    (fromType === "Int" && NUMBER.test(toType)) ||
    (fromType === "Double" && toType === "Float") ||
    (fromType === "String" && toType === "Character") ||
    (fromType === "Array" && toType === "Set");
  return fits ? 0.7 : 0;
}

export const swift: Language = {
  id: "swift",
  extensions: ["swift"],
  summary:
    "Calls by type and argument label, across SwiftPM targets, protocols and extensions; macros are not expanded, operators give no call edges, and values that SDK methods return are not followed.",
  rules: {
    family: "swift",
    manifests: [PACKAGE_SWIFT],
    prelude: { language: "swift", fileName: "Prelude.swift", load: async () => (await import("./prelude.ts")).PRELUDE },
    resolveModule,
    fallbackModule: () => EXTENDED_TYPES,
    implicitSelf: true,
    overloads: "best",
    overloadsInherit: true,
    argumentLabels: true,
    exactArity: true,
    reifiedGenerics: true,
    conversion,
    admits: () => true,
    hasExtensions: true,
    callMember: "callAsFunction",
    arrayType: "Array",
    // An optional is read as what it wraps, so any value may have its members.
    rootType: "Optional",
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
