import { expect, test } from "vitest";
import { cosine, dot, quantize, viewOf } from "../../src/engines/vectors/int8.ts";
import { VectorMatrix } from "../../src/engines/vectors/matrix.ts";
import { mix } from "../../src/model/hash.ts";

const vectorOf = (seed) => quantize(Float32Array.from({ length: 100 }, (_, i) => mix(mix(1, seed), i)));

test.each([1, 4, 7, 100])("the dot product of %i numbers is the sum of their products", (length) => {
  const [a, b] = [vectorOf(1).subarray(0, length), vectorOf(2)];
  const offset = Math.min(3, b.length - length);
  expect(dot(viewOf(a), viewOf(b), offset)).toBe(a.reduce((sum, value, i) => sum + value * b[offset + i], 0));
});

test.each([300, 12_000])("the scan of %i vectors agrees with comparing each, after removals too", (count) => {
  const rows = Array.from({ length: count }, (_, key) => ({
    key,
    label: key % 7 ? 0 : 1,
    role: 0,
    vector: vectorOf(key),
  }));
  const matrix = new VectorMatrix();
  for (const row of rows) matrix.add(row);
  const kept = rows.filter(({ key }) => key % 10 !== 3);
  matrix.keepOnly(new Set(kept.map(({ key }) => key)));
  for (const [seed, label] of [
    [3, 0],
    [8, 0],
    [-1, 0],
    [8, 1],
  ]) {
    const query = vectorOf(seed);
    const expected = kept
      .filter((row) => row.label === label)
      .map(({ key, vector }) => ({ key, similarity: cosine(query, vector) }))
      .sort((a, b) => b.similarity - a.similarity);
    expect(matrix.nearest(query, 10, { labels: 1 << label, roles: 1 })).toEqual(expected.slice(0, 10));
  }
});
