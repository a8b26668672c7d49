/** How the linker finds Python names. */
import type { Def } from "../../model/facts.ts";
import type { LinkRules } from "../../model/language.ts";
import { resolveModule, submodule } from "./modules.ts";
import { PROJECT_FILE } from "./project-file.ts";
import { PACKAGE_FILE } from "./root-package.ts";
import { readSpecifier } from "./specifier.ts";

/** Each `__all__` definition is a tuple of literals, with an unknown item for any part that is computed. */
function wildcardAllows(name: string, find: (memberName: string) => readonly Def[]): boolean {
  const isPublic = !name.startsWith("_");
  const lists = find("__all__");
  if (lists.length === 0) return isPublic;
  return lists.some(({ type }) =>
    type?.op === "tuple"
      ? type.args.some((entry) => (entry.op === "literal" ? entry.name === name : isPublic))
      : isPublic,
  );
}

export const pythonRules: LinkRules = {
  family: "python",
  manifests: [PROJECT_FILE, PACKAGE_FILE],
  prelude: { language: "python", fileName: "builtins.pyi", load: async () => (await import("./prelude.ts")).PRELUDE },
  resolveModule,
  packageName: (specifier) => readSpecifier(specifier).module,
  submodule,
  wildcardAllows,
  implementationFile: (path) => (path.endsWith(".pyi") ? path.slice(0, -1) : undefined),
  explicitSelf: true,
  overloads: "first",
  dynamicMembers: true,
  callMember: "__call__",
  tupleType: "tuple",
  rootType: "object",
};
