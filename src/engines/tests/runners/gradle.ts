import path from "node:path";
import { dotted, holds, upFrom } from "./files.ts";
import { classOf, GRADLE_FILES, moduleWith, reportsIn, unpackedReleases } from "./jvm.ts";
import { findProgram, startable } from "./programs.ts";
import type { Runner } from "./runner.ts";

/** A module needs no build file of its own, so it is the folder that holds `src`. Its task is named as the source set is. */
function sourceSetOf(file: string, folder: string): { module: string; task: string } {
  const [, module = "", task = "test"] = /^(.*?)\/src\/([a-z]\w*)\//.exec(dotted(folder, file)) ?? [];
  return { module: path.join(folder, module), task: /test/i.test(task) ? task : "test" };
}

export const gradle: Runner = {
  name: "gradle",
  // The tasks are chosen here, so a configured command that names its own is run as it is.
  calledBy: /^gradlew?(?: -\S+)*$/,
  claim(file, root) {
    const folder = moduleWith(file, root, GRADLE_FILES);
    return (
      folder && (upFrom(folder, root).find((outer) => holds(outer, "settings.gradle", "settings.gradle.kts")) ?? folder)
    );
  },
  start({ folder }) {
    const wrapped = unpackedReleases(
      path.join(folder, "gradle/wrapper/gradle-wrapper.properties"),
      process.env.GRADLE_USER_HOME,
      ".gradle",
    );
    const program = findProgram(
      "gradle",
      wrapped.map((home) => path.join(home, "bin")),
    );
    // A daemon would outlive the time limit.
    if (program) return startable(program, folder, ["--offline", "--no-daemon"]);
    return `gradle is not on the PATH${holds(folder, "gradlew") ? "; run gradlew once, so that it fetches Gradle" : ""}`;
  },
  args({ files, folder }) {
    const filters = new Map<string, string[]>();
    for (const file of files) {
      const { module, task } = sourceSetOf(file, folder);
      const name = ["", ...path.relative(folder, module).split(path.sep).filter(Boolean), task].join(":");
      filters.set(name, [...(filters.get(name) ?? []), `--tests=${classOf(file)}`]);
    }
    return ["--console=plain", "--continue", ...[...filters].flatMap(([task, tests]) => [task, "--rerun", ...tests])];
  },
  reader({ files, folder }) {
    const sets = files.map((file) => sourceSetOf(file, folder));
    return reportsIn(
      sets.map(({ module, task }) => path.join(module, "build/test-results", task)),
      files,
    );
  },
};
