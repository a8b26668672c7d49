/** From nodes of a project's graph to targets of claims, and back. */
import type { Claim, ClaimTarget } from "../../model/memory.ts";
import { isWithin } from "../../model/paths.ts";
import type { GraphNode, GraphReader, SourceFile } from "../../store/reader.ts";
import type { Checkout, Workspace } from "../../workspace/types.ts";
import { storedId } from "../memory/stored-ids.ts";
import { isEnvironmentVariable, isFolder, withContents } from "../structure.ts";
import { isLive } from "./lifetime.ts";
import { holdsByName, overlaps, splitId } from "./overlap.ts";

/** Undefined for a path of the checkout that shares nothing with the project. */
export function pathInProject({ prefix }: Checkout, path: string): string | undefined {
  if (prefix === "" || path.startsWith(prefix)) return path.slice(prefix.length);
  return isWithin(prefix.slice(0, -1), path) ? "" : undefined;
}

/** The symbols around any of the nodes, wherever they are declared. */
function ownersOf(graph: GraphReader, nodes: readonly GraphNode[]): GraphNode[] {
  const owners = new Set<number>();
  for (let level = nodes.map((node) => node.key); level.length > 0; ) {
    level = graph
      .edgesTo(level, ["DEFINES", "DEFINES_METHOD"])
      .flatMap(({ source }) => (owners.has(source) ? [] : source));
    for (const key of level) owners.add(key);
  }
  return [...graph.nodes(owners).values()].filter((owner) => owner.label !== "CodeFile");
}

export function targetOf(graph: GraphReader, checkout: Checkout, node: GraphNode): ClaimTarget {
  const target = { kind: "code", id: storedId(checkout, node.id) } as const;
  if (isFolder(node)) return target;
  const idsOf = (nodes: GraphNode[]): string[] | undefined =>
    nodes.length > 0 ? nodes.map(({ id }) => storedId(checkout, id)).sort() : undefined;
  const isElsewhere = (other: GraphNode): boolean => other.file !== node.file;
  if (node.label === "CodeFile") {
    return { ...target, owners: idsOf(ownersOf(graph, nodesOf(graph, checkout, target)).filter(isElsewhere)) };
  }
  const parts = idsOf(withContents(graph, node).filter(isElsewhere));
  return { ...target, owners: idsOf(ownersOf(graph, [node])), parts };
}

/** The indexed files that a path of the checkout is or holds. */
export function filesOf(graph: GraphReader, checkout: Checkout, storedPath: string): SourceFile[] {
  const path = pathInProject(checkout, storedPath);
  if (path === undefined) return [];
  const file = graph.inventory.file(path);
  return file ? [file] : graph.inventory.files().filter((it) => isWithin(it.path, path));
}

/** All of a code target that this graph has. */
export function nodesOf(graph: GraphReader, checkout: Checkout, target: ClaimTarget): GraphNode[] {
  const { path, symbol } = splitId(target.id);
  const nodes = filesOf(graph, checkout, path).flatMap((file) => graph.nodesIn(file));
  if (symbol === undefined) return nodes.filter((node) => !isEnvironmentVariable(node));
  const isMeant = (id: string): boolean => (target.byName ? holdsByName(target.id, id) : id === target.id);
  return nodes.filter((node) => isMeant(storedId(checkout, node.id))).flatMap((node) => withContents(graph, node));
}

/** The live claims on any of the nodes, on what holds one, or on something inside one. Oldest first. */
export async function claimsOn(workspace: Workspace, nodes: readonly GraphNode[]): Promise<Claim[]> {
  const memory = workspace.memory();
  const { claims } = await memory.board(["claims"]);
  const live = claims.filter((claim) => claim.target.kind === "code" && isLive(claim, memory.now()));
  if (live.length === 0) return [];
  const { checkout } = workspace;
  const targets =
    workspace.peek((graph) => nodes.map((node) => targetOf(graph, checkout, node))) ??
    nodes.map((node): ClaimTarget => ({ kind: "code", id: storedId(checkout, node.id) }));
  return live.filter((claim) => targets.some((target) => overlaps(claim.target, target)));
}
