import type { IndexProgress } from "../indexer/report.ts";

export interface ProgressBar {
  readonly onProgress: ((progress: IndexProgress) => void) | undefined;
  /** Undefined without a terminal. */
  readonly show: ((phase: string, done: number, total: number, unit: string) => void) | undefined;
  /** Clears the bar, for a job that prints before it ends. */
  stop(): void;
}

/** Runs a job with a progress bar on standard error, if that is a terminal and the job reports progress. */
export async function withProgressBar<T>(job: (bar: ProgressBar) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return job({ onProgress: undefined, show: undefined, stop: () => {} });
  const { SingleBar } = (await import("cli-progress")).default;
  const bar = new SingleBar({
    format: "{phase} [{bar}] {value}/{total} {unit}",
    barsize: 30,
    clearOnComplete: true,
    // Leaves the terminal's settings alone, so that Ctrl+C needs no clean-up.
    linewrap: true,
    stream: process.stderr,
  });
  let started = false;
  const show = (phase: string, done: number, total: number, unit: string): void => {
    const payload = { phase: phase.padEnd(11), unit };
    if (!started) bar.start(total, done, payload);
    started = true;
    bar.setTotal(total);
    bar.update(done, payload);
  };
  const onProgress = ({ phase, done, total }: IndexProgress): void => {
    if (phase === "waiting") show("waiting for another process", done, total, "files");
    else if (total > 0) show(phase, done, total, "files");
  };
  try {
    return await job({ onProgress, show, stop: () => bar.stop() });
  } finally {
    bar.stop();
  }
}
