/** Judges a project's imports by its layers and rules. */
import { compareText, type GraphReader } from "../../store/reader.ts";
import { CONFIG_FILE } from "../../workspace/locations.ts";
import { counted } from "../wording.ts";
import { type Cycle, cyclesOf } from "./cycles.ts";
import { allows, type Layer, type Layering, mayImport, type Severity } from "./layers.ts";
import { codeImports, holdsCode, type ImportSite, programFiles } from "./layers-files.ts";

export interface Violation {
  readonly type: "layer-violation" | "rule-violation" | "circular";
  readonly severity: Severity;
  readonly file: string;
  readonly lineNumber: number;
  /** `unknown` for a file in none. */
  readonly layer: string;
  readonly message: string;
  readonly suggestion: string;
  /** The file that is imported. Unset where the fault is that the file is in no layer. */
  readonly imported?: string;
  /** The id of the configured rule that is broken. */
  readonly rule?: string | undefined;
  /** The `file:line` of each import of a cycle. */
  readonly steps?: readonly string[];
}

const NO_LAYER = "unknown";
const MAX_NAMES_SHOWN = 8;

function someOf(names: readonly string[], separator: string): string {
  const more = names.length - MAX_NAMES_SHOWN;
  return (more > 0 ? [...names.slice(0, MAX_NAMES_SHOWN), `${more} more`] : names).join(separator);
}

/** The imports that break a layer's lists or a rule: among `imports` if given, else in the whole project. */
export function violationsOf(graph: GraphReader, layering: Layering, imports?: Iterable<ImportSite>): Violation[] {
  if (layering.source === "inferred") return [];
  const advice = new Map<Layer, string>();
  const adviceFor = (from: Layer): string => {
    if (!advice.has(from)) {
      const open = layering.layers.filter((to) => mayImport(layering, from, to)).map(({ id }) => id);
      advice.set(from, `Move what is needed to a layer that ${from.id} may import: ${someOf(open, ", ") || "none"}.`);
    }
    return advice.get(from) as string;
  };

  const violations: Violation[] = [];
  const reported = new Set<string>();
  for (const { from: file, to: imported, line: lineNumber } of imports ?? codeImports(graph)) {
    const [from, to] = [layering.layerOf(file), layering.layerOf(imported)];
    if (!from || !to || file === imported || mayImport(layering, from, to)) continue;
    // One import of a package leads to each of its files.
    const key = `${file}\0${lineNumber}\0${to.id}`;
    if (reported.has(key)) continue;
    reported.add(key);
    const place = { file, lineNumber, layer: from.id, imported };
    const suggestion = adviceFor(from);
    if (!allows(from, to)) {
      const message = `Layer ${from.id} may not import ${imported} from layer ${to.id}.`;
      violations.push({ type: "layer-violation", severity: "error", ...place, message, suggestion });
    }
    for (const { id, severity, pattern, description } of layering.rules.filter((rule) => rule.forbids(from, to))) {
      const message = `Importing ${imported} breaks rule ${id} (${description ?? pattern}).`;
      violations.push({ type: "rule-violation", severity, ...place, rule: id, message, suggestion });
    }
  }
  return violations;
}

function outsideLayers(file: string): Violation {
  return {
    type: "layer-violation",
    severity: "warn",
    file,
    lineNumber: 1,
    layer: NO_LAYER,
    message: "The file is in no layer, so imports from it and of it are not checked.",
    suggestion: `Add it to the paths of a layer in ${CONFIG_FILE}.`,
  };
}

export function stepsOf({ imports }: Cycle): string[] {
  return imports.map(({ from, line }) => `${from}:${line}`);
}

/** Nothing if there are rules about cycles, and each accepts this one. */
function circular(cycle: Cycle, layering: Layering): Violation | undefined {
  const { from: file, to: imported, line: lineNumber } = cycle.imports[0] as ImportSite;
  const layer = layering.layerOf(file);
  const isInOneLayer = layer && cycle.imports.every(({ from }) => layering.layerOf(from) === layer);
  const rules = layering.rules.filter(({ acceptsCyclesIn }) => acceptsCyclesIn);
  const broken = rules.filter(({ acceptsCyclesIn: ids }) => !(isInOneLayer && (ids?.has(layer.id) || ids?.has("*"))));
  if (rules.length > 0 && broken.length === 0) return undefined;
  const rule = broken.find(({ severity }) => severity === "error") ?? broken[0];
  const names = cycle.packages ?? cycle.imports.map(({ from }) => from);
  return {
    type: "circular",
    severity: rule?.severity ?? "warn",
    file,
    lineNumber,
    layer: layer?.id ?? NO_LAYER,
    imported,
    rule: rule?.id,
    message: `Cycle of ${counted(names.length, cycle.packages ? "package" : "file")}: ${someOf(names, " → ")} → ${names[0]}.`,
    suggestion: "Move what they share to a module of its own, or turn one import around.",
    steps: stepsOf(cycle),
  };
}

/** Names the files whose imports may be missing from the graph. */
export function unreadNotes(graph: GraphReader, only?: (path: string) => boolean): string[] {
  const faulty = graph.inventory.problems().filter(({ path, kind }) => kind !== "skip" && (only?.(path) ?? true));
  const paths = [...new Set(faulty.map(({ path }) => path))];
  if (paths.length === 0) return [];
  return [
    `${counted(paths.length, "file")} could not be read in full, so imports may be missing: ${someOf(paths, ", ")}.`,
  ];
}

export interface Validation {
  /** Errors first, then by file and line; files in no layer come last. */
  readonly violations: readonly Violation[];
  readonly errorCount: number;
  readonly warningCount: number;
  readonly filesChecked: number;
  /** What could not be checked, or was let pass. */
  readonly notes: readonly string[];
}

export interface ValidationOptions {
  /** Which files to check. All by default. */
  readonly only?: ((path: string) => boolean) | undefined;
  /** Makes each warning an error. */
  readonly strict?: boolean | undefined;
}

/** Layers, rules, cycles, and files in no layer. */
export function validate(graph: GraphReader, layering: Layering, options: ValidationOptions = {}): Validation {
  const isChecked = options.only ?? (() => true);
  const { cycles, notes } = cyclesOf(graph, { through: options.only });
  const unplaced = programFiles(graph).filter(({ path }) => isChecked(path) && !layering.layerOf(path));
  const imports = codeImports(graph).filter(({ from }) => isChecked(from));
  const reported = cycles.flatMap((cycle) => circular(cycle, layering) ?? []);
  const accepted = cycles.length - reported.length;
  const acceptance = accepted > 0 ? [`The rules accept ${counted(accepted, "cycle")} inside a layer.`] : [];
  const rank = ({ severity, type, imported }: Violation): number =>
    (severity === "error" ? 0 : 3) + (imported === undefined ? 2 : Number(type === "circular"));
  const violations = [
    ...violationsOf(graph, layering, imports),
    ...reported,
    ...unplaced.map(({ path }) => outsideLayers(path)),
  ]
    .sort((a, b) => rank(a) - rank(b) || compareText(a.file, b.file) || a.lineNumber - b.lineNumber)
    .map((violation): Violation => (options.strict ? { ...violation, severity: "error" } : violation));

  const errorCount = violations.filter(({ severity }) => severity === "error").length;
  return {
    violations,
    errorCount,
    warningCount: violations.length - errorCount,
    filesChecked: graph.inventory.files().filter((file) => holdsCode(file) && isChecked(file.path)).length,
    notes: [...acceptance, ...notes, ...unreadNotes(graph, options.only)],
  };
}
