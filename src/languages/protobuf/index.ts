import type { Language, ModuleTarget, ProjectView } from "../../model/language.ts";
import { foldersAround } from "../../model/paths.ts";
import { familyRules, fileFrom, onlyFileEndingIn } from "../scanning/file-links.ts";

/** Imports start at folders that only the build knows. */
function resolveImport(path: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const file = fileFrom(foldersAround(fromPath), [path], project) ?? onlyFileEndingIn(path, project);
  return file === undefined ? undefined : { files: [file] };
}

export const protobuf: Language = {
  id: "protobuf",
  extensions: ["proto"],
  summary:
    "Messages, enums, services and their methods, with imports and the types that they use; they are not linked to generated code.",
  rules: familyRules("protobuf", resolveImport),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
