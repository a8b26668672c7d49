import type { Language } from "../../model/language.ts";
import { foldersAround } from "../../model/paths.ts";
import { familyRules, fileFrom, linkTo } from "../scanning/file-links.ts";

export const dockerfile: Language = {
  id: "dockerfile",
  extensions: ["dockerfile"],
  summary:
    "Stages, the stages that they build on or copy from, and the indexed files that they copy by name; commands are not read.",
  // The build context may be any folder around the file.
  rules: familyRules("dockerfile", (path, from, project) => linkTo(fileFrom(foldersAround(from), [path], project))),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
