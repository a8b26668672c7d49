/** How well a folder suits new code, by what the project keeps there already. */
import { extensionOf, fileNameOf, folderOf } from "../../model/paths.ts";
import { splitWords } from "../../model/words.ts";
import type { GraphReader, SourceFile } from "../../store/reader.ts";
import { counted } from "../wording.ts";
import type { Layer } from "./layers.ts";
import type { CodeType, Wish } from "./suggest.ts";
import { stemOf } from "./suggest-names.ts";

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
  layerOfType: 5,
  folderOfType: 4,
  filesOfType: 4,
  folderOfName: 5,
  filesOfName: 4,
  symbolsOfKind: 5,
  dependency: 2,
  layerOfDependency: 1,
  size: 0.1,
} as const;

/** A shorter word inside another is more likely chance than a compound. */
const MIN_PART_LENGTH = 5;
const MAX_NAMES_READ = 500;

export interface Candidate {
  readonly layer: Layer;
  readonly folder: string;
  readonly files: SourceFile[];
}

interface Judgement {
  readonly score: number;
  readonly reasons: readonly string[];
  /** The files there to name the new one after. */
  readonly models: readonly SourceFile[];
}

function wordsOf(text: string): string[] {
  return splitWords(text).map((word) =>
    word
      .toLowerCase()
      .replace(/ies$/, "y")
      .replace(/(?<=.[^s])s$/, ""),
  );
}

/** The same word, or one ends in the other, as `downloadermiddleware` does in `middleware`. */
function isAkin(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= MIN_PART_LENGTH && (a.endsWith(b) || b.endsWith(a)));
}

function isOfType({ path }: SourceFile, type: CodeType): boolean {
  const words = wordsOf(fileNameOf(path).replace(/\.\w+$/, ""));
  if (type === "hook" && words[0] === "use") return true;
  const isMarkup = /^(?:vue|svelte)$/.test(extensionOf(path)) || /(?:^|\/)[A-Z][^/]*\.[jt]sx$/.test(path);
  if (type === "component" && isMarkup) return !WORDS_OF_TYPE.context.includes(words.at(-1) ?? "");
  return WORDS_OF_TYPE[type].includes(words.at(-1) ?? "");
}

/** A name's last word says what it is. For each file with a top-level symbol that ends in that word, one such name. */
function symbolsEndingIn(graph: GraphReader, word: string | undefined): Map<string, string> {
  if (word === undefined) return new Map();
  const stem = word.replace(/y$/, "");
  const names = graph.names().filter((name) => name.toLowerCase().includes(stem) && wordsOf(name).at(-1) === word);
  const nodes = names
    .sort()
    .slice(0, MAX_NAMES_READ)
    .flatMap((name) => graph.nodesNamed(name));
  const isDefinition = /^Code(?:Class|Interface|Function)$/;
  return new Map(nodes.flatMap(({ label, file, name }) => (isDefinition.test(label) ? [[file, name]] : [])));
}

/** One file is a third of the evidence that many are. */
const strength = ({ length }: readonly unknown[]): number => length / (length + 2);

export function judgeFor(
  graph: GraphReader,
  { name, type }: Wish,
  needed: { readonly layers: readonly Layer[]; readonly files: readonly string[] },
): (candidate: Candidate) => Judgement {
  const typeWords = WORDS_OF_TYPE[type];
  const topic = wordsOf(name).filter((word) => word !== "use" && !typeWords.includes(word));
  const isOnTopic = (word: string): boolean => topic.some((wanted) => isAkin(word, wanted));
  const namesType = (text: string): number => Number(wordsOf(text).some((word) => typeWords.includes(word)));
  const symbols = symbolsEndingIn(graph, wordsOf(name).at(-1));
  const some = (found: readonly SourceFile[], example = fileNameOf(found[0]?.path ?? "")): string =>
    `${counted(found.length, "file")} there, such as ${example}`;

  return ({ layer, folder, files }) => {
    const folderWords = wordsOf(fileNameOf(folder));
    const folderShare = folderWords.filter(isOnTopic).length / (folderWords.length || 1);
    // The layer's name has counted already.
    const ownName = fileNameOf(folder) === layer.id ? "" : fileNameOf(folder);
    const ofType = files.filter((file) => isOfType(file, type));
    const kin = files.filter(({ path }) => wordsOf(stemOf(path)).some(isOnTopic));
    const definers = files.filter(({ path }) => symbols.has(path));
    const nearby = needed.files.filter((file) => folderOf(file) === folder);
    const evidence: [score: number, reason: string][] = [
      [namesType(`${layer.id} ${layer.name}`) * WEIGHT.layerOfType, "The layer is named for this type of code."],
      [namesType(ownName) * WEIGHT.folderOfType, "The folder is named for this type of code."],
      [strength(ofType) * WEIGHT.filesOfType, `Of the same type: ${some(ofType)}.`],
      [folderShare * WEIGHT.folderOfName, `The folder's name shares a word with ${name}.`],
      [strength(kin) * WEIGHT.filesOfName, `Named alike: ${some(kin)}.`],
      [
        strength(definers) * WEIGHT.symbolsOfKind,
        `Symbols that end in the same word are in ${some(definers, symbols.get(definers[0]?.path ?? ""))}.`,
      ],
      [Math.min(nearby.length, 1) * WEIGHT.dependency, `The folder holds ${nearby[0]}, which it needs.`],
      [Number(needed.layers.includes(layer)) * WEIGHT.layerOfDependency, "It needs code of this same layer."],
    ];
    const reasons = evidence.flatMap(([score, reason]) => (score > 0 ? reason : []));
    const noEvidence = "Nothing there is of this type or named alike: it is only a folder that is allowed.";
    return {
      score: evidence.reduce((sum, [score]) => sum + score, strength(files) * WEIGHT.size),
      reasons: reasons.length > 0 ? reasons : [noEvidence],
      models: [ofType, kin, definers].find(({ length }) => length > 0) ?? files,
    };
  };
}
