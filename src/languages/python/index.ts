import type { Language } from "../../model/language.ts";
import { pythonRules } from "./rules.ts";

export const python: Language = {
  id: "python",
  extensions: ["py", "pyi"],
  rules: pythonRules,
  loadExtractor: async () => (await import("./extractor.ts")).extractPython,
};
