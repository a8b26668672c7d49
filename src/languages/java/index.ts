import type { Language } from "../../model/language.ts";
import { JVM_RULES } from "./rules.ts";

export const java: Language = {
  id: "java",
  extensions: ["java"],
  summary:
    "Calls to the exact overload, through generics, lambdas, method references and Lombok accessors; an argument that comes from a library has no type, so its overload can be wrong.",
  rules: JVM_RULES,
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
