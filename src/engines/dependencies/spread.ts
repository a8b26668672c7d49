/** Follows arrows from some vertices, nearest first, and remembers the way. */
import { type Arrows, fileOfVertex, REASONS, type Reason } from "./vertices.ts";

export const UNREACHED = -1;

export interface Spread {
  /** By vertex, how many files away it is. */
  readonly distances: Int32Array;
  /** From a reached vertex back to where the spread began: each file on the way, and how the last one leans on it. */
  wayFrom(vertex: number): { reason: Reason; fileKey: number }[];
}

/** Arrows sorted by the end from which they are followed. Their order within one vertex is the order given. */
export class ArrowTable {
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly reasons: Uint8Array;

  constructor(lists: readonly Arrows[], direction: "to effects" | "to causes") {
    const [from, to] = direction === "to effects" ? [0, 1] : [1, 0];
    let highest = 0;
    let count = 0;
    for (const { triples } of lists) {
      count += triples.length / 3;
      for (let i = 0; i < triples.length; i++) if ((triples[i] as number) > highest) highest = triples[i] as number;
    }
    // Room for every aspect of the last file.
    const starts = new Int32Array(highest + 8);
    for (const { triples } of lists) {
      for (let i = from; i < triples.length; i += 3) (starts[(triples[i] as number) + 1] as number)++;
    }
    for (let i = 1; i < starts.length; i++) (starts[i] as number) += starts[i - 1] as number;
    const next = starts.slice();
    this.starts = starts;
    this.ends = new Int32Array(count);
    this.reasons = new Uint8Array(count);
    for (const { triples } of lists) {
      for (let i = 0; i < triples.length; i += 3) {
        const at = (next[triples[i + from] as number] as number)++;
        this.ends[at] = triples[i + to] as number;
        this.reasons[at] = triples[i + 2] as number;
      }
    }
  }

  spread(seeds: readonly number[], except?: Reason): Spread {
    const { starts, ends, reasons } = this;
    const skipped = except ? REASONS.indexOf(except) : UNREACHED;
    const distances = new Int32Array(starts.length).fill(UNREACHED);
    const previous = new Int32Array(starts.length).fill(UNREACHED);
    const arrivedBy = new Uint8Array(starts.length);
    for (const seed of seeds) distances[seed] = 0;
    // A step within a file or into a group has the reason "is" and no length, so it joins the layer in hand.
    for (let layer = [...seeds], distance = 0; layer.length > 0; distance++) {
      const further: number[] = [];
      for (const vertex of layer) {
        if (distances[vertex] !== distance) continue;
        for (let at = starts[vertex] as number; at < (starts[vertex + 1] as number); at++) {
          const end = ends[at] as number;
          const reason = reasons[at] as number;
          const arrival = reason === 0 ? distance : distance + 1;
          const known = distances[end] as number;
          if (reason === skipped || (known !== UNREACHED && known <= arrival)) continue;
          distances[end] = arrival;
          previous[end] = vertex;
          arrivedBy[end] = reason;
          (reason === 0 ? layer : further).push(end);
        }
      }
      layer = further;
    }
    return {
      distances,
      wayFrom(vertex) {
        const way: { reason: Reason; fileKey: number }[] = [];
        let reason: Reason = "is";
        for (let at = vertex; previous[at] !== UNREACHED; at = previous[at] as number) {
          if (arrivedBy[at] !== 0) reason = REASONS[arrivedBy[at] as number] as Reason;
          const fileKey = fileOfVertex(previous[at] as number);
          if (fileKey === undefined || reason === "is") continue;
          way.push({ reason, fileKey });
          reason = "is";
        }
        return way;
      },
    };
  }
}
