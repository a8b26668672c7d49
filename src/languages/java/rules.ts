/** How names are found on the JVM. A package is a shared space that has its dotted name, whatever the folders are. */
import type { LinkRules } from "../../model/language.ts";
import { admits, conversion } from "./primitives.ts";

export const JVM_RULES: LinkRules = {
  family: "jvm",
  manifests: [],
  prelude: { language: "java", fileName: "Prelude.java", load: async () => (await import("./prelude.ts")).PRELUDE },
  resolveModule: (packageName) => ({ files: [], space: packageName }),
  wildcardsChain: false,
  implicitSelf: true,
  overloads: "best",
  overloadsInherit: true,
  functionalInterfaces: true,
  rootType: "Object",
  arrayType: "$Array",
  exactArity: true,
  conversion,
  admits,
};
