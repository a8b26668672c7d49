import fc from "fast-check";
import { expect, test } from "vitest";
import { shortestCycles } from "../../src/engines/architecture/cycles-search.ts";

/** By Floyd and Warshall; Infinity for a node on no cycle. */
function girths(successors) {
  const far = successors.map((targets) => successors.map((_, to) => (targets.includes(to) ? 1 : Infinity)));
  for (const via of far.keys()) {
    for (const row of far) for (const to of far.keys()) row[to] = Math.min(row[to], row[via] + far[via][to]);
  }
  return far.map((row, node) => row[node]);
}

test("each node on a cycle gets a real one, and a shortest", () => {
  const graphs = fc.array(fc.uniqueArray(fc.nat(11), { maxLength: 3 }), { minLength: 12, maxLength: 12 });
  const property = fc.property(graphs, (lists) => {
    const successors = lists.map((targets, node) => targets.filter((to) => to !== node));
    const cycles = shortestCycles(successors, () => true).witnesses.map(({ nodes }) => nodes);
    for (const nodes of cycles) {
      expect(nodes.every((node, step) => successors[node].includes(nodes[(step + 1) % nodes.length]))).toBe(true);
    }
    const shortestThrough = (node) =>
      Math.min(...cycles.filter((nodes) => nodes.includes(node)).map(({ length }) => length));
    expect([...successors.keys()].map(shortestThrough)).toEqual(girths(successors));
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("a deep tangle needs no stack, and what the cap leaves out is counted", () => {
  const size = 50_000;
  // A ring whose search is long from everywhere, and a loop at its last node that only a search from there finds.
  const successors = Array.from({ length: size }, (_, node) => [(node + 1) % size]);
  successors[size - 1].push(size);
  successors.push([size - 1], [size + 2], [size + 1]);
  const { witnesses, unsearched } = shortestCycles(successors, () => true);
  expect(witnesses.map(({ nodes }) => nodes.length)).toEqual([size, 2]);
  expect(unsearched).toBe(1);
});
