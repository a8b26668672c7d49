/** Runs a user's statement on a visible space, and gives its rows as plain JSON. */
import neo4j, { Neo4jError, type Node, type Relationship } from "neo4j-driver";
import type { Bolt, Run } from "./bolt.ts";
import { checkFormat } from "./format.ts";
import { CODE_LABEL, quoted, type VisibleGraph } from "./graph-head.ts";

/** `flips` tells whether a publish has come between. */
export type FoundGraph = VisibleGraph & { readonly key: string; readonly flips: number };

export interface GraphRequest {
  readonly statement: string;
  readonly parameters: object;
  readonly limit: number;
  readonly maxCharacters: number;
  readonly timeoutMs: number;
  /** Applied to each string of the result. */
  readonly translate: (text: string) => string;
}

export type GraphOutcome =
  | { kind: "rows"; columns: readonly string[]; rows: unknown[][]; total: number; hasNodes: boolean }
  | { kind: "rejected"; message: string }
  | { kind: "outOfMemory" }
  /** A publish changed the graph meanwhile. */
  | { kind: "overtaken" };

/** The name under which a procedure is given the graph. */
export const PROJECTION = "LgProjection";

/** What keeps a node pattern within a space. */
export function scopeOf(space: string): string {
  return `:${CODE_LABEL}:${quoted(space)}`;
}

/** Memgraph's procedures would otherwise run on all that the server holds. */
export function projectionOf(space: string): string {
  return `CALL { MATCH (a:${quoted(space)}) OPTIONAL MATCH (a)-[r]->()
    WITH collect(DISTINCT a) AS allNodes, collect(r) AS allEdges RETURN project(allNodes, allEdges) AS ${PROJECTION} }`;
}

/** Without snapshots, a reader can meet half of a commit. Taking the head's lock waits that out, and stores nothing. */
async function settled(bolt: Bolt, match: string, parameters: object): Promise<FoundGraph | undefined> {
  const { hasSnapshots } = await bolt.dialect();
  const lock = hasSnapshots ? "" : "SET g.reading = true REMOVE g.reading";
  const query = `MATCH ${match} WITH g ORDER BY g.key LIMIT 1 ${lock} RETURN properties(g) AS head`;
  const work = async (run: Run) => {
    await checkFormat(run);
    return (await run<{ head: FoundGraph }>(query, parameters))[0]?.head;
  };
  return hasSnapshots ? bolt.read(work) : bolt.write(work);
}

/** The project's graph of exactly these files. Branches with the same files have the same graph. */
export async function findGraph(bolt: Bolt, name: string, state: string): Promise<FoundGraph | undefined> {
  const found = await settled(bolt, "(g:LgGraph {state: $state, name: $name})", { name, state });
  return found?.state === state ? found : undefined;
}

export async function queryGraph(bolt: Bolt, graph: FoundGraph, request: GraphRequest): Promise<GraphOutcome> {
  const outcome = await rowsOf(bolt, request).catch((error: unknown): GraphOutcome => {
    if (!(error instanceof Neo4jError)) throw error;
    const isMemory = /MemoryPool|OutOfMemory/.test(error.code) || /^Memory limit exceeded/i.test(error.message);
    return isMemory ? { kind: "outOfMemory" } : { kind: "rejected", message: error.message };
  });
  const now = await settled(bolt, "(g:LgGraph {key: $key})", { key: graph.key });
  return now?.space === graph.space && now.flips === graph.flips ? outcome : { kind: "overtaken" };
}

function rowsOf(bolt: Bolt, request: GraphRequest): Promise<GraphOutcome> {
  const { statement, parameters, limit, maxCharacters, timeoutMs } = request;
  return bolt.read(
    async (run, each) => {
      const values = new PlainValues(request.translate);
      const rows: unknown[][] = [];
      let [total, characters] = [0, 0];
      const columns = await each(statement, parameters, (record, names) => {
        if (++total > limit || characters > maxCharacters) return;
        const row = record.flatMap((value, i) => (names[i] === PROJECTION ? [] : [values.plain(value)]));
        characters += JSON.stringify(row).length;
        if (characters <= maxCharacters) rows.push(row);
      });
      await values.nameEnds(run);
      return {
        kind: "rows",
        columns: columns.filter((it) => it !== PROJECTION),
        rows,
        total,
        hasNodes: values.hasNodes,
      };
    },
    { timeoutMs },
  );
}

class PlainValues {
  hasNodes = false;
  private readonly translate: (text: string) => string;
  private readonly edges: { from: unknown; to: unknown }[] = [];

  constructor(translate: (text: string) => string) {
    this.translate = translate;
  }

  plain(value: unknown): unknown {
    if (typeof value === "string") return this.translate(value);
    if (typeof value === "number" && !Number.isFinite(value)) return String(value);
    if (typeof value !== "object" || value === null) return value ?? null;
    if (Array.isArray(value)) return value.map((item) => this.plain(item));
    if (value instanceof neo4j.types.Node) {
      this.hasNodes = true;
      return this.plain((value as Node).properties);
    }
    if (value instanceof neo4j.types.Relationship) {
      const { type, start, end, properties } = value as Relationship;
      const edge = { type, from: start, to: end, ...properties };
      this.edges.push(edge);
      return edge;
    }
    if (value instanceof neo4j.types.Path) {
      const nodes = [value.start, ...value.segments.map(({ end }) => end)];
      return this.plain({ nodes, edges: value.segments.map(({ relationship }) => relationship) });
    }
    // A time, a duration or a point.
    if (Object.getPrototypeOf(value) !== Object.prototype) return String(value);
    return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, this.plain(field)]));
  }

  /** A relationship arrives with the server's integers for its ends. */
  async nameEnds(run: Run): Promise<void> {
    if (this.edges.length === 0) return;
    const rows = await run<{ handle: number; id: string }>(
      "UNWIND $handles AS handle MATCH (n) WHERE id(n) = handle RETURN handle, n.id AS id",
      { handles: [...new Set(this.edges.flatMap(({ from, to }) => [from, to]))] },
    );
    const ids = new Map<unknown, string>(rows.map(({ handle, id }) => [handle, id]));
    for (const edge of this.edges) Object.assign(edge, { from: ids.get(edge.from), to: ids.get(edge.to) });
  }
}
