/** Workspace-relative paths with forward slashes, where `""` is the root. */

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Lower case, without the dot. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") ? path.slice(dot + 1).toLowerCase() : "";
}

export function childPath(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

/** Follows a relative path from a folder. Undefined if it leaves the workspace. */
export function resolvePath(folder: string, relative: string): string | undefined {
  const parts = folder ? folder.split("/") : [];
  for (const part of relative.split("/")) {
    if (part === "..") {
      if (parts.pop() === undefined) return undefined;
    } else if (part && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** The folders around a path, nearest first, ending with the root. */
export function foldersAround(path: string): string[] {
  const folders: string[] = [];
  for (let rest = path; rest; rest = folderOf(rest)) folders.push(folderOf(rest));
  return folders;
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** How many leading folders two paths share. */
export function sharedDepth(a: string, b: string): number {
  let depth = 0;
  for (let i = 0; i < a.length && a[i] === b[i]; i++) if (a[i] === "/") depth++;
  return depth;
}

/** The folder of the preludes. No real file can be there, because discovery never enters `.git`. */
export const PRELUDE_FOLDER = ".git/prelude";

export function isPrelude(path: string): boolean {
  return path.startsWith(PRELUDE_FOLDER);
}
