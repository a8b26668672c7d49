import { jestCases } from "./jest.ts";
import { claimFor, packageProgram, scriptOptions } from "./node-packages.ts";
import { readReport } from "./report.ts";
import type { Runner } from "./runner.ts";

export const vitest: Runner = {
  name: "vitest",
  calledBy: /^(?:npx |pnpm (?:exec )?|yarn )?vitest\b/,
  claim: claimFor("vitest"),
  start: (place) =>
    packageProgram("vitest", place, [
      "run",
      ...scriptOptions("vitest", place.folder, /^(?:--config|-c|--environment)$/),
    ]),
  args: ({ files, parallel, reportFile }) => [
    ...files,
    "--reporter=default",
    "--reporter=json",
    `--outputFile.json=${reportFile}`,
    // The coverage of a few files would miss the project's thresholds.
    "--coverage.enabled=false",
    ...(parallel ? [] : ["--no-file-parallelism"]),
  ],
  reader: ({ reportFile }) => ({ report: () => readReport(reportFile, jestCases) }),
};
