import type { Language } from "../../model/language.ts";
import { JVM_RULES } from "./rules.ts";

export const java: Language = {
  id: "java",
  extensions: ["java"],
  rules: JVM_RULES,
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
