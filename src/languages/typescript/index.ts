import type { Language } from "../../model/language.ts";

export const typescript: Language = {
  id: "typescript",
  extensions: ["ts"],
  rules: { family: "typescript", manifests: [], resolveModule: () => undefined },
  loadExtractor: async () => () => {},
};
export const javascript: Language = { ...typescript, id: "javascript", extensions: ["js"] };
