import type { Language, ModuleTarget, ProjectView } from "../../model/language.ts";
import { folderOf, foldersAround } from "../../model/paths.ts";
import { familyRules, fileFrom, linkTo, onlyFileEndingIn } from "../scanning/file-links.ts";

/** A path from the file (`./`), from the top of its project (`/`), or else on the module path. */
function resolveFile(path: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  if (path.startsWith("./")) return linkTo(fileFrom([folderOf(fromPath)], [path], project));
  return linkTo(
    path.startsWith("/") ? fileFrom(foldersAround(fromPath), [path], project) : onlyFileEndingIn(path, project),
  );
}

export const cmake: Language = {
  id: "cmake",
  extensions: ["cmake"],
  summary:
    "Targets, options, functions and macros, with calls, links between targets, includes, subfolders and source files; of variables, only the name of the project and those of folders are known.",
  rules: familyRules("cmake", resolveFile),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
