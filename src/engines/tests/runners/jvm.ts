/** What Maven and Gradle share: test classes, wrappers and folders of reports. */
import { statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { holds, namesIn, nearestWith, textAt } from "./files.ts";
import { junitCases } from "./junit-xml.ts";
import { findProgram, startable } from "./programs.ts";
import { reportOf, reportText } from "./report.ts";
import type { Command, Reader } from "./runner.ts";

export const GRADLE_FILES = ["build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"];

/** The nearest module, if it has one of these files. A file whose name is no class's could pass for a pattern. */
export function moduleWith(file: string, root: string, names: readonly string[]): string | undefined {
  if (!/^[\p{L}\p{N}_]+\.(?:java|kt|scala|groovy)$/u.test(path.basename(file))) return undefined;
  const folder = nearestWith(file, root, "pom.xml", ...GRADLE_FILES);
  return folder && holds(folder, ...names) ? folder : undefined;
}

export function classOf(file: string): string {
  const inside = /^\s*package\s+([\p{L}\p{N}_.]+)/mu.exec(textAt(file))?.[1];
  return `${inside ? `${inside}.` : ""}${path.parse(file).name}`;
}

/** The folders in which a wrapper has unpacked the release that it names. With none, it would download it. */
function unpackedReleases(properties: string, userHome: string | undefined, byDefault: string): string[] {
  const release = /^distributionUrl\s*=.*\/([^/\s]+)\.zip/m.exec(textAt(properties))?.[1];
  if (!release) return [];
  const all = path.join(userHome || path.join(homedir(), byDefault), "wrapper", "dists");
  return [release, release.replace(/-bin$/, "")]
    .flatMap((name) => namesIn(all, name).map((hash) => path.join(all, name, hash)))
    .flatMap((folder) => [folder, ...namesIn(folder).map((name) => path.join(folder, name))])
    .filter((folder) => holds(folder, "bin"));
}

export interface BuildTool {
  readonly title: string;
  /** Its wrapper script has this name with a `w` after it. */
  readonly program: string;
  /** The wrapper's settings, from the project's folder. */
  readonly properties: string;
  readonly homeVariable: string;
  readonly usualHome: string;
}

/** The command, or why there is none. */
export function startBuildTool(tool: BuildTool, folder: string, args: readonly string[]): Command | string {
  const wrapped = unpackedReleases(path.join(folder, tool.properties), process.env[tool.homeVariable], tool.usualHome);
  const found = findProgram(
    tool.program,
    wrapped.map((home) => path.join(home, "bin")),
  );
  if (found) return startable(found, folder, args);
  const wrapper = `${tool.program}w`;
  const advice = holds(folder, wrapper) ? `; run ${wrapper} once, so that it fetches ${tool.title}` : "";
  return `${tool.program} is not on the PATH${advice}`;
}

/** Reads only the reports that this run writes. */
export function reportsIn(folders: readonly string[], files: readonly string[]): Reader {
  const stamps = (): (readonly [string, number])[] =>
    [...new Set(folders)]
      .flatMap((folder) =>
        namesIn(folder)
          .filter((name) => /^TEST-.*\.xml$/.test(name))
          .map((name) => path.join(folder, name)),
      )
      .map((report) => [report, statSync(report).mtimeMs]);
  const old = new Map(stamps());
  const byClass = new Map(files.map((file) => [classOf(file), file]));
  return {
    report() {
      const fresh = stamps().filter(([report, time]) => old.get(report) !== time);
      const cases = fresh.flatMap(([report]) => {
        // `classname` may be a display name, but the report is named after the class.
        const file = byClass.get(path.parse(report).name.replace(/^TEST-|\$.*/g, ""));
        return junitCases(reportText(report) ?? "", () => file);
      });
      return fresh.length > 0 ? reportOf(cases) : undefined;
    },
  };
}
