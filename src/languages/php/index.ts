import type { Language } from "../../model/language.ts";
import { PHP_RULES } from "./rules.ts";

export const php: Language = {
  id: "php",
  extensions: ["php", "phtml"],
  summary:
    "Calls are resolved by declared, PHPDoc and inferred types, through namespaces, traits and `instanceof` tests; " +
    "names must be spelled in their declared letter case, and calls that go through `__call` or a string get no edge.",
  rules: PHP_RULES,
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
