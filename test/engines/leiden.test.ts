import fc from "fast-check";
import { expect, test } from "vitest";
import { AdjacencyBuilder } from "../../src/engines/graph/adjacency.ts";
import { leiden, modularityOf } from "../../src/engines/graph/leiden.ts";
import { mix } from "../../src/model/hash.ts";

function graphOf(size, links) {
  const builder = new AdjacencyBuilder(size);
  for (const [a, b, weight = 1] of links) builder.link(a, b, weight);
  return builder.build();
}

const range = (length) => Array.from({ length }, (_, i) => i);
const sizesOf = (communities) =>
  [...new Set(communities)].map((id) => communities.filter((it) => it === id).length).sort((a, b) => a - b);

// The ties that Wayne W. Zachary recorded: "An Information Flow Model for Conflict and Fission in Small Groups", 1977.
const KARATE =
  `1: 2 3 4 5 6 7 8 9 11 12 13 14 18 20 22 32; 2: 3 4 8 14 18 20 22 31; 3: 4 8 9 10 14 28 29 33; 4: 8 13 14;
  5: 7 11; 6: 7 11 17; 7: 17; 9: 31 33 34; 10: 34; 14: 34; 15: 33 34; 16: 33 34; 19: 33 34; 20: 34; 21: 33 34; 23: 33 34;
  24: 26 28 30 33 34; 25: 26 28 32; 26: 32; 27: 30 34; 28: 34; 29: 32 34; 30: 33 34; 31: 33 34; 32: 33 34; 33: 34`
    .split(";")
    .map((row) => row.match(/\d+/g).map((member) => member - 1))
    .flatMap(([member, ...friends]) => friends.map((friend) => [member, friend]));

test("Zachary's karate club reaches its known optimum, 0.4198, from every seed", () => {
  expect(KARATE).toHaveLength(78);
  for (const seed of range(20)) {
    const { communities, modularity } = leiden(graphOf(34, KARATE), seed);
    expect(modularity).toBeCloseTo(0.4198, 4);
    expect(sizesOf(communities)).toEqual([5, 6, 11, 12]);
  }
});

function ringOfCliques(count) {
  const inside = range(5).flatMap((a) => range(a).map((b) => [a, b]));
  const links = range(count).flatMap((clique) => [
    ...inside.map((ends) => ends.map((end) => clique * 5 + end)),
    [clique * 5, (clique * 5 + 6) % (count * 5)],
  ]);
  return graphOf(count * 5, links);
}

test("a short ring of cliques falls into its cliques", () => {
  const { communities, modularity } = leiden(ringOfCliques(10));
  expect([...communities]).toEqual(range(50).map((node) => Math.floor(node / 5)));
  expect(modularity).toBeCloseTo(10 / 11 - 1 / 10, 10);
});

test("a ring of 30 cliques shows the resolution limit of Fortunato and Barthélemy: 0.876 apart, 0.888 in pairs", () => {
  const ring = ringOfCliques(30);
  const inRunsOf = (length) => Int32Array.from(range(150), (node) => Math.floor(node / length));
  expect(modularityOf(ring, inRunsOf(5))).toBeCloseTo(0.876, 3);
  expect(modularityOf(ring, inRunsOf(10))).toBeCloseTo(0.888, 3);
  // Each pair gains 0.0008, and pairing neighbours greedily may strand a few cliques.
  const { communities, modularity } = leiden(ring);
  expect(modularity).toBeGreaterThan(0.886);
  for (const node of range(150)) expect(communities[node]).toBe(communities[node - (node % 5)]);
});

test("planted groups are found again", () => {
  const [groups, size] = [40, 50];
  let state = 7;
  const below = (bound) => {
    state = mix(state, 1);
    return (state >>> 0) % bound;
  };
  const links = range(groups * size).flatMap((node) => [
    ...range(8).map(() => [node, below(size) * groups + (node % groups)]),
    ...range(2).map(() => [node, below(groups * size)]),
  ]);
  const { communities } = leiden(graphOf(groups * size, links));
  expect([...communities]).toEqual(range(groups * size).map((node) => node % groups));
});

test("on any graph: communities are connected, no worse than one big one, and blind to the order of links", () => {
  const node = fc.nat(29);
  const property = fc.property(
    fc.array(fc.tuple(node, node, fc.integer({ min: 1, max: 9 })), { maxLength: 80, size: "max" }),
    (links) => {
      const { communities, modularity } = leiden(graphOf(30, links));
      const mirrored = links.toReversed().map(([a, b, weight]) => [b, a, weight]);
      expect(leiden(graphOf(30, mirrored)).communities).toEqual(communities);
      expect(modularity).toBeGreaterThan(-1e-9);
      const inside = [...links, ...mirrored].filter(([a, b]) => communities[a] === communities[b]);
      const reached = new Set([...new Set(communities)].map((id) => communities.indexOf(id)));
      for (const from of reached) for (const [a, b] of inside) if (a === from) reached.add(b);
      expect(reached.size).toBe(30);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 150 });
  expect(leiden(graphOf(0, []))).toEqual({ communities: new Int32Array(), modularity: 0 });
});
