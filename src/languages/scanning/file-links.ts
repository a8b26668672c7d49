/** Links from one file to another by path. */
import type { LinkRules, ModuleTarget, ProjectView } from "../../model/language.ts";
import { fileNameOf, folderOf, foldersAround, resolvePath } from "../../model/paths.ts";

/** The path in a URL that stays within the project, without its query and fragment. */
export function localPathOf(url: string): string | undefined {
  const path = url.trim().replace(/[?#].*/s, "");
  if (!path || /^(?:[a-z][\w+.-]*:|\/\/)|[{}<>]/i.test(path)) return undefined;
  return path.replace(/(?:%[\da-f]{2})+/gi, (escapes) => Buffer.from(escapes.replaceAll("%", ""), "hex").toString());
}

/** The first of the relative `paths` that is an indexed file, trying each folder in turn. */
export function fileFrom(
  folders: readonly string[],
  paths: readonly string[],
  project: ProjectView,
): string | undefined {
  for (const folder of folders) {
    for (const relative of paths) {
      const path = resolvePath(folder, relative);
      if (path && project.hasFile(path)) return path;
    }
  }
  return undefined;
}

/** Where a link starts. The root that `/` stands for is not known, so each folder around the file may be it. */
export function basesOf(link: string, fromPath: string): string[] {
  return link.startsWith("/") ? foldersAround(fromPath) : [folderOf(fromPath)];
}

/** For a path from a search folder that is not known: the only file that ends in it. */
export function onlyFileEndingIn(path: string, project: ProjectView): string | undefined {
  const found = project.filesNamed(fileNameOf(path)).filter((file) => `/${file}`.endsWith(`/${path}`));
  return found.length === 1 ? found[0] : undefined;
}

/** A file whose names the link does not bring in. With a space, the linker need not load the file. */
export function linkTo(file: string | undefined): ModuleTarget | undefined {
  return file === undefined ? undefined : { files: [file], space: "<link>" };
}

export function familyRules(family: string, resolveModule: LinkRules["resolveModule"] = () => undefined): LinkRules {
  return { family, manifests: [], resolveModule };
}
