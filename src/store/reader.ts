/** The engines' view of an index. The caller holds the read transaction that makes it one snapshot. */
import {
  EDGE_TYPES,
  type Edge,
  FILE_SLOT,
  nodeId,
  SLOTS_PER_FILE,
  STRATEGIES,
  type UnresolvedSite,
} from "../model/graph.ts";
import { Inventory, type SourceFile } from "./read/inventory.ts";
import {
  compareNodes,
  type GraphNode,
  JOIN_FILE,
  NODE_JSON,
  type NodeDetails,
  type NodeRow,
  nodeOf,
} from "./read/nodes.ts";
import { type Database, entryAt, Statements } from "./read/statements.ts";

export type { Problem, SourceFile, Totals, Transaction } from "./read/inventory.ts";
export { compareNodes, compareText, type GraphNode, type NodeDetails } from "./read/nodes.ts";

const NODES = `SELECT json_group_array(${NODE_JSON}) AS json FROM nodes n ${JOIN_FILE}`;
const EDGES = "SELECT json_group_array(json_array(type, source, target, line, strategy)) AS json FROM edges";

type EdgeRow = [type: number, source: number, target: number, line: number, strategy: number];

function edgeOf([type, source, target, line, strategy]: EdgeRow): Edge {
  return { type: entryAt(EDGE_TYPES, type), source, target, line, strategy: entryAt(STRATEGIES, strategy) };
}

function keysOf(file: SourceFile): [first: number, last: number] {
  return [nodeId(file.key, FILE_SLOT), nodeId(file.key, SLOTS_PER_FILE - 1)];
}

/** Lists of nodes come sorted by file and line. Edges and sites come in no order, so engines must sort them. */
export class GraphReader {
  readonly inventory: Inventory;
  private readonly sql: Statements;

  constructor(db: Database) {
    this.sql = new Statements(db);
    this.inventory = new Inventory(this.sql);
  }

  /** The node at one end of an edge. */
  node(key: number): GraphNode {
    const [node] = this.selectNodes(`${NODES} WHERE n.id = ?`, key);
    if (!node) throw new Error(`The index refers to a node that it does not hold (${key})`);
    return node;
  }

  details(key: number): NodeDetails {
    const node = this.node(key);
    const row = this.sql.one<{ doc: string; returnType: string; decorators: string }>(
      "SELECT doc, return_type AS returnType, decorators FROM nodes WHERE id = ?",
      key,
    );
    const decorators = row?.decorators ? row.decorators.split("\n") : [];
    return { ...node, doc: row?.doc ?? "", returnType: row?.returnType ?? "", decorators };
  }

  /** The project and its packages. */
  packages(): GraphNode[] {
    return this.selectNodes(`${NODES} WHERE n.id < 0`);
  }

  /** The file's own node and its symbols. */
  nodesIn(file: SourceFile): GraphNode[] {
    return this.selectNodes(`${NODES} WHERE n.id BETWEEN ? AND ?`, ...keysOf(file));
  }

  edgesFromPackages(): Edge[] {
    return this.sql.json<EdgeRow>(`${EDGES} WHERE source < 0`).map(edgeOf);
  }

  edgesFromFile(file: SourceFile): Edge[] {
    return this.sql.json<EdgeRow>(`${EDGES} WHERE source BETWEEN ? AND ?`, ...keysOf(file)).map(edgeOf);
  }

  allUnresolved(): UnresolvedSite[] {
    return this.sql.all("SELECT source, name, line FROM unresolved");
  }

  private selectNodes(sql: string, ...parameters: (string | number)[]): GraphNode[] {
    return this.sql
      .json<NodeRow>(sql, ...parameters)
      .map(nodeOf)
      .sort(compareNodes);
  }
}
