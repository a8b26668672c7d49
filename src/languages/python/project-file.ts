/** `pyproject.toml` and `setup.cfg`: they mark a project's folder, and may name its source folders. */
import type { ManifestKind } from "../../model/language.ts";
import { folderOf, resolvePath } from "../../model/paths.ts";

/** Below `[tool]`. A step into a list applies to each of its items. */
const ROOT_SETTINGS = [
  ["setuptools", "package-dir", ""],
  ["setuptools", "packages", "find", "where"],
  ["poetry", "packages", "from"],
  ["hatch", "build", "sources"],
  ["hatch", "build", "targets", "wheel", "sources"],
  ["pdm", "build", "package-dir"],
  ["uv", "build-backend", "module-root"],
  ["maturin", "python-source"],
  ["pytest", "pythonpath"],
  ["pytest", "ini_options", "pythonpath"],
  ["pyright", "extraPaths"],
];
const SETUP_CFG_ROOT = /^(?:where|package_dir[ \t]*=\n?)[ \t]*=[ \t]*(\S+)/gm;

function stringsAt(data: unknown, keys: readonly string[]): string[] {
  if (Array.isArray(data)) return data.flatMap((item) => stringsAt(item, keys));
  const [key, ...rest] = keys;
  if (key === undefined) return typeof data === "string" ? [data] : [];
  return typeof data === "object" && data !== null ? stringsAt(Reflect.get(data, key), rest) : [];
}

async function rootsInToml(text: string): Promise<string[]> {
  const { parse, TomlError } = await import("smol-toml");
  try {
    const { tool } = parse(text);
    return ROOT_SETTINGS.flatMap((keys) => stringsAt(tool, keys));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`line ${error.line}: ${error.message.split("\n", 1)[0]}`);
  }
}

/** Its data is the source folders, relative to the workspace. */
export const PROJECT_FILE: ManifestKind = {
  id: "python-project",
  matches: (fileName) => fileName === "pyproject.toml" || fileName === "setup.cfg",
  read: async (text, path): Promise<string[]> => {
    const roots = path.endsWith(".toml")
      ? await rootsInToml(text)
      : [...text.matchAll(SETUP_CFG_ROOT)].map(([, root = ""]) => root);
    return roots.flatMap((root) => resolvePath(folderOf(path), root) ?? []);
  },
};
