/** Takes in a whole project. This can take seconds, so a server asks `overview.ts` instead. */
import { LodegraphError } from "../../model/errors.ts";
import type { GraphReader, Totals } from "../../store/reader.ts";
import { type FfiBridge, ffiBridges } from "../bridges.ts";
import { clusteringOf } from "../graph/clustering.ts";
import { ProjectTexts } from "../project-texts.ts";
import type { Place } from "../thread/jobs.ts";
import { type FitnessRule, fitnessRules } from "./fitness.ts";
import { type ArchitectureConfig, type Layer, type Layering, layersOf } from "./layers.ts";
import { programFiles } from "./layers-files.ts";
import { type EntryPoint, entryPointsOf, type Route, routesOf } from "./overview-entries.ts";
import { type Hubs, hubsOf } from "./overview-hotspots.ts";
import { type Module, modulesOf, packagesOf } from "./overview-modules.ts";

export interface Survey extends Hubs {
  readonly totals: Totals;
  readonly packages: readonly string[];
  readonly layersSource: Layering["source"];
  readonly layers: readonly (Layer & { readonly files: number })[];
  readonly modules: readonly Module[];
  readonly entryPoints: readonly EntryPoint[];
  readonly routes: readonly Route[];
  /** Communities of two files or more. */
  readonly clusters: readonly { readonly id: number; readonly label: string; readonly memberCount: number }[];
  readonly ffiBridges: readonly FfiBridge[];
  readonly fitness: readonly FitnessRule[];
  readonly warnings: readonly string[];
}

/** The serving thread has checked `settings` already, where their lines are known. */
export function surveyOf(graph: GraphReader, settings: ArchitectureConfig["value"], place: Place): Survey {
  const layering = layersOf(graph, {
    value: settings,
    warnings: [],
    describe: (_, problem) => problem,
    mistake: (_, problem) => new LodegraphError("CONFIG_INVALID", problem, "Mend the settings."),
  });
  const sizes = new Map<Layer | undefined, number>();
  for (const { path } of programFiles(graph)) {
    const layer = layering.layerOf(path);
    sizes.set(layer, (sizes.get(layer) ?? 0) + 1);
  }
  const texts = new ProjectTexts(place);
  const entryPoints = entryPointsOf(graph, texts);
  return {
    totals: graph.inventory.totals(),
    packages: packagesOf(graph),
    layersSource: layering.source,
    layers: layering.layers.map((layer) => ({ ...layer, files: sizes.get(layer) ?? 0 })),
    modules: modulesOf(graph),
    entryPoints,
    routes: routesOf(graph),
    ...hubsOf(graph),
    clusters: clusteringOf(graph, "file").communities.flatMap(({ id, label, memberCount }) =>
      memberCount > 1 ? { id, label, memberCount } : [],
    ),
    ffiBridges: ffiBridges(graph),
    fitness: fitnessRules(graph, layering, texts),
    warnings: texts.warnings("not searched for entry points or marks of generated code"),
  };
}
