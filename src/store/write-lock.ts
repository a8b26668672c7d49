/** One writer for each index, across threads and processes. The system frees the lock when its holder dies. */
import { truncateSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isBusy, isDamage, openDatabase } from "./sqlite.ts";

const LONGEST_PAUSE_MS = 25;

/** The function that releases the lock, or undefined if another holds it. */
export function tryWriteLock(file: string): (() => void) | undefined {
  const db = openDatabase(file, 0);
  try {
    db.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return () => db.close();
  } catch (error) {
    db.close();
    // The file stays empty unless something else wrote to it. Deleting it could leave two holders.
    if (isDamage(error)) truncateSync(file);
    else if (!isBusy(error)) throw error;
    return undefined;
  }
}

/** Resolves to the function that releases the lock. `onWait` may throw to give up. */
export async function acquireWriteLock(file: string, onWait: () => void): Promise<() => void> {
  for (let pause = 1; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const release = tryWriteLock(file);
    if (release) return release;
    onWait();
    await sleep(pause);
  }
}
