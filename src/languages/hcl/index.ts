import type { Language, ModuleTarget, ProjectView } from "../../model/language.ts";
import { familyRules } from "../scanning/file-links.ts";

/** A module is all the Terraform files of a folder. */
function resolveSource(folder: string, _fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const files = project.filesIn(folder).filter((path) => path.endsWith(".tf"));
  return files.length > 0 ? { files, space: folder } : undefined;
}

export const hcl: Language = {
  id: "hcl",
  extensions: ["tf", "tfvars", "hcl"],
  summary:
    "Top-level blocks and locals under the names by which Terraform refers to them, their references within a folder, and local modules with their inputs and outputs; nested blocks are not nodes.",
  rules: familyRules("hcl", resolveSource),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
