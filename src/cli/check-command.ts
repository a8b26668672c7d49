/** `check`: layers, rules and cycles, for a build to fail on. */
import { layersOf } from "../engines/architecture/layers.ts";
import { validate } from "../engines/architecture/rules.ts";
import { LodegraphError } from "../model/errors.ts";
import { INFERRED_HINT, verdictOf } from "../tools/rule-answers.ts";
import { CONFIG_FILE } from "../workspace/locations.ts";
import { readConfig } from "../workspace/project-config.ts";
import type { Workspace } from "../workspace/types.ts";
import { withSession } from "./open.ts";
import { printJson, printLines, printNote } from "./output.ts";
import { withProgressBar } from "./progress.ts";
import { type Finding, sarifOf } from "./sarif.ts";

interface CheckOptions {
  readonly strict?: boolean;
  readonly format: "text" | "json" | "sarif";
}

/** `warning` starts with its place. */
function settingsFinding(warning: string, strict: boolean): Finding {
  const [, line = "1", message = warning] = /^[^:]+:(\d+): (.*)$/s.exec(warning) ?? [];
  const severity = strict ? "error" : "warn";
  return { type: "settings", severity, file: CONFIG_FILE, lineNumber: Number(line), message: `${message}.` };
}

async function report(workspace: Workspace, strict: boolean) {
  const config = await readConfig(workspace, "architecture");
  return withProgressBar(({ onProgress }) =>
    workspace.read(({ graph, staleReason }) => {
      const layering = layersOf(graph, config);
      const found = validate(graph, layering, { strict });
      if (found.filesChecked === 0) {
        throw new LodegraphError(
          "NOTHING_TO_CHECK",
          `${workspace.project.root} holds no code.`,
          "Give the project's folder.",
        );
      }
      const violations: Finding[] = [
        ...found.violations,
        ...layering.warnings.map((warning) => settingsFinding(warning, strict)),
      ];
      const errorCount = violations.filter(({ severity }) => severity === "error").length;
      const counts = { errorCount, warningCount: violations.length - errorCount, filesChecked: found.filesChecked };
      return {
        success: errorCount === 0,
        summary: verdictOf({ ...found, ...counts }, layering),
        statistics: { totalViolations: violations.length, ...counts },
        layerSource: layering.source,
        notes: [...found.notes, ...(staleReason === undefined ? [] : [staleReason])],
        violations,
      };
    }, onProgress),
  );
}

function linesOf({ file, lineNumber, severity, message, suggestion, steps = [] }: Finding): string[] {
  return [
    `${file}:${lineNumber}: ${severity === "error" ? "error" : "warning"}: ${message}`,
    ...steps.slice(1).map((step) => `    then ${step}`),
    ...(suggestion === undefined ? [] : [`    ${suggestion}`]),
  ];
}

export async function check(folder: string | undefined, { strict = false, format }: CheckOptions): Promise<void> {
  const { root, found } = await withSession(folder, async ({ active }) => ({
    root: active.project.root,
    found: await report(active, strict),
  }));
  if (format === "json") printJson(found);
  else if (format === "sarif") printJson(sarifOf(found.violations, found.notes, root));
  else {
    printLines([...found.violations.flatMap(linesOf), found.summary]);
    for (const note of found.notes) printNote(`note: ${note}`);
    if (found.layerSource === "inferred") printNote(`hint: ${INFERRED_HINT}`);
  }
  if (!found.success) process.exitCode = 1;
}
