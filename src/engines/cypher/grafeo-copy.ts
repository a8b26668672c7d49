/** A copy of the graph in Grafeo's memory. It takes differences, and runs statements that have passed the guard. */
import { createRequire } from "node:module";
import { isDeepStrictEqual } from "node:util";
import { LodegraphError, messageOf } from "../../model/errors.ts";
import { addTo } from "../structure.ts";
import type { Difference, ElementKey, Properties, PropertyEdge, PropertyNode } from "./elements.ts";
import type { CypherRows } from "./port.ts";
import type { WalkedTypes } from "./walked-types.ts";

/** The part of the optional package that is used, so that the project compiles without it. */
interface Database {
  batchCreateNodesWithProps(labels: readonly string[], properties: Properties[]): Promise<number[]>;
  batchCreateEdges(edges: { src: number; dst: number; type: string; properties: unknown }[]): Promise<number[]>;
  getNode(id: number): { labels: string[]; properties(): Properties };
  setNodeProperty(id: number, name: string, value: unknown): void;
  removeNodeProperty(id: number, name: string): boolean;
  addNodeLabel(id: number, label: string): boolean;
  removeNodeLabel(id: number, label: string): boolean;
  detachDeleteNode(id: number): boolean;
  deleteEdge(id: number): boolean;
  execute(gql: string): Promise<unknown>;
  executeCypher(
    query: string,
    parameters: Properties,
  ): Promise<{ columns: string[]; length: number; get(row: number): Record<string, unknown> }>;
  close(): void;
}

interface Grafeo {
  GrafeoDB: { create(path: null, options: { historyRetention: "off" }): Database };
}

interface HeldPart {
  readonly keys: readonly ElementKey[];
  /** Grafeo's ids of the edges that it has, and by type those that it has not yet. */
  readonly edges: number[];
  readonly waiting: Map<string, PropertyEdge[]>;
}

const BATCH = 20_000;
const MAX_RESULT_CHARACTERS = 8 * 2 ** 20;
/** An index is on a property of all nodes, whichever label it names. */
const INDEXED = ["name", "id", "relativePath"];

function loadGrafeo(): Grafeo {
  try {
    return createRequire(import.meta.url)("@grafeo-db/js");
  } catch (error) {
    throw new LodegraphError(
      "CYPHER_UNAVAILABLE",
      `Cypher needs the optional package @grafeo-db/js, which cannot be loaded: ${messageOf(error).split("\n")[0]}`,
      "Install Lodegraph with its optional dependencies (npm install --include=optional). On Linux the package needs glibc 2.34.",
    );
  }
}

export class GrafeoCopy {
  private readonly grafeo = loadGrafeo();
  private db = this.create();
  private readonly ids = new Map<ElementKey, number>();
  private readonly parts = new Map<string, HeldPart>();

  /** A node that stays is changed in place, since other parts have edges to it. */
  async apply({ isWhole, parts }: Difference): Promise<void> {
    if (isWhole) this.clear();
    const kept = new Set<ElementKey>();
    const added = new Map<string, PropertyNode[]>();
    for (const [name, { nodes }] of parts) {
      for (const edge of this.parts.get(name)?.edges ?? []) this.db.deleteEdge(edge);
      for (const node of nodes) {
        const id = this.ids.get(node.key);
        if (id === undefined) addTo(added, node.labels.join(), node);
        else {
          this.update(id, node);
          kept.add(node.key);
        }
      }
    }
    for (const [name, { nodes, edges }] of parts) {
      const waiting = new Map<string, PropertyEdge[]>();
      for (const edge of edges) addTo(waiting, edge.type, edge);
      for (const key of this.parts.get(name)?.keys ?? []) if (!kept.has(key)) this.remove(key);
      if (nodes.length > 0) this.parts.set(name, { keys: nodes.map(({ key }) => key), edges: [], waiting });
      else this.parts.delete(name);
    }
    for (const nodes of added.values()) await this.addNodes(nodes);
    if (!isWhole) return;
    for (const name of INDEXED) await this.db.execute(`CREATE INDEX by_${name} FOR (n:FUNCTION) ON (n.${name})`);
  }

