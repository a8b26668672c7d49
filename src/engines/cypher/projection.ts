/** Follows an index, and says which parts of the graph differ from those that it gave before. */
import { fileKeyOf } from "../../model/graph.ts";
import { transactionName } from "../../store/read/inventory.ts";
import type { FileRevision } from "../../store/read/revisions.ts";
import type { GraphReader, Transaction } from "../../store/reader.ts";
import type { ProjectInfo } from "../../workspace/types.ts";
import { EXERCISES } from "../test-edges.ts";
import { edgeRows } from "./edge-rows.ts";
import type { Difference, Part } from "./elements.ts";
import { FileRows, labelsOf, placeOf } from "./file-rows.ts";

const GONE: Part = { nodes: [], edges: [] };
const partOfFile = (key: number): string => `file ${key}`;

export class Projection {
  private readonly project: ProjectInfo;
  private readonly linesOf: (file: string) => readonly string[] | undefined;
  private graph: GraphReader | undefined;
  private listed: readonly FileRevision[] | undefined;
  private files = new Map<number, FileRevision>();
  private traits = new Map<number, ReadonlyMap<number, string>>();
  private transactions = new Map<number, Transaction>();
  private folders = "";

  constructor(project: ProjectInfo, linesOf: (file: string) => readonly string[] | undefined) {
    this.project = project;
    this.linesOf = linesOf;
  }

  advance(graph: GraphReader): Difference {
    // Each index file has a reader of its own, and integers of its own.
    const isWhole = graph !== this.graph;
    if (isWhole) [this.files, this.traits, this.transactions, this.folders] = [new Map(), new Map(), new Map(), ""];
    const parts = new Map<string, Part>();
    const listed = graph.revisions.files();
    if (listed !== this.listed) {
      // If this fails half way, the next difference is whole.
      this.graph = undefined;
      this.addTransactions(graph, parts);
      this.addFiles(graph, listed, parts);
      this.addFolders(graph, parts);
    }
    [this.graph, this.listed] = [graph, listed];
    return { isWhole, parts };
  }

  private addFiles(graph: GraphReader, listed: readonly FileRevision[], parts: Map<string, Part>): void {
    const before = this.files;
    this.files = new Map(listed.map((file) => [file.key, file]));
    for (const key of before.keys()) {
      if (this.files.has(key)) continue;
      parts.set(partOfFile(key), GONE);
      this.traits.delete(key);
    }
    const rows = new FileRows(graph, this.project, this.files, this.linesOf);
    const changed = listed.filter(({ key, revision }) => before.get(key)?.revision !== revision);
    const altered = this.rewrite(graph, rows, changed, parts);

    // A renamed parameter, say, changes the derived edges of callers that had no need to be linked again.
    const callers = new Set(graph.edgesTo(altered, EXERCISES).map(({ source }) => fileKeyOf(source)));
    const affected = [...callers].flatMap((key) => (parts.has(partOfFile(key)) ? [] : (this.files.get(key) ?? [])));
    this.rewrite(graph, rows, affected, parts);
  }

  /** Returns the nodes that stayed, and whose traits did not. */
  private rewrite(
    graph: GraphReader,
    rows: FileRows,
    files: readonly FileRevision[],
    parts: Map<string, Part>,
  ): number[] {
    if (files.length === 0) return [];
    const changes = graph.revisions.lastChanges(files.map(({ path }) => path));
    return files.flatMap((file) => {
      const { part, traits } = rows.of(file, this.transactions.get(changes.get(file.path) ?? 0));
      const old = [...(this.traits.get(file.key) ?? [])];
      parts.set(partOfFile(file.key), part);
      this.traits.set(file.key, traits);
      return old.flatMap(([key, was]) => (traits.has(key) && traits.get(key) !== was ? key : []));
    });
  }

  private addFolders(graph: GraphReader, parts: Map<string, Part>): void {
    const packages = graph.packages();
    const folders = packages.map(({ id }) => id).join("\0");
    if (folders === this.folders) return;
    this.folders = folders;
    parts.set("folders", {
      nodes: packages.map((node) => {
        const name = node.label === "CodeProject" ? this.project.name : node.name;
        return { key: node.key, labels: labelsOf(node), properties: { ...placeOf(node, this.project), name } };
      }),
      // The edge into a file is that file's.
      edges: graph.edgesFromPackages().flatMap((edge) => (edge.type === "CONTAINS_PACKAGE" ? edgeRows(edge) : [])),
    });
  }

  private addTransactions(graph: GraphReader, parts: Map<string, Part>): void {
    const before = this.transactions;
    this.transactions = new Map(graph.revisions.transactions().map((transaction) => [transaction.id, transaction]));
    for (const id of before.keys()) if (!this.transactions.has(id)) parts.set(transactionName(id), GONE);
    for (const { id: serial, time, mode, gitCommit, agentId } of this.transactions.values()) {
      if (before.has(serial)) continue;
      const id = transactionName(serial);
      const own = { type: `${mode}_rebuild`, timestamp: time, mode, gitCommit: gitCommit ?? undefined };
      const properties = { id, projectId: this.project.name, ...own, agentId: agentId ?? undefined };
      parts.set(id, { nodes: [{ key: id, labels: ["GRAPH_TX"], properties }], edges: [] });
    }
  }
}
