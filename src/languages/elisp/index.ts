import type { Language } from "../../model/language.ts";
import { fileTarget, nearestFile } from "../outline/resolution.ts";

export const elisp: Language = {
  id: "elisp",
  extensions: ["el"],
  summary:
    "Functions, macros, modes, structs and classes in one global namespace, with `require` and `#'f`; macros are not expanded, so the arguments of one that is not standard are read as code.",
  rules: {
    family: "elisp",
    manifests: [],
    // Emacs looks for a feature in the file of its name.
    resolveModule: (feature, fromPath, project) => fileTarget(nearestFile(project, fromPath, `${feature}.el`)),
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
