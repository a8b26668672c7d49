/** The vectors of passages, side by side in memory, and the scan for the nearest. */
import type { PassageVector } from "../../store/passages/vectors.ts";
import { dot, lengthOf, viewOf } from "./int8.ts";

/** With more rows than this, the signs of the numbers choose about this many to compare in full. */
const COMPARED_IN_FULL = 6000;

export interface Neighbour {
  readonly key: number;
  readonly similarity: number;
}

/** Bits by position in LABELS and ROLES. */
export interface Masks {
  readonly labels: number;
  readonly roles: number;
  /** If given, only keys at which it holds 1. */
  readonly keys?: Uint8Array;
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

/** The number of bits set in each group of four. */
function nibbleCounts(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}

function sumOfNibbles(nibbles: number): number {
  return Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
}

/** Three words at a time, whose counts still fit a nibble. */
function differingBits(a: Int32Array, b: Int32Array, offset: number): number {
  let sum = 0;
  let i = 0;
  for (; i + 2 < a.length; i += 3) {
    const first = nibbleCounts((a[i] as number) ^ (b[offset + i] as number));
    const second = nibbleCounts((a[i + 1] as number) ^ (b[offset + i + 1] as number));
    const third = nibbleCounts((a[i + 2] as number) ^ (b[offset + i + 2] as number));
    sum += sumOfNibbles((first + second + third) | 0);
  }
  for (; i < a.length; i++) sum += sumOfNibbles(nibbleCounts((a[i] as number) ^ (b[offset + i] as number)));
  return sum;
}

/** Columns of typed arrays, because a scan that follows a pointer for each row is much slower. */
export class VectorMatrix {
  private readonly keys: number[] = [];
  private width = 0;
  private words = 0;
  private values = new Int8Array(0);
  private signs = new Int32Array(0);
  private labels = new Uint8Array(0);
  private roles = new Uint8Array(0);
  private lengths = new Float64Array(0);

  get size(): number {
    return this.keys.length;
  }

  add({ key, label, role, vector }: PassageVector): void {
    const row = this.size;
    if (row === 0) [this.width, this.words] = [vector.length, Math.ceil(vector.length / 32)];
    if (row === 0 || row === this.labels.length) this.grow();
    this.values.set(vector, row * this.width);
    writeSigns(vector, this.signs, row * this.words);
    this.labels[row] = label;
    this.roles[row] = role;
    this.lengths[row] = lengthOf(vector);
    this.keys.push(key);
  }

  keepOnly(kept: ReadonlySet<number>): void {
    const { keys, width, words } = this;
    for (let row = keys.length - 1; row >= 0; row--) {
      if (kept.has(keys[row] as number)) continue;
      const last = keys.length - 1;
      this.values.copyWithin(row * width, last * width, (last + 1) * width);
      this.signs.copyWithin(row * words, last * words, (last + 1) * words);
      for (const column of [this.labels, this.roles, this.lengths, keys]) column[row] = column[last] as number;
      keys.pop();
    }
  }

  /** Best first. Rows that tie with the last are all given, so that the caller can order them by name. */
  nearest(query: Int8Array, limit: number, masks: Masks): Neighbour[] {
    const { width, lengths, keys } = this;
    const [asked, values] = [viewOf(query), viewOf(this.values)];
    const compared = this.shortlist(query, masks, Math.max(COMPARED_IN_FULL, limit));
    const queryLength = lengthOf(query);
    const scores = compared.map((row) => dot(asked, values, row * width) / (queryLength * (lengths[row] as number)));
    const least = new Float64Array(scores).sort()[scores.length - limit] ?? Number.NEGATIVE_INFINITY;
    const found: Neighbour[] = [];
    scores.forEach((similarity, position) => {
      if (similarity >= least) found.push({ key: keys[compared[position] as number] as number, similarity });
    });
    return found.sort((a, b) => b.similarity - a.similarity);
  }

  /** At least `count` of the allowed rows, if there are as many: those whose signs differ least from the query's. */
  private shortlist(query: Int8Array, masks: Masks, count: number): number[] {
    const { signs, words, labels, roles, size, keys } = this;
    const wanted = new Int32Array(words);
    writeSigns(query, wanted, 0);
    const barred = 32 * words + 1;
    const distances = new Int32Array(size);
    const rowsAt = new Int32Array(barred + 1);
    for (let row = 0; row < size; row++) {
      const isAllowed = (1 << (labels[row] as number)) & masks.labels && (1 << (roles[row] as number)) & masks.roles;
      const isListed = !masks.keys || masks.keys[keys[row] as number] === 1;
      const distance = isAllowed && isListed ? differingBits(wanted, signs, row * words) : barred;
      distances[row] = distance;
      rowsAt[distance] = (rowsAt[distance] as number) + 1;
    }
    let farthest = -1;
    for (let taken = 0; taken < count && farthest + 1 < barred; ) taken += rowsAt[++farthest] as number;
    const rows: number[] = [];
    for (let row = 0; row < size; row++) if ((distances[row] as number) <= farthest) rows.push(row);
    return rows;
  }

  private grow(): void {
    const capacity = Math.ceil(this.size * 1.5) + 256;
    const filled = <Column extends Int8Array | Uint8Array | Int32Array | Float64Array>(
      column: Column,
      from: Column,
    ): Column => {
      column.set(from.subarray(0, column.length));
      return column;
    };
    this.values = filled(new Int8Array(capacity * this.width), this.values);
    this.signs = filled(new Int32Array(capacity * this.words), this.signs);
    this.labels = filled(new Uint8Array(capacity), this.labels);
    this.roles = filled(new Uint8Array(capacity), this.roles);
    this.lengths = filled(new Float64Array(capacity), this.lengths);
  }
}
