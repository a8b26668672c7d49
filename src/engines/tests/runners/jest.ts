import { claimFor, packageProgram, scriptMentions, scriptOptions } from "./node-packages.ts";
import { readReport, type TestCase } from "./report.ts";
import type { Runner } from "./runner.ts";

interface FileResult {
  name: string;
  status: string;
  message?: string;
  assertionResults: { fullName: string; status: string; duration?: number | null; failureMessages?: string[] | null }[];
}

/** Vitest writes the same format. */
export function jestCases(json: string): TestCase[] {
  return (JSON.parse(json).testResults as FileResult[]).flatMap(({ name: file, status, message, assertionResults }) => {
    const cases = assertionResults.map(
      (test): TestCase => ({
        file,
        name: test.fullName.trim(),
        outcome: test.status === "passed" || test.status === "failed" ? test.status : "skipped",
        ms: test.duration ?? 0,
        message: test.failureMessages?.join("\n"),
      }),
    );
    const failedAsWhole = status === "failed" && !cases.some(({ outcome }) => outcome === "failed");
    return failedAsWhole ? [...cases, { file, name: "(the file)", outcome: "failed", message }] : cases;
  });
}

const ES_MODULES = "--experimental-vm-modules";

export const jest: Runner = {
  name: "jest",
  calledBy: /^(?:npx |pnpm (?:exec )?|yarn )?jest\b/,
  claim: claimFor("jest"),
  start: (place) =>
    packageProgram(
      "jest",
      place,
      scriptOptions("jest", place.folder, /^(?:--config|-c|--env)$/),
      scriptMentions(place.folder, ES_MODULES) ? [ES_MODULES] : [],
    ),
  args: ({ files, parallel, reportFile }) => [
    "--ci",
    "--json",
    `--outputFile=${reportFile}`,
    "--coverage=false",
    ...(parallel ? [] : ["--runInBand"]),
    "--runTestsByPath",
    ...files,
  ],
  reader: ({ reportFile }) => ({ report: () => readReport(reportFile, jestCases) }),
};
