import type { Language, ModuleTarget, ProjectView } from "../../model/language.ts";
import { fileNameOf, isWithin } from "../../model/paths.ts";
import { EXPORTS, fileAround, fileTarget, nearestFile } from "../outline/resolution.ts";

/** The export that holds what a file returns. */
export const RETURNED = "return";

/** Methods of strings and files. Their names say nothing about a receiver. */
const STANDARD_METHODS = "byte close find flush format gmatch gsub len lines lower match read rep seek sub upper write";
const SOURCE_FOLDERS = new Set(["lua", "src", "lib", "lualib"]);

/** A specifier is a module's dotted name, or `/` and the path given to `dofile`. */
function resolveModule(specifier: string, fromPath: string, project: ProjectView): ModuleTarget | undefined {
  if (specifier.startsWith("/")) return fileTarget(fileAround(project, fromPath, specifier.slice(1)));
  const stem = specifier.replaceAll(".", "/");
  const find = (isRoot: (folder: string) => boolean): string | undefined =>
    nearestFile(project, fromPath, `${stem}.lua`, isRoot) ?? nearestFile(project, fromPath, `${stem}/init.lua`, isRoot);
  // `require "json"` in lua/app/main.lua does not mean lua/app/json.lua: the search path starts at lua/.
  const isInsidePackage = (folder: string): boolean => /(?:^|\/)lua\//.test(folder);
  return fileTarget(
    find((folder) => folder === "" || SOURCE_FOLDERS.has(fileNameOf(folder))) ??
      find((folder) => stem.includes("/") || (isWithin(fromPath, folder) && !isInsidePackage(folder))),
  );
}

export const lua: Language = {
  id: "lua",
  extensions: ["lua"],
  summary:
    "Functions, module tables, globals, `require` and metatable classes; a changed `package.path` is not followed, and a method of an untyped value is matched only by a unique name.",
  rules: {
    family: "lua",
    manifests: [],
    prelude: {
      language: "lua",
      fileName: "prelude.lua",
      load: async () => STANDARD_METHODS.replace(/\w+/g, "function _STANDARD:$&(...) end"),
    },
    resolveModule,
    exportsMember: EXPORTS,
    wholeExport: RETURNED,
  },
  loadExtractor: async () => (await import("./extract.ts")).loadExtractor(),
};
