/** Sorts files into runs: one for each runner and folder. */
import { existsSync, statSync } from "node:fs";
import { cargo } from "./cargo.ts";
import { type ConfiguredCommand, configuredRunner } from "./configured.ts";
import { go } from "./go.ts";
import { gradle } from "./gradle.ts";
import { jest } from "./jest.ts";
import { maven } from "./maven.ts";
import { mocha } from "./mocha.ts";
import { nodeTest } from "./node-test.ts";
import { pytest } from "./pytest.ts";
import { rspec } from "./rspec.ts";
import type { Runner } from "./runner.ts";
import { unittest } from "./unittest.ts";
import { vitest } from "./vitest.ts";

/** The first to claim a file runs it. */
const RUNNERS: readonly Runner[] = [vitest, jest, mocha, nodeTest, unittest, pytest, go, maven, gradle, cargo, rspec];

/** A command line is short on Windows, so more files than fit make another run. */
const MAX_NAMES_LENGTH = process.platform === "win32" ? 6000 : 100_000;

export const NO_RUNNER = "no known runner is set up for it";

export interface Batch {
  readonly runner: Runner;
  readonly folder: string;
  readonly files: string[];
}

export interface NotRun {
  readonly file: string;
  readonly reason: string;
}

function choose(file: string, root: string, runners: readonly Runner[]): Omit<Batch, "files"> | string {
  if (!existsSync(file)) return "does not exist";
  if (!statSync(file).isFile()) return "is not a file";
  for (const runner of runners) {
    const folder = runner.claim(file, root);
    if (folder !== undefined) return { runner, folder };
  }
  return NO_RUNNER;
}

export async function planRuns(
  files: readonly string[],
  root: string,
  configured: ConfiguredCommand | undefined,
): Promise<{ batches: Batch[]; notRun: NotRun[] }> {
  const runners = configured ? [configuredRunner(configured, RUNNERS)] : RUNNERS;
  const [batches, notRun]: [Batch[], NotRun[]] = [[], []];
  const open = new Map<string, { batch: Batch; length: number }>();
  for (const file of files) {
    // Each choice reads a few files, and other calls must not wait for thousands of them.
    await new Promise(setImmediate);
    const chosen = choose(file, root, runners);
    if (typeof chosen === "string") {
      notRun.push({ file, reason: chosen });
      continue;
    }
    const key = [chosen.runner.name, chosen.folder, chosen.runner.batchOf?.(file, chosen.folder)].join("\0");
    let filling = open.get(key);
    if (!filling || filling.length + file.length > MAX_NAMES_LENGTH) {
      filling = { batch: { ...chosen, files: [] }, length: 0 };
      open.set(key, filling);
      batches.push(filling.batch);
    }
    filling.batch.files.push(file);
    filling.length += file.length;
  }
  return { batches, notRun };
}
