import type { Language } from "../../model/language.ts";
import { DUNE, resolveModule, submodule } from "./modules.ts";

export const ocaml: Language = {
  id: "ocaml",
  extensions: ["ml", "mli"],
  summary:
    "Functions, types, classes, modules, functors, `open`, `include` and dune libraries, with shadowing in order; a function made by partial application is no node, an .mli hides nothing, and preprocessors are not run.",
  rules: { family: "ocaml", manifests: [DUNE], resolveModule, submodule },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
