/** Cycles in a graph whose nodes are the positions of its adjacency lists. Nothing here recurses. */

export type Successors = readonly (readonly number[])[];

/** Tarjan's strongly connected components. Each comes after all that it can reach. */
export function strongComponents(successors: Successors): number[][] {
  const DONE = successors.length + 1;
  /** From 1, in the order of discovery. */
  const rank = new Int32Array(successors.length);
  const lowest = new Int32Array(successors.length);
  const components: number[][] = [];
  const waiting: number[] = [];
  const path: { node: number; next: number; waitingBefore: number }[] = [];
  let discovered = 0;
  const enter = (node: number): void => {
    rank[node] = lowest[node] = ++discovered;
    path.push({ node, next: 0, waitingBefore: waiting.length });
    waiting.push(node);
  };
  const lower = (node: number, to: number | undefined): void => {
    lowest[node] = Math.min(lowest[node] as number, to as number);
  };

  for (let root = 0; root < successors.length; root++) {
    if (rank[root] === 0) enter(root);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const target = successors[step.node]?.[step.next++];
      if (target === undefined) {
        path.pop();
        const parent = path.at(-1);
        if (parent) lower(parent.node, lowest[step.node]);
        if (lowest[step.node] !== rank[step.node]) continue;
        const component = waiting.splice(step.waitingBefore);
        for (const node of component) rank[node] = DONE;
        components.push(component.sort((a, b) => a - b));
      } else if (rank[target] === 0) enter(target);
      else lower(step.node, rank[target]);
    }
  }
  return components;
}

export interface Witness {
  /** Starts at the node that it was sought for, which is not repeated. */
  readonly nodes: readonly number[];
  /** The size of its component. */
  readonly among: number;
}

/** The searches of one component may follow this many times its edges, */
const PASSES_PER_COMPONENT = 32;
/** and all together this many more, which is enough to finish a component of about a thousand files. */
const SPARE_STEPS = 5_000_000;
/** Keeping a witness costs more than finding it, and this also bounds the size of the answer. */
const STEPS_PER_WITNESS_NODE = 10;

/**
 * A shortest cycle through each wanted node, each once. Doing that for every node is quadratic, so the work is capped:
 * each component gets a witness, and `unsearched` counts the nodes on a cycle that no witness shows.
 */
export function shortestCycles(
  successors: Successors,
  isWanted: (node: number) => boolean,
): { witnesses: Witness[]; components: number[][]; unsearched: number } {
  const components = strongComponents(successors).filter((nodes) => nodes.length > 1 && nodes.some(isWanted));
  const componentOf = new Int32Array(successors.length).fill(-1);
  const seenFrom = new Int32Array(successors.length).fill(-1);
  const parent = new Int32Array(successors.length);
  const isShown = new Uint8Array(successors.length);
  const witnesses = new Map<string, Witness>();
  let stepsLeft = SPARE_STEPS;
  let unsearched = 0;

  const cycleThrough = (start: number): number[] => {
    const queue = [start];
    for (const node of queue) {
      for (const target of successors[node] ?? []) {
        stepsLeft--;
        if (target === start) {
          const nodes = [node];
          for (let at = node; at !== start; at = parent[at] as number) nodes.push(parent[at] as number);
          return nodes.reverse();
        }
        if (componentOf[target] !== componentOf[start] || seenFrom[target] === start) continue;
        [seenFrom[target], parent[target]] = [start, node];
        queue.push(target);
      }
    }
    throw new Error("A node of a strong component lies on no cycle");
  };

  for (const [position, component] of components.entries()) {
    for (const node of component) componentOf[node] = position;
    const edges = component.reduce((sum, node) => sum + (successors[node]?.length ?? 0), 0);
    stepsLeft = Math.max(stepsLeft, 0) + edges * PASSES_PER_COMPONENT;
    const wanted = component.filter(isWanted);
    for (const start of wanted) {
      if (stepsLeft <= 0) break;
      const nodes = cycleThrough(start);
      stepsLeft -= nodes.length * STEPS_PER_WITNESS_NODE;
      const least = nodes.indexOf(nodes.reduce((a, b) => Math.min(a, b)));
      const key = [...nodes.slice(least), ...nodes.slice(0, least)].join();
      if (!witnesses.has(key)) witnesses.set(key, { nodes, among: component.length });
      for (const node of nodes) isShown[node] = 1;
    }
    unsearched += wanted.filter((node) => !isShown[node]).length;
  }
  return { witnesses: [...witnesses.values()], components, unsearched };
}
