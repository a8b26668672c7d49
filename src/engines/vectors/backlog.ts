/** The passages that lack a vector, in the order in which they get one. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { nodeId } from "../../model/graph.ts";
import { lastKeys, type Unembedded } from "../../store/passages/vectors.ts";
import type { GraphReader } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { pagesOf } from "./vector-index.ts";
import type { VectorSpace } from "./vector-space.ts";

interface Entry {
  readonly hash: string;
  readonly role: number;
  readonly uses: number;
}

function entriesOf(rows: readonly Unembedded[], graph: GraphReader | undefined): Entry[] {
  const fileKeys = new Map(
    [...new Set(rows.map(([, path]) => path))].map((it) => [it, graph?.inventory.file(it)?.key]),
  );
  const keys = rows.map(([, path, slot]) => nodeId(fileKeys.get(path) ?? 0, slot));
  const uses = graph?.inDegrees(keys);
  return rows.map(([hash, , , role], i) => ({ hash, role, uses: uses?.get(keys[i] as number) ?? 0 }));
}

export class Backlog {
  readonly space: VectorSpace;
  private readonly workspace: Workspace;
  /** The next is the last. */
  private hashes: string[] = [];
  private seen = 0;
  private losses = 0;

  constructor(workspace: Workspace, space: VectorSpace) {
    this.workspace = workspace;
    this.space = space;
  }

  get size(): number {
    return this.hashes.length;
  }

  /** Passages that are new since the last look, as after an edit, go first: source before the rest, the most used first. */
  async refresh(): Promise<void> {
    const { store, index } = this.space;
    const last = store.read(lastKeys).passage;
    const { losses } = index;
    const seen = losses === this.losses ? this.seen : 0;
    if (last <= seen) return;
    const entries: Entry[] = [];
    for (const page of pagesOf([seen, last])) {
      const rows = await index.lacking(page);
      entries.push(...(this.workspace.peek((graph) => entriesOf(rows, graph)) ?? entriesOf(rows, undefined)));
      await nextTurn();
    }
    entries.sort((a, b) => b.role - a.role || a.uses - b.uses);
    this.hashes = (seen > 0 ? this.hashes : []).concat(entries.map(({ hash }) => hash));
    this.seen = last;
    this.losses = losses;
  }

  /** Returns how many texts the model had to read. After a failure the batch is still the next. */
  async embedBatch({ fresh }: { fresh: boolean }): Promise<number> {
    const { embedder, index } = this.space;
    const batch = this.hashes.slice(-Math.max(embedder.batchSize, index.batchSize)).reverse();
    const made = await this.space.embedPassages(batch, { urgent: false, fresh });
    // Another fill may have changed the list meanwhile.
    const done = new Set(batch);
    while (done.has(this.hashes.at(-1) as string)) this.hashes.pop();
    await nextTurn();
    return made;
  }
}
