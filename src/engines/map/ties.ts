/** How much each file uses each other one. Kept between calls: after an edit, only relinked files are read again. */
import { setImmediate as nextTurn } from "node:timers/promises";
import { STRATEGIES } from "../../model/graph.ts";
import type { FileRevision } from "../../store/read/revisions.ts";
import type { UseCount, UseKinds } from "../../store/read/use-counts.ts";
import type { GraphReader } from "../../store/reader.ts";
import type { Workspace } from "../../workspace/types.ts";
import { programFiles } from "../architecture/layers-files.ts";
import { BACKWARD_EDGES, CALLER_EDGES } from "../links.ts";
import { isGuess } from "../walk.ts";
import type { MapRequest } from "./types.ts";

export const USES: UseKinds = {
  types: [...CALLER_EDGES, "INHERITS", "IMPLEMENTS", "USES_TYPE"],
  backward: BACKWARD_EDGES,
  guesses: STRATEGIES.filter((strategy) => isGuess({ strategy })),
};

const SLICE_MS = 20;
const FILES_PER_READ = 50;

type Kept = Map<number, { readonly revision: string; readonly ties: readonly UseCount[] }>;
const keptByGraph = new WeakMap<GraphReader, Kept>();

/** Whose edges are counted. Tests often hold half of all, and the first view needs none of theirs. */
export type Reach = "program" | "all";

export function reachOf({ everything, selected, highlighted }: MapRequest): Reach {
  return everything || selected !== undefined || highlighted.length > 0 ? "all" : "program";
}

/** A project without a program shows all its files. */
function filesIn(graph: GraphReader, reach: Reach): readonly FileRevision[] {
  return graph.remember(`tied files: ${reach}`, () => {
    const program = new Set(programFiles(graph).map(({ key }) => key));
    return graph.revisions.files().filter(({ key }) => reach === "all" || program.size === 0 || program.has(key));
  });
}

/** Reads outdated files until the deadline, and says whether none is left. */
function catchUp(graph: GraphReader, reach: Reach, deadline: number): boolean {
  const kept: Kept = keptByGraph.get(graph) ?? new Map();
  keptByGraph.set(graph, kept);
  const outdated = filesIn(graph, reach).filter(({ key, revision }) => kept.get(key)?.revision !== revision);
  for (let first = 0; first < outdated.length; first += FILES_PER_READ) {
    if (first > 0 && performance.now() > deadline) return false;
    read(graph, outdated.slice(first, first + FILES_PER_READ), kept);
  }
  return true;
}

function read(graph: GraphReader, files: readonly FileRevision[], kept: Kept): void {
  const dependencies = graph.dependencies(files.map(({ key }) => key));
  for (const { key, revision } of files) {
    const ties = graph.useCounts.ownedBy(key, USES);
    const tied = new Set([key, ...ties.map(([, used]) => used)]);
    // An import counts where no use shows the tie, as for constants; not one that leads to every file of a package.
    for (const [, , [imported, another]] of dependencies.get(key)?.imports ?? []) {
      if (imported === undefined || another !== undefined || tied.has(imported)) continue;
      tied.add(imported);
      ties.push([key, imported, 1, 0]);
    }
    kept.set(key, { revision, ties });
  }
}

/** Does the reading for `fileTies` beforehand, in slices between which the server answers others. */
export async function prepareTies(workspace: Workspace, reach: Reach): Promise<void> {
  while (workspace.peek((graph) => catchUp(graph, reach, performance.now() + SLICE_MS)) === false) await nextTurn();
}

/** The ends are files' keys. A pair may come more than once. */
export function fileTies(graph: GraphReader, reach: Reach): readonly UseCount[] {
  return graph.remember(`file ties: ${reach}`, () => {
    catchUp(graph, reach, Number.POSITIVE_INFINITY);
    const kept = keptByGraph.get(graph) as Kept;
    const present = new Set(graph.revisions.files().map(({ key }) => key));
    for (const key of kept.keys()) if (!present.has(key)) kept.delete(key);
    return filesIn(graph, reach).flatMap(({ key }) => kept.get(key)?.ties ?? []);
  });
}
