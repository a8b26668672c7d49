import type { IndexProgress } from "../indexer/report.ts";

export type OnProgress = (progress: IndexProgress) => void;

/** Runs a job with a progress bar on standard error, if that is a terminal and the job reports progress. */
export async function withProgressBar<T>(job: (onProgress: OnProgress | undefined) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return job(undefined);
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
  try {
    return await job(({ phase, done, total }) => {
      if (total === 0) return;
      const payload = { phase: phase.padEnd(11) };
      if (!started) bar.start(total, done, payload);
      started = true;
      bar.setTotal(total);
      bar.update(done, payload);
    });
  } finally {
    bar.stop();
  }
}
