import path from "node:path";
import { kindNamed } from "../categories/kinds.ts";
import { dotted, nearestWith, textAt } from "./files.ts";
import { installed } from "./programs.ts";
import { extended, reportOf, type TestCase } from "./report.ts";
import type { Runner } from "./runner.ts";

/** Past this, whole packages run: Windows takes 32,767 characters in all. */
const MAX_PATTERN_LENGTH = 24_000;
const OUTCOMES: Record<string, TestCase["outcome"]> = { pass: "passed", fail: "failed", skip: "skipped" };

interface GoEvent {
  Action: string;
  Package?: string;
  ImportPath?: string;
  FailedBuild?: string;
  Test?: string;
  Output?: string;
  Elapsed?: number;
}

function testsIn(file: string): string[] {
  return textAt(file).match(/(?<=^func )(?:Test|Example|Fuzz)[\p{L}\p{N}_]*/gmu) ?? [];
}

function eventIn(line: string): GoEvent | undefined {
  try {
    return /^\{"(?:Time|ImportPath|Action)"/.test(line) ? JSON.parse(line) : undefined;
  } catch {
    return undefined; // A test's own output.
  }
}

export const go: Runner = {
  name: "go test",
  calledBy: /^go test\b/,
  claim: (file, root) => (file.endsWith(".go") ? (nearestWith(file, root, "go.mod") ?? root) : undefined),
  start: ({ folder }) => installed("go", folder, "test"),
  args({ files, folder, parallel }) {
    const pattern = `^(${[...new Set(files.flatMap(testsIn))].join("|")})$`;
    const constraints = files.flatMap((file) => /^\/\/go:build (.*)/m.exec(textAt(file))?.[1]?.match(/!?\w+/g) ?? []);
    const tags = new Set(constraints.filter((tag) => !tag.startsWith("!") && kindNamed(tag)));
    return [
      "-json",
      "-count=1",
      ...(parallel ? [] : ["-p=1", "-parallel=1"]),
      ...(tags.size > 0 ? [`-tags=${[...tags].join(",")}`] : []),
      ...(pattern.length <= MAX_PATTERN_LENGTH ? [`-run=${pattern}`] : []),
      ...new Set(files.map((file) => dotted(folder, path.dirname(file)))),
    ];
  },
  env: { GOTOOLCHAIN: "local", GOPROXY: "off" },
  reader({ files, folder }) {
    const module = /^module\s+"?([^\s"]+)/m.exec(textAt(folder, "go.mod"))?.[1] ?? "";
    const packageOf = (file: string): string =>
      path.posix.join(module, dotted(folder, path.dirname(file))).replace(/\/$/, "");
    const fileByTest = new Map(
      files.flatMap((file) => testsIn(file).map((test) => [`${packageOf(file)} ${test}`, file] as const)),
    );
    const cases: TestCase[] = [];
    const outputs = new Map<string, string>();
    const [parents, blamed] = [new Set<string>(), new Set<string>()];

    const finish = (
      { Package = "", Test, Elapsed = 0, FailedBuild }: GoEvent,
      outcome: TestCase["outcome"],
      key: string,
    ): void => {
      const parts = Test?.split("/") ?? [];
      const outer = [Package, ...parts.slice(1).map((_, at) => `${Package} ${parts.slice(0, at + 1).join("/")}`)];
      // A test with subtests, or a package, counts only for a failure of its own.
      const counts = outcome === "failed" ? !blamed.has(key) : Test !== undefined && !parents.has(key);
      for (const around of outer) parents.add(around);
      if (outcome === "failed") for (const around of outer) blamed.add(around);
      // A panic or an exit leaves its test without an ending.
      const unended =
        Test || outcome !== "failed"
          ? []
          : [...outputs].filter(([other]) => other.startsWith(`${Package} `) && !other.endsWith("]"));
      const message = [...unended.map(([, text]) => text), outputs.get(FailedBuild ?? key)].join("");
      outputs.delete(key);
      const file = fileByTest.get(`${Package} ${parts[0]}`);
      if (counts) cases.push({ name: Test ?? Package, file, outcome, ms: Elapsed * 1000, message });
    };
    let sawEvents = false;
    return {
      line(text) {
        const event = eventIn(text);
        if (!event) return undefined;
        sawEvents = true;
        const key = event.ImportPath ?? [event.Package, event.Test].filter(Boolean).join(" ");
        const outcome = OUTCOMES[event.Action];
        if (outcome) finish(event, outcome, key);
        if (!event.Output || /^\s*(?:=== [A-Z]+ |--- (?:PASS|SKIP))/.test(event.Output)) return "";
        if (!/^\s*--- FAIL/.test(event.Output)) outputs.set(key, extended(outputs.get(key), event.Output));
        return event.Output;
      },
      report: () => (sawEvents ? reportOf(cases) : undefined),
    };
  },
};
