/** TypeScript and JavaScript: one family, read by one extractor. */
import type { Language, LinkRules } from "../../model/language.ts";
import { CALL_SIGNATURE, CONSTRUCT_SIGNATURE, EXPORTS, GLOBAL_SPACE, WHOLE_EXPORT } from "./names.ts";
import { PACKAGE_JSON, TSCONFIG } from "./resolve/manifests.ts";
import { resolveModule } from "./resolve/modules.ts";

const rules: LinkRules = {
  family: "typescript",
  manifests: [PACKAGE_JSON, TSCONFIG],
  prelude: { language: "typescript", fileName: "lib.d.ts", load: async () => (await import("./prelude.ts")).PRELUDE },
  resolveModule,
  fallbackModule: () => GLOBAL_SPACE,
  exportsMember: EXPORTS,
  wholeExport: WHOLE_EXPORT,
  wildcardAllows: (name) => name !== "default",
  overloads: "first",
  dynamicMembers: true,
  hasExtensions: true,
  callMember: CALL_SIGNATURE,
  constructMember: CONSTRUCT_SIGNATURE,
  tupleType: "Array",
  rootType: "Object",
};

export const typescript: Language = {
  id: "typescript",
  extensions: ["ts", "tsx", "mts", "cts"],
  summary:
    "Calls through declared and inferred types, generics, overloads and callbacks, with tsconfig paths and workspace packages; a union is not narrowed by its discriminant, and conditional and mapped types are mostly unknown.",
  rules,
  loadExtractor: async () => (await import("./extractor.ts")).extractFile,
};

export const javascript: Language = {
  ...typescript,
  id: "javascript",
  extensions: ["js", "jsx", "mjs", "cjs"],
  summary:
    "As TypeScript, with CommonJS, JSDoc types, prototypes and object literals; a call on an untyped parameter is guessed by name or left open, and methods copied at run time are not seen.",
};
