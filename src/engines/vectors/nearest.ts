/** The passages nearest in meaning to a query. */
import { passagesByKey, type StoredPassage } from "../../store/passages/matching.ts";
import { compareText } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { vectorsOf } from "./project-vectors.ts";
import type { VectorFilter } from "./vector-index.ts";
import type { VectorSpace } from "./vector-space.ts";

/** Enough to start the model. A server answers without vectors after it. */
const PATIENCE_MS = 1500;

export interface VectorHit extends StoredPassage {
  /** The public id. */
  readonly id: string;
  /** The cosine, up to 1. */
  readonly similarity: number;
}

export interface Nearest {
  /** Best first. */
  readonly hits: readonly VectorHit[];
  /** The share of passages that could be compared, from 0 to 1. */
  readonly coverage: number;
  /** Why vectors are missing, in whole or in part. It belongs in the answer. */
  readonly note: string | undefined;
}

/** Among the vectors that the space has loaded. */
export async function nearestTo(
  space: VectorSpace,
  vector: Int8Array,
  limit: number,
  filter: VectorFilter,
): Promise<VectorHit[]> {
  const found = await space.index.nearest(vector, limit, filter);
  const scores = new Map(found.map(({ key, similarity }) => [key, similarity]));
  return space.store
    .read((passages) => passagesByKey(passages, [...scores.keys()]))
    .map((passage) => ({ ...passage, id: passage.nodeId, similarity: scores.get(passage.key) ?? 0 }))
    .sort((a, b) => b.similarity - a.similarity || compareText(a.nodeId, b.nodeId))
    .slice(0, limit);
}

/** Call it once the passage store has followed the index. Where there are no vectors, the query is not embedded. */
export async function nearestToText(
  workspace: Workspace,
  query: string,
  limit: number,
  filter: VectorFilter = {},
): Promise<Nearest> {
  const vectors = vectorsOf(workspace);
  const { value, note } = await vectors.attempt(PATIENCE_MS, async (space): Promise<Nearest> => {
    const { held, wanted } = await space.index.load();
    const [vector] = held > 0 ? await space.embed([query], { urgent: true }) : [];
    return {
      hits: vector ? await nearestTo(space, vector, limit, filter) : [],
      coverage: held && Math.min(1, held / wanted),
      note: await vectors.coverageNote(held, wanted),
    };
  });
  return value ?? { hits: [], coverage: 0, note };
}
