/** The whole graph as rows, in an order that depends only on the tree. */

import { CONFIDENCE, type Edge, type EdgeType, type Label, type Strategy } from "../model/graph.ts";
import { compareText, type GraphNode, type GraphReader } from "../store/reader.ts";
import { DataFlows } from "./data-flows.ts";
import { TestEdges } from "./test-edges.ts";

export interface EdgeEnd {
  readonly id: string;
  readonly label: Label;
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

export interface NodeRow extends EdgeEnd {
  readonly kind: "node";
  readonly endLine: number;
}

export interface EdgeRow {
  readonly kind: "edge";
  readonly type: EdgeType;
  readonly from: EdgeEnd;
  readonly to: EdgeEnd;
  readonly line: number;
  readonly strategy: Strategy;
  readonly confidence: number;
  /** For DATA_FLOWS, whose site may lie in the file of neither end. */
  readonly file?: string;
  readonly arg_to_param?: string;
}

export type ExportRow = NodeRow | EdgeRow;

/** Every node, then every edge, the derived TESTS and DATA_FLOWS too. Only one file's edges are in memory at a time. */
export function* exportRows(graph: GraphReader): Generator<ExportRow> {
  const ends = new Map<number, EdgeEnd>();
  const nodeRow = (node: GraphNode): NodeRow => {
    const end = endOf(node);
    ends.set(node.key, end);
    return { kind: "node", ...end, endLine: node.endLine };
  };
  const edgeRow = ({ type, source, target, line, strategy }: Edge): EdgeRow => ({
    kind: "edge",
    type,
    from: ends.get(source) ?? endOf(graph.node(source)),
    to: ends.get(target) ?? endOf(graph.node(target)),
    line,
    strategy,
    confidence: CONFIDENCE[strategy],
  });

  const files = graph.inventory.files();
  yield* graph.packages().map(nodeRow);
  for (const file of files) yield* graph.nodesIn(file).map(nodeRow);
  yield* graph.edgesFromPackages().map(edgeRow).sort(compareEdges);
  const [tests, flows] = [new TestEdges(graph), new DataFlows(graph)];
  for (const file of files) {
    const edges = graph.edgesFromFile(file);
    const flowRows = flows
      .inFile(file, edges)
      .map((flow) => ({ ...edgeRow(flow), file: flow.file, arg_to_param: flow.argToParam }));
    yield* [...edges, ...tests.among(edges)].map(edgeRow).concat(flowRows).sort(compareEdges);
  }
}

function endOf({ id, label, name, file, line }: GraphNode): EdgeEnd {
  return { id, label, name, file, line };
}

function compareEdges(a: EdgeRow, b: EdgeRow): number {
  return (
    a.line - b.line ||
    compareText(a.from.id, b.from.id) ||
    compareText(a.type, b.type) ||
    compareText(a.to.id, b.to.id) ||
    compareText(a.strategy, b.strategy) ||
    compareText(a.arg_to_param ?? "", b.arg_to_param ?? "")
  );
}
