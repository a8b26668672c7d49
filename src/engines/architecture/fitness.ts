/** Three rules of architectural health, each evaluated on the whole graph. */
import { compareText, type GraphReader } from "../../store/reader.ts";
import type { ProjectTexts } from "../project-texts.ts";
import { counted, grouped } from "../wording.ts";
import { cyclesOf, filesOf } from "./cycles.ts";
import { strongComponents } from "./cycles-search.ts";
import { namingOf } from "./fitness-naming.ts";
import type { Layer, Layering } from "./layers.ts";
import { violationsOf } from "./rules.ts";

export interface FitnessRule {
  readonly name: "max_cycle_depth" | "convention_naming" | "layer_isolation";
  readonly description: string;
  readonly status: "pass" | "warn" | "fail";
  /** What was found, in a few words. */
  readonly detail: string;
  /** The first few offences. */
  readonly examples: readonly string[];
}

const MAX_CYCLE_DEPTH = 3;
const MAX_MISNAMED_PERCENT = 5;
const EXAMPLES = 5;

function statusOf(offences: number, isGrave: boolean): FitnessRule["status"] {
  return offences === 0 ? "pass" : isGrave ? "fail" : "warn";
}

function cycleDepth(graph: GraphReader): FitnessRule {
  const { cycles, notes } = cyclesOf(graph);
  const longest = cycles.at(-1)?.imports.length ?? 0;
  const found = `${notes.length > 0 ? "at least " : ""}${counted(cycles.length, "cycle")}`;
  return {
    name: "max_cycle_depth",
    description: `No import cycle is longer than ${MAX_CYCLE_DEPTH} steps`,
    status: statusOf(cycles.length, longest > MAX_CYCLE_DEPTH),
    detail: longest > 0 ? `${found}, longest ${longest}` : found,
    examples: cycles
      .slice(-EXAMPLES)
      .reverse()
      .map((cycle) => filesOf(cycle).join(" → ")),
  };
}

function naming(graph: GraphReader, texts: ProjectTexts): FitnessRule {
  const { checked, misnamed } = namingOf(graph, texts);
  return {
    name: "convention_naming",
    description: "Types and functions are named by their language's conventions",
    status: statusOf(misnamed.length, misnamed.length * 100 > checked * MAX_MISNAMED_PERCENT),
    detail: `${grouped(misnamed.length)} of ${counted(checked, "name")} astray`,
    examples: misnamed
      .slice(0, EXAMPLES)
      .map(({ node, wanted }) => `${node.file}:${node.line} ${node.name} is not ${wanted}`),
  };
}

/** The groups of inferred layers that import each other. No order holds within one, so no single import is at fault. */
function tanglesOf({ layers }: Layering): string[][] {
  const positions = new Map(layers.map(({ id }, position) => [id, position]));
  return strongComponents(layers.map(({ canImport }) => canImport.map((id) => positions.get(id) as number)))
    .filter((tangle) => tangle.length > 1)
    .map((tangle) => tangle.map((position) => (layers[position] as Layer).id).sort(compareText));
}

function isolation(graph: GraphReader, layering: Layering): FitnessRule {
  if (layering.source === "inferred") {
    const tangles = tanglesOf(layering);
    const named = (ids: string[]): string =>
      ids.slice(0, EXAMPLES).join(", ") + (ids.length > EXAMPLES ? ` and ${ids.length - EXAMPLES} more` : "");
    return {
      name: "layer_isolation",
      description: "The inferred layers depend on each other in one direction only",
      status: statusOf(tangles.length, false),
      detail: `${counted(tangles.length, "group")} of inferred layers in a circle`,
      examples: tangles.slice(0, EXAMPLES).map((ids) => `${named(ids)} import each other`),
    };
  }
  const violations = violationsOf(graph, layering);
  const errors = violations.filter(({ severity }) => severity === "error");
  return {
    name: "layer_isolation",
    description: "Imports keep to the configured layers and rules",
    status: statusOf(violations.length, errors.length > 0),
    detail: counted(violations.length, "violation"),
    examples: (errors.length > 0 ? errors : violations)
      .slice(0, EXAMPLES)
      .map(({ file, lineNumber, message }) => `${file}:${lineNumber} ${message}`),
  };
}

export function fitnessRules(graph: GraphReader, layering: Layering, texts: ProjectTexts): FitnessRule[] {
  return [cycleDepth(graph), naming(graph, texts), isolation(graph, layering)];
}
