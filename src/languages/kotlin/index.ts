import type { Language } from "../../model/language.ts";
import { JVM_RULES } from "../java/rules.ts";

export const kotlin: Language = {
  id: "kotlin",
  extensions: ["kt", "kts"],
  summary:
    "Calls are resolved by type, to and from Java and Scala, through overloads, extension functions, lambdas with " +
    "receivers and smart casts; the receiver of a library's lambda is unknown, and `expect` and `actual` are not paired.",
  rules: JVM_RULES,
  prelude: { language: "kotlin", fileName: "Prelude.kt", load: async () => (await import("./prelude.ts")).PRELUDE },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
