/** Finds the routes that a request reaches. */
import { HOLE } from "../../linker/framework.ts";
import { sharedDepth } from "../../model/paths.ts";
import { isTestFile } from "../../model/test-files.ts";
import { ANY } from "./fragments.ts";
import { UNKNOWN_PART } from "./paths.ts";
import { type Target, targetOf } from "./urls.ts";

export interface Endpoint {
  readonly node: number;
  readonly file: string;
  readonly method: string;
  readonly path: string;
}

export interface Match {
  readonly nodes: readonly number[];
  readonly isGuess: boolean;
  /** Whether any route fits, even if too many do to name them. */
  readonly fits: boolean;
}

/** A request that fits more routes than this equally well says too little to guess from. */
const MAX_GUESSES = 4;

/** How well a segment fits. Written as digits, so that the scores of whole paths compare as text. */
const Fit = { Rest: "0", Parameter: "1", Pattern: "2", Literal: "3" } as const;

class Branch {
  readonly literals = new Map<string, Branch>();
  /** Segments with a parameter in them, by their shape, in which `:` stands for it. */
  readonly shapes = new Map<string, Branch>();
  readonly ends: Endpoint[] = [];
  /** Those that take any rest of the path. */
  readonly rests: Endpoint[] = [];

  add(segments: readonly string[], endpoint: Endpoint): void {
    let branch: Branch = this;
    for (const segment of segments) {
      if (segment.startsWith("*")) {
        branch.rests.push(endpoint);
        return;
      }
      if (segment.endsWith("?")) branch.ends.push(endpoint);
      const shape = segment.replaceAll(UNKNOWN_PART, HOLE).replace(/:\w+\??|\*\w*/g, HOLE);
      const children = shape === segment ? branch.literals : branch.shapes;
      branch = children.get(shape) ?? new Branch();
      children.set(shape, branch);
    }
    branch.ends.push(endpoint);
  }

  /** Calls `found` with each endpoint that fits, and the fit of each segment. */
  search(segments: readonly string[], score: string, found: (endpoints: Endpoint[], score: string) => void): void {
    const segment = segments[score.length];
    found(this.rests, score + Fit.Rest);
    if (segment === undefined) {
      found(this.ends, score + Fit.Parameter);
      return;
    }
    // A hole at the very end may be a query string.
    const isLast = score.length === segments.length - 1;
    const literal = isLast && segment.endsWith(HOLE) ? segment.slice(0, -1) : segment;
    this.literals.get(literal)?.search(segments, score + Fit.Literal, found);
    for (const [shape, branch] of this.shapes) {
      if (shape === HOLE) branch.search(segments, score + Fit.Parameter, found);
      else if (hasShape(segment, shape)) branch.search(segments, score + Fit.Pattern, found);
    }
  }
}

function hasShape(segment: string, shape: string): boolean {
  const parts = shape.split(HOLE);
  const isFramed = segment.startsWith(parts[0] as string) && segment.endsWith(parts.at(-1) as string);
  return isFramed && parts.every((part) => segment.includes(part));
}

const MAX_SEGMENTS = 64;
/** How many segments of a path a base URL or an unknown prefix may hold. */
const MAX_HIDDEN_SEGMENTS = 4;

/** Letter case is ignored, as Express and ASP.NET ignore it. */
export class RouteTable {
  readonly paths: string[] = [];
  private readonly whole = new Branch();
  /** Each route without its first segments. */
  private readonly tails = new Branch();
  /** What follows the prefix of each route whose prefix is not known. */
  private readonly afterUnknown = new Branch();

  add(endpoint: Endpoint): void {
    this.paths.push(endpoint.path);
    const segments = endpoint.path.toLowerCase().split("/").filter(Boolean).slice(0, MAX_SEGMENTS);
    if (segments[0] === UNKNOWN_PART) {
      this.afterUnknown.add(segments.slice(1), endpoint);
      return;
    }
    this.whole.add(segments, endpoint);
    for (let hidden = 1; hidden < segments.length && hidden <= MAX_HIDDEN_SEGMENTS; hidden++) {
      if (/[:*]/.test(segments[hidden - 1] as string)) break;
      this.tails.add(segments.slice(hidden), endpoint);
    }
  }

  match(method: string | undefined, url: string, fromFile: string): Match {
    const target = targetOf(url.toLowerCase());
    const search = (branch: Branch, hidden = 0): Endpoint[] =>
      mostSpecific(branch, { ...target, segments: target.segments.slice(hidden) }, method, fromFile);
    let found = search(this.whole);
    let isGuess = found.length === 0 || method === undefined || target.isPublic;
    if (found.length === 0 && target.hasOpenStart) found = search(this.tails);
    for (let hidden = 0; found.length === 0 && hidden <= MAX_HIDDEN_SEGMENTS; hidden++) {
      if (hidden < target.segments.length) found = search(this.afterUnknown, hidden);
    }
    const nodes = [...new Set(nearest(found, fromFile).map(({ node }) => node))];
    isGuess ||= nodes.length > 1;
    return { nodes: nodes.length > MAX_GUESSES ? [] : nodes, isGuess, fits: nodes.length > 0 };
  }
}

function mostSpecific(root: Branch, target: Target, method: string | undefined, fromFile: string): Endpoint[] {
  // Parameters alone fit any URL, and the paths of other people's servers often start like the project's own.
  const isRoot = target.segments.length === 0 && !target.hasOpenStart;
  const literalsNeeded = target.isPublic ? 2 : isRoot ? 0 : 1;
  const isFromTest = isTestFile(fromFile);
  let best: Endpoint[] = [];
  let bestScore = "";
  root.search(target.segments, "", (endpoints, fits) => {
    if (endpoints.length === 0 || fits.replace(/[01]/g, "").length < literalsNeeded) return;
    for (const endpoint of endpoints) {
      if (method !== undefined && endpoint.method !== method && endpoint.method !== ANY) continue;
      if (!isFromTest && isTestFile(endpoint.file)) continue;
      const score = `${fits}${Number(endpoint.method !== ANY)}`;
      if (score > bestScore) [best, bestScore] = [[], score];
      if (score === bestScore) best.push(endpoint);
    }
  });
  return best;
}

/** Where several servers have the route, the caller most likely means the one next to it. */
function nearest(endpoints: readonly Endpoint[], fromFile: string): Endpoint[] {
  const nearness = ({ file }: Endpoint): number =>
    file === fromFile ? Number.MAX_SAFE_INTEGER : isTestFile(file) ? -1 : sharedDepth(file, fromFile);
  const best = endpoints.reduce((most, endpoint) => Math.max(most, nearness(endpoint)), -1);
  return endpoints.filter((endpoint) => nearness(endpoint) === best);
}
