/** Which file a `require` loads. A specifier that starts with a dot is relative to the requiring file. */
import type { ModuleTarget, ProjectView } from "../../model/language.ts";
import { fileNameOf, folderOf, resolvePath, sharedDepth } from "../../model/paths.ts";

/** The folders that RubyGems, Rails and the test runners put on the load path. */
const LOAD_PATH = /^$|(?:^|\/)(?:lib|test|spec|app\/[^/]+)\/$/;

export function resolveRequire(specifier: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const wanted = specifier.endsWith(".rb") ? specifier : `${specifier}.rb`;
  if (specifier.startsWith(".")) {
    const path = resolvePath(folderOf(fromPath), wanted);
    return path !== undefined && project.hasFile(path) ? { files: [path] } : undefined;
  }
  const [nearest] = project
    .filesNamed(fileNameOf(wanted))
    .filter((path) => path !== fromPath && path.endsWith(wanted) && LOAD_PATH.test(path.slice(0, -wanted.length)))
    .sort((a, b) => sharedDepth(b, fromPath) - sharedDepth(a, fromPath));
  return nearest === undefined ? undefined : { files: [nearest] };
}
