import type { Language, ModuleTarget, ProjectView } from "../../model/language.ts";
import { basesOf, familyRules, fileFrom, linkTo } from "../scanning/file-links.ts";

/** A link to a folder shows its README, and site generators leave the extension out. */
function resolveLink(link: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const paths = [link, `${link}.md`, `${link}/README.md`, `${link}/index.md`];
  return linkTo(fileFrom(basesOf(link, fromPath), paths, project));
}

export const markdown: Language = {
  id: "markdown",
  extensions: ["md", "mdx", "markdown"],
  summary:
    "Sections, nested by their headings and up to 300 in a file, and links to indexed files; code blocks are not read.",
  rules: familyRules("markdown", resolveLink),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
