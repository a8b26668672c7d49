import type { Language } from "../../model/language.ts";
import { DOTNET_RULES } from "./rules.ts";

export const csharp: Language = {
  id: "c_sharp",
  extensions: ["cs"],
  summary:
    "Calls are resolved by type, through overloads, generics, extension methods, partial classes and LINQ; project " +
    "files are not read, so all projects in a repository share their namespaces and global usings.",
  rules: DOTNET_RULES,
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
