import ignore from "ignore";

/** A path matches if it holds the pattern as text, or fits it as a glob in `.gitignore` syntax. */
export function fileMatcher(pattern: string): (path: string) => boolean {
  const text = pattern.replaceAll("\\", "/").replace(/^\.\//, "");
  if (!/[*?]/.test(text)) return (path) => path.includes(text);
  const glob = ignore({ ignorecase: false, allowRelativePaths: true }).add(text.replace(/^[#!]/, "\\$&"));
  return (path) => glob.ignores(path);
}
