/** How long each test file took when `test_run` last timed it. Derived data, kept beside the index. */
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Workspace } from "../../../workspace/types.ts";

const fileOf = (workspace: Workspace): string => path.join(workspace.indexFolder, "test-durations.json");

/** Milliseconds by path. A lost or damaged record leaves every time a guess, and answers say which are. */
export function readDurations(workspace: Workspace): Map<string, number> {
  try {
    const stored = Object.entries<number>(JSON.parse(readFileSync(fileOf(workspace), "utf8")));
    return new Map(stored.filter(([, ms]) => Number.isFinite(ms)));
  } catch {
    return new Map();
  }
}

export function recordDurations(workspace: Workspace, measured: ReadonlyMap<string, number>): void {
  if (measured.size === 0) return;
  const draft = `${fileOf(workspace)}.${process.pid}`;
  mkdirSync(workspace.indexFolder, { recursive: true });
  writeFileSync(draft, JSON.stringify(Object.fromEntries([...readDurations(workspace), ...measured])));
  renameSync(draft, fileOf(workspace));
}
