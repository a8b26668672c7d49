/** The passages nearest in meaning to a query. */
import { LABELS } from "../../model/graph.ts";
import { bits, type PassageFilter, passagesByKey, type StoredPassage } from "../../store/passages/matching.ts";
import { ROLES } from "../../store/passages/schema.ts";
import { compareText } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { vectorsOf } from "./project-vectors.ts";
import type { VectorSpace } from "./vector-space.ts";

/** Enough to start the model. A server answers without vectors after it. */
const PATIENCE_MS = 1500;

export type VectorFilter = Pick<PassageFilter, "labels" | "roles">;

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
export function nearestTo(space: VectorSpace, vector: Int8Array, limit: number, filter: VectorFilter): VectorHit[] {
  const masks = { labels: bits(LABELS, filter.labels), roles: bits(ROLES, filter.roles) };
  const scores = new Map(space.matrix.nearest(vector, limit, masks).map(({ key, similarity }) => [key, similarity]));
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
    await space.load();
    const [vector] = space.matrix.size > 0 ? await space.embed([query], { urgent: true }) : [];
    const { size } = space.matrix;
    return {
      hits: vector ? nearestTo(space, vector, limit, filter) : [],
      coverage: size && Math.min(1, size / space.wanted),
      note: await vectors.coverageNote(size, space.wanted),
    };
  });
  return value ?? { hits: [], coverage: 0, note };
}
