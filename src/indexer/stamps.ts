/** A stamp tells, without reading a file, that it has not changed. */
import { type Stats, statSync } from "node:fs";

const UNSETTLED = "?";
/** Clocks of file systems tick every few milliseconds, or every one or two seconds. */
const FINE_TICK_MS = 50;
const COARSE_TICK_MS = 2100;

/** For a file that must be read again at the next chance. */
export const NO_STAMP = UNSETTLED;

/** A file written within the present tick can be written again with no trace in its times, so its stamp says so. */
export function stampOf(stats: Pick<Stats, "size" | "mtimeMs" | "ctimeMs" | "ino">, now: number): string {
  const { size, mtimeMs, ctimeMs, ino } = stats;
  const tick = ctimeMs % 1000 === 0 || mtimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
  const isRecent = Math.abs(now - ctimeMs) < tick || Math.abs(now - mtimeMs) < tick;
  return `${size}:${mtimeMs}:${ctimeMs}:${ino}${isRecent ? UNSETTLED : ""}`;
}

export function provesUnchanged(before: string, after: string): boolean {
  return before === after && !before.endsWith(UNSETTLED);
}

/** Follows links. A file that is missing or out of reach has a stamp too. */
export function stampOfFile(file: string): string {
  const now = Date.now();
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats ? stampOf(stats, now) : "missing";
  } catch {
    return "unreachable";
  }
}
