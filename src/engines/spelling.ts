import { compareText } from "../store/reader.ts";

/** Measures edits from `a`, swaps of neighbours included. Anything over `limit` may come back as `limit + 1`. */
function distanceFrom(a: string, limit: number): (b: string) => number {
  const newRow = (): Int32Array => new Int32Array(a.length + 1);
  let [beforeLast, last, row] = [newRow(), newRow(), newRow()];
  return (b) => {
    if (Math.abs(a.length - b.length) > limit) return limit + 1;
    for (let i = 0; i <= a.length; i++) last[i] = i;
    for (let j = 1; j <= b.length; j++) {
      row[0] = j;
      let best = j;
      for (let i = 1; i <= a.length; i++) {
        const replaced = (last[i - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
        let cost = Math.min(replaced, (last[i] ?? 0) + 1, (row[i - 1] ?? 0) + 1);
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
          cost = Math.min(cost, (beforeLast[i - 2] ?? 0) + 1);
        }
        row[i] = cost;
        best = Math.min(best, cost);
      }
      if (best > limit) return limit + 1;
      [beforeLast, last, row] = [last, row, beforeLast];
    }
    return last[a.length] ?? 0;
  };
}

/** The known names that a misspelt or partial one may stand for, likeliest first. */
export function nearestSpellings(wanted: string, known: Iterable<string>, count: number): string[] {
  const lower = wanted.toLowerCase();
  const limit = Math.min(3, Math.ceil(lower.length / 4));
  const distanceTo = distanceFrom(lower, limit);
  const near: { name: string; distance: number }[] = [];
  for (const name of known) {
    const other = name.toLowerCase();
    const distance = distanceTo(other);
    if (distance <= limit) near.push({ name, distance });
    else if (lower.length >= 3 && other.includes(lower)) near.push({ name, distance: limit + other.length });
  }
  near.sort((a, b) => a.distance - b.distance || compareText(a.name, b.name));
  return near.slice(0, count).map(({ name }) => name);
}

/** The start of a hint, or nothing if no name is near. */
export function didYouMean(names: readonly string[]): string {
  return names.length > 0 ? `Did you mean ${names.join(", ")}? ` : "";
}
