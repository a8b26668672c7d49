/** The code that is most like a symbol: by meaning where there are vectors, and always by tokens. */
import { LodegraphError } from "../../model/errors.ts";
import { type Label, nodeId } from "../../model/graph.ts";
import { matchPassages } from "../../store/passages/matching.ts";
import { ROLES } from "../../store/passages/schema.ts";
import { hashOfNode } from "../../store/passages/vectors.ts";
import { compareNodes, type GraphNode, type GraphReader } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { passagesOf } from "../search/follow.ts";
import { identifiersIn } from "../search/terms.ts";
import type { SourceLines } from "../source.ts";
import { cosine } from "./int8.ts";
import { type Nearest, nearestTo } from "./nearest.ts";
import { type Attempt, vectorsOf } from "./project-vectors.ts";
import { fingerprintOf, likeness, linesOf } from "./token-likeness.ts";
import type { VectorSpace } from "./vector-space.ts";

/** How long a server waits for the model, in the tools that compare code. */
const PATIENCE_MS = 5000;
const CANDIDATES = { byVector: 200, byWords: 60, byShape: 150 };
const MAX_TERMS = 24;
const KINDS: readonly (readonly Label[])[] = [
  ["CodeFunction", "CodeMethod"],
  ["CodeClass", "CodeInterface", "CodeEnum", "CodeType"],
];

export interface Similar {
  readonly node: GraphNode;
  readonly similarity: number;
  /** The measure that gave the higher score. */
  readonly by: "vectors" | "tokens";
}

function labelsLike({ label }: GraphNode): readonly Label[] {
  return KINDS.find((kind) => kind.includes(label)) ?? [label];
}

/** Embeds those that lack a vector. Undefined for a node that has no passage. */
async function vectorsOfNodes(space: VectorSpace, nodes: readonly GraphNode[]): Promise<(Int8Array | undefined)[]> {
  const hashes = space.store.read((passages) => nodes.map((node) => hashOfNode(passages, node)));
  const known = hashes.filter((hash) => hash !== undefined);
  await space.embedPassages(known, { urgent: true });
  const vectors = await space.index.vectorsOf(known);
  return hashes.map((hash) => (hash ? vectors.get(hash) : undefined));
}

export async function nearestToNode(workspace: Workspace, node: GraphNode): Promise<Nearest> {
  const vectors = vectorsOf(workspace);
  const { value, note } = await vectors.attempt(PATIENCE_MS, async (space): Promise<Nearest> => {
    const { held, wanted } = await space.index.load();
    const [vector] = held > 0 ? await vectorsOfNodes(space, [node]) : [];
    const note = await vectors.coverageNote(held, wanted);
    if (!vector) return { hits: [], coverage: 0, note: note ?? `${node.id} has no vector.` };
    const hits = await nearestTo(space, vector, CANDIDATES.byVector, { labels: labelsLike(node) });
    return { hits, coverage: Math.min(1, held / wanted), note };
  });
  return value ?? { hits: [], coverage: 0, note };
}

export async function cosineOfNodes(workspace: Workspace, left: GraphNode, right: GraphNode): Promise<Attempt<number>> {
  const pair = await vectorsOf(workspace).attempt(PATIENCE_MS, (space) => vectorsOfNodes(space, [left, right]));
  if (!pair.value) return { note: pair.note };
  const [a, b] = pair.value;
  return a && b ? { value: cosine(a, b) } : { note: `${(a ? right : left).id} has no vector.` };
}

interface Sources {
  readonly workspace: Workspace;
  readonly graph: GraphReader;
  readonly source: SourceLines;
}

/** A copy shares the original's longer names, unless all were changed, and then it still has its length and branches. */
function candidatesFor(node: GraphNode, nearest: Nearest, { workspace, graph, source }: Sources): GraphNode[] {
  const labels = labelsLike(node);
  const names = new Set(identifiersIn(linesOf(node, source).join("\n")).map((words) => words.join("")));
  const terms = [...names].sort((a, b) => b.length - a.length).slice(0, MAX_TERMS);
  const worded = passagesOf(workspace).store.read((passages) =>
    matchPassages(passages, terms, { labels, favoured: ROLES, limit: CANDIDATES.byWords }),
  );
  const keys = [...nearest.hits, ...worded].map(({ path, slot }) => nodeId(graph.inventory.file(path)?.key ?? 0, slot));
  const found = [...graph.nodes(keys).values(), ...graph.nodesShapedLike(node, labels, CANDIDATES.byShape)];
  return [...new Map(found.map((it) => [it.id, it])).values()];
}

function overlaps(a: GraphNode, b: GraphNode): boolean {
  const holds = (outer: GraphNode, inner: GraphNode): boolean =>
    outer.startLine < inner.startLine && inner.endLine <= outer.endLine;
  return a.id === b.id || (a.file === b.file && (holds(a, b) || holds(b, a)));
}

/** Best first, without the node itself, what holds it and what it holds. */
export function similarTo(node: GraphNode, nearest: Nearest, sources: Sources): Similar[] {
  const own = fingerprintOf(node, sources.source);
  const cosines = new Map(nearest.hits.map(({ nodeId, similarity }) => [nodeId, similarity]));
  const scored = (other: GraphNode): Similar[] => {
    try {
      const [tokens, meaning = 0] = [likeness(own, fingerprintOf(other, sources.source)), cosines.get(other.id)];
      return [{ node: other, similarity: Math.max(tokens, meaning), by: tokens >= meaning ? "tokens" : "vectors" }];
    } catch (error) {
      // An answer from an older index, which says so, may name a file that is gone.
      if (error instanceof LodegraphError) return [];
      throw error;
    }
  };
  return candidatesFor(node, nearest, sources)
    .filter((other) => !overlaps(node, other))
    .flatMap(scored)
    .sort((a, b) => b.similarity - a.similarity || compareNodes(a.node, b.node));
}
