/** Where new code belongs: a layer that may import what it needs, and the folder that holds its like. */
import { childPath, extensionOf, fileNameOf, folderOf } from "../../model/paths.ts";
import { splitWords } from "../../model/words.ts";
import { compareText, type GraphReader, type SourceFile } from "../../store/reader.ts";
import { locate } from "../locate.ts";
import { counted } from "../wording.ts";
import { type Layer, type Layering, mayImport } from "./layers.ts";
import { programFiles } from "./layers-files.ts";
import { fileNameFor, stemOf } from "./suggest-names.ts";

export type CodeType = "component" | "hook" | "service" | "context" | "utility" | "engine" | "class" | "module";

/** The words, in the singular, by which folders, files and layers are named for each type. */
const WORDS_OF_TYPE: Readonly<Record<CodeType, readonly string[]>> = {
  component: ["component", "widget", "ui", "view"],
  hook: ["hook", "composable"],
  service: ["service", "usecase"],
  context: ["context", "provider"],
  utility: ["util", "utility", "helper", "shared", "common"],
  engine: ["engine"],
  class: [],
  module: [],
};

/** What each piece of evidence adds to a folder's score. Size only settles ties. */
const WEIGHT = {
  layerOfType: 3,
  folderOfType: 4,
  filesOfType: 4,
  folderOfName: 5,
  filesOfName: 4,
  dependency: 2,
  size: 0.1,
} as const;

export interface Wish {
  readonly name: string;
  readonly type: CodeType;
  /** Layer ids, paths or symbols. */
  readonly dependencies: readonly string[];
  readonly root: string;
  /** For a layer that has no file yet. */
  readonly defaultExtension: string | undefined;
}

export interface Placement {
  readonly layer: Layer;
  readonly path: string;
  readonly reasons: readonly string[];
  readonly exists: boolean;
}

export interface Suggestion {
  /** Best first. Empty if there is no place, and `reason` then says why. */
  readonly placements: readonly Placement[];
  readonly reason?: string;
  /** Dependencies that are in no layer, such as outside packages. They did not count. */
  readonly ignored: readonly string[];
}

interface Candidate {
  readonly layer: Layer;
  readonly folder: string;
  readonly files: SourceFile[];
}

const MAX_PLACEMENTS = 3;

function wordsOf(text: string): string[] {
  return splitWords(text).map((word) =>
    word
      .toLowerCase()
      .replace(/ies$/, "y")
      .replace(/(?<=.[^s])s$/, ""),
  );
}

/** The layer that a dependency lies in, and its file if it names one. */
function resolve(
  graph: GraphReader,
  layering: Layering,
  name: string,
  root: string,
): { layer?: Layer | undefined; file?: string } {
  const named = layering.layers.find(({ id }) => id === name) ?? layering.layers.find((layer) => layer.name === name);
  if (named) return { layer: named };
  const found = locate(graph, name, { root, exactOnly: true });
  const files =
    found.kind === "found"
      ? [found.node.file]
      : found.kind === "ambiguous"
        ? found.candidates.map(({ file }) => file)
        : [];
  if (files.length === 0) {
    // As an import would spell it: a path's end, with no extension.
    const end = `/${name.replace(/^(?:[.@~]+\/)+/, "").replace(/\.\w+$/, "")}`;
    const isNamed = (path: string): boolean => name.includes("/") && `/${path}`.replace(/\.\w+$/, "").endsWith(end);
    files.push(...programFiles(graph).flatMap(({ path }) => (isNamed(path) ? path : [])));
  }
  const inside = (file: string): string =>
    graph.inventory.file(file)
      ? file
      : (programFiles(graph).find(({ path }) => path.startsWith(`${file}/`))?.path ?? file);
  const placed = files.map(inside).filter((file) => layering.layerOf(file));
  const [file] = placed;
  const isOneLayer = new Set(placed.map(layering.layerOf)).size === 1;
  return file !== undefined && isOneLayer ? { layer: layering.layerOf(file), file } : {};
}