  /** Edges take most of Grafeo's time and memory, so each waits until a query may walk its type. */
  async loadEdges(types: WalkedTypes): Promise<void> {
    let batch: Parameters<Database["batchCreateEdges"]>[0] = [];
    let owners: number[][] = [];
    const flush = async (): Promise<void> => {
      const ids = batch.length > 0 ? await this.db.batchCreateEdges(batch) : [];
      for (const [i, id] of ids.entries()) owners[i]?.push(id);
      [batch, owners] = [[], []];
    };
    for (const { edges, waiting } of this.parts.values()) {
      for (const type of types === "all" ? [...waiting.keys()] : types) {
        for (const { source, target, properties } of waiting.get(type) ?? []) {
          batch.push({ src: this.idOf(source), dst: this.idOf(target), type, properties });
          owners.push(edges);
        }
        waiting.delete(type);
      }
      if (batch.length >= BATCH) await flush();
    }
    await flush();
  }

  async run(statement: string, parameters: Properties, limit: number): Promise<CypherRows> {
    const result = await this.db.executeCypher(statement, parameters);
    const { columns, length: total } = result;
    const rows: unknown[][] = [];
    for (let i = 0, characters = 0; i < Math.min(total, limit); i++) {
      const record = result.get(i);
      const row = columns.map((column) => this.plain(record[column]));
      characters += JSON.stringify(row).length;
      if (characters > MAX_RESULT_CHARACTERS) break;
      rows.push(row);
    }
    return { columns, rows, total };
  }

  private create(): Database {
    return this.grafeo.GrafeoDB.create(null, { historyRetention: "off" });
  }

  private clear(): void {
    if (this.ids.size === 0) return;
    this.db.close();
    this.db = this.create();
    this.ids.clear();
    this.parts.clear();
  }

  private idOf(key: ElementKey): number {
    const id = this.ids.get(key);
    if (id === undefined) throw new Error(`The index refers to a node that it does not hold (${key})`);
    return id;
  }

  private remove(key: ElementKey): void {
    this.db.detachDeleteNode(this.idOf(key));
    this.ids.delete(key);
  }

  private update(id: number, node: PropertyNode): void {
    const stored = this.db.getNode(id);
    const [labels, before, after] = [stored.labels, stored.properties(), propertiesOf(node)];
    for (const label of labels) if (!node.labels.includes(label)) this.db.removeNodeLabel(id, label);
    for (const label of node.labels) if (!labels.includes(label)) this.db.addNodeLabel(id, label);
    for (const name of Object.keys(before)) if (after[name] === undefined) this.db.removeNodeProperty(id, name);
    for (const [name, value] of Object.entries(after)) {
      if (value !== undefined && !isDeepStrictEqual(value, before[name])) this.db.setNodeProperty(id, name, value);
    }
  }

  /** All have the same labels. */
  private async addNodes(nodes: readonly PropertyNode[]): Promise<void> {
    for (let start = 0; start < nodes.length; start += BATCH) {
      const batch = nodes.slice(start, start + BATCH);
      const ids = await this.db.batchCreateNodesWithProps(batch[0]?.labels ?? [], batch.map(propertiesOf));
      for (const [i, { key }] of batch.entries()) this.ids.set(key, ids[i] as number);
    }
  }

  /** JSON, without Grafeo's own integers, which depend on the order of loading. */
  private plain(value: unknown): unknown {
    if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
    if (typeof value !== "object" || value === null) return value ?? null;
    if (value instanceof Date) return value.toISOString();
    if (Array.isArray(value)) return value.map((item) => this.plain(item));
    const { _id, _labels, _type, _source, _target, ...properties } = value as Record<string, unknown>;
    if (_id !== undefined && _labels) return properties;
    if (_id !== undefined && typeof _source === "number" && typeof _target === "number") {
      const [from, to] = [_source, _target].map((id) => this.db.getNode(id)?.properties().id);
      return { type: _type, from, to, ...properties };
    }
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, this.plain(field)]));
  }
}

function propertiesOf({ labels, properties }: PropertyNode): Properties {
  return { ...properties, labels };
}
