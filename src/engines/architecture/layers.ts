/** A project's layers and the rules between them: from its settings, or else inferred from its folders. */
import type { GraphReader } from "../../store/reader.ts";
import type { ConfigSection } from "../../workspace/project-config.ts";
import { configuredLayers } from "./layers-configured.ts";
import { inferredLayers } from "./layers-inferred.ts";

export type ArchitectureConfig = ConfigSection<"architecture">;
export type Severity = "error" | "warn";

export interface Layer {
  readonly id: string;
  readonly name: string;
  readonly paths: readonly string[];
  /** Ids, or `*`. An inferred layer lists those that it imports today. */
  readonly canImport: readonly string[];
  readonly cannotImport: readonly string[];
  readonly description: string | undefined;
}

export interface Rule {
  readonly id: string;
  readonly severity: Severity;
  readonly pattern: string;
  readonly description: string | undefined;
  /** Set on a rule about cycles, which forbids no single import: the layers inside which it accepts them. */
  readonly acceptsCyclesIn?: ReadonlySet<string>;
  forbids(from: Layer, to: Layer): boolean;
}

export interface Layering {
  /** Inferred layers describe the project, and no import violates them. */
  readonly source: "configured" | "inferred";
  /** In the settings' order; if inferred, each after those that it builds on. */
  readonly layers: readonly Layer[];
  readonly rules: readonly Rule[];
  /** About the settings. Each starts with the file, line and key. */
  readonly warnings: readonly string[];
  /** The path need not exist. */
  layerOf(path: string): Layer | undefined;
}

/** `config` comes from `readConfig(workspace, "architecture")`. Throws CONFIG_INVALID, by key and line. */
export function layersOf(graph: GraphReader, config: ArchitectureConfig): Layering {
  const configured = configuredLayers(graph, config);
  if (configured.layers.length > 0) return configured;
  return { ...configured, source: "inferred", ...inferredLayers(graph) };
}

/** By the two lists of the importing layer alone. A named id outweighs `*`, and else `cannotImport` wins. */
export function allows(from: Layer, to: Layer): boolean {
  if (from === to) return true;
  if (from.cannotImport.includes(to.id)) return false;
  return from.canImport.includes(to.id) || (from.canImport.includes("*") && !from.cannotImport.includes("*"));
}

/** By the lists and the rules. */
export function mayImport({ rules }: Layering, from: Layer, to: Layer): boolean {
  return allows(from, to) && !rules.some((rule) => rule.forbids(from, to));
}
