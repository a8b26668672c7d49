import type { Language } from "../../model/language.ts";
import { pythonRules } from "./rules.ts";

export const python: Language = {
  id: "python",
  extensions: ["py", "pyi"],
  summary:
    "Calls through annotations, stubs, inferred results, `self` fields, properties and narrowing; a call on an unannotated parameter is guessed by name or left open, and `sys.path` edits, `__getattr__` and metaclasses are not followed.",
  rules: pythonRules,
  loadExtractor: async () => (await import("./extractor.ts")).extractPython,
};
