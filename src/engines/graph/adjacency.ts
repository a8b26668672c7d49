/** An undirected, weighted graph over the numbers from 0, in typed arrays. */

export interface Adjacency {
  readonly size: number;
  /** A node's links lie from `starts[node]` up to `starts[node + 1]`, sorted by neighbour. Each shows at both ends. */
  readonly starts: Int32Array;
  readonly neighbours: Int32Array;
  readonly weights: Float64Array;
}

/** Reads a position that is known to exist. Plain arrays stay out: with more kinds of array, V8 slows every use down. */
export function at(array: Int32Array | Float64Array, position: number): number {
  return array[position] as number;
}

/** Adds to an entry, and gives what it held before. */
export function addAt(array: Int32Array | Float64Array, position: number, amount: number): number {
  const before = at(array, position);
  array[position] = before + amount;
  return before;
}

const FIRST_CAPACITY = 1024;

/** Links between one pair add up, and loops are dropped. With whole weights, their order does not show in the result. */
export class AdjacencyBuilder {
  private readonly size: number;
  private ends = new Int32Array(2 * FIRST_CAPACITY);
  private weights = new Float64Array(FIRST_CAPACITY);
  private count = 0;

  constructor(size: number) {
    this.size = size;
  }

  link(a: number, b: number, weight: number): void {
    if (a === b) return;
    if (this.count === this.weights.length) this.grow();
    this.ends[2 * this.count] = a;
    this.ends[2 * this.count + 1] = b;
    this.weights[this.count++] = weight;
  }

  private grow(): void {
    const { ends, weights } = this;
    this.ends = new Int32Array(2 * ends.length);
    this.ends.set(ends);
    this.weights = new Float64Array(2 * weights.length);
    this.weights.set(weights);
  }

  build(): Adjacency {
    const { size } = this;
    const ends = this.ends.subarray(0, 2 * this.count);
    const starts = new Int32Array(size + 1);
    for (let end = 0; end < ends.length; end++) addAt(starts, at(ends, end) + 1, 1);
    for (let node = 0; node < size; node++) addAt(starts, node + 1, at(starts, node));

    // Two counting sorts: by the far end, and then by the near one. Ends 2i and 2i + 1 are those of link i.
    const byFarEnd = new Int32Array(ends.length);
    let next = starts.slice();
    for (let end = 0; end < ends.length; end++) byFarEnd[addAt(next, at(ends, end ^ 1), 1)] = end;
    const sorted = new Int32Array(ends.length);
    next = starts.slice();
    for (let i = 0; i < ends.length; i++) {
      const end = at(byFarEnd, i);
      sorted[addAt(next, at(ends, end), 1)] = end;
    }

    const mergedStarts = new Int32Array(size + 1);
    const neighbours = new Int32Array(ends.length);
    const weights = new Float64Array(ends.length);
    let count = 0;
    for (let node = 0; node < size; node++) {
      for (let i = at(starts, node); i < at(starts, node + 1); i++) {
        const end = at(sorted, i);
        const neighbour = at(ends, end ^ 1);
        if (count === mergedStarts[node] || neighbours[count - 1] !== neighbour) neighbours[count++] = neighbour;
        addAt(weights, count - 1, at(this.weights, end >> 1));
      }
      mergedStarts[node + 1] = count;
    }
    return { size, starts: mergedStarts, neighbours: neighbours.slice(0, count), weights: weights.slice(0, count) };
  }
}

/** Each node's weight of links; with `groups`, only of the links that stay inside its group. */
export function strengthsOf({ size, starts, neighbours, weights }: Adjacency, groups?: Int32Array): Float64Array {
  const strengths = new Float64Array(size);
  for (let node = 0; node < size; node++) {
    for (let i = at(starts, node); i < at(starts, node + 1); i++) {
      if (!groups || groups[at(neighbours, i)] === groups[node]) addAt(strengths, node, at(weights, i));
    }
  }
  return strengths;
}

export function sumOf(values: Float64Array): number {
  return values.reduce((sum, value) => sum + value, 0);
}

export function sumsByGroup(values: Float64Array, groups: Int32Array, groupCount = groups.length): Float64Array {
  const sums = new Float64Array(groupCount);
  for (let node = 0; node < groups.length; node++) addAt(sums, at(groups, node), at(values, node));
  return sums;
}
