import path from "node:path";
import { dotted, upFrom } from "./files.ts";
import { junitCases } from "./junit-xml.ts";
import { python, pythonFolder } from "./python.ts";
import { readReport } from "./report.ts";
import type { Job, Runner } from "./runner.ts";

/** `classname` is the collected module, from pytest's root; `file` is where the test is written, maybe in a base class. */
function fileFinder({ files, folder, root }: Job): (className: string, file: string) => string | undefined {
  const byModule = new Map(
    files.flatMap((file) =>
      upFrom(path.dirname(file), root).map(
        (outer) => [dotted(outer, file).slice(2, -3).replaceAll("/", "."), file] as const,
      ),
    ),
  );
  return (className, file) => {
    for (const parts = className.split("."); parts.length > 0; parts.pop()) {
      const found = byModule.get(parts.join("."));
      if (found) return found;
    }
    return file ? path.resolve(folder, file) : undefined;
  };
}

export const pytest: Runner = {
  name: "pytest",
  calledBy: /^(?:python[\d.]* -m |\w+ run )?pytest\b/,
  claim: pythonFolder,
  start: (place) => python(place, "pytest"),
  args: ({ files, folder, reportFile }) => [
    "-q",
    "--tb=short",
    "--continue-on-collection-errors",
    `--junitxml=${reportFile}`,
    "--override-ini=junit_family=xunit1",
    ...files.map((file) => dotted(folder, file)),
  ],
  absence: /^\S.*: No module named pytest$/,
  env: { PYTHONUNBUFFERED: "1" },
  reader: (job) => ({ report: () => readReport(job.reportFile, (xml) => junitCases(xml, fileFinder(job))) }),
};
