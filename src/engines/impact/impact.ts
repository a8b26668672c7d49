/** What a change to some symbols may break. Symbols and files are answered by this one walk. */
import type { GraphNode, GraphReader } from "../../store/reader.ts";
import { LazyNodes } from "../lazy-nodes.ts";
import { CALLER_EDGES, KnownUses, STRUCTURAL_EDGES, type Step } from "../links.ts";
import { type Reached, type Walk, walk } from "../walk.ts";
import { type AffectedRoute, routesOf } from "./routes.ts";

export const DEFAULT_IMPACT_DEPTH = 3;
export const MAX_IMPACT_DEPTH = 10;

/** Importers are listed but not followed: through one barrel, everything imports everything. */
const FOLLOWED_EDGES = [...CALLER_EDGES, ...STRUCTURAL_EDGES.filter((type) => type !== "IMPORTS")];

export interface Impact {
  /** Each once: certain before possible, then the nearest, then those on which most others hang. Tests come last. */
  readonly dependents: readonly Reached[];
  /** The other files that import a changed file, tests last. */
  readonly importers: readonly string[];
  /** Those whose handler changes or is a dependent, in the same order. */
  readonly routes: readonly AffectedRoute[];
  /** False if the walk left paths unexplored, so that counts beyond depth 1 are lower bounds. */
  readonly complete: boolean;
  /** The dependents that calls alone reach, the direct ones ranked as above. */
  callers(): { readonly walk: Walk; readonly direct: readonly Reached[] };
}

/** An override shares its base's signature, but does not run the base's body, nor what that calls. */
function carriesChange(step: Step, from: Reached | undefined): boolean {
  const isOverride = step.type === "IMPLEMENTS" && step.near.label === "CodeMethod";
  return !isOverride || !from || STRUCTURAL_EDGES.includes(from.link.type);
}

/** `changed` holds every node that counts as changed: for a class or file, its contents too. */
export function impactOf(graph: GraphReader, changed: readonly GraphNode[], depth = DEFAULT_IMPACT_DEPTH): Impact {
  const known = { nodes: new LazyNodes(graph), uses: new KnownUses(graph, FOLLOWED_EDGES) };
  // Up to the first step that is no call, this walk is also the walk of callers.
  let firstOtherDepth = Number.POSITIVE_INFINITY;
  const { reached, complete } = walk(graph, changed, {
    direction: "inbound",
    types: FOLLOWED_EDGES,
    depth,
    known,
    seeksCertainty: true,
    follows(step, from) {
      if (!carriesChange(step, from)) return false;
      if (STRUCTURAL_EDGES.includes(step.type)) firstOtherDepth = Math.min(firstOtherDepth, (from?.depth ?? 0) + 1);
      return true;
    },
  });
  // A second entry for a node is a certain path, and replaces the doubtful one.
  const best = new Map<number, Reached>();
  for (const entry of reached) best.set(entry.key, entry);
  const isCallWalk = firstOtherDepth > depth && best.size === reached.length;

  const files = changed.filter((node) => node.label === "CodeFile");
  const paths = new Set(files.map(({ file }) => file));
  const imports = { nodes: known.nodes, uses: new KnownUses(graph, ["IMPORTS"]) };
  const importers = walk(graph, files, { direction: "inbound", types: ["IMPORTS"], depth: 1, known: imports }).reached;
  for (const entry of importers) if (best.get(entry.key)?.depth !== 1) best.set(entry.key, entry);
  for (const { key } of changed) best.delete(key);

  const byWeight = rankingOf(reached);
  return {
    dependents: [...best.values()].sort(byWeight),
    importers: [...new Set(importers.map(({ file }) => file))].filter((file) => !paths.has(file)),
    routes: routesOf(graph, changed, best),
    complete,
    callers() {
      const firstLevel = firstOtherDepth > 1 ? reached.filter((it) => it.depth === 1) : undefined;
      const calls = isCallWalk
        ? { reached, complete }
        : walk(graph, changed, { direction: "inbound", types: CALLER_EDGES, depth, known, firstLevel });
      return { walk: calls, direct: calls.reached.filter((it) => it.depth === 1).sort(byWeight) };
    },
  };
}

/** Ties keep the walk's order. */
function rankingOf(reached: readonly Reached[]): (a: Reached, b: Reached) => number {
  const carried = new Map<number, number>();
  for (const entry of reached) {
    if (entry.inTest || !entry.certain) continue;
    for (let above = entry.parent; above; above = above.parent) {
      carried.set(above.key, (carried.get(above.key) ?? 0) + 1);
    }
  }
  // That a file imports the changed one says less than any use of a symbol.
  const onlyImports = (it: Reached): number => Number(it.link.type === "IMPORTS");
  return (a, b) =>
    Number(a.inTest) - Number(b.inTest) ||
    Number(b.certain) - Number(a.certain) ||
    onlyImports(a) - onlyImports(b) ||
    a.depth - b.depth ||
    Number(a.guessed) - Number(b.guessed) ||
    (carried.get(b.key) ?? 0) - (carried.get(a.key) ?? 0);
}
