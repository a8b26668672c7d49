/** Groups of code that belong together. They are found on first use, and kept until the index changes. */
import type { GraphNode, GraphReader } from "../../store/reader.ts";
import { addTo } from "../structure.ts";
import { counted } from "../wording.ts";
import { at, strengthsOf } from "./adjacency.ts";
import { labeller } from "./community-names.ts";
import { leiden } from "./leiden.ts";
import { projectionOf, type UnitKind } from "./projection.ts";

const NAMED_IN_SUMMARY = 3;
const PLURALS = { function: "functions", class: "classes", file: "files" } as const;

export interface CommunityRow {
  /** From 1, by size. It holds for one state of the tree. */
  readonly id: number;
  readonly label: string;
  readonly summary: string;
  readonly memberCount: number;
}

export interface Community extends CommunityRow {
  /** Those whose ties are strong, and mostly inside the community, come first. */
  readonly members: readonly GraphNode[];
}

export interface Clustering {
  /** Largest first. A unit with no ties is a community of its own. */
  readonly communities: readonly Community[];
  readonly modularity: number;
}

export function countedUnits(count: number, kind: UnitKind): string {
  return counted(count, kind, PLURALS[kind]);
}

function cluster(graph: GraphReader, kind: UnitKind): Clustering {
  const { units, adjacency } = projectionOf(graph, kind);
  const partition = leiden(adjacency);
  const strengths = strengthsOf(adjacency);
  // A helper that every community uses is typical of none.
  const centrality = strengthsOf(adjacency, partition.communities).map(
    (inside, unit) => inside && inside * (inside / at(strengths, unit)) ** 2,
  );
  const groups = new Map<number, number[]>();
  for (const [position, community] of partition.communities.entries()) addTo(groups, community, position);
  const labelOf = labeller(units);
  const communities = [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((positions, rank): Community => {
      positions.sort((a, b) => at(centrality, b) - at(centrality, a));
      const members = positions.map((position) => units[position] as GraphNode);
      const central = members.slice(0, NAMED_IN_SUMMARY).map(({ qualifiedName }) => qualifiedName);
      const lead = members.length > central.length ? " around" : ":";
      const summary = `${countedUnits(members.length, kind)}${lead} ${central.join(", ")}`;
      return { id: rank + 1, label: labelOf(members), summary, memberCount: members.length, members };
    });
  return { communities, modularity: partition.modularity };
}

export function clusteringOf(graph: GraphReader, kind: UnitKind): Clustering {
  return graph.remember(`communities of ${kind}`, () => cluster(graph, kind));
}

/**
 * The communities of files that hold a query's hits (best hit first), ranked by those hits. With no hit in any of
 * them, the list is empty. Without `hits`, it is all communities, largest first.
 */
export function communitiesFor(graph: GraphReader, hits?: readonly Pick<GraphNode, "file">[]): CommunityRow[] {
  const { communities } = clusteringOf(graph, "file");
  const rowOf = ({ id, label, summary, memberCount }: Community): CommunityRow => ({ id, label, summary, memberCount });
  if (!hits) return communities.map(rowOf);
  const byFile = new Map(communities.flatMap((it) => it.members.map(({ file }) => [file, it] as const)));
  const scores = new Map<Community, number>();
  for (const [rank, { file }] of hits.entries()) {
    const community = byFile.get(file);
    if (community) scores.set(community, (scores.get(community) ?? 0) + 1 / (rank + 1));
  }
  return [...scores].sort((a, b) => b[1] - a[1]).map(([community]) => rowOf(community));
}
