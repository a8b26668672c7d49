/** Three rules of architectural health, each evaluated on the whole graph. */
import type { GraphReader } from "../../store/reader.ts";
import type { ProjectTexts } from "../project-texts.ts";
import { counted, grouped } from "../wording.ts";
import { cyclesOf, filesOf } from "./cycles.ts";
import { namingOf } from "./fitness-naming.ts";
import type { Layering } from "./layers.ts";
import { codeImports, type ImportSite, programFiles } from "./layers-files.ts";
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

/** Inferred layers are ordered so that each follows those that it builds on, wherever such an order exists. */
function upwardImports(graph: GraphReader, { layers, layerOf }: Layering): ImportSite[] {
  const heights = new Map(programFiles(graph).map(({ path }) => [path, layers.indexOf(layerOf(path) as never)]));
  const upward = codeImports(graph).filter(({ from, to }) => (heights.get(from) ?? NaN) < (heights.get(to) ?? NaN));
  // One import of a package leads to each of its files.
  return [...new Map(upward.map((site) => [`${site.from}:${site.line}`, site])).values()];
}

function isolation(graph: GraphReader, layering: Layering): FitnessRule {
  if (layering.source === "inferred") {
    const upward = upwardImports(graph, layering);
    return {
      name: "layer_isolation",
      description: "The inferred layers depend on each other in one direction only",
      status: statusOf(upward.length, false),
      detail: counted(upward.length, "upward import"),
      examples: upward.slice(0, EXAMPLES).map(({ from, line, to }) => `${from}:${line} imports ${to}`),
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
