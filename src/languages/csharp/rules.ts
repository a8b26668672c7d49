/** How names are found in .NET. A namespace is a shared space that has its dotted name, whatever the folders are. */
import type { LinkRules } from "../../model/language.ts";
import { ARRAY_TYPE, admitsValue, implicitConversion } from "./simple-types.ts";

export const DOTNET_RULES: LinkRules = {
  family: "dotnet",
  manifests: [],
  prelude: { language: "c_sharp", fileName: "Prelude.cs", load: async () => (await import("./prelude.ts")).PRELUDE },
  resolveModule: (namespace) => ({ files: [], space: namespace }),
  implicitSelf: true,
  overloads: "best",
  overloadsInherit: true,
  explicitVirtual: true,
  exactArity: true,
  reifiedGenerics: true,
  callMember: "Invoke",
  rootType: "Object",
  arrayType: ARRAY_TYPE,
  conversion: implicitConversion,
  admits: admitsValue,
};