/** Each folder that holds program files of a layer; for a layer with none, the folder that its globs start in. */
function candidatesIn(graph: GraphReader, layering: Layering, layers: ReadonlySet<Layer>): Candidate[] {
  const candidates = new Map<string, Candidate>();
  for (const file of programFiles(graph)) {
    const [layer, folder] = [layering.layerOf(file.path), folderOf(file.path)];
    if (!layer || !layers.has(layer)) continue;
    const key = `${layer.id}\0${folder}`;
    if (!candidates.has(key)) candidates.set(key, { layer, folder, files: [] });
    candidates.get(key)?.files.push(file);
  }
  const filled = new Set([...candidates.values()].map(({ layer }) => layer));
  const empty = [...layers].filter((layer) => !filled.has(layer));
  const startOf = (glob: string): string => glob.replace(/^\.?\//, "").replace(/(?:^|\/)[^/]*[*?{[].*$|\/$/, "");
  const planned = empty.flatMap((layer) =>
    layer.paths
      .filter((glob) => !glob.startsWith("!") && !glob.includes(".."))
      .map((glob) => ({ layer, folder: startOf(glob), files: [] })),
  );
  return [...candidates.values(), ...planned];
}

function isOfType({ path }: SourceFile, type: CodeType): boolean {
  const words = wordsOf(fileNameOf(path).replace(/\.\w+$/, ""));
  if (type === "hook" && words[0] === "use") return true;
  const isMarkup = /^(?:vue|svelte)$/.test(extensionOf(path)) || /(?:^|\/)[A-Z][^/]*\.[jt]sx$/.test(path);
  if (type === "component" && isMarkup) return !WORDS_OF_TYPE.context.includes(words.at(-1) ?? "");
  return WORDS_OF_TYPE[type].includes(words.at(-1) ?? "");
}

function judge({ layer, folder, files }: Candidate, { name, type }: Wish, needed: readonly string[]) {
  const typeWords = WORDS_OF_TYPE[type];
  const topic = wordsOf(name).filter((word) => word !== "use" && !typeWords.includes(word));
  const namesType = (text: string): boolean => wordsOf(text).some((word) => typeWords.includes(word));
  const folderWords = wordsOf(fileNameOf(folder));
  const ofType = files.filter((file) => isOfType(file, type));
  const kin = files.filter(({ path }) => wordsOf(stemOf(path)).some((word) => topic.includes(word)));
  const nearby = needed.filter((file) => folderOf(file) === folder);
  const some = (found: readonly SourceFile[]): string =>
    `${counted(found.length, "file")} there, such as ${fileNameOf(found[0]?.path ?? "")}`;
  /** One file is half the evidence that many are. */
  const strength = ({ length }: readonly unknown[]): number => length / (length + 1);

  const evidence: [score: number, reason: string][] = [
    [Number(namesType(`${layer.id} ${layer.name}`)) * WEIGHT.layerOfType, `The layer is named for this type of code.`],
    [Number(namesType(fileNameOf(folder))) * WEIGHT.folderOfType, `The folder is named for this type of code.`],
    [strength(ofType) * WEIGHT.filesOfType, `Of the same type: ${some(ofType)}.`],
    [
      (folderWords.filter((word) => topic.includes(word)).length / (folderWords.length || 1)) * WEIGHT.folderOfName,
      `The folder's name is part of ${name}.`,
    ],
    [strength(kin) * WEIGHT.filesOfName, `Named alike: ${some(kin)}.`],
    [strength(nearby) * WEIGHT.dependency, `The folder holds ${nearby[0]}, which it needs.`],
  ];
  const reasons = evidence.flatMap(([score, reason]) => (score > 0 ? reason : []));
  return {
    score: evidence.reduce((sum, [score]) => sum + score, strength(files) * WEIGHT.size),
    reasons:
      reasons.length > 0
        ? reasons
        : ["Nothing in the project is of this type or named alike, so this is only a folder that is allowed."],
    models: [ofType, kin].find(({ length }) => length > 0) ?? files,
  };
}

export function suggestPlace(graph: GraphReader, layering: Layering, wish: Wish): Suggestion {
  const resolved = wish.dependencies.map((name) => ({ name, ...resolve(graph, layering, name, wish.root) }));
  const ignored = resolved.flatMap(({ name, layer }) => (layer ? [] : name));
  const needed = [...new Set(resolved.flatMap(({ layer }) => layer ?? []))];
  const neededIds = needed.map(({ id }) => id).join(", ");
  const neededFiles = resolved.flatMap(({ file }) => file ?? []);
  // An inferred layer forbids nothing, but should not gain an import of one that builds on it.
  const beneath = new Map(needed.map((layer) => [layer, layersBeneath(layering, layer)]));
  const isOpen = (from: Layer, to: Layer): boolean =>
    mayImport(layering, from, to) || (layering.source === "inferred" && !beneath.get(to)?.has(from.id));
  const allowed = new Set(layering.layers.filter((from) => needed.every((to) => isOpen(from, to))));
  if (allowed.size === 0) {
    const reason =
      needed.length > 0
        ? `No layer may import all of ${neededIds}.`
        : "The project has no code and no configured layers.";
    return { placements: [], reason, ignored };
  }

  const judged = candidatesIn(graph, layering, allowed)
    .map((candidate) => ({ ...candidate, ...judge(candidate, wish, neededFiles) }))
    .sort((a, b) => b.score - a.score || compareText(a.folder, b.folder));
  const placements: Placement[] = [];
  for (const { layer, folder, files, models, reasons } of judged) {
    if (placements.length === MAX_PLACEMENTS) break;
    const file = fileNameFor(wish, { models, neighbours: files, project: programFiles(graph) });
    const path = childPath(folder, file.name);
    if (layering.layerOf(path) !== layer) continue;
    const permission = needed.length > 0 ? [`Layer ${layer.id} may import ${neededIds}.`] : [];
    placements.push({
      layer,
      path,
      reasons: [...permission, ...reasons, file.reason],
      exists: graph.inventory.file(path) !== undefined,
    });
  }
  if (placements.length > 0) return { placements, ignored };
  return { placements, reason: "The paths of the layers that are allowed take in no new file of that name.", ignored };
}

function layersBeneath({ layers }: Layering, from: Layer): Set<string> {
  const byId = new Map(layers.map((layer) => [layer.id, layer]));
  const reached = new Set([from.id]);
  for (const id of reached) for (const next of byId.get(id)?.canImport ?? []) reached.add(next);
  return reached;
}
