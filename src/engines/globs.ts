import picomatch from "picomatch";

/**
 * Globs from a settings file, matched against whole paths from the project's root. A folder stands for all that it
 * holds, and a glob that starts with `!` takes paths out again.
 */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const compile = (some: readonly string[]): ((path: string) => boolean) => {
    const plain = some.map((glob) => glob.replace(/^!?(?:\.?\/)?/, "").replace(/\/$/, "") || "**");
    return picomatch([...plain, ...plain.map((glob) => `${glob}/**`)], { dot: true, nonegate: true, windows: false });
  };
  const isIn = compile(globs.filter((glob) => !glob.startsWith("!")));
  const isOut = compile(globs.filter((glob) => glob.startsWith("!")));
  return (path) => isIn(path) && !isOut(path);
}
