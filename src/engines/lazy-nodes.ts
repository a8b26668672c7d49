/** What a walk knows of the nodes that it meets. It reads a node's row only when something asks for it. */
import { FILE_SLOT, fileKeyOf, nodeId } from "../model/graph.ts";
import { isTestFile } from "../model/test-files.ts";
import type { GraphNode, GraphReader } from "../store/reader.ts";
import { nodeIn } from "./structure.ts";

export interface Place {
  readonly file: string;
  readonly inTest: boolean;
}

/** Rows are asked for in the order of a ranking, so one query reads this many ahead. */
const READ_AHEAD = 32;

/** A package is in no file, and stands for itself. */
function holderOf(key: number): number {
  return key < 0 ? key : nodeId(fileKeyOf(key), FILE_SLOT);
}

/** Holds for one snapshot only. */
export class LazyNodes {
  private readonly graph: GraphReader;
  private readonly rows = new Map<number, GraphNode>();
  private readonly places = new Map<number, Place>();

  constructor(graph: GraphReader) {
    this.graph = graph;
  }

  load(keys: Iterable<number>): void {
    const missing = [...keys].filter((key) => !this.rows.has(key));
    if (missing.length > 0) for (const [key, node] of this.graph.nodes(missing)) this.rows.set(key, node);
  }

  /** `ranking` holds the key at `position`, and then those that are likely to be asked for next. */
  get(key: number, ranking: readonly { key: number }[] = [], position = 0): GraphNode {
    if (!this.rows.has(key))
      this.load([key, ...ranking.slice(position + 1, position + READ_AHEAD).map((it) => it.key)]);
    return nodeIn(this.rows, key);
  }

  /** Reads one path for each file, however many of its nodes there are. */
  loadPlaces(keys: Iterable<number>): void {
    const missing = new Set<number>();
    for (const key of keys) if (key >= 0 && !this.places.has(holderOf(key))) missing.add(fileKeyOf(key));
    for (const [fileKey, file] of this.graph.inventory.paths([...missing])) {
      this.places.set(nodeId(fileKey, FILE_SLOT), { file, inTest: isTestFile(file) });
    }
  }

  placeOf(key: number): Place {
    const holder = holderOf(key);
    let place = this.places.get(holder);
    if (!place) {
      const { file } = this.get(holder);
      place = { file, inTest: isTestFile(file) };
      this.places.set(holder, place);
    }
    return place;
  }
}
