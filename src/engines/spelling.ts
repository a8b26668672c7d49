import { compareText } from "../store/reader.ts";

/** Edits, swaps of neighbours included, between two texts; anything over `limit` may come back as `limit + 1`. */
function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let beforeLast: number[] = [];
  let last: number[] = [];
  for (let j = 0; j <= b.length; j++) last.push(j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    let best = i;
    for (let j = 1; j <= b.length; j++) {
      const replaced = (last[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      let cost = Math.min(replaced, (last[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1);
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        cost = Math.min(cost, (beforeLast[j - 2] ?? 0) + 1);
      }
      row.push(cost);
      best = Math.min(best, cost);
    }
    if (best > limit) return limit + 1;
    beforeLast = last;
    last = row;
  }
  return last[b.length] ?? 0;
}

/** The known names that a misspelt or partial one may stand for, likeliest first. */
export function nearestSpellings(wanted: string, known: Iterable<string>, count: number): string[] {
  const lower = wanted.toLowerCase();
  const limit = Math.min(3, Math.ceil(lower.length / 4));
  const near: { name: string; distance: number }[] = [];
  for (const name of known) {
    const other = name.toLowerCase();
    const distance = editDistance(lower, other, limit);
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
