/** The runner of `testing.testRunner`. */
import path from "node:path";
import { CONFIG_FILE } from "../../../workspace/locations.ts";
import { dotted } from "./files.ts";
import { findProgram, startable } from "./programs.ts";
import type { Counts } from "./report.ts";
import type { Reader, Runner } from "./runner.ts";

export interface ConfiguredCommand {
  readonly command: string;
  readonly args: readonly string[];
}

/** The closing lines of vitest, jest, pytest, mocha, cargo, RSpec and node:test. */
const SUMMARY =
  /^\s*(?:Tests:? +\d|test result: |\d+ (?:passing|failing|pending)\b|\d+ examples?, |[#ℹ] (?:pass|fail|skipped) \d+$|[= ]*\d+ (?:passed|failed).* in [\d.]+s)/;
const OUTCOMES: Record<string, keyof Counts> = {
  pass: "passed",
  fail: "failed",
  erro: "failed",
  skip: "skipped",
  pend: "skipped",
  igno: "skipped",
};

/** For a command that may hide any runner, as `npm test` does. */
export function summaryReader(): Reader {
  let counts: Counts | undefined;
  return {
    line(text) {
      if (text.length > 300 || !SUMMARY.test(text)) return undefined;
      counts ??= { passed: 0, failed: 0, skipped: 0 };
      const figures = text.replace(/^[#ℹ] (\w+) (\d+)/, "$2 $1");
      const examples = Number(/(\d+) examples?/.exec(figures)?.[1] ?? 0);
      counts.passed += examples;
      for (const [, count, word] of figures.matchAll(/(\d+) ([a-z]{4})/g)) {
        const outcome = OUTCOMES[word as string];
        if (outcome) counts[outcome] += Number(count);
        if (outcome && examples > 0 && word !== "erro") counts.passed -= Number(count);
      }
      return undefined;
    },
    report: () => counts && { counts, failures: [] },
  };
}

/** A known runner also gets its options for a report, unless the user chose one. Any other gets only the files. */
export function configuredRunner({ command, args }: ConfiguredCommand, runners: readonly Runner[]): Runner {
  const words = [path.basename(command).replace(/\.(?:exe|cmd|bat)$/i, ""), ...args].join(" ");
  const choosesReport = args.some((word) => /^-.*(?:reporter|json|junit|format|outputFile)|^--$/i.test(word));
  const known = choosesReport ? undefined : runners.find(({ calledBy }) => calledBy.test(words));
  return {
    args: ({ files, folder }) => files.map((file) => dotted(folder, file)),
    reader: summaryReader,
    calledBy: /^/,
    ...known,
    name: known ? `${known.name} (configured)` : "configured",
    claim: (_, root) => root,
    start({ root }) {
      const program = findProgram(/[\\/]/.test(command) ? path.resolve(root, command) : command, [
        path.join(root, "node_modules", ".bin"),
      ]);
      if (program) return startable(program, root, args);
      const advice = command.includes(" ") ? "; give one program as command, and the rest as args" : "";
      return `"${command}", the testRunner of ${CONFIG_FILE}, was not found${advice}`;
    },
  };
}
