import path from "node:path";
import { dotted, holds, upFrom } from "./files.ts";
import { type BuildTool, classOf, GRADLE_FILES, moduleWith, reportsIn, startBuildTool } from "./jvm.ts";
import type { Runner } from "./runner.ts";

const GRADLE: BuildTool = {
  title: "Gradle",
  program: "gradle",
  properties: "gradle/wrapper/gradle-wrapper.properties",
  homeVariable: "GRADLE_USER_HOME",
  usualHome: ".gradle",
};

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
  // A daemon would outlive the time limit.
  start: ({ folder }) => startBuildTool(GRADLE, folder, ["--offline", "--no-daemon"]),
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
