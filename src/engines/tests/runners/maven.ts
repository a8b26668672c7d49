import path from "node:path";
import { nearestWith, textAt, upFrom } from "./files.ts";
import { type BuildTool, classOf, moduleWith, reportsIn, startBuildTool } from "./jvm.ts";
import type { Place, Runner } from "./runner.ts";

const MAVEN: BuildTool = {
  title: "Maven",
  program: "mvn",
  properties: ".mvn/wrapper/maven-wrapper.properties",
  homeVariable: "MAVEN_USER_HOME",
  usualHome: ".m2",
};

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
  start: ({ folder }) => startBuildTool(MAVEN, folder, ["--offline", "test"]),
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
