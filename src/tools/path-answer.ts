/** Rows and sentences about the paths between two symbols. */
import { type CallPath, pathsBetween } from "../engines/paths.ts";
import { isGuess } from "../engines/walk.ts";
import { counted } from "../engines/wording.ts";
import { CONFIDENCE, type Label } from "../model/graph.ts";
import type { GraphNode, GraphReader } from "../store/reader.ts";
import { type RankedList, ranked } from "./budget.ts";
import { type Caveats, kindOf } from "./call-rows.ts";
import { describeSymbol, namesOf } from "./symbols.ts";

export interface PathStep extends Partial<Omit<Caveats, "via">> {
  readonly id: string;
  readonly name: string;
  readonly qualified_name: string | undefined;
  readonly label: Label;
  readonly file: string;
  readonly line: number;
  /** The site that leads here. The first step has none. */
  readonly call_file?: string;
  readonly call_line?: number;
  readonly confidence?: string;
}

export interface PathRow {
  /** In calls, which is one less than its steps. */
  readonly length: number;
  readonly confidence: string;
  readonly steps: readonly PathStep[];
}

export interface PathAnswer {
  readonly summary: string;
  readonly hint: string | undefined;
  readonly paths: RankedList<PathRow>;
  readonly hasMore: boolean;
  readonly complete: boolean;
}

function stepOf(node: GraphNode): PathStep {
  return { id: node.id, ...namesOf(node), label: node.label, file: node.file, line: node.line };
}

function rowOf({ start, hops, confidence }: CallPath): PathRow {
  const steps = hops.map((hop, position) => ({
    ...stepOf(hop.node),
    call_file: (hops[position - 1]?.node ?? start).file,
    call_line: hop.line,
    confidence: CONFIDENCE[hop.strategy].toFixed(2),
    kind: kindOf(hop),
    through: hop.through?.qualifiedName,
    guess: isGuess(hop) || undefined,
  }));
  return { length: hops.length, confidence: confidence.toFixed(2), steps: [stepOf(start), ...steps] };
}

export function pathAnswer(graph: GraphReader, [from, to]: readonly [GraphNode, GraphNode], limit: number): PathAnswer {
  const { paths, hasMore, cutAt } = pathsBetween(graph, from, to, limit);
  const ends = `from ${describeSymbol(from)} to ${describeSymbol(to)}`;
  const [best] = paths;
  const found = best
    ? `${hasMore ? "More than " : ""}${counted(paths.length, "path")} ${ends}; the shortest has ${counted(best.hops.length, "call")}.`
    : `No known call path leads ${ends}.`;
  const cut = cutAt === undefined ? "" : ` The search stopped at paths of ${counted(cutAt, "call")}.`;
  const hintForNone = (): string =>
    pathsBetween(graph, to, from, 1).paths.length > 0
      ? "There is a path the other way: swap the two."
      : "A call whose target is unknown makes no path. Trace each end alone to see such calls.";
  return {
    summary: found + cut,
    hint: best ? undefined : hintForNone(),
    paths: ranked(paths, rowOf),
    hasMore,
    complete: cutAt === undefined,
  };
}
