/**
 * The Leiden algorithm (Traag, Waltman and van Eck, 2019), for modularity: move nodes, refine each community into
 * well-connected parts, and go on with those parts as nodes. It knows nothing of code.
 */
import { mix } from "../../model/hash.ts";
import { type Adjacency, AdjacencyBuilder, addAt, at, strengthsOf, sumOf, sumsByGroup } from "./adjacency.ts";

/** How far refinement strays from the best merge, in units of link weight. */
const RANDOMNESS = 0.01;
/** Smaller gains are rounding errors, and chasing them might never end. */
const MIN_GAIN = 1e-9;
const MIN_PASS_GAIN = 1e-4;
const MAX_PASSES = 10;
/** A small graph gets several starts, as many as cost about one start on this many links. */
const LINKS_FOR_STARTS = 40_000;
const MAX_STARTS = 8;

export interface Partition {
  /** By node. Communities are numbered from 0 in the order of their first nodes, and each is connected. */
  readonly communities: Int32Array;
  readonly modularity: number;
}

type Random = () => number;

/** One graph of the hierarchy. A node's strength counts the links inside it too. */
interface Level extends Adjacency {
  readonly strengths: Float64Array;
  readonly totalStrength: number;
}

/** The weight of one node's links into each group around it. */
class Tally {
  readonly weights: Float64Array;
  /** The first `size` are the groups that have any weight. */
  readonly groups: Int32Array;
  size = 0;

  constructor(size: number) {
    this.weights = new Float64Array(size);
    this.groups = new Int32Array(size);
  }

  /** With `within`, only links that stay inside the node's own entry there count. */
  count({ starts, neighbours, weights }: Adjacency, node: number, groups: Int32Array, within?: Int32Array): void {
    while (this.size > 0) this.weights[at(this.groups, --this.size)] = 0;
    for (let i = at(starts, node); i < at(starts, node + 1); i++) {
      const neighbour = at(neighbours, i);
      if (within && within[neighbour] !== within[node]) continue;
      const group = at(groups, neighbour);
      if (addAt(this.weights, group, at(weights, i)) === 0) this.groups[this.size++] = group;
    }
  }
}

function singletons(size: number): Int32Array {
  const nodes = new Int32Array(size);
  for (let node = 0; node < size; node++) nodes[node] = node;
  return nodes;
}

function shuffled(size: number, random: Random): Int32Array {
  const order = new Int32Array(size);
  for (let node = 0; node < size; node++) {
    const place = Math.floor(random() * (node + 1));
    order[node] = at(order, place);
    order[place] = node;
  }
  return order;
}

/** Numbers the groups from 0, in place, and counts them. */
function renumber(groups: Int32Array): number {
  const numbers = new Int32Array(groups.length).fill(-1);
  let count = 0;
  for (let node = 0; node < groups.length; node++) {
    const group = at(groups, node);
    if (numbers[group] === -1) numbers[group] = count++;
    groups[node] = at(numbers, group);
  }
  return count;
}

/** Moves each node to its best community, and looks again only at the neighbours of those that moved. */
function moveNodes(level: Level, communities: Int32Array, random: Random): void {
  const { size, starts, neighbours, strengths, totalStrength } = level;
  const totals = sumsByGroup(strengths, communities);
  const members = new Int32Array(size);
  for (const community of communities) addAt(members, community, 1);
  const empty: number[] = [];
  for (let community = 0; community < size; community++) if (members[community] === 0) empty.push(community);
  const tally = new Tally(size);
  const queue = shuffled(size, random);
  const isQueued = new Uint8Array(size).fill(1);

  for (let head = 0, tail = size; head < tail; head++) {
    const node = at(queue, head % size);
    const strength = at(strengths, node);
    const old = at(communities, node);
    isQueued[node] = 0;
    tally.count(level, node, communities);
    addAt(totals, old, -strength);
    addAt(members, old, -1);

    let best = old;
    let bestGain = at(tally.weights, old) - (strength * at(totals, old)) / totalStrength;
    for (let i = 0; i < tally.size; i++) {
      const community = at(tally.groups, i);
      const gain = at(tally.weights, community) - (strength * at(totals, community)) / totalStrength;
      if (gain <= bestGain + MIN_GAIN) continue;
      best = community;
      bestGain = gain;
    }
    if (bestGain < -MIN_GAIN && members[old] !== 0) best = empty.pop() as number;
    addAt(totals, best, strength);
    addAt(members, best, 1);
    if (best === old) continue;

    communities[node] = best;
    if (members[old] === 0) empty.push(old);
    for (let i = at(starts, node); i < at(starts, node + 1); i++) {
      const neighbour = at(neighbours, i);
      if (isQueued[neighbour] || communities[neighbour] === best) continue;
      isQueued[neighbour] = 1;
      queue[tail++ % size] = neighbour;
    }
  }
}

/** One of the first `count` positions, the more likely the higher its gain. Overwrites the gains with their odds. */
function drawByGain(gains: Float64Array, count: number, random: Random): number {
  let best = 0;
  for (let position = 1; position < count; position++) if (at(gains, position) > at(gains, best)) best = position;
  const bestGain = at(gains, best);
  let sum = 0;
  for (let position = 0; position < count; position++) {
    gains[position] = Math.exp((at(gains, position) - bestGain) / RANDOMNESS);
    sum += at(gains, position);
  }
  let rest = random() * sum;
  for (let position = 0; position < count; position++) {
    rest -= at(gains, position);
    if (rest < 0) return position;
  }
  return best;
}

