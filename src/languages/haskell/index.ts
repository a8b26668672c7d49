import type { Language } from "../../model/language.ts";
import { allowsUnlessHidden } from "../outline/resolution.ts";

export const haskell: Language = {
  id: "haskell",
  extensions: ["hs"],
  summary:
    "Functions, operators, types, classes and instances, through all forms of import and export; types are not inferred, so a call of a class method leads to the class, and Template Haskell is not run.",
  rules: {
    family: "haskell",
    manifests: [],
    // A module is found by the name that it declares, not by a path.
    resolveModule: () => undefined,
    wildcardAllows: allowsUnlessHidden,
    traits: true,
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
