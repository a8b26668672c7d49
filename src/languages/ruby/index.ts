import type { Language } from "../../model/language.ts";
import { resolveRequire } from "./requires.ts";

export const ruby: Language = {
  id: "ruby",
  extensions: ["rb", "rake", "gemspec", "ru"],
  summary:
    "Constants, mixins, singleton methods and blocks are resolved across files, with types inferred from values and " +
    "YARD tags; a call on an untyped parameter is matched by name, and methods with computed names are not seen.",
  rules: {
    family: "ruby",
    manifests: [],
    prelude: { language: "ruby", fileName: "core.rb", load: async () => (await import("./prelude.ts")).PRELUDE },
    resolveModule: resolveRequire,
    classObjects: true,
    dynamicMembers: true,
    tupleType: "Array",
    rootType: "Object",
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