/** Splits each community into parts that grow from single nodes, along links, and only where well connected. */
function refine(level: Level, communities: Int32Array, random: Random): Int32Array {
  const { size, strengths, totalStrength } = level;
  const communityTotals = sumsByGroup(strengths, communities);
  const parts = singletons(size);
  const totals = strengths.slice();
  const toRestOfCommunity = strengthsOf(level, communities);
  const hasGrown = new Uint8Array(size);
  const tally = new Tally(size);
  const choices = new Int32Array(size);
  const gains = new Float64Array(size);
  const isWellConnected = (part: number): boolean => {
    const rest = at(communityTotals, at(communities, part)) - at(totals, part);
    return at(toRestOfCommunity, part) >= (at(totals, part) * rest) / totalStrength - MIN_GAIN;
  };

  for (const node of shuffled(size, random)) {
    if (hasGrown[node] || !isWellConnected(node)) continue;
    tally.count(level, node, parts, communities);
    choices[0] = node;
    gains[0] = 0;
    let count = 1;
    for (let i = 0; i < tally.size; i++) {
      const part = at(tally.groups, i);
      const gain = at(tally.weights, part) - (at(strengths, node) * at(totals, part)) / totalStrength;
      if (gain < 0 || !isWellConnected(part)) continue;
      choices[count] = part;
      gains[count++] = gain;
    }
    const part = at(choices, drawByGain(gains, count, random));
    if (part === node) continue;
    parts[node] = part;
    hasGrown[part] = 1;
    addAt(totals, part, at(strengths, node));
    addAt(toRestOfCommunity, part, at(toRestOfCommunity, node) - 2 * at(tally.weights, part));
  }
  return parts;
}

function aggregate(level: Level, parts: Int32Array, partCount: number): Level {
  const { size, starts, neighbours, weights, strengths, totalStrength } = level;
  const builder = new AdjacencyBuilder(partCount);
  for (let node = 0; node < size; node++) {
    for (let i = at(starts, node); i < at(starts, node + 1) && at(neighbours, i) < node; i++) {
      builder.link(at(parts, node), at(parts, at(neighbours, i)), at(weights, i));
    }
  }
  return { ...builder.build(), strengths: sumsByGroup(strengths, parts, partCount), totalStrength };
}

/** Splitting a community where it has no links can only raise modularity. */
function connectedPieces({ size, starts, neighbours }: Adjacency, communities: Int32Array): Int32Array {
  const pieces = new Int32Array(size).fill(-1);
  for (let first = 0, count = 0; first < size; first++) {
    if (pieces[first] !== -1) continue;
    pieces[first] = count;
    const reached = [first];
    for (const node of reached) {
      for (let i = at(starts, node); i < at(starts, node + 1); i++) {
        const neighbour = at(neighbours, i);
        if (pieces[neighbour] !== -1 || communities[neighbour] !== communities[node]) continue;
        pieces[neighbour] = count;
        reached.push(neighbour);
      }
    }
    count++;
  }
  return pieces;
}

function improve(base: Level, start: Int32Array, random: Random): Int32Array {
  let level = base;
  let communities = start.slice();
  let places = singletons(base.size);
  for (;;) {
    moveNodes(level, communities, random);
    renumber(communities);
    const parts = refine(level, communities, random);
    const partCount = renumber(parts);
    // A refinement that merges nothing ends the climb, and may leave a community whose parts have no link.
    if (partCount === level.size) break;
    const inherited = new Int32Array(partCount);
    for (let node = 0; node < level.size; node++) inherited[at(parts, node)] = at(communities, node);
    places = places.map((node) => at(parts, node));
    level = aggregate(level, parts, partCount);
    communities = inherited;
  }
  return connectedPieces(
    base,
    places.map((node) => at(communities, node)),
  );
}

/** The share of link weight inside communities, less what chance would put there. 0 for a graph with no links. */
export function modularityOf(graph: Adjacency, communities: Int32Array): number {
  const strengths = strengthsOf(graph);
  const total = sumOf(strengths);
  if (total === 0) return 0;
  const byChance = sumOf(sumsByGroup(strengths, communities).map((sum) => (sum / total) ** 2));
  return sumOf(strengthsOf(graph, communities)) / total - byChance;
}

/** The same graph and seed give the same partition. Weights must be positive. */
export function leiden(graph: Adjacency, seed = 1): Partition {
  const strengths = strengthsOf(graph);
  const base = { ...graph, strengths, totalStrength: sumOf(strengths) };
  const scored = (communities: Int32Array): Partition => ({
    communities,
    modularity: modularityOf(graph, communities),
  });
  const apart = scored(singletons(graph.size));
  if (base.totalStrength === 0) return apart;

  let draws = 0;
  const random = (): number => (mix(mix(seed, ++draws), seed) >>> 0) / 2 ** 32;
  const startCount = Math.min(MAX_STARTS, Math.ceil((2 * LINKS_FOR_STARTS) / graph.neighbours.length));
  let best = apart;
  for (let start = 0; start < startCount; start++) {
    let partition = apart;
    for (let pass = 0, gain = 1; pass < MAX_PASSES && gain >= MIN_PASS_GAIN; pass++) {
      const next = scored(improve(base, partition.communities, random));
      gain = next.modularity - partition.modularity;
      partition = next;
    }
    if (partition.modularity > best.modularity) best = partition;
  }
  return best;
}
