import { dotted, holds, nearestWith } from "./files.ts";
import { installed } from "./programs.ts";
import { extended } from "./report.ts";
import type { Runner } from "./runner.ts";

const TARGET_FLAGS: Record<string, string> = {
  tests: "--test",
  benches: "--bench",
  examples: "--example",
  "src/bin": "--bin",
};

/** The crate that holds a file, as options, and the file's module in it. No module means the whole crate. */
function targetOf(file: string, folder: string): { options: string[]; module?: string | undefined } {
  const relative = dotted(folder, file).slice(2, -".rs".length);
  const [, place = "", name, rest] = /^(tests|benches|examples|src\/bin)\/([^/]+)(\/.*)?$/.exec(relative) ?? [];
  if (name && (!rest || holds(folder, `${place}/${name}/main.rs`)))
    return { options: [`${TARGET_FLAGS[place]}=${name}`] };
  if (!relative.startsWith("src/") || name) return { options: ["--tests"] };
  const module = /^src\/(?!(?:lib|main)$)([\w/]+?)(?:\/mod)?$/.exec(relative)?.[1]?.replaceAll("/", "::");
  return {
    options: [...(holds(folder, "src/lib.rs") ? ["--lib"] : []), ...(holds(folder, "src/main.rs") ? ["--bins"] : [])],
    module,
  };
}

export const cargo: Runner = {
  name: "cargo test",
  calledBy: /^cargo test\b(?!.* --(?: |$))/,
  claim: (file, root) => (file.endsWith(".rs") ? nearestWith(file, root, "Cargo.toml") : undefined),
  // A filter on names applies to every crate of a run.
  batchOf: (file, folder) => (dotted(folder, file).startsWith("./src/") ? "src" : ""),
  start: ({ folder }) => installed("cargo", folder, "test", "--offline"),
  args({ files, folder, parallel }) {
    const targets = files.map((file) => targetOf(file, folder));
    return [
      "--no-fail-fast",
      ...new Set(targets.flatMap(({ options }) => options)),
      "--",
      ...(parallel ? [] : ["--test-threads=1"]),
      ...(targets.every(({ module }) => module) ? targets.map(({ module }) => `${module}::`) : []),
    ];
  },
  env: { RUSTUP_AUTO_INSTALL: "0" },
  reader({ folder }) {
    const counts = { passed: 0, failed: 0, skipped: 0 };
    const failures: { name: string; message: string; file?: string }[] = [];
    let open: (typeof failures)[number] | undefined;
    let sawResult = false;
    return {
      line(text) {
        const result = /^test result: \w+\. (\d+) passed; (\d+) failed; (\d+) ignored/.exec(text);
        const name = /^---- (.+) stdout ----$/.exec(text)?.[1];
        if (result) {
          sawResult = true;
          counts.passed += Number(result[1]);
          counts.failed += Number(result[2]);
          counts.skipped += Number(result[3]);
        } else if (name) {
          open = { name, message: "" };
          failures.push(open);
        } else if (text === "failures:" || text === "stack backtrace:") open = undefined;
        else if (open && !text.startsWith("note: run with")) {
          open.message = extended(open.message, `${text}\n`);
          const file = / panicked at (.+\.rs):\d+/.exec(text)?.[1];
          if (file && holds(folder, file)) open.file = file;
        }
        return undefined;
      },
      report: () => (sawResult ? { counts, failures } : undefined),
    };
  },
};
