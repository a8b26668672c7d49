/** The vectors of one model in one passage store: making them, and keeping their copy in memory current. */
import { setImmediate as nextTurn } from "node:timers/promises";
import type { PassageStore } from "../../store/passages/store.ts";
import {
  excerptsToEmbed,
  type KeyRange,
  lastKeys,
  passageKeys,
  passageVectors,
  saveVector,
  storedWidth,
  wantedCount,
} from "../../store/passages/vectors.ts";
import { type Embedder, unavailable } from "../../workspace/embedding/embedder.ts";
import { identifiersIn } from "../search/terms.ts";
import { quantize } from "./int8.ts";
import { VectorMatrix } from "./matrix.ts";

/** Rows that are read without giving the thread back. */
const PAGE = 2000;
const MAX_TEXT_LENGTH = 1500;

export function* pagesOf([after, last]: KeyRange): Iterable<KeyRange> {
  for (let start = after; start < last; start += PAGE) yield [start, Math.min(start + PAGE, last)];
}

/** Words alone: a model of prose reads `parse header` better than `parseHeader(`, and in fewer tokens. */
export function modelText(text: string): string {
  const head = text.slice(0, MAX_TEXT_LENGTH);
  return identifiersIn(head).flat().join(" ").trim() || head.trim() || "empty";
}

export class VectorSpace {
  readonly store: PassageStore;
  readonly embedder: Embedder;
  readonly model: string;
  readonly matrix = new VectorMatrix();
  /** How many passages should have a vector, as of the last `load`. */
  wanted = 0;
  private loaded = { passage: 0, vector: 0, passageCount: 0 };
  private loading: Promise<unknown> = Promise.resolve();

  constructor(store: PassageStore, embedder: Embedder) {
    this.store = store;
    this.embedder = embedder;
    this.model = embedder.key();
  }

  async embed(texts: readonly string[], options: { urgent: boolean }): Promise<Int8Array[]> {
    const vectors = (await this.embedder.embed(texts.map(modelText), options)).map(quantize);
    const width = this.store.read((passages) => storedWidth(passages, this.model));
    const odd = vectors.find(({ length }) => length !== (width ?? length));
    if (!odd) return vectors;
    throw unavailable(
      `${this.embedder.name} now gives vectors of ${odd.length} numbers, and those stored have ${width}.`,
      "Run `lodegraph index --embed --force`.",
    );
  }

  /** Gives a vector to each of these passage hashes that lacks one. Returns how many did. */
  async embedPassages(hashes: readonly string[], options: { urgent: boolean }): Promise<number> {
    const excerpts = this.store.read((passages) => excerptsToEmbed(passages, this.model, hashes));
    if (excerpts.size === 0) return 0;
    const vectors = await this.embed([...excerpts.values()], options);
    await this.store.write((passages) => {
      for (const [i, hash] of [...excerpts.keys()].entries()) {
        saveVector(passages, this.model, hash, vectors[i] as Int8Array);
      }
    });
    return excerpts.size;
  }

  /** Brings the matrix up to the store, reading only what is new. */
  load(): Promise<void> {
    const result = this.loading.then(() => this.loadChanges());
    this.loading = result.catch(() => undefined);
    return result;
  }

  private async loadChanges(): Promise<void> {
    const { store, matrix, model } = this;
    const last = store.read(lastKeys);
    if (last.passage !== this.loaded.passage || last.passageCount !== this.loaded.passageCount) {
      if (matrix.size > 0) matrix.keepOnly(new Set(store.read(passageKeys)));
      this.wanted = store.read(wantedCount);
    }
    const add = (ranges: Parameters<typeof passageVectors>[2]): void => {
      for (const row of store.read((passages) => passageVectors(passages, model, ranges))) matrix.add(row);
    };
    // First the new vectors of known passages, then the new passages.
    for (const vectors of this.loaded.passage > 0 ? pagesOf([this.loaded.vector, last.vector]) : []) {
      add({ lead: "vectors", vectors, passages: [0, this.loaded.passage] });
      this.loaded.vector = vectors[1];
      await nextTurn();
    }
    this.loaded.vector = last.vector;
    for (const passages of last.vector > 0 ? pagesOf([this.loaded.passage, last.passage]) : []) {
      add({ lead: "passages", passages, vectors: [0, last.vector] });
      this.loaded.passage = passages[1];
      await nextTurn();
    }
    this.loaded = { ...last, passage: Math.max(last.passage, this.loaded.passage) };
  }
}
