import path from "node:path";
import { holds, nearestWith, textAt, upFrom } from "./files.ts";
import { classOf, moduleWith, reportsIn, unpackedReleases } from "./jvm.ts";
import { findProgram, startable } from "./programs.ts";
import type { Place, Runner } from "./runner.ts";

/** The outermost project that lists the module, so that its sister modules are built from source. */
function reactorOf({ folder, root }: Place): string {
  return upFrom(folder, root).reduce((inner, outer) => {
    const listed = [...textAt(outer, "pom.xml").matchAll(/<module>\s*([^<]+?)\s*<\/module>/g)];
    return listed.some(([, module]) => path.resolve(outer, module as string) === inner) ? outer : inner;
  });
}

const moduleOf = (file: string, root: string): string => nearestWith(file, root, "pom.xml") ?? root;

export const maven: Runner = {
  name: "maven",
  calledBy: /^mvnw? (?:.* )?test$/,
  claim(file, root) {
    const folder = moduleWith(file, root, ["pom.xml"]);
    return folder && reactorOf({ folder, root });
  },
  start({ folder }) {
    const wrapped = unpackedReleases(
      path.join(folder, ".mvn/wrapper/maven-wrapper.properties"),
      process.env.MAVEN_USER_HOME,
      ".m2",
    );
    const program = findProgram(
      "mvn",
      wrapped.map((home) => path.join(home, "bin")),
    );
    if (program) return startable(program, folder, ["--offline", "test"]);
    return `mvn is not on the PATH${holds(folder, "mvnw") ? "; run mvnw once, so that it fetches Maven" : ""}`;
  },
  args({ files, folder }) {
    const modules = new Set(files.map((file) => path.relative(folder, moduleOf(file, folder)) || "."));
    return [
      "--batch-mode",
      "--quiet",
      `--projects=${[...modules].join(",")}`,
      "--also-make",
      "--fail-at-end",
      "-Dsurefire.failIfNoSpecifiedTests=false",
      "-DfailIfNoTests=false",
      `-Dtest=${files
        .map(classOf)
        .flatMap((name) => [name, `${name}$*`])
        .join(",")}`,
    ];
  },
  reader: ({ files, folder }) =>
    reportsIn(
      files.map((file) => path.join(moduleOf(file, folder), "target/surefire-reports")),
      files,
    ),
};
