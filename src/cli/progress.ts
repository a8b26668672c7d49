import type { IndexProgress } from "../indexer/report.ts";

export interface ProgressBar {
  readonly onProgress: ((progress: IndexProgress) => void) | undefined;
  /** Clears the bar, for a job that prints before it ends. */
  stop(): void;
}

/** Runs a job with a progress bar on standard error, if that is a terminal and the job reports progress. */
export async function withProgressBar<T>(job: (bar: ProgressBar) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return job({ onProgress: undefined, stop: () => {} });
  const { SingleBar } = (await import("cli-progress")).default;
  const bar = new SingleBar({
    format: "{phase} [{bar}] {value}/{total} files",
    barsize: 30,
    clearOnComplete: true,
    // Leaves the terminal's settings alone, so that Ctrl+C needs no clean-up.
    linewrap: true,
    stream: process.stderr,
  });
  let started = false;
  const onProgress = ({ phase, done, total }: IndexProgress): void => {
    if (total === 0 && phase !== "waiting") return;
    const payload = { phase: phase === "waiting" ? "waiting for another process" : phase.padEnd(11) };
    if (!started) bar.start(total, done, payload);
    started = true;
    bar.setTotal(total);
    bar.update(done, payload);
  };
  try {
    return await job({ onProgress, stop: () => bar.stop() });
  } finally {
    bar.stop();
  }
}
