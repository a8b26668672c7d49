/** Names a community after where its members lie and the words that set them apart. */
import { foldersAround } from "../../model/paths.ts";
import { splitWords } from "../../model/words.ts";
import type { GraphNode } from "../../store/reader.ts";

const LABEL_WORDS = 3;
const MIN_WORD_LENGTH = 3;
/** What a use counts for if its word is as common elsewhere, as all are where there is one community. */
const EVEN_WORD = 0.1;
/** A label's folder is the deepest that holds more than this share of the members. */
const FOLDER_SHARE = 0.5;

/** They tell how a project is laid out, not what it does. */
const LAYOUT_WORDS = new Set(["src", "lib", "pkg", "index", "init", "packages", "internal"]);

/** A file's folders count as its name too, as many are called `index` or `__init__`. */
function wordsOf({ label, file, qualifiedName }: GraphNode): string[] {
  const name = label === "CodeFile" ? file.replace(/\.\w+$/, "") : qualifiedName;
  return [...new Set(splitWords(name).map((word) => word.toLowerCase()))].filter(
    (word) => word.length >= MIN_WORD_LENGTH && !LAYOUT_WORDS.has(word),
  );
}

function singular(word: string): string {
  return word.replace(/s$/, "");
}

function countsOf(
  members: readonly GraphNode[],
  keysOf: (member: GraphNode) => readonly string[],
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const member of members) for (const key of keysOf(member)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Empty where the members are spread over the project. */
function homeOf(members: readonly GraphNode[]): string {
  const places = countsOf(members, ({ file }) => [file, ...foldersAround(file)]);
  return [...places].reduce(
    (home, [place, count]) => (count > members.length * FOLDER_SHARE && place.length > home.length ? place : home),
    "",
  );
}

/** Gives the function that labels one community of `units`, such as `src/billing: invoice, tax, refund`. */
export function labeller(units: readonly GraphNode[]): (members: readonly GraphNode[]) => string {
  const wordsByUnit = new Map(units.map((unit) => [unit, wordsOf(unit)]));
  const knownWords = (unit: GraphNode): string[] => wordsByUnit.get(unit) as string[];
  const everywhere = countsOf(units, knownWords);
  return (members) => {
    if (members.length === 1) return (members[0] as GraphNode).qualifiedName;
    const home = homeOf(members);
    const saidAlready = new Set(splitWords(home).map((word) => singular(word.toLowerCase())));
    const liftOf = (word: string, count: number): number =>
      (count * units.length) / (members.length * (everywhere.get(word) ?? count));
    // Frequent here, and more so than elsewhere. The sort is stable, so ties go to central members.
    const words = [...countsOf(members, knownWords)]
      .map(([word, count]) => ({ word, score: count * (Math.log(liftOf(word, count)) + EVEN_WORD) }))
      .sort((a, b) => b.score - a.score)
      .filter(({ word }) => !saidAlready.has(singular(word)) && saidAlready.add(singular(word)))
      .slice(0, LABEL_WORDS)
      .map(({ word }) => word);
    return [home, words.join(", ")].filter(Boolean).join(": ") || (members[0] as GraphNode).qualifiedName;
  };
}
