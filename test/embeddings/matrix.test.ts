import { expect, test } from "vitest";
import { cosine, quantize } from "../../src/engines/vectors/int8.ts";
import { VectorMatrix } from "../../src/engines/vectors/matrix.ts";
import { mix } from "../../src/model/hash.ts";

const vectorOf = (seed) => quantize(Float32Array.from({ length: 100 }, (_, i) => mix(mix(1, seed), i)));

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
