import type { Language } from "../../model/language.ts";
import { JVM_RULES } from "../java/rules.ts";

export const scala: Language = {
  id: "scala",
  extensions: ["scala", "sc"],
  summary:
    "Scala 2 and 3 calls are resolved by type, to and from Java and Kotlin, through `apply`, patterns, for " +
    "comprehensions, extension methods and implicit classes; implicit arguments, conversions and macros give no edges.",
  rules: JVM_RULES,
  prelude: { language: "scala", fileName: "Prelude.scala", load: async () => (await import("./prelude.ts")).PRELUDE },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
