/** Where the vectors of one model, for the passages of one project, are kept and searched. It knows nothing of the model. */
import type { PassageFilter } from "../../store/passages/matching.ts";
import type { KeyRange, Unembedded } from "../../store/passages/vectors.ts";
import type { Neighbour } from "./matrix.ts";

/** Rows that are read without giving the thread back. */
const PAGE = 2000;

export function* pagesOf([after, last]: KeyRange): Iterable<KeyRange> {
  for (let start = after; start < last; start += PAGE) yield [start, Math.min(start + PAGE, last)];
}

export type VectorFilter = Pick<PassageFilter, "labels" | "roles">;

export interface Coverage {
  /** Passages that have a vector. */
  readonly held: number;
  /** Passages that should. */
  readonly wanted: number;
}

export interface VectorIndex {
  /** How many passages a fill should hand to `supply` at once, if more than the model takes. */
  readonly batchSize: number;
  /** Grows when vectors prove to be gone, so that all passages are looked at again. */
  readonly losses: number;
  /** What to do when the model's vectors no longer fit those stored. */
  readonly misfitHint: string;
  /** How many numbers the stored vectors have. */
  width(): Promise<number | undefined>;
  coverage(): Promise<Coverage>;
  /** The same, and makes `nearest` current. */
  load(): Promise<Coverage>;
  lacking(passages: KeyRange): Promise<Unembedded[]>;
  /**
   * Gives a vector to the passages of these hashes, and returns how many texts it passed to `embed` for that. With
   * `fresh`, it takes none from another project or branch.
   */
  supply(
    hashes: readonly string[],
    embed: (texts: string[]) => Promise<Int8Array[]>,
    options: { readonly fresh?: boolean },
  ): Promise<number>;
  vectorsOf(hashes: readonly string[]): Promise<Map<string, Int8Array>>;
  /** By passage key: at least `limit`, if there are as many. */
  nearest(vector: Int8Array, limit: number, filter: VectorFilter): Promise<Neighbour[]>;
  /** Drops vectors of code that is gone, if there are many. */
  prune(): Promise<void>;
  /** Drops all. The index is not to be used afterwards. */
  clear(): Promise<void>;
}
