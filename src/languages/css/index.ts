import type { Language, ModuleTarget, ProjectView } from "../../model/language.ts";
import { extensionOf, fileNameOf, folderOf, foldersAround } from "../../model/paths.ts";
import { familyRules, fileFrom } from "../scanning/file-links.ts";

/** An import may leave out the extension, and the underscore of a partial. Load paths are most often folders above. */
function resolveImport(path: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  const name = fileNameOf(path);
  const stems = [path, `${path.slice(0, -name.length)}_${name}`, `${path}/_index`, `${path}/index`];
  const paths = stems.flatMap((stem) => ["", `.${extensionOf(fromPath)}`, ".css"].map((end) => stem + end));
  const folders = path.startsWith(".") ? [folderOf(fromPath)] : foldersAround(fromPath);
  const file = fileFrom(
    folders,
    paths.filter((candidate) => /\.(?:s?css|less)$/.test(candidate)),
    project,
  );
  return file === undefined ? undefined : { files: [file] };
}

export const css: Language = {
  id: "css",
  extensions: ["css", "scss", "less"],
  summary:
    "Rules of CSS, SCSS and Less, up to 300 in a file, with mixins, functions, keyframes, their uses, and imports; rules are not linked to the markup that they style.",
  rules: familyRules("css", resolveImport),
  loadExtractor: async () => (await import("./extract.ts")).extract,
};
