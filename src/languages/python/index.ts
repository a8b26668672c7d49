import type { Language } from "../../model/language.ts";

export const python: Language = {
  id: "python",
  extensions: ["py"],
  rules: { family: "python", manifests: [], resolveModule: () => undefined },
  loadExtractor: async () => () => {},
};
