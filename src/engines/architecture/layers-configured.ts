/** Gives the `architecture` settings their meaning, and names what makes no sense in them. */
import type { GraphReader } from "../../store/reader.ts";
import type { KeyPath } from "../../workspace/project-config.ts";
import { globMatcher } from "../globs.ts";
import { nearestSpellings } from "../spelling.ts";
import type { ArchitectureConfig, Layer, Layering, Rule } from "./layers.ts";

const ABOUT_CYCLES = /^(?:no )?(?:cycles?|circular(?: imports| dependencies)?)(?: outside (.+))?$/i;
const IMPORTS_FROM = / imports?(?: from)? /i;

export function configuredLayers(graph: GraphReader, config: ArchitectureConfig): Layering {
  const layers: Layer[] = config.value.layers.map(({ id, name, paths, canImport, cannotImport, description }) => ({
    id,
    name: name ?? id,
    paths,
    canImport: canImport ?? ["*"],
    cannotImport,
    description,
  }));
  const ids = distinctIds(config, "layers");
  distinctIds(config, "rules");
  for (const [position, layer] of layers.entries()) {
    if (layer.id === "*") throw config.mistake(["layers", position, "id"], '"*" stands for every layer, and is no id');
    for (const list of ["canImport", "cannotImport"] as const) {
      for (const [item, id] of layer[list].entries()) requireLayer(config, ids, id, ["layers", position, list, item]);
    }
  }
  const rules = config.value.rules.map((_, position) => readRule(config, ids, position));
  const { layerOf, warnings } = placeFiles(graph, config, layers);
  return { source: "configured", layers, rules, warnings: [...config.warnings, ...warnings], layerOf };
}

function distinctIds(config: ArchitectureConfig, list: "layers" | "rules"): Set<string> {
  const ids = new Set<string>();
  for (const [position, { id }] of config.value[list].entries()) {
    if (ids.has(id)) throw config.mistake([list, position, "id"], `${JSON.stringify(id)} is used twice`);
    ids.add(id);
  }
  return ids;
}

function requireLayer(config: ArchitectureConfig, ids: ReadonlySet<string>, id: string, keys: KeyPath): void {
  if (id === "*" || ids.has(id)) return;
  const [near] = nearestSpellings(id, ids, 1);
  const help = near === undefined ? "" : ` (the nearest is ${JSON.stringify(near)})`;
  throw config.mistake(keys, `no layer has the id ${JSON.stringify(id)}${help}`);
}

function readRule(config: ArchitectureConfig, ids: ReadonlySet<string>, position: number): Rule {
  const { id, severity, pattern, description } = config.value.rules[position] as (typeof config.value.rules)[number];
  const rule = { id, severity, pattern, description };
  const words = pattern.replace(/\s+/g, " ");
  const keys = ["rules", position, "pattern"];
  const unreadable = () =>
    config.mistake(
      keys,
      `cannot read ${JSON.stringify(pattern)}: write "A imports from B", "cycles" or "cycles outside A"`,
    );
  const layersIn = (list: string): Set<string> => {
    const names = ids.has(list)
      ? [list]
      : list
          .replace(/^\((.*)\)$/, "$1")
          .split(/,? or |[|,]/)
          .map((name) => name.trim());
    if (names.includes("")) throw unreadable();
    for (const name of names) requireLayer(config, ids, name, keys);
    return new Set(names);
  };

  const aboutCycles = ABOUT_CYCLES.exec(words);
  if (aboutCycles) {
    const [, list] = aboutCycles;
    return { ...rule, acceptsCyclesIn: list === undefined ? new Set() : layersIn(list), forbids: () => false };
  }
  const sides = words.split(IMPORTS_FROM);
  if (sides.length !== 2) throw unreadable();
  const [importers, imported] = sides.map(layersIn) as [Set<string>, Set<string>];
  const forbids = (from: Layer, to: Layer): boolean => {
    // `*` means the other layers: only a rule that names a layer on both sides reaches inside it.
    const fits = (side: Set<string>, layer: Layer): boolean => side.has(layer.id) || (from !== to && side.has("*"));
    return fits(importers, from) && fits(imported, to);
  };
  return { ...rule, forbids };
}

function placeFiles(
  graph: GraphReader,
  config: ArchitectureConfig,
  layers: readonly Layer[],
): Pick<Layering, "layerOf" | "warnings"> {
  const matchers = layers.map((layer) => globMatcher(layer.paths));
  const known = new Map<string, Layer | undefined>();
  const layerOf = (path: string): Layer | undefined => {
    if (!known.has(path)) known.set(path, layers[matchers.findIndex((matches) => matches(path))]);
    return known.get(path);
  };

  const files = graph.inventory.files();
  const warnings: string[] = [];
  for (const [position, layer] of layers.entries()) {
    const keys = ["layers", position, "paths"];
    if (layer.paths.every((glob) => glob.startsWith("!"))) warnings.push(config.describe(keys, "takes in no path"));
    for (const [item, glob] of layer.paths.entries()) {
      if (glob.startsWith("!")) continue;
      const matches = globMatcher([glob]);
      const first = files.find(({ path }) => matches(path));
      const holder = first && layerOf(first.path);
      const warn = (problem: string): number =>
        warnings.push(config.describe([...keys, item], `${JSON.stringify(glob)} ${problem}`));
      if (!first) warn("matches no indexed file");
      else if (holder && layers.indexOf(holder) < position) {
        const isHidden = files.every(({ path }) => layerOf(path) === holder || !matches(path));
        if (isHidden) warn(`matches only files that the earlier layer ${JSON.stringify(holder.id)} takes first`);
      }
    }
  }
  return { layerOf, warnings };
}
