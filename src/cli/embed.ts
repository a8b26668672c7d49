/** The second half of `index --embed`. */
import { type FillProgress, vectorsOf } from "../engines/vectors/project-vectors.ts";
import { grouped } from "../engines/wording.ts";
import { PassagesLost } from "../store/passages/store.ts";
import type { Workspace } from "../workspace/types.ts";
import { printNote } from "./output.ts";
import { withProgressBar } from "./progress.ts";

const BAR_INTERVAL_MS = 200;
/** Without a terminal, progress is a line this often. */
const LINE_INTERVAL_MS = 10_000;

export interface EmbedReport {
  readonly model: string | undefined;
  /** Passages that have a vector. */
  readonly generated: number;
  /** Texts that the model read in this run. */
  readonly computed: number;
  readonly durationMs: number;
}

function inUnits({ phase, done, total }: FillProgress): [phase: string, done: number, total: number, unit: string] {
  const megabytes = (bytes: number): number => Math.round(bytes / 1e6);
  return phase === "embedding" ? [phase, done, total, "passages"] : [phase, megabytes(done), megabytes(total), "MB"];
}

function printLine(phase: string, done: number, total: number, unit: string): void {
  printNote(`${phase}: ${grouped(done)} of ${grouped(total)} ${unit}`);
}

export function embedAll(workspace: Workspace, options: { force?: boolean }): Promise<EmbedReport> {
  const vectors = vectorsOf(workspace);
  const start = performance.now();
  return withProgressBar(async ({ show }) => {
    const report = async (): Promise<void> => (show ?? printLine)(...inUnits(await vectors.progress()));
    const timer = setInterval(report, show ? BAR_INTERVAL_MS : LINE_INTERVAL_MS);
    const computed = await vectors
      .fill(options)
      .catch((error) => (error instanceof PassagesLost ? vectors.fill() : Promise.reject(error)))
      .finally(() => clearInterval(timer));
    const { model, generated } = await vectors.status();
    return { model, generated, computed, durationMs: Math.round(performance.now() - start) };
  });
}
