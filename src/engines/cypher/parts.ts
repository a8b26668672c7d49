/** The parts of the graph. To give Cypher more, add a part here and its names to `vocabulary.ts`. */
import { transactionName } from "../../store/read/inventory.ts";
import { documentsOf } from "../docs/documents.ts";
import { DocLinks } from "../docs/links.ts";
import { clusteringOf } from "../graph/clustering.ts";
import { derivedFlows, derivedTests } from "./derived-rows.ts";
import { edgeRows, STRUCTURE_TYPES, structureOf } from "./edge-rows.ts";
import type { Part, Rows, Slice, Source } from "./elements.ts";
import { boardSlices, episodeSlices } from "./memory-rows.ts";
import { exportRows, importRows, variableRows } from "./module-rows.ts";
import { folderRow, NodeRows } from "./node-rows.ts";
import { byFile, revisionOfAll } from "./slices.ts";
import { LXDIG_LABELS } from "./vocabulary.ts";

/** The first holds the nodes at which the edges of all others end. */
export const PARTS: readonly Part[] = [
  { labels: "always", types: [], slices: codeNodes },
  { labels: [], types: STRUCTURE_TYPES, slices: codeEdges },
  { labels: [], types: ["TESTS"], slices: derivedTests },
  { labels: [], types: ["DATA_FLOWS"], slices: derivedFlows },
  { labels: ["IMPORT"], types: ["IMPORTS", "REFERENCES"], slices: (it) => byFile(it, (file) => importRows(it, file)) },
  { labels: ["EXPORT"], types: ["EXPORTS"], slices: (it) => byFile(it, (file) => exportRows(it, file)) },
  { labels: ["VARIABLE"], types: ["CONTAINS"], slices: (it) => byFile(it, (file) => variableRows(it, file)) },
  { labels: [], types: ["DOC_DESCRIBES"], slices: docLinks, isLocal: true },
  { labels: ["COMMUNITY"], types: ["BELONGS_TO"], slices: communities, isLocal: true },
  { labels: ["GRAPH_TX"], types: [], slices: transactions, isLocal: true },
  {
    labels: ["EPISODE", "LEARNING"],
    types: ["INVOLVES", "APPLIES_TO", "NEXT_EPISODE"],
    slices: episodeSlices,
    isLocal: true,
  },
  { labels: ["CLAIM", "TASK", "FEATURE"], types: ["TARGETS", "IMPLEMENTS"], slices: boardSlices, isLocal: true },
];

function folderSlice({ graph }: Source, rows: () => Rows): Slice {
  const revision = graph.remember("folder ids", () => JSON.stringify(graph.packages().map(({ key, id }) => [key, id])));
  return { name: "folders", revision, rows };
}

function codeNodes(source: Source): Slice[] {
  const nodes = new NodeRows(source);
  return [
    folderSlice(source, () => ({ nodes: source.graph.packages().map((node) => folderRow(node, source.project)) })),
    ...byFile(source, (file) => ({ nodes: nodes.of(file) })),
  ];
}

function codeEdges(source: Source): Slice[] {
  const { graph } = source;
  // The edge into a file is that file's.
  const betweenFolders = () => graph.edgesFromPackages().filter(({ type }) => type === "CONTAINS_PACKAGE");
  return [
    folderSlice(source, () => ({ edges: betweenFolders().flatMap(edgeRows) })),
    ...byFile(source, (file, types) => ({ edges: structureOf(graph, file, types) })),
  ];
}

/** A name in a document may come to mean another symbol by an edit to any file. */
function docLinks(source: Source): Slice[] {
  const { graph } = source;
  const links = new DocLinks(source, graph);
  return documentsOf(graph).map((file) => ({
    name: file.key,
    revision: revisionOfAll(graph),
    rows: () => ({
      edges: links.bySection(file).flatMap(({ section, mentions }) => {
        const lines = new Map<number, number>();
        for (const mention of mentions) {
          const [target, namesake] = links.targetsOf(mention);
          if (target && !namesake && !lines.has(target.key)) lines.set(target.key, mention.line);
        }
        const type = "DOC_DESCRIBES";
        return [...lines].map(([target, line]) => ({ type, source: section.node.key, target, properties: { line } }));
      }),
    }),
  }));
}

/** Those of files, as in a global search. A file's functions and classes belong where it does. */
function communities({ graph, project }: Source): Slice[] {
  const clustering = graph.remember("communities of files", () => clusteringOf(graph, "file"));
  const homes = new Map<string, string>();
  const groups = clustering.communities.map((community): Slice => {
    const { label, summary, memberCount, members } = community;
    const id = `community-${community.id}`;
    for (const file of members) homes.set(file, id);
    const properties = { id, projectId: project.name, label, summary, memberCount, centralNode: members[0] };
    const nodes = [{ key: id, labels: ["COMMUNITY"], properties }];
    return { name: id, revision: JSON.stringify(properties), rows: () => ({ nodes }) };
  });
  const memberships = graph.revisions.files().flatMap((file): Slice[] => {
    const home = homes.get(file.path);
    if (!home) return [];
    const rows = (types: readonly string[]): Rows => {
      const members = types.length > 0 ? graph.nodesIn(file).filter(({ label }) => label in LXDIG_LABELS) : [];
      return { edges: members.map(({ key }) => ({ type: "BELONGS_TO", source: key, target: home, properties: {} })) };
    };
    return [{ name: file.key, revision: `${file.revision} ${home}`, rows }];
  });
  return [...groups, ...memberships];
}

function transactions({ graph, project }: Source): Slice[] {
  return graph.revisions.transactions().map(({ id: serial, time, mode, gitCommit, agentId }) => {
    const id = transactionName(serial);
    const own = { type: `${mode}_rebuild`, timestamp: time, mode, gitCommit: gitCommit ?? undefined };
    const properties = { id, projectId: project.name, ...own, agentId: agentId ?? undefined };
    return { name: id, revision: "", rows: () => ({ nodes: [{ key: id, labels: ["GRAPH_TX"], properties }] }) };
  });
}
