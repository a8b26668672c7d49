/** How names are found in PHP. A namespace is a shared space, so no autoloader has to be understood. */
import type { LinkRules, ModuleTarget, ProjectView } from "../../model/language.ts";
import { folderOf, foldersAround, resolvePath } from "../../model/paths.ts";

export const ARRAY_CLASS = "__Array";
export const MIXIN = "$__mixin";
const GLOBAL_NAMESPACE = "\\";

/** A path that starts with a dot is relative to its file. Any other depends on the include path, or on a constant. */
function resolveInclude(specifier: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  if (specifier === GLOBAL_NAMESPACE) return { files: [], space: "" };
  for (const folder of specifier.startsWith(".") ? [folderOf(fromPath)] : foldersAround(fromPath)) {
    const path = resolvePath(folder, specifier);
    if (path && project.hasFile(path)) return { files: [path] };
  }
  return undefined;
}

export const PHP_RULES: LinkRules = {
  family: "php",
  manifests: [],
  prelude: { language: "php", fileName: "prelude.php", load: async () => (await import("./prelude.ts")).PRELUDE },
  resolveModule: resolveInclude,
  fallbackModule: () => GLOBAL_NAMESPACE,
  modulesNest: false,
  dynamicMembers: true,
  callMember: "__invoke",
  forwardingMember: MIXIN,
  tupleType: ARRAY_CLASS,
};
