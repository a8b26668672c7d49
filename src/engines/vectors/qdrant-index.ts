/**
 * Vectors in a team's Qdrant. Teammates on one branch share a scope though their files may differ, so a point that no
 * passage here names is passed over, and not removed at once.
 */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { QdrantServer } from "../../model/team.ts";
import type { PassageStore } from "../../store/passages/store.ts";
import {
  excerptsOf,
  type KeyRange,
  lastKeys,
  passageKeys,
  type Unembedded,
  wantedPassages,
  wantedWithHashes,
} from "../../store/passages/vectors.ts";
import { PassagePoints } from "../../store/team/passage-points.ts";
import { Qdrant } from "../../store/team/qdrant.ts";
import type { Workspace } from "../../workspace/types.ts";
import { branchOf } from "../publish/names.ts";
import { quantize } from "./int8.ts";
import type { Neighbour } from "./matrix.ts";
import { type Coverage, pagesOf, type VectorFilter, type VectorIndex } from "./vector-index.ts";

const SPARE_POINTS = 1000;
/** Younger points stay, or two checkouts that differ widely would remove each other's without end. */
const GRACE_MS = 24 * 3_600_000;

/** The branch that the workspace is on now, and a way to its vectors. */
export function qdrantScope(
  server: QdrantServer,
  { published, project }: Workspace,
): { branch: string; open(store: PassageStore, model: string): VectorIndex } {
  const { name, branch } = published ?? { name: project.name, branch: branchOf(project.root) };
  return {
    branch,
    open: (store, model) => new QdrantIndex(store, new PassagePoints(new Qdrant(server), model, { name, branch })),
  };
}

class QdrantIndex implements VectorIndex {
  readonly batchSize = 128;
  readonly misfitHint: string;
  losses = 0;
  private readonly store: PassageStore;
  private readonly points: PassagePoints;
  /** Passage keys by the id of their point. */
  private readonly wanted = new Map<string, number[]>();
  /** The wanted ids that are not known to have a point. */
  private missing = new Set<string>();
  /** Whether Qdrant may hold some of them. */
  private isUnsure = false;
  private seen = { passage: 0, passageCount: 0 };
  /** The scope's size when last counted. */
  private size = 0;
  /** Points that this process has added since. */
  private added = 0;
  private loading: Promise<Coverage> | undefined;

  constructor(store: PassageStore, points: PassagePoints) {
    this.store = store;
    this.points = points;
    this.misfitHint = `Give the new model another name, or delete the collection ${points.collection} in Qdrant.`;
  }

  width(): Promise<number | undefined> {
    return this.points.width();
  }

  coverage(): Promise<Coverage> {
    return this.load();
  }

  /** Those that wait behind a load share its failure, so that none waits for more than one time limit. */
  load(): Promise<Coverage> {
    const result = (this.loading ?? Promise.resolve())
      .then(() => this.loadChanges())
      .finally(() => {
        if (this.loading === result) this.loading = undefined;
      });
    this.loading = result;
    return result;
  }

  async lacking(range: KeyRange): Promise<Unembedded[]> {
    const passages = this.store.read((db) => wantedPassages(db, range));
    const ids = passages.map((passage) => this.points.idOf(passage));
    const held = new Set(await this.points.held(ids));
    return passages.filter((_, i) => !held.has(ids[i] as string)).map(({ place }) => place);
  }

  async supply(...[hashes, embed, { fresh }]: Parameters<VectorIndex["supply"]>): Promise<number> {
    const { points, store } = this;
    const lacking = new Map(store.read((db) => wantedWithHashes(db, hashes)).map((it) => [points.idOf(it), it]));
    for (const id of await points.held([...lacking.keys()])) lacking.delete(id);
    const needed = [...new Set([...lacking.values()].map(({ hash }) => hash))];
    const vectors = await this.vectorsOf(fresh ? [] : needed);
    const unknown = needed.filter((hash) => !vectors.has(hash));
    const excerpts = store.read((db) => excerptsOf(db, unknown));
    const made = excerpts.size > 0 ? await embed([...excerpts.values()]) : [];
    for (const [i, hash] of [...excerpts.keys()].entries()) vectors.set(hash, made[i] as Int8Array);
    const saved = [...lacking].flatMap(([id, passage]) => {
      const vector = vectors.get(passage.hash);
      return vector ? { ...passage, id, vector } : [];
    });
    await points.save(saved);
    for (const { id } of saved) if (this.missing.delete(id) || !this.wanted.has(id)) this.added++;
    return excerpts.size;
  }

  async vectorsOf(hashes: readonly string[]): Promise<Map<string, Int8Array>> {
    const found = await this.points.vectorsByHash(hashes);
    return new Map([...found].map(([hash, vector]) => [hash, quantize(Float32Array.from(vector))]));
  }

  async nearest(vector: Int8Array, limit: number, filter: VectorFilter): Promise<Neighbour[]> {
    const others = Math.max(0, this.size - this.heldPoints);
    for (let asked = limit + Math.min(limit, others); ; asked *= 4) {
      const points = await this.points.nearest(vector, asked, filter);
      const found = points.flatMap(({ id, score }) =>
        // Rounding may take a cosine past 1.
        (this.wanted.get(id) ?? []).map((key) => ({ key, similarity: Math.min(1, score) })),
      );
      if (found.length >= limit || points.length < asked) return found;
    }
  }

  async prune(): Promise<void> {
    await this.load();
    if (this.size - this.heldPoints <= SPARE_POINTS + this.wanted.size / 10) return;
    await this.points.removeOlder(Date.now() - GRACE_MS, (id) => this.wanted.has(id));
  }

  clear(): Promise<void> {
    return this.points.clear();
  }

  private get heldPoints(): number {
    return this.wanted.size - this.missing.size;
  }

  /** One request, unless the passages or the scope's size have changed. */
  private async loadChanges(): Promise<Coverage> {
    await this.followPassages();
    const [added, expected] = [this.added, this.size + this.added];
    const size = await this.points.count();
    if (size < expected) {
      this.missing = new Set(this.wanted.keys());
      this.losses++;
    }
    if (size !== expected) this.isUnsure = true;
    if (size > 0 && this.isUnsure) {
      for (const id of await this.points.held([...this.missing])) this.missing.delete(id);
    }
    this.isUnsure = false;
    this.size = size;
    this.added -= added;
    let [wanted, lacking] = [0, 0];
    for (const keys of this.wanted.values()) wanted += keys.length;
    for (const id of this.missing) lacking += this.wanted.get(id)?.length ?? 0;
    return { held: wanted - lacking, wanted };
  }

  private async followPassages(): Promise<void> {
    const { store, wanted } = this;
    const last = store.read(lastKeys);
    if (last.passage === this.seen.passage && last.passageCount === this.seen.passageCount) return;
    for (const page of pagesOf([this.seen.passage, last.passage])) {
      for (const passage of store.read((db) => wantedPassages(db, page))) {
        const id = this.points.idOf(passage);
        if (wanted.get(id)?.push(passage.key)) continue;
        wanted.set(id, [passage.key]);
        this.missing.add(id);
      }
      await nextTurn();
    }
    const live = new Set(store.read(passageKeys));
    for (const [id, keys] of wanted) {
      const kept = keys.filter((key) => live.has(key));
      if (kept.length > 0) wanted.set(id, kept);
      else for (const ids of [wanted, this.missing]) ids.delete(id);
    }
    this.seen = { ...last, passage: Math.max(last.passage, this.seen.passage) };
    this.isUnsure = true;
  }
}
