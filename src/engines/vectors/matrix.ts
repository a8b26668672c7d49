/** The vectors of passages, side by side in memory, and the scan for the nearest. */
import type { PassageVector } from "../../store/passages/vectors.ts";
import { dot, lengthOf } from "./int8.ts";

/** With more rows than this, the signs of the numbers choose about this many to compare in full. */
const COMPARED_IN_FULL = 6000;

interface Row {
  readonly key: number;
  readonly label: number;
  readonly role: number;
  readonly length: number;
}

export interface Neighbour {
  readonly key: number;
  readonly similarity: number;
}

/** Bits by position in LABELS and ROLES. */
export interface Masks {
  readonly labels: number;
  readonly roles: number;
}

function writeSigns(vector: Int8Array, signs: Int32Array, offset: number): void {
  for (let start = 0; start < vector.length; start += 32) {
    let word = 0;
    for (let i = Math.min(start + 32, vector.length) - 1; i >= start; i--) {
      word = (word << 1) | ((vector[i] as number) >>> 31);
    }
    signs[offset + (start >> 5)] = word;
  }
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export class VectorMatrix {
  private readonly rows: Row[] = [];
  private width = 0;
  private words = 0;
  private values = new Int8Array(0);
  private signs = new Int32Array(0);

  get size(): number {
    return this.rows.length;
  }

  add({ key, label, role, vector }: PassageVector): void {
    if (this.size === 0) [this.width, this.words] = [vector.length, Math.ceil(vector.length / 32)];
    if ((this.size + 1) * this.width > this.values.length) this.grow();
    this.values.set(vector, this.size * this.width);
    writeSigns(vector, this.signs, this.size * this.words);
    this.rows.push({ key, label, role, length: lengthOf(vector) });
  }

  keepOnly(keys: ReadonlySet<number>): void {
    const { rows, width, words } = this;
    for (let row = rows.length - 1; row >= 0; row--) {
      if (keys.has((rows[row] as Row).key)) continue;
      const last = rows.length - 1;
      this.values.copyWithin(row * width, last * width, (last + 1) * width);
      this.signs.copyWithin(row * words, last * words, (last + 1) * words);
      rows[row] = rows[last] as Row;
      rows.pop();
    }
  }

  /** Best first. Rows that tie with the last are all given, so that the caller can order them by name. */
  nearest(query: Int8Array, limit: number, { labels, roles }: Masks): Neighbour[] {
    const allowed: number[] = [];
    for (let row = 0; row < this.rows.length; row++) {
      const { label, role } = this.rows[row] as Row;
      if ((1 << label) & labels && (1 << role) & roles) allowed.push(row);
    }
    const compared = this.shortlist(query, allowed, Math.max(COMPARED_IN_FULL, limit));
    const queryLength = lengthOf(query);
    const scores = Float64Array.from(
      compared,
      (row) => dot(query, this.values, row * this.width) / (queryLength * (this.rows[row] as Row).length),
    );
    const least = scores.slice().sort()[scores.length - limit] ?? Number.NEGATIVE_INFINITY;
    const found: Neighbour[] = [];
    for (const [position, row] of compared.entries()) {
      const similarity = scores[position] as number;
      if (similarity >= least) found.push({ key: (this.rows[row] as Row).key, similarity });
    }
    return found.sort((a, b) => b.similarity - a.similarity);
  }

  /** At least `count` rows, of those whose signs differ least from the query's. */
  private shortlist(query: Int8Array, allowed: number[], count: number): number[] {
    if (allowed.length <= count) return allowed;
    const { signs, words } = this;
    const wanted = new Int32Array(words);
    writeSigns(query, wanted, 0);
    const distances = new Int32Array(allowed.length);
    const rowsAt = new Int32Array(32 * words + 1);
    for (let position = 0; position < allowed.length; position++) {
      const offset = (allowed[position] as number) * words;
      let distance = 0;
      for (let i = 0; i < words; i++) distance += bitCount((wanted[i] as number) ^ (signs[offset + i] as number));
      distances[position] = distance;
      rowsAt[distance] = (rowsAt[distance] as number) + 1;
    }
    let farthest = -1;
    for (let taken = 0; taken < count; ) taken += rowsAt[++farthest] as number;
    return allowed.filter((_, position) => (distances[position] as number) <= farthest);
  }

  private grow(): void {
    const capacity = Math.ceil(this.size * 1.5) + 256;
    const [values, signs] = [new Int8Array(capacity * this.width), new Int32Array(capacity * this.words)];
    values.set(this.values.subarray(0, this.size * this.width));
    signs.set(this.signs.subarray(0, this.size * this.words));
    [this.values, this.signs] = [values, signs];
  }
}
