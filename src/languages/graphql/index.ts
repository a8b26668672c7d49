import type { Language } from "../../model/language.ts";
import { basesOf, familyRules, fileFrom, linkTo } from "../scanning/file-links.ts";

export const graphql: Language = {
  id: "graphql",
  extensions: ["graphql", "gql", "graphqls"],
  summary:
    "Types, operations and fragments, with the types that they use and the root fields that operations call; other fields are not nodes.",
  rules: familyRules("graphql", (link, from, project) => linkTo(fileFrom(basesOf(link, from), [link], project))),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
