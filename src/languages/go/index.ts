import type { Language } from "../../model/language.ts";

export const go: Language = {
  id: "go",
  extensions: ["go"],
  rules: { family: "go", manifests: [], resolveModule: () => undefined },
  loadExtractor: async () => () => {},
};
